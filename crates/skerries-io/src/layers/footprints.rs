//! A layer's shapes in the rows and columns of a map.

use skerries::internal::{memory, parallel};
use skerries::{Cell, Error, Result, Shape};

use super::features::{FeatureSet, System};
use super::rasterize::{self, Point, Run};
use super::shapes::{Kind, Part};
use crate::georef::{GridSpec, Reprojection, Transform};
use crate::output::drawing::Position;

/// Threads share the features, and their positions, in pieces of so many.
const SHARE: usize = 1 << 12;

/// Which parts of a feature to draw.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    /// The cells whose centres its polygons hold, and those that its lines and points touch.
    All,
    Polygons,
    LinesAndPoints,
    /// Those that the rings of its polygons touch.
    Outlines,
}

/// A layer on a grid.
pub struct Footprints<'a> {
    pub(super) layer: &'a FeatureSet,
    map: String,
    shape: Shape,
    transform: Transform,
    way: Option<Reprojection>,
    /// The columns by which a shape may be moved, to lie in the map's own turn of the globe.
    shifts: Vec<f64>,
    /// NaN where the map's CRS cannot show the position.
    points: Vec<Point>,
}

impl FeatureSet {
    /// Reprojects it to a `grid`.
    pub fn on(&self, grid: &GridSpec) -> Result<Footprints<'_>> {
        let (map, fault) = (&grid.name, |cause: String| Error::input(cause).within(&self.name));
        let (transform, is_reprojected) = match (&self.system, grid.georef.transform, &grid.georef.crs) {
            (System::Cells, ..) => (Transform::new([0.0, 1.0, 0.0, 0.0, 0.0, 1.0])?, false),
            (_, None, _) => {
                let error = fault(format!("{map} has no coordinates to place it by"));
                return Err(error
                    .cure("give them with ")
                    .setting("bounds")
                    .cure(", or list points by row and col"));
            }
            (System::Named(crs), _, None) => {
                return Err(fault(format!("it is in {crs}, and {map} has no CRS"))
                    .cure("name the map's with ")
                    .setting("crs"));
            }
            (System::Unnamed, _, Some(crs)) => {
                let error = fault(format!("it has no CRS that is understood, and {map} is in {crs}"));
                return Err(error.cure("name its own with ").setting("layer_crs"));
            }
            (System::OfMap, Some(transform), _) | (_, Some(transform), None) => (transform, false),
            (_, Some(transform), Some(_)) => (transform, !self.shapes.positions.is_empty()),
        };
        let ways = is_reprojected.then(|| {
            Reprojection::both_ways(&self.extent(None)?, grid).map_err(|error| error.within(&self.name))
        });
        let turn = grid.turn().filter(|_| !matches!(self.system, System::Cells));
        let mut placed = Footprints {
            layer: self,
            map: map.clone(),
            shape: grid.shape,
            transform,
            way: ways.transpose()?.map(|[there, _]| there),
            shifts: turn.map_or(vec![0.0], |turn| vec![0.0, turn, -turn]),
            points: Vec::new(),
        };
        let locate =
            |share: &[Position]| memory::collect(share.iter().map(|&position| placed.locate(position)));
        placed.points =
            memory::concat(parallel::map("projecting", self.shapes.positions.chunks(SHARE), locate)?)?;
        Ok(placed)
    }
}

