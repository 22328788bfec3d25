//! What is known of a map apart from its cells: its name, its place on the Earth, and its unit.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use skerries::{Cell, Error, ErrorKind, Geometry, Metric, Result, Shape};
use skerries_io::{Crs, Georef, Projection, Raster, TextLines};

use crate::options::CellSize;

/// What lengths are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The file names a unit, which has been converted.
    Metre,
    /// The cells have a size, but nothing says in what.
    Map,
    /// The cells have no size.
    Cell,
    /// Only `info` speaks of degrees, for the size of a cell. They are never a length.
    Degree,
}

impl Unit {
    /// The name that summaries give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Metre => "m",
            Self::Map => "map unit",
            Self::Cell => "cell",
            Self::Degree => "degree",
        }
    }
}

/// A map's name, place and unit.
#[derive(Debug)]
pub struct Chart {
    /// What messages call the map.
    pub name: String,
    /// Its size.
    pub shape: Shape,
    /// Where it lies.
    pub georef: Georef,
    /// The unit of every length.
    pub unit: Unit,
    /// The size of the cells, or why nothing can be measured on them.
    geometry: Result<Geometry>,
    projection: OnceLock<Option<Projection>>,
    /// Every file that was read.
    pub(crate) files: Vec<PathBuf>,
    lines: Option<TextLines>,
    warnings: Mutex<Vec<String>>,
}

impl Chart {
    pub(crate) fn new(raster: &mut Raster, cell_size: Option<CellSize>) -> Self {
        let (unit, geometry) = match cell_size {
            Some(CellSize(geometry)) => (Unit::Map, Ok(geometry)),
            None if raster.in_metres => (Unit::Metre, measure(&raster.georef).1),
            None => measure(&raster.georef),
        };
        if unit == Unit::Metre && raster.georef.crs.as_ref().is_some_and(Crs::is_mercator) {
            raster.notes.push(format!(
                "{}: the Mercator projection stretches lengths and areas, the more the nearer a pole; \
                 reproject the map with gdalwarp, or give the true size of a cell with --cell-size",
                raster.name
            ));
        }
        Self { unit, geometry, ..Self::counting_cells(raster) }
    }

    /// The chart for a question that counts steps, whatever the size of the cells.
    pub(crate) fn counting_cells(raster: &mut Raster) -> Self {
        Self {
            name: raster.name.clone(),
            shape: raster.source.shape(),
            georef: raster.georef.clone(),
            unit: Unit::Cell,
            geometry: Ok(Geometry::default()),
            projection: OnceLock::new(),
            files: raster.files.clone(),
            lines: raster.lines.take(),
            warnings: Mutex::new(std::mem::take(&mut raster.notes)),
        }
    }

    /// Whether the map's coordinates are longitude and latitude.
    pub fn is_lon_lat(&self) -> bool {
        self.georef.transform.is_some() && self.georef.crs.as_ref().is_some_and(Crs::is_lon_lat)
    }

    /// Whether lengths are measured along great circles.
    pub(crate) fn is_on_sphere(&self) -> bool {
        self.geometry.as_ref().is_ok_and(|geometry| geometry.default_metric() == Metric::GreatCircle)
    }

    /// The way from map coordinates to longitude and latitude, if it is known.
    pub(crate) fn projection(&self) -> Option<&Projection> {
        let find = || self.georef.transform.and(self.georef.crs.as_ref()).and_then(Projection::of);
        self.projection.get_or_init(find).as_ref()
    }

    /// A cell's width and height: in the chart's unit, or in degrees.
    pub(crate) fn cell_size(&self) -> (f64, f64) {
        let degrees = self.georef.transform.map(|transform| transform.cell_size());
        self.geometry.as_ref().ok().map(Geometry::cell_size).or(degrees).unwrap_or((1.0, 1.0))
    }

