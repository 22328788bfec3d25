//! The raster formats, each in a file or a folder of its own. A file's format is told from its first bytes.

mod array;
pub(crate) mod bands;
mod esri;
pub(crate) mod geotiff;
mod image;
mod moving_ai;
mod netcdf;
mod nifti;
mod npy;
pub(crate) mod planes;
mod ros;
pub(crate) mod text;

use std::io;

use skerries::{Error, Result, Shape};

use crate::input::Input;
use crate::message::{SAVE_AS_UTF8, argument};
use crate::origin::Origin;
use crate::output::sink::Sink;
use crate::output::writer::{Encoder, RasterSpec};
use crate::raster::{Raster, ReadOptions};
use crate::{encoding, layers};

/// Whether a file is in a format, and how to open it if so.
type Reader = (fn(&Head) -> bool, fn(Origin, Input, &ReadOptions) -> Result<Raster>);

/// The first that knows a file reads it. What none knows is tried as a plain text grid.
const READERS: [Reader; 8] = [
    (geotiff::starts, geotiff::open),
    (netcdf::starts, netcdf::open),
    (npy::starts, npy::open),
    (nifti::starts, nifti::open),
    (image::starts, image::open),
    (esri::starts, esri::open),
    (moving_ai::starts, moving_ai::open),
    (ros::starts, ros::open),
];

/// The formats in which a raster can be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RasterFormat {
    /// Tiled and compressed, with its nodata value, transform and CRS. A volume is ImageJ's stack.
    GeoTiff,
    /// NumPy's array file.
    Npy,
    /// A volume, with its affine transform.
    Nifti,
    /// The same, in gzip.
    PackedNifti,
    /// ESRI's ASCII grid: text under a header, which has its nodata value and transform.
    Esri,
    /// A line for each row, with spaces between the numbers.
    Text,
}

impl RasterFormat {
    /// The endings of file names, each with its format.
    pub const ENDINGS: [(&str, Self); 7] = [
        ("tif", Self::GeoTiff),
        ("tiff", Self::GeoTiff),
        ("npy", Self::Npy),
        ("nii", Self::Nifti),
        ("nii.gz", Self::PackedNifti),
        ("asc", Self::Esri),
        ("txt", Self::Text),
    ];

    /// Whether the format can say which value is nodata.
    pub fn tags_nodata(self) -> bool {
        matches!(self, Self::GeoTiff | Self::Esri)
    }

    /// Refuses a raster of this `shape`, with so many `planes` if it is a volume, that the format cannot hold.
    pub fn check(self, shape: Shape, planes: Option<usize>) -> Result<()> {
        let (what, cure) = match (self, planes) {
            (Self::Nifti | Self::PackedNifti, None) => ("a 2-D map".into(), "use .tif or .npy"),
            (Self::Esri | Self::Text, Some(_)) => {
                ("a volume or a stack".into(), "use .tif, .npy, .nii or .nii.gz")
            }
            _ if self != Self::Npy && (shape.cells() == 0 || planes == Some(0)) => {
                (format!("a {shape} map"), "use .npy")
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("this format cannot hold {what}")).cure(cure))
    }

    pub(crate) fn encoder<'a>(self, sink: &'a Sink, spec: &RasterSpec) -> io::Result<Box<dyn Encoder + 'a>> {
        Ok(match self {
            Self::GeoTiff if spec.planes.is_some() => Box::new(geotiff::StackWriter::new(sink, spec)?),
            Self::GeoTiff => Box::new(geotiff::Writer::new(sink, spec)?),
            Self::Npy => Box::new(npy::writer(sink, spec)?),
            Self::Nifti | Self::PackedNifti => nifti::writer(sink, spec, self == Self::PackedNifti)?,
            Self::Esri => Box::new(esri::Writer::new(sink, spec)?),
            Self::Text => Box::new(text::Writer::new(sink, spec.shape)),
        })
    }
}

/// The start of a file.
pub(crate) struct Head<'a> {
    pub name: &'a str,
    pub bytes: Vec<u8>,
    pub text: String,
}

impl<'a> Head<'a> {
    pub fn of(name: &'a str, input: &Input) -> Result<Self> {
        // Enough to see past a licence in the comments at the top of a file.
        let bytes = input.read(0, input.len().min(8 << 10))?;
        Ok(Self { name, text: encoding::decode(&bytes)?.into_owned(), bytes })
    }
}

/// Opens `input`, or says what it is instead and how to convert it.
pub(crate) fn open(origin: Origin, input: Input, options: &ReadOptions) -> Result<Raster> {
    let head = Head::of(origin.name, &input)?;
    match READERS.iter().find(|(starts, _)| starts(&head)) {
        Some((_, open)) => open(origin, input, options),
        None => foreign(&head).map_or_else(|| text::open(input, options), Err),
    }
}

/// The refusal of a file that is not text.
pub(crate) fn foreign(head: &Head) -> Option<Error> {
    let translate = format!("convert it with: gdal_translate {} map.tif", argument(head.name));
    let (what, cure) = match head.bytes[..] {
        [0xff, 0xd8, 0xff, ..] => ("a JPEG image", translate),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ("a GIF image", translate),
        _ if layers::is_vector(head) => {
            ("a layer of shapes", "make a grid of them with gdal_rasterize".into())
        }
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => ("a compressed archive", "unpack it first".into()),
        _ if head.text.contains('\0') => {
            ("a binary file", format!("if it is UTF-16, {SAVE_AS_UTF8}; if GDAL knows it, {translate}"))
        }
        _ => return None,
    };
    Some(
        Error::input(format!(
            "this is {what}, not a GeoTIFF, a NetCDF, NPY or NIfTI file, a PNG, BMP or PGM image or text"
        ))
        .cure(cure),
    )
}
