//! An opened raster, whatever its format.

use std::path::PathBuf;

use skerries::internal::{Number, Source};
use skerries::volume::Extent;
use skerries::{Error, ErrorKind, Shape};

use crate::formats::planes::Volumes;
use crate::formats::text::TextLines;
use crate::georef::{Georef, GridSpec};
use crate::profile::DynSource;

/// Choices that a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The band to read, from 1. It is needed only when the bands differ.
    pub band: Option<usize>,
    /// Whether a text grid's first line is something other than a row. It is needed only in doubt.
    pub header: Option<bool>,
    /// The page, image or frame to read, from 0. It is needed only where there are several.
    pub plane: Option<usize>,
    /// That of the map, which serves for a NetCDF file beside it that has several.
    pub map_plane: Option<usize>,
    /// The variable of a NetCDF file. It is needed only where there are several.
    pub variable: Option<String>,
    /// Whether several planes may be read together.
    pub volumes: Volumes,
    /// The stored value that marks nodata, in place of the file's own.
    pub nodata: Option<Number>,
    /// Whether the user names the CRS, so that the file's own need not be understood.
    pub has_crs: bool,
    /// Whether the user gives the bounds, so that the file's own place need not be usable.
    pub has_place: bool,
}

/// An opened file.
pub struct Raster {
    /// What messages call it.
    pub name: String,
    /// Reads blocks as they are asked for, from several threads at once.
    pub source: Box<dyn Source + Send>,
    /// How many planes the source has, one below another, if it is a volume.
    pub planes: Option<usize>,
    /// Where the raster lies, as far as the file says.
    pub georef: Georef,
    /// Whether the format itself says that map coordinates are metres, with no CRS to say so.
    pub in_metres: bool,
    /// The format's name, such as "GeoTIFF", "PGM", "ESRI ASCII", "Moving AI", "ROS" or "text".
    pub format: &'static str,
    /// What the file calls the unit of its values.
    pub value_unit: Option<String>,
    /// How many bands the file has.
    pub bands: usize,
    /// The colour of each value from 0 up, if the file has a palette.
    pub palette: Vec<[u8; 3]>,
    /// What the user should hear on standard error. Each note starts with the file's name.
    pub notes: Vec<Error>,
    /// Every file that was read, so that no output replaces one.
    pub files: Vec<PathBuf>,
    /// Where the cells stand in a text file.
    pub lines: Option<TextLines>,
}

impl Raster {
    /// A raster of one band that has nothing but its values.
    pub fn plain(format: &'static str, source: impl Source + Send + 'static) -> Self {
        Self::of(format, Box::new(source))
    }

    pub(crate) fn of(format: &'static str, source: DynSource) -> Self {
        let (name, georef) = (format.into(), Georef::default());
        Self {
            name,
            source,
            planes: None,
            georef,
            in_metres: false,
            format,
            value_unit: None,
            bands: 1,
            palette: Vec::new(),
            notes: Vec::new(),
            files: Vec::new(),
            lines: None,
        }
    }

    /// The shape of the map, or of one plane of a volume.
    pub fn shape(&self) -> Shape {
        let all = self.source.shape();
        Shape::new(all.rows / self.planes.unwrap_or(1).max(1), all.cols)
    }

    /// Where its cells lie.
    pub fn grid(&self) -> GridSpec {
        GridSpec {
            name: self.name.clone(),
            shape: self.shape(),
            planes: self.planes,
            georef: self.georef.clone(),
        }
    }

    /// Its size. A map has one plane.
    pub fn extent(&self) -> Extent {
        Extent::new(self.planes.unwrap_or(1), self.shape().rows, self.shape().cols)
    }
}

/// The nodata value where 0 means water, if the user has `named` none. Tools that burn shapes into a
/// raster tag 0 as nodata, but it is the only water there is.
pub fn nodata_beside_water(source: &dyn Source, named: Option<Number>) -> Option<Number> {
    let is_water = named.is_none() && source.nodata().is_some_and(|nodata| nodata.to_f64() == 0.0);
    if is_water { Some(Number::Float(f64::NAN)) } else { source.nodata() }
}

/// Makes an error of the library's give a raster's `name`, and the place in it.
pub fn blame(error: Error, name: &str, lines: Option<&TextLines>) -> Error {
    if error.kind() == ErrorKind::Interrupted || error.place().first().is_some_and(|place| place == name) {
        return error;
    }
    match (error.cell(), lines) {
        (Some(cell), Some(lines)) => error.within(lines.place(cell)),
        (Some(cell), None) => error.within(format_args!("cell {cell}")),
        (None, _) => error,
    }
    .within(name)
}