    /// The warnings that have come up since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn warn(&self, warning: impl std::fmt::Display) {
        self.warn_of(&self.name, warning);
    }

    pub(crate) fn warn_of(&self, file: &str, warning: impl std::fmt::Display) {
        self.add_warnings([format!("{file}: {warning}")]);
    }

    pub(crate) fn add_warnings(&self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(warnings);
    }

    /// An error about this map.
    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).within(&self.name)
    }

    /// Makes an error of the library's name this map, and the place in it.
    pub(crate) fn blame(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Interrupted
            || error.to_string().starts_with(&format!("{}: ", self.name))
        {
            return error;
        }
        match (error.cell(), &self.lines) {
            (Some(cell), Some(lines)) => error.within(lines.place(cell)),
            (Some(cell), None) => error.within(format_args!("cell {cell}")),
            (None, _) => error,
        }
        .within(&self.name)
    }

    pub(crate) fn geometry(&self) -> Result<Geometry> {
        self.geometry.clone().map_err(|error| error.within(&self.name))
    }

    /// The cell that holds a point in map coordinates.
    pub(crate) fn cell_at(&self, x: f64, y: f64) -> Result<Cell> {
        let Some(transform) = self.georef.transform else {
            return Err(self.error("the map has no coordinates; give the place as ROW,COL"));
        };
        let (row, col) = transform.row_col(x, y);
        let Shape { rows, cols, .. } = self.shape;
        if self.shape.cells() == 0
            || !(0.0..=rows as f64).contains(&row)
            || !(0.0..=cols as f64).contains(&col)
        {
            let ((left, top), (right, bottom)) =
                (transform.xy(0.0, 0.0), transform.xy(rows as f64, cols as f64));
            return Err(self.error(format!(
                "the point {x},{y} is off the map, whose corners are at {left},{top} and {right},{bottom}"
            )));
        }
        Ok(Cell::new((row as usize).min(rows - 1), (col as usize).min(cols - 1)))
    }

    /// The cell that holds a point on the Earth.
    pub(crate) fn cell_at_lon_lat(&self, lon: f64, lat: f64) -> Result<Cell> {
        if !((-360.0..=360.0).contains(&lon) && (-90.0..=90.0).contains(&lat)) {
            return Err(
                self.error(format!("lonlat:{lon},{lat} is not on the Earth; give the longitude first"))
            );
        }
        let (Some(projection), Some(transform)) = (self.projection(), self.georef.transform) else {
            return Err(
                self.error("the map's longitudes and latitudes are not known; give ROW,COL or xy:X,Y")
            );
        };
        // A map's longitudes may run from 0 to 360, or across the antimeridian.
        let turns: &[f64] = if self.is_lon_lat() { &[0.0, 360.0, -360.0] } else { &[0.0] };
        let find = |(x, y): (f64, f64)| turns.iter().find_map(|turn| self.cell_at(x + turn, y).ok());
        projection.xy(lon, lat).and_then(find).ok_or_else(|| {
            let (x, y) = transform.xy(self.shape.rows as f64 / 2.0, self.shape.cols as f64 / 2.0);
            let middle =
                projection.lon_lat(x, y).map(|(lon, lat)| format!(", whose middle is at {lon:.4},{lat:.4}"));
            let middle = middle.unwrap_or_default();
            self.error(format!(
                "lonlat:{lon},{lat} is off the map{middle}; give a place on it, longitude first"
            ))
        })
    }
}

fn measure(georef: &Georef) -> (Unit, Result<Geometry>) {
    let Some(transform) = georef.transform else { return (Unit::Cell, Ok(Geometry::default())) };
    let ((width, height), crs) = (transform.cell_size(), georef.crs.as_ref());
    let refused = |fault: &str, cure: &str| {
        Err(Error::input(format!("{fault}; {cure}, or give the size of a cell with --cell-size")))
    };
    let warp = "convert it with gdalwarp -t_srs EPSG:4326";
    match (crs.and_then(Crs::metres_per_unit), transform.coefficients()) {
        (Some(metres), _) => (Unit::Metre, Geometry::plane(width * metres, height * metres)),
        _ if !crs.is_some_and(|crs| crs.is_lon_lat() || crs.is_angular()) => {
            (Unit::Map, Geometry::plane(width, height))
        }
        _ if !crs.is_some_and(Crs::is_lon_lat) => {
            (Unit::Map, refused("the coordinates are angles, but not degrees", warp))
        }
        (_, [_, _, 0.0, top, 0.0, step]) => (Unit::Metre, Geometry::lon_lat(width, -step, top)),
        (_, [_, 0.0, _, _, _, 0.0]) => {
            (Unit::Metre, refused("the rows run along meridians", "transpose the map to put latitude first"))
        }
        _ => (Unit::Metre, refused("the rows do not run along parallels, as the grid is turned", warp)),
    }
}
