//! Which dimensions run across and down the map, and where their coordinates place it.

use netcdf_reader::NcFile;
use skerries::internal::memory;
use skerries::{Error, Result};

use super::variable::Variable;
use super::{damaged, grid_mapping};
use crate::formats::geotiff::from_centre;
use crate::georef::{Crs, LengthUnit, Transform};

/// The names, standard names, units and axes that tell a coordinate, in lower case.
const LONGITUDE: &str = "lon long longitude degrees_east degree_east degrees_e degree_e degreese degreee";
const LATITUDE: &str = "lat latitude degrees_north degree_north degrees_n degree_n degreesn degreen";
const X: &str = "x easting rlon projection_x_coordinate grid_longitude";
const Y: &str = "y northing rlat projection_y_coordinate grid_latitude";

/// A coordinate may be off its even place by this share of a cell, beside the rounding of float32.
const EVEN_ENOUGH: f64 = 0.05;

pub(super) struct Axes {
    pub down: usize,
    pub across: usize,
    /// Whether the rows are stored from the south.
    pub rises: bool,
    /// Whether the columns are stored from the east.
    pub runs_west: bool,
    pub transform: Option<Result<Transform>>,
    pub crs: Option<Result<Crs>>,
    /// Whether the coordinates are metres, with no CRS to say so.
    pub in_metres: bool,
}

fn is_called(variable: &Variable, words: &str) -> bool {
    let own = ["standard_name", "long_name", "units", "axis"].map(|key| variable.text(key));
    own.iter()
        .map(String::as_str)
        .chain([variable.name()])
        .any(|own| words.split(' ').any(|word| own.eq_ignore_ascii_case(word)))
}

impl Axes {
    pub fn of(file: &NcFile, all: &[Variable], map: &Variable) -> Result<Self> {
        let bare = |name: &str| name.rsplit('/').next().unwrap_or(name).to_owned();
        let group = |variable: &Variable| variable.path.len() - variable.name().len();
        // That of its own name comes first, and that of the nearest group.
        let coordinate = |axis: usize| {
            let dimension = &map.dimensions()[axis];
            let runs_along = |it: &&Variable| {
                matches!(it.dimensions(), [own] if bare(&own.name) == bare(&dimension.name) && own.size == dimension.size)
                    && map.path.starts_with(&it.path[..group(it)])
            };
            let is_own = |it: &Variable| it.name() == bare(&dimension.name);
            let candidates = all
                .iter()
                .filter(runs_along)
                .filter(|it| is_own(it) || is_called(it, LONGITUDE) || is_called(it, LATITUDE));
            candidates.max_by_key(|it| (is_own(it), group(it)))
        };
        let find = |kinds: [&str; 2]| {
            (0..map.ndim()).rfind(|&axis| {
                coordinate(axis).is_some_and(|it| kinds.iter().any(|kind| is_called(it, kind)))
            })
        };
        let named = find([LATITUDE, Y]).zip(find([LONGITUDE, X])).filter(|(down, across)| down != across);
        let (down, across) = named.unwrap_or((map.ndim() - 2, map.ndim() - 1));
        let mut axes = Self {
            down,
            across,
            rises: false,
            runs_west: false,
            transform: None,
            crs: None,
            in_metres: false,
        };

        let mapping = map.text("grid_mapping");
        let mapping = all.iter().find(|it| Some(it.name()) == mapping.split(':').next().map(str::trim));
        let is_curved = mapping.is_none() && all.iter().any(|it| it.ndim() == 2 && is_called(it, LONGITUDE));
        let lines = coordinate(down).zip(coordinate(across));
        let is_lon_lat = lines.is_some_and(|(y, x)| is_called(y, LATITUDE) && is_called(x, LONGITUDE));
        let metres = lines.and_then(|(_, x)| LengthUnit::meant_by(&x.text("units")));
        let metres = metres.map(|(count, unit)| unit.convert(count, LengthUnit::METRE));
        if is_curved && !is_lon_lat && metres.is_none() {
            let error = Error::input("its longitudes and latitudes are not those of an even grid");
            axes.transform =
                Some(Err(error.cure("resample it with gdalwarp -geoloc, or give ").setting("cell_size")));
            return Ok(axes);
        }
        let Some((y, x)) = lines else { return Ok(axes) };
        axes.crs = mapping.and_then(|mapping| grid_mapping::crs(mapping, metres.unwrap_or(1.0)));
        axes.crs = axes.crs.or_else(|| Crs::parse("EPSG:4326").filter(|_| is_lon_lat).map(Ok));
        axes.in_metres = axes.crs.is_none() && metres.is_some();
        let per_unit = axes.crs.iter().flatten().find_map(Crs::metres_per_unit).unwrap_or(1.0);
        let factor = metres.map_or(1.0, |metres| metres / per_unit);
        let (rows, cols) = (Line::read(file, y, false)?, Line::read(file, x, is_lon_lat)?);
        (axes.rises, axes.runs_west) = (rows.last > rows.first, cols.last < cols.first);
        axes.transform = Some(rows.step().and_then(|height| {
            let (width, height) = (cols.step()?.or(height.map(f64::abs)), height.or(cols.step()?));
            let [width, height] = [width, height].map(|side| side.unwrap_or(1.0));
            Transform::new(from_centre(
                [cols.first.min(cols.last), width.abs(), 0.0, rows.first.max(rows.last), 0.0, -height.abs()]
                    .map(|part| part * factor),
            ))
        }));
        Ok(axes)
    }
}

/// The coordinates along one dimension.
struct Line {
    name: String,
    values: Vec<f64>,
    first: f64,
    last: f64,
}

impl Line {
    /// Longitudes may jump by a turn.
    fn read(file: &NcFile, variable: &Variable, is_longitude: bool) -> Result<Self> {
        memory::afford("reading its coordinates", 0, variable.shape()[0].saturating_mul(24))?;
        let mut values = Vec::from_iter(file.read_variable_unpacked(&variable.path).map_err(damaged)?);
        for index in (1..values.len()).filter(|_| is_longitude && variable.shape()[0] > 2) {
            values[index] -= 360.0 * ((values[index] - values[index - 1]) / 360.0).round();
        }
        let [first, last] = [values.first(), values.last()].map(|end| end.copied().unwrap_or_default());
        Ok(Self { name: variable.label(), values, first, last })
    }

    /// There is none where there is only one coordinate.
    fn step(&self) -> Result<Option<f64>> {
        let step = (self.values.len() > 1).then(|| (self.last - self.first) / (self.values.len() - 1) as f64);
        let is_even = |step: f64| {
            let slack =
                EVEN_ENOUGH * step.abs() + f64::from(f32::EPSILON) * self.first.abs().max(self.last.abs());
            (0..)
                .zip(&self.values)
                .all(|(index, value)| (value - self.first - f64::from(index) * step).abs() <= slack)
        };
        if step.is_none_or(is_even) {
            return Ok(step);
        }
        let error = Error::input(format!("the coordinates {} are not evenly spaced", self.name));
        Err(error
            .cure("resample it to an even grid, or give ")
            .setting("bounds")
            .cure(" or ")
            .setting("cell_size"))
    }
}
