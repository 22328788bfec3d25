//! The choices that a user has in opening and in saving.

use skerries::internal::Number;
use skerries::{Metric, Value};

use crate::georef::PixelSize;
use crate::raster::ReadOptions;

/// What a file leaves open or gets wrong. An error that one of these would cure names it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenOptions {
    pub(super) read: ReadOptions,
    pub(super) crs: Option<String>,
    pub(super) bounds: Option<[f64; 4]>,
    pub(super) crop: Option<[f64; 4]>,
    pub(super) cell_size: Option<PixelSize>,
    pub(super) metric: Option<Metric>,
    pub(super) is_volume: bool,
}

impl OpenOptions {
    /// Takes the file at its word.
    pub fn new() -> Self {
        Self::default()
    }

    /// The band to read, from 1. It is needed only when the bands differ.
    pub fn band(mut self, band: usize) -> Self {
        self.read.band = Some(band);
        self
    }

    /// The page, image or frame to read, from 0. It is needed only where there are several.
    pub fn plane(mut self, plane: usize) -> Self {
        self.read.plane = Some(plane);
        self
    }

    /// The variable of a NetCDF file. It is needed only where there are several.
    pub fn variable(mut self, name: impl Into<String>) -> Self {
        self.read.variable = Some(name.into());
        self
    }

    /// Reads only the cells whose centres lie in this box, in map coordinates.
    pub fn crop(self, left: f64, bottom: f64, right: f64, top: f64) -> Self {
        Self { crop: Some([left, bottom, right, top]), ..self }
    }

    /// Whether a text grid's first line is a size or column names, and not a row.
    pub fn header(mut self, yes: bool) -> Self {
        self.read.header = Some(yes);
        self
    }

    /// The stored value that marks nodata, in place of the file's own.
    pub fn nodata(mut self, value: impl Value) -> Self {
        self.read.nodata = Some(value.number());
        self
    }

    /// The CRS, in place of the file's own: a code such as `EPSG:4326`, WKT, or a PROJ string.
    pub fn crs(self, crs: impl Into<String>) -> Self {
        Self { crs: Some(crs.into()), ..self }
    }

    /// The outer edges of a map that has no coordinates.
    pub fn bounds(self, left: f64, bottom: f64, right: f64, top: f64) -> Self {
        Self { bounds: Some([left, bottom, right, top]), ..self }
    }

    /// Measures on a plane with cells of this size, in place of the file's.
    pub fn cell_size(self, width: f64, height: f64) -> Self {
        Self { cell_size: Some(PixelSize { width, height, depth: None, unit: None }), ..self }
    }

    /// The same for a volume.
    pub fn voxel_size(self, width: f64, height: f64, depth: f64) -> Self {
        Self { cell_size: Some(PixelSize { width, height, depth: Some(depth), unit: None }), ..self }
    }

    /// Says that a [`VolumeDataset`](crate::VolumeDataset)'s planes are a volume, though they look like
    /// times, channels, colours or maps.
    pub fn volume(self, yes: bool) -> Self {
        Self { is_volume: yes, ..self }
    }

    /// The metric that you will measure by. With a planar one, a projection that is not true to the
    /// ground is measured on its own plane, in map units.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }
}

/// What the file of a [`Layer`](crate::Layer) leaves open.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LayerOptions {
    pub(super) layer: Option<String>,
    pub(super) name: Option<String>,
    pub(super) layer_crs: Option<String>,
}

impl LayerOptions {
    /// Takes the file at its word.
    pub fn new() -> Self {
        Self::default()
    }

    /// The layer to read. It is needed only where there are several.
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// The field that names the features, in place of `name`, `site` or `id`.
    pub fn name(self, field: impl Into<String>) -> Self {
        Self { name: Some(field.into()), ..self }
    }

    /// The CRS, if the layer does not name its own.
    pub fn layer_crs(self, crs: impl Into<String>) -> Self {
        Self { layer_crs: Some(crs.into()), ..self }
    }
}

/// How a grid is saved.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SaveOptions {
    pub(super) nodata: Option<Number>,
}

impl SaveOptions {
    /// NaN is nodata, and every other value is data.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tags `value` as nodata, in the formats that can.
    pub fn nodata(mut self, value: impl Value) -> Self {
        self.nodata = Some(value.number());
        self
    }
}
