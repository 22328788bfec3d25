//! A grid apart from its values, and the grids that can be made from one.

use std::ops::Range;

use skerries::{EARTH_RADIUS, Error, Result, Shape};

use super::{Crs, Georef, LengthUnit, Transform};

/// What rounding may move a coordinate by, in cells.
const SLACK: f64 = 1e-6;

/// How many cells there are, and where they lie.
#[derive(Clone, Debug)]
pub struct GridSpec {
    /// What messages call it.
    pub name: String,
    /// Its size, or that of each plane.
    pub shape: Shape,
    /// How many planes it has, if it is a volume's.
    pub planes: Option<usize>,
    /// Its place.
    pub georef: Georef,
}

/// Some rows and columns of a grid. On a whole globe, the columns may run over the seam.
#[derive(Clone, Debug)]
pub struct Window {
    /// The rows.
    pub rows: Range<usize>,
    /// The columns.
    pub cols: Range<usize>,
    /// After how many columns they start again.
    pub(crate) period: usize,
    /// The part's own grid, in the longitudes of the box that chose it.
    pub grid: GridSpec,
}

impl GridSpec {
    /// One cell that fills the left, bottom, right and top `bounds`, and has some size even if they have none.
    pub(crate) fn covering(
        name: &str,
        crs: Option<Crs>,
        [left, bottom, right, top]: [f64; 4],
    ) -> Result<Self> {
        let [width, height] = [right - left, top - bottom].map(|side| side.max(1e-7));
        let transform = Some(Transform::new([left, width, 0.0, top, 0.0, -height])?);
        Ok(Self {
            name: name.into(),
            shape: Shape::new(1, 1),
            planes: None,
            georef: Georef { transform, crs, ..Georef::default() },
        })
    }

    /// Its size, as messages give it.
    pub fn size(&self) -> String {
        self.planes.map_or(self.shape.to_string(), |planes| format!("{planes} x {}", self.shape))
    }

    /// Its transform, without which an `option` has no meaning.
    pub fn transform_for(&self, option: &'static str) -> Result<Transform> {
        self.georef.transform.ok_or_else(|| {
            let error = Error::input("it has no coordinates").within(&self.name);
            error.cure("give the map some with ").setting("bounds").cure(", or leave out ").setting(option)
        })
    }

    fn is_lon_lat(&self) -> bool {
        self.georef.crs.as_ref().is_some_and(Crs::is_lon_lat)
    }

    /// The columns in 360 degrees, if they are meridians.
    pub(crate) fn turn(&self) -> Option<f64> {
        let [_, width, slant, ..] = self.georef.transform?.coefficients();
        (self.is_lon_lat() && slant == 0.0).then(|| 360.0 / width.abs())
    }

    /// The cells whose centres lie within the `bounds` that an `option` gave.
    pub fn window(&self, [left, bottom, right, top]: [f64; 4], option: &'static str) -> Result<Window> {
        let transform = self.transform_for(option)?;
        let [_, x_col, x_row, _, y_col, y_row] = transform.coefficients();
        if x_row != 0.0 || y_col != 0.0 {
            let error = Error::input("the grid is rotated, so no box fits its cells").within(&self.name);
            return Err(error.cure("resample it with gdalwarp, or leave out ").setting(option));
        }
        let centres = |one: f64, other: f64| {
            ((one.min(other) - 0.5 - SLACK).ceil(), (one.max(other) - 0.5 + SLACK).floor() + 1.0)
        };
        let clipped = |(start, end): (f64, f64), len: usize| start as usize..len.min(end as usize);
        let (near, far) = (transform.row_col(left, top), transform.row_col(right, bottom));
        let rows = clipped(centres(near.0, far.0), self.shape.rows);
        let (turn, width) = (self.turn().unwrap_or(0.0), self.shape.cols);
        let (first, end) = centres(near.1, far.1);
        let is_globe = turn > 0.0 && width as f64 >= turn - 0.5;
        let (cols, first, period) = if is_globe && (first < 0.0 || end > width as f64) {
            let (period, start) = (turn.round(), first.rem_euclid(turn.round()) as usize);
            (start..start + (end - first).min(period) as usize, first, period as usize)
        } else {
            let shifted = |shift: f64| {
                let cols = clipped(centres(near.1 + shift, far.1 + shift), width);
                (cols.clone(), cols.start as f64 - shift, width)
            };
            [turn, -turn, 0.0]
                .map(shifted)
                .into_iter()
                .max_by_key(|choice| choice.0.len())
                .unwrap_or_default()
        };
        if rows.is_empty() || cols.is_empty() {
            let ((x, y), (far_x, far_y)) =
                (transform.xy(0.0, 0.0), transform.xy(self.shape.rows as f64, width as f64));
            let own = format!("{},{},{},{}", x.min(far_x), y.min(far_y), x.max(far_x), y.max(far_y));
            let error = Error::input(format!("no cell lies in the box, for the map's own is {own}"));
            return Err(error.within(&self.name).cure("give ").setting(option).cure(" in those coordinates"));
        }
        let (x, y) = transform.xy(rows.start as f64, first);
        let grid = self.with(Shape::new(rows.len(), cols.len()), [x, x_col, 0.0, y, 0.0, y_row])?;
        Ok(Window { rows, cols, period, grid })
    }