impl Footprints<'_> {
    fn locate(&self, [x, y]: Position) -> Point {
        let point = self.way.as_ref().map_or(Some((x, y)), |way| way.apply((x, y)));
        let point = point.map(|(x, y)| Point::from(self.transform.row_col(x, y)));
        point.filter(|point| point.iter().all(|at| at.abs() < 1e15)).unwrap_or([f64::NAN; 2])
    }

    fn cell_at(&self, [row, col]: Point) -> Option<Cell> {
        self.shifts.iter().find_map(|shift| rasterize::cell_at([row, col + shift], self.shape))
    }

    /// The cell of a feature that is just one point.
    pub fn point(&self, index: usize) -> Result<Option<Cell>> {
        match self.layer.shapes.parts(index) {
            [Part { kind: Kind::Points, positions }] if positions.len() == 1 => {
                self.cell_at(self.points[positions.start]).map(Some).ok_or_else(|| self.misplaced(index))
            }
            [] => Err(self.misplaced(index)),
            _ => Ok(None),
        }
    }

    /// The cells of any feature, in raster order. A polygon that holds no centre has one cell.
    pub fn cells(&self, index: usize) -> Result<Vec<Cell>> {
        let (mut runs, mut cells) = (Vec::new(), Vec::new());
        self.draw(index, Cover::All, &mut runs)?;
        runs.iter().flat_map(Run::cells).try_for_each(|cell| memory::push(&mut cells, cell))?;
        if cells.is_empty() {
            cells.push(*self.near_outline(index)?.first().ok_or_else(|| self.misplaced(index))?);
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// The cells that the rings of a feature touch, the nearest to their middle first.
    pub(super) fn near_outline(&self, index: usize) -> Result<Vec<Cell>> {
        let mut runs = Vec::new();
        self.draw(index, Cover::Outlines, &mut runs)?;
        let (points, mut cells) =
            (&self.points[self.layer.shapes.span(index)], Vec::from_iter(runs.iter().flat_map(Run::cells)));
        let middle = [0, 1].map(|axis| {
            let along = || points.iter().map(|point| point[axis]);
            along().fold(f64::MAX, f64::min).midpoint(along().fold(f64::MIN, f64::max)) - 0.5
        });
        cells.sort_by_key(|cell| {
            ((cell.row as f64 - middle[0]).hypot(cell.col as f64 - middle[1]).to_bits(), *cell)
        });
        Ok(cells)
    }

    /// The runs of all features, by their rows and then in the order of the features.
    pub(super) fn runs(&self, cover: Cover) -> Result<Vec<Run>> {
        let shares =
            parallel::map("drawing the layer", parallel::ranges(self.layer.count(), SHARE), |mut share| {
                let mut runs = Vec::new();
                share.try_for_each(|index| self.draw(index, cover, &mut runs)).map(|()| runs)
            })?;
        let mut runs = memory::concat(shares)?;
        parallel::sort_by_key(&mut runs, |run| u64::from(run.row) << 32 | u64::from(run.feature));
        Ok(runs)
    }

    fn draw(&self, index: usize, cover: Cover, runs: &mut Vec<Run>) -> Result<()> {
        let all = &self.points[self.layer.shapes.span(index)];
        if all.iter().any(|point| point[0].is_nan()) {
            let error = Error::input(format!("it reaches beyond what the CRS of {} can show", self.map));
            let is_on_map = all.iter().any(|&point| self.cell_at(point).is_some());
            return if is_on_map {
                Err(self.layer.blame(index, error.cure("clip it to the map first")))
            } else {
                Ok(())
            };
        }
        let points = |part: &Part| &self.points[part.positions.clone()];
        for &shift in &self.shifts {
            let mut pen = rasterize::Pen { shape: self.shape, shift, feature: index as u32, runs };
            for parts in self.layer.shapes.parts(index).chunk_by(|_, next| next.kind == Kind::Ring) {
                match (parts[0].kind, cover) {
                    (Kind::Points, Cover::All | Cover::LinesAndPoints) => pen.points(points(&parts[0]))?,
                    (Kind::Line, Cover::All | Cover::LinesAndPoints) => pen.line(points(&parts[0]))?,
                    (Kind::Shell | Kind::Ring, Cover::All | Cover::Polygons) => {
                        pen.polygon(parts.iter().map(points))?
                    }
                    (Kind::Shell | Kind::Ring, Cover::Outlines) => pen.line(points(&parts[0]))?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Why a feature has no cell.
    pub(super) fn misplaced(&self, index: usize) -> Error {
        let span = self.layer.shapes.span(index);
        let error = match self.layer.shapes.positions[span.clone()] {
            [] => Error::input("its geometry is empty").cure("remove it, or give it a shape"),
            _ if self.points[span].iter().any(|&point| self.cell_at(point).is_some()) => {
                Error::input("it holds the centre of no cell of its own").cure("use a finer grid")
            }
            [[col, row], ..] if matches!(self.layer.system, System::Cells) => {
                let [row, col] = [row, col].map(f64::floor);
                Error::input(format!(
                    "the cell ({row}, {col}) is off {}, which is {} cells",
                    self.map, self.shape
                ))
                .cure("rows and columns count from 0")
            }
            [[x, y], ..]
                if matches!(self.layer.system, System::OfMap) && x.abs() <= 180.0 && y.abs() <= 90.0 =>
            {
                let error = Error::input(format!("it lies at {x},{y}, off {}", self.map));
                error.cure("if those are degrees, head them lon and lat, or give ").setting("layer_crs")
            }
            [[x, y], ..] => Error::input(format!("it lies at {x},{y}, off {}", self.map)).cure(
                match self.cell_at(self.locate([y, x])) {
                    Some(_) => "the coordinates seem to be swapped: x or the longitude belongs first",
                    None => "remove it, check its coordinates, or use a wider map",
                },
            ),
        };
        self.layer.blame(index, error)
    }

    /// The warning about the features that got no cell, if any `is_drawn`, and else their refusal.
    pub(super) fn left_out(&self, is_drawn: &[bool]) -> Result<Option<Error>> {
        let missing = Vec::from_iter((0..is_drawn.len()).filter(|&index| !is_drawn[index]));
        match missing[..] {
            [] => Ok(None),
            [first, ..] if missing.len() == is_drawn.len() => Err(self.misplaced(first)),
            [only] => Ok(Some(self.misplaced(only))),
            _ => {
                let some =
                    Vec::from_iter(missing.iter().take(5).map(|&index| self.layer.label(index))).join(", ");
                let (count, more) = (missing.len(), if missing.len() > 5 { " and more" } else { "" });
                let cause = format!(
                    "{count} of its {} features are off the map, empty, too small or under others, and have no cell: {some}{more}",
                    is_drawn.len()
                );
                Ok(Some(Error::input(cause).within(&self.layer.name)))
            }
        }
    }
}
