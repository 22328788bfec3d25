//! What is known of a map apart from its cells: its name, its place on the Earth, and its unit.

use std::sync::{Mutex, OnceLock, PoisonError};

use skerries::volume::Extent;
use skerries::{Cell, Error, ErrorKind, Geometry, Result, Shape, Wrap};
use skerries_io::internal::{
    Crs, FeatureSet, FileId, Georef, GridSpec, Names, PixelSize, Projection, Raster, Scale, TextLines,
};

use crate::Unit;

/// A map's name, place and unit.
#[derive(Debug)]
pub struct MapInfo {
    /// What messages call the map.
    pub name: String,
    /// Its size, or that of each plane.
    pub shape: Shape,
    /// How many planes it has, if it is a volume.
    pub planes: Option<usize>,
    /// Whether the planes are separate maps, and so no volume.
    pub(crate) is_stack: bool,
    /// Where it lies.
    pub georef: Georef,
    pub(crate) scale: Scale,
    /// The axes that wrap, but for the longitudes of a globe.
    pub(crate) wrap: Wrap,
    /// Those of the islands, if the map is a layer.
    pub(crate) names: Option<Names>,
    /// The colour of each value, if the file has them.
    pub(crate) palette: Vec<[u8; 3]>,
    /// Whether the land is some values among others, which need not be water.
    pub(crate) has_chosen_land: bool,
    projection: OnceLock<Option<Projection>>,
    /// Every file that was read.
    pub(crate) files: Vec<FileId>,
    lines: Option<TextLines>,
    warnings: Mutex<Vec<Error>>,
}

impl MapInfo {
    pub(crate) fn new(raster: &mut Raster, scale: Scale) -> Self {
        let (shape, pixel_size) = (scale.distinct_cells(raster.shape()), scale.pixel_size(&raster.georef));
        let info = Self::counting_cells(raster);
        Self { scale, shape, georef: Georef { pixel_size, ..info.georef }, ..info }
    }

    pub(crate) fn with_wrap(mut self, wrap: Wrap) -> Self {
        if self.planes.is_none() {
            self.scale.geometry = self.scale.geometry.with_wrap(wrap);
        }
        Self { wrap: if self.scale.is_on_sphere() { Wrap::NONE } else { wrap }, ..self }
    }

    /// That of a question that counts steps, whatever the size of the cells.
    pub(crate) fn counting_cells(raster: &mut Raster) -> Self {
        Self {
            name: raster.name.clone(),
            shape: raster.shape(),
            planes: raster.planes,
            is_stack: false,
            georef: raster.georef.clone(),
            scale: Scale::plain(Unit::Cell, Geometry::default()),
            wrap: Wrap::NONE,
            names: None,
            palette: raster.palette.clone(),
            has_chosen_land: false,
            projection: OnceLock::new(),
            files: raster.files.iter().filter_map(|path| FileId::of(path)).collect(),
            lines: raster.lines.take(),
            warnings: Mutex::new(std::mem::take(&mut raster.notes)),
        }
    }

    /// That of a stack, each of whose planes has turned out to be like this `plane`.
    pub(crate) fn stack_of(self, plane: &Self) -> Self {
        let is_kept = |&size: &PixelSize| plane.georef.pixel_size == Some(PixelSize { depth: None, ..size });
        let pixel_size = self.georef.pixel_size.filter(is_kept).or(plane.georef.pixel_size);
        let affine = self.georef.affine.filter(|_| self.shape == plane.shape);
        let georef = Georef { pixel_size, affine, ..plane.georef.clone() };
        Self { is_stack: true, shape: plane.shape, scale: plane.scale, georef, ..self }
    }

    /// Whether the map's coordinates are longitude and latitude.
    pub fn is_lon_lat(&self) -> bool {
        self.georef.transform.is_some() && self.georef.crs.as_ref().is_some_and(Crs::is_lon_lat)
    }

    /// The name and the length of each axis, the outermost first.
    pub fn axes(&self) -> Vec<(&'static str, usize)> {
        let planes = self.planes.map(|planes| ("planes", planes));
        planes.into_iter().chain([("rows", self.shape.rows), ("cols", self.shape.cols)]).collect()
    }

    pub(crate) fn grid(&self) -> GridSpec {
        GridSpec {
            name: self.name.clone(),
            shape: self.shape,
            planes: self.planes,
            georef: self.georef.clone(),
        }
    }

    /// Its size. A map has one plane.
    pub(crate) fn extent(&self) -> Extent {
        Extent::new(self.planes.unwrap_or(1), self.shape.rows, self.shape.cols)
    }

    /// A cell's depth, height and width. On a map the depth is 1.
    pub(crate) fn sides(&self) -> [f64; 3] {
        let (width, height) = self.scale.geometry.cell_size();
        [self.scale.depth.unwrap_or(1.0), height, width]
    }