    /// The same ground in cells of one `side`. In lon/lat they are about so large at its middle latitude.
    pub fn at_resolution(&self, side: f64, unit: Option<LengthUnit>) -> Result<Self> {
        let fault = |cause: &str| Error::input(cause).within(&self.name).cure("give ").setting("resolution");
        let (transform, Shape { rows, cols, .. }) = (self.transform_for("resolution")?, self.shape);
        let metres = unit.map_or(side, |unit| unit.convert(side, LengthUnit::METRE));
        let wanted = match self.georef.crs.as_ref().and_then(Crs::metres_per_unit) {
            _ if side <= 0.0 || !side.is_finite() => {
                return Err(fault("a cell must have a size").cure(" above 0"));
            }
            Some(metres_per_unit) => [metres / metres_per_unit; 2],
            None if self.is_lon_lat() && unit.is_none() => {
                return Err(
                    fault("the coordinates are degrees, which are no length").cure(" with a unit, as in 1km")
                );
            }
            None if self.is_lon_lat() => {
                let (degrees, (_, latitude)) = (
                    (metres / EARTH_RADIUS).to_degrees(),
                    transform.xy(rows as f64 / 2.0, cols as f64 / 2.0),
                );
                [degrees / latitude.to_radians().cos().max(0.05), degrees]
            }
            None if unit.is_some() => return Err(fault("its unit is not known").cure(" as a bare number")),
            None => [side; 2],
        };
        let fit = |cells: usize, own: f64, wanted: f64| match cells as f64 * own / wanted {
            // A map of the whole globe must stay so.
            count if self.is_lon_lat() && count >= 1.0 => (count.round(), cells as f64 / count.round()),
            // The one cell over a layer must be covered whole. On a map, a centre beyond its edge would be nodata.
            count => (
                if cells == 1 { (count - SLACK).ceil() } else { (count - SLACK).round() }.max(1.0),
                wanted / own,
            ),
        };
        let (width, height) = transform.cell_size();
        let ((cols, across), (rows, down)) = (fit(cols, width, wanted[0]), fit(rows, height, wanted[1]));
        let shape = Shape::new(rows as usize, cols as usize).checked();
        let shape = shape.map_err(|error| fault(error.cause()).cure(" as a greater length"))?;
        let [x, x_col, x_row, y, y_col, y_row] = transform.coefficients();
        // Dividing first keeps a round size exact.
        let scaled = |part: f64, own: f64, growth: f64, wanted: f64| {
            if self.is_lon_lat() { part * growth } else { part / own * wanted }
        };
        let [x_col, y_col] = [x_col, y_col].map(|part| scaled(part, width, across, wanted[0]));
        let [x_row, y_row] = [x_row, y_row].map(|part| scaled(part, height, down, wanted[1]));
        self.with(shape, [x, x_col, x_row, y, y_col, y_row])
    }

    /// With half a cell more all round, so that what lay at corners lies at centres.
    pub fn padded(&self) -> Result<Self> {
        let transform = self.transform_for("resolution")?;
        let ([_, x_col, x_row, _, y_col, y_row], (x, y)) =
            (transform.coefficients(), transform.xy(-0.5, -0.5));
        self.with(Shape::new(self.shape.rows + 1, self.shape.cols + 1), [x, x_col, x_row, y, y_col, y_row])
    }

    fn with(&self, shape: Shape, coefficients: [f64; 6]) -> Result<Self> {
        let georef = Georef { transform: Some(Transform::new(coefficients)?), ..self.georef.clone() };
        Ok(Self { name: self.name.clone(), shape, planes: None, georef })
    }
}
