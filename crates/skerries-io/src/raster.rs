//! Opening a raster, whatever its format.

use std::path::{Path, PathBuf};

use skerries::internal::{Number, Source};
use skerries::volume::Extent;
use skerries::{Error, ErrorKind, Result, Shape};

use crate::formats;
use crate::formats::bands;
use crate::formats::planes::Volumes;
use crate::formats::text::TextLines;
use crate::georef::Georef;
use crate::input::Input;
use crate::message::{name_of, printable};
use crate::origin::Origin;
use crate::profile::{Layer, Profile};

const STDIN: &str = "standard input";

/// Choices that a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The band to read, from 1. It is needed only when the bands differ.
    pub band: Option<usize>,
    /// Whether a text grid's first line is something other than a row. It is needed only in doubt.
    pub header: Option<bool>,
    /// The page, image or frame to read, from 0. It is needed only where there are several.
    pub plane: Option<usize>,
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
    /// How many bands the file has.
    pub bands: usize,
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

    pub(crate) fn of(format: &'static str, source: Layer) -> Self {
        let (name, georef) = (format.into(), Georef::default());
        Self {
            name,
            source,
            planes: None,
            georef,
            in_metres: false,
            format,
            bands: 1,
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

    /// Its size. A map has one plane.
    pub fn extent(&self) -> Extent {
        Extent::new(self.planes.unwrap_or(1), self.shape().rows, self.shape().cols)
    }

    /// Its size, as messages give it.
    pub fn size(&self) -> String {
        if self.planes.is_some() { self.extent().to_string() } else { self.shape().to_string() }
    }
}

/// Opens a file or a pipe. The format is told from the content.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Raster> {
    let name = name_of(path);
    read(Origin { name: &name, path: Some(path), companions: None }, Input::open(path), options)
}

/// Opens what comes on standard input.
pub fn open_stdin(options: &ReadOptions) -> Result<Raster> {
    read(Origin { name: STDIN, path: None, companions: None }, Input::stdin(), options)
}

/// The name and the text of a file, or of standard input.
pub fn read_text(path: Option<&Path>) -> Result<(String, String)> {
    let name = path.map_or(STDIN.into(), name_of);
    let text = path.map_or_else(Input::stdin, Input::open).and_then(Input::into_text);
    let text = text.map_err(|error| error.within(&name))?;
    Ok((name, text))
}

/// Opens the contents of the file `name`, with no file system. Its sidecars, and the image of a ROS
/// map, are looked for by their names among the `companions`.
pub fn open_bytes(
    name: &str,
    bytes: Vec<u8>,
    companions: &[(String, Vec<u8>)],
    options: &ReadOptions,
) -> Result<Raster> {
    let origin = Origin { name: &printable(name), path: Some(name.as_ref()), companions: Some(companions) };
    Ok(Raster { files: Vec::new(), ..read(origin, Ok(Input::Memory(bytes)), options)? })
}

fn read(origin: Origin, input: Result<Input>, options: &ReadOptions) -> Result<Raster> {
    let named = |error: Error| error.within(origin.name);
    let mut raster = input.and_then(|input| formats::open(origin, input, options)).map_err(named)?;
    bands::choose(options.band, raster.bands).map_err(named)?;
    raster.files.splice(0..0, origin.path.map(Path::to_path_buf));
    let notes = raster.notes.into_iter().map(named).collect();
    let source = naming(origin.name.into(), raster.source);
    Ok(Raster { name: origin.name.into(), source, notes, ..raster })
}

/// A source whose errors name its file.
fn naming(name: String, source: Layer) -> Layer {
    Box::new(Profile::of(&source).source(source, move |source, rows| {
        if rows.start > rows.end || rows.end > source.shape().rows {
            return Err(Error::input(format!("a {} map has no rows {rows:?}", source.shape())).within(&name));
        }
        source.read(rows).map_err(|error| error.within(&name))
    }))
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
