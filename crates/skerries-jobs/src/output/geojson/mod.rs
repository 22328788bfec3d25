//! An answer's shapes as GeoJSON: on the Earth if the map's place is known, and else as they are.

mod antimeridian;
mod earth;
mod rings;
mod spot;

use std::sync::atomic::{AtomicUsize, Ordering};

use skerries::internal::memory;
use skerries::{Cell, Islands, Joining, Outline, Result};
use skerries_io::{Drawing, Pending, Position, Transform, write_geojson};

use self::earth::Earth;
use crate::{Chart, Features, Point, Shapes};

/// A row and a column, which are whole at the corners of cells.
type GridPoint = (f64, f64);

/// A shell and then its holes, each with the land on its left.
type Polygon<T> = Vec<Vec<T>>;

/// What shapes are drawn on. A shape that lies off it comes out as `None`.
trait Canvas: Sync {
    fn point(&self, point: GridPoint) -> Option<Position>;

    /// The line, in as many parts as it takes.
    fn line(&self, points: &[GridPoint]) -> Option<Vec<Vec<Position>>>;

    /// The polygons of one island.
    fn polygons(&self, polygons: Vec<Polygon<GridPoint>>) -> Option<Vec<Polygon<Position>>>;
}

pub(super) fn write(file: &mut Pending, features: &Features, chart: &Chart) -> Result<()> {
    let canvas = canvas(chart)?;
    let lost = AtomicUsize::new(0);
    let mut write = |draw: &(dyn Fn(usize) -> Result<Option<Drawing>> + Sync)| {
        write_geojson(file, &features.table, |index| {
            Ok(draw(index)?.unwrap_or_else(|| {
                lost.fetch_add(1, Ordering::Relaxed);
                Drawing::Nothing
            }))
        })
    };
    match &features.shapes {
        Shapes::Points(points) => write(&|index| Ok(draw_line(&*canvas, &points[index..=index])))?,
        Shapes::Lines(lines) => write(&|index| Ok(draw_line(&*canvas, &lines[index])))?,
        Shapes::Outlines(islands) => {
            let outlines = islands.outlines()?;
            write(&|index| {
                Ok(canvas.polygons(polygons(islands, &outlines.nth(index))?).map(Drawing::Polygons))
            })?;
        }
    }
    if let lost @ 1.. = lost.into_inner() {
        chart.warn(format_args!(
            "the GeoJSON has no geometry for {lost} of its features, which reach off the Earth or are \
             too small to draw; check the map's CRS and extent"
        ));
    }
    Ok(())
}

fn canvas(chart: &Chart) -> Result<Box<dyn Canvas>> {
    let Some(transform) = chart.georef.transform else {
        chart.warn("the map has no coordinates, so the GeoJSON has x = column and y = -row, not WGS84");
        return Ok(Box::new(Plane(Transform::new([0.0, 1.0, 0.0, 0.0, 0.0, -1.0])?)));
    };
    if let Some(earth) = Earth::of(chart, transform)? {
        return Ok(Box::new(earth));
    }
    let why = chart
        .georef
        .crs
        .as_ref()
        .map_or("the map has no CRS".into(), |crs| format!("{crs} cannot be converted"));
    chart.warn(format_args!(
        "{why}, so the GeoJSON has map coordinates, not WGS84; set its CRS where you open it"
    ));
    Ok(Box::new(Plane(transform)))
}

/// A line that goes nowhere is no valid line, so it becomes a point.
fn draw_line(canvas: &dyn Canvas, points: &[Point]) -> Option<Drawing> {
    let mut points: Vec<_> = points.iter().map(|(row, col)| (row + 0.5, col + 0.5)).collect();
    points.dedup();
    let parts = if points.len() > 1 { canvas.line(&points)? } else { Vec::new() };
    if parts.is_empty() {
        canvas.point(*points.first()?).map(Drawing::Point)
    } else {
        Some(Drawing::Lines(parts))
    }
}

fn polygons(islands: &Islands, outline: &Outline) -> Result<Vec<Polygon<GridPoint>>> {
    const BYTES_A_CORNER: u64 = 128;
    let rings = outline.polygons.iter().map(|polygon| std::iter::once(&polygon.shell).chain(&polygon.holes));
    let corners: usize = rings.clone().flatten().map(Vec::len).sum();
    memory::afford("drawing an island", islands.bytes(), corners as u64 * BYTES_A_CORNER)?;
    Ok(rings.map(|rings| rings.map(|ring| vertices(islands, ring)).collect()).collect())
}

/// A ring's corners, and the points at which its neighbour changes. Islands that share a shore then
/// share its vertices, and so neither overlap nor part when it is bent or rounded.
fn vertices(islands: &Islands, ring: &[Cell]) -> Vec<GridPoint> {
    let point = |corner: Cell| (corner.row as f64, corner.col as f64);
    if islands.map().joining() == Joining::Land {
        return ring.iter().copied().map(point).collect();
    }
    let mut vertices = Vec::new();
    for (mut at, end) in rings::edges(ring) {
        let (down, across) = (end.row.cmp(&at.row) as isize, end.col.cmp(&at.col) as isize);
        let shift = |cell: Cell, down, across| {
            Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(across))
        };
        let mut neighbour = None;
        while at != end {
            let on_the_right = islands.id_at(shift(at, (down + across).min(0), (across - down).min(0)));
            if neighbour.replace(on_the_right) != Some(on_the_right) {
                vertices.push(point(at));
            }
            at = shift(at, down, across);
        }
    }
    vertices
}

/// The map's own coordinates.
struct Plane(Transform);

impl Plane {
    fn position(&self, &(row, col): &GridPoint) -> Position {
        self.0.xy(row, col).into()
    }
}

impl Canvas for Plane {
    fn point(&self, point: GridPoint) -> Option<Position> {
        Some(self.position(&point))
    }

    fn line(&self, points: &[GridPoint]) -> Option<Vec<Vec<Position>>> {
        Some(vec![points.iter().map(|point| self.position(point)).collect()])
    }

    fn polygons(&self, mut polygons: Vec<Polygon<GridPoint>>) -> Option<Vec<Polygon<Position>>> {
        let [_, x_col, x_row, _, y_col, y_row] = self.0.coefficients();
        if x_col * y_row > x_row * y_col {
            polygons.iter_mut().flatten().for_each(|ring| ring.reverse());
        }
        Some(polygons.iter().map(|rings| positions(rings, |point| self.position(point))).collect())
    }
}

fn positions<T>(paths: &[Vec<T>], position: impl Fn(&T) -> Position) -> Vec<Vec<Position>> {
    paths.iter().map(|path| path.iter().map(&position).collect()).collect()
}