    /// What messages call its kind.
    pub(crate) fn noun(&self) -> &'static str {
        if self.planes.is_some() { "volume" } else { "map" }
    }

    /// As in "5 x 7".
    pub(crate) fn size(&self) -> String {
        Vec::from_iter(self.axes().iter().map(|axis| axis.1.to_string())).join(" x ")
    }

    /// How one of its cells is written.
    pub(crate) fn cell_form(&self) -> &'static str {
        if self.planes.is_some() { "PLANE,ROW,COL" } else { "ROW,COL" }
    }

    /// The refusal of what cannot be done on a cluster.
    pub(crate) fn not_in_memory(&self) -> Error {
        let error = self.error(format!("this needs the {} in memory", self.noun()));
        error.cure("call compute() on it first, or store a lazy raster with to_zarr")
    }

    /// The same for an `option`.
    pub(crate) fn needs_memory(&self, option: &'static str) -> Error {
        let error = self.error(format!("the {} is not in memory", self.noun()));
        error.cure("call compute() on it first, or leave out ").setting(option)
    }

    /// The refusal of an `option` that turns metres into time.
    pub(crate) fn needs_metres(&self, option: &'static str) -> Error {
        let error =
            self.error(format!("the map's unit is the {}, and times need metres", self.unit().name()));
        error
            .cure("give ")
            .setting_to("cell_size", "30m")
            .cure(", with the true size, or leave out ")
            .setting(option)
    }

    /// The unit of every length.
    pub fn unit(&self) -> Unit {
        self.scale.unit
    }

    /// The way from map coordinates to longitude and latitude, if it is known.
    pub(crate) fn projection(&self) -> Option<&Projection> {
        self.projection.get_or_init(|| Projection::of(&self.georef, self.shape)).as_ref()
    }

    /// Refuses a map whose lengths would be wrong.
    pub(crate) fn require_lengths(&self) -> Result<()> {
        self.scale.require_lengths().map_err(|error| self.blame(error))
    }

    /// The warnings that have come up since the last call.
    pub fn take_warnings(&self) -> Vec<Error> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn warn(&self, warning: Error) {
        self.add_warnings([self.blame(warning)]);
    }

    pub(crate) fn add_warnings(&self, warnings: impl IntoIterator<Item = Error>) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).extend(warnings);
    }

    /// Notes the files and the warnings of a `raster` beside the map, and gives what blames it for an error.
    pub(crate) fn note_raster(&mut self, raster: &mut Raster) -> Self {
        let mut own = Self::counting_cells(raster);
        self.files.append(&mut own.files);
        self.add_warnings(own.take_warnings());
        own
    }

    /// Notes the files and the warnings of a `layer` that is used on the map.
    pub(crate) fn note_layer(&mut self, layer: &FeatureSet) {
        self.add_warnings(layer.notes.iter().cloned());
        self.files.extend(layer.files.iter().filter_map(|path| FileId::of(path)));
    }

    /// A `name` for a picture, or else its `number`.
    pub(crate) fn legible(&self, name: Option<&str>, number: usize) -> String {
        const CAUSE: &str = "the font of pictures lacks the letters of some names, so they show numbers";
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        match name {
            Some(name) if skerries_draw::can_write(name) => return name.into(),
            Some(_) if warnings.iter().all(|warning| warning.cause() != CAUSE) => {
                warnings.push(Error::input(CAUSE))
            }
            _ => {}
        }
        number.to_string()
    }

    /// An error about this map.
    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).within(&self.name)
    }

    /// Makes an error of the library's name this map, and the place in it.
    pub(crate) fn blame(&self, error: Error) -> Error {
        skerries_io::internal::blame(error, &self.name, self.lines.as_ref())
    }

    /// As [`blame`](Self::blame), for work that a coarser map would make room for.
    pub(crate) fn blame_size(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Memory => self.blame(
                error
                    .cure(", or coarsen the map with ")
                    .setting("resolution")
                    .cure(" and ")
                    .setting("resample"),
            ),
            _ => self.blame(error),
        }
    }

    /// The cell that holds a point in map coordinates.
    pub(crate) fn cell_at(&self, x: f64, y: f64) -> Result<Cell> {
        let Some(transform) = self.georef.transform else {
            let error = self.error(format!("the {} has no coordinates", self.noun()));
            return Err(error.cure(format!("give the place as {}", self.cell_form())));
        };
        transform.cell_at(self.shape, x, y).ok_or_else(|| {
            let ((left, top), (right, bottom)) =
                (transform.xy(0.0, 0.0), transform.xy(self.shape.rows as f64, self.shape.cols as f64));
            self.error(format!(
                "the point {x},{y} is off the map, whose corners are at {left},{top} and {right},{bottom}"
            ))
        })
    }

    /// The cell that holds a point on the Earth.
    pub(crate) fn cell_at_lon_lat(&self, lon: f64, lat: f64) -> Result<Cell> {
        if !((-360.0..=360.0).contains(&lon) && (-90.0..=90.0).contains(&lat)) {
            return Err(self
                .error(format!("lonlat:{lon},{lat} is not on the Earth"))
                .cure("give the longitude first"));
        }
        let (Some(projection), Some(transform)) = (self.projection(), self.georef.transform) else {
            return Err(self
                .error("the map's longitudes and latitudes are not known")
                .cure(if self.planes.is_some() { "give PLANE,ROW,COL" } else { "give ROW,COL or xy:X,Y" }));
        };
        let find = |point| self.georef.cell_in_any_turn(self.shape, Some(&self.scale), point);
        projection.xy(lon, lat).and_then(find).ok_or_else(|| {
            let (x, y) = transform.xy(self.shape.rows as f64 / 2.0, self.shape.cols as f64 / 2.0);
            let middle =
                projection.lon_lat(x, y).map(|(lon, lat)| format!(", whose middle is at {lon:.4},{lat:.4}"));
            let middle = middle.unwrap_or_default();
            self.error(format!("lonlat:{lon},{lat} is off the map{middle}"))
                .cure("give a place on it, longitude first")
        })
    }
}
