//! An answer's shapes. GeoJSON has them on the Earth if the map's place is known, and a GeoPackage in the map's CRS.

mod antimeridian;
mod earth;
mod graticule;
mod plane;
mod rim;
mod rings;
mod spot;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use skerries::internal::memory;
use skerries::internal::methods::*;
use skerries::{Cell, Error, Islands, Joining, Outline, Result};
use skerries_io::internal::{
    Drawing, Pending, Position, Transform, stale_beside_geopackage, write_geojson, write_geopackage,
};

use self::earth::Earth;
use self::plane::Plane;
use crate::answer::seams;
use crate::{Features, MapInfo, Point, Shapes};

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ShapeFormat {
    GeoJson,
    GeoPackage,
}

/// Gives the shape of the feature with some index.
type Draw<'a, T> = &'a (dyn Fn(usize) -> Result<T> + Sync);

impl ShapeFormat {
    /// The files that must go with an earlier one at `path`.
    pub fn stale_beside(self, path: &Path) -> Result<Vec<PathBuf>> {
        if self == Self::GeoPackage { stale_beside_geopackage(path) } else { Ok(Vec::new()) }
    }

    /// A GeoPackage gives the layer this `name`.
    pub fn write(self, file: &mut Pending, name: &str, features: &Features, info: &MapInfo) -> Result<()> {
        if self == Self::GeoPackage {
            let crs = info.georef.transform.and(info.georef.crs.as_ref());
            let canvas = Plane::of(info, info.georef.transform.map_or_else(of_cells, Ok)?)?;
            return draw_all(&canvas, features, info, &mut |draw| {
                write_geopackage(file, name, &features.table, crs, draw)
            });
        }
        let crs = info.projection().is_none().then(|| crs_member(info).to_string());
        draw_all(&*canvas(info)?, features, info, &mut |draw| {
            write_geojson(file, &features.table, crs.as_deref(), draw)
        })
    }
}

/// For a map with no coordinates: x is the column, and y is minus the row.
fn of_cells() -> Result<Transform> {
    Transform::new([0.0, 1.0, 0.0, 0.0, 0.0, -1.0])
}

fn draw_all(
    canvas: &dyn Canvas,
    features: &Features,
    info: &MapInfo,
    sink: &mut dyn FnMut(Draw<Drawing>) -> Result<()>,
) -> Result<()> {
    let lost = AtomicUsize::new(0);
    let mut write = |draw: Draw<Option<Drawing>>| {
        sink(&|index| {
            Ok(draw(index)?.unwrap_or_else(|| {
                lost.fetch_add(1, Ordering::Relaxed);
                Drawing::Nothing
            }))
        })
    };
    match &features.shapes {
        Shapes::Points(points) => write(&|index| Ok(draw_line(canvas, info, &points[index..=index])))?,
        Shapes::Lines(lines) => write(&|index| Ok(draw_line(canvas, info, &lines[index])))?,
        Shapes::Outlines(islands) => {
            let outlines = islands.outlines()?;
            write(&|index| {
                Ok(canvas.polygons(polygons(islands, &outlines.nth(index))?).map(Drawing::Polygons))
            })?;
        }
    }
    if let lost @ 1.. = lost.into_inner() {
        let cause = format!(
            "there is no geometry for {lost} of the features, which lie off the Earth or are too small to draw"
        );
        info.warn(Error::input(cause).cure("check the map's CRS and extent"));
    }
    Ok(())
}

fn canvas(info: &MapInfo) -> Result<Box<dyn Canvas>> {
    let Some(transform) = info.georef.transform else {
        info.warn(Error::input(
            "the map has no coordinates, so the GeoJSON has x = column and y = -row, not WGS84",
        ));
        return Ok(Box::new(Plane::of(info, of_cells()?)?));
    };
    if let Some(projection) = info.projection() {
        return Ok(Box::new(Earth::of(info, transform, projection.clone())?));
    }
    match &info.georef.crs {
        Some(crs) => {
            info.warn(Error::input(format!("{crs} cannot be converted, so the GeoJSON is in it, not WGS84")))
        }
        None => info.warn(
            Error::input("the map has no CRS, so the GeoJSON has map coordinates, not WGS84")
                .cure("give ")
                .setting("crs"),
        ),
    }
    Ok(Box::new(Plane::of(info, transform)?))
}

/// GeoJSON 2008's name for the map's CRS, or null for none. Without it, a GIS assumes WGS84.
fn crs_member(info: &MapInfo) -> Value {
    let crs = info.georef.transform.and(info.georef.crs.as_ref());
    // GDAL reads well-known text in place of a name.
    let name = crs
        .and_then(|crs| crs.epsg().map(|code| format!("urn:ogc:def:crs:EPSG::{code}")).or_else(|| crs.wkt()));
    name.map_or(Value::Null, |name| json!({"type": "name", "properties": {"name": name}}))
}

/// A line that goes nowhere is no valid line, so it becomes a point.
fn draw_line(canvas: &dyn Canvas, info: &MapInfo, points: &[Point]) -> Option<Drawing> {
    let mut parts = Vec::new();
    for piece in seams::pieces(info, points.iter().map(|&(row, col)| [0.0, row, col]).collect()) {
        let mut piece = Vec::from_iter(piece.iter().map(|[_, row, col]| (row + 0.5, col + 0.5)));
        piece.dedup();
        if piece.len() > 1 {
            parts.extend(canvas.line(&piece)?);
        }
    }
    if parts.is_empty() {
        canvas.point(points.first().map(|(row, col)| (row + 0.5, col + 0.5))?).map(Drawing::Point)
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

fn positions<T>(paths: &[Vec<T>], position: impl Fn(&T) -> Position) -> Vec<Vec<Position>> {
    paths.iter().map(|path| path.iter().map(&position).collect()).collect()
}
