//! Tells a file's format from its first bytes.

use skerries::{Error, Result};

use crate::input::Input;
use crate::{RasterFormat, npy, text};

const TIFF: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

/// The format of `input`, or what it is instead and how to convert it.
pub(crate) fn recognise(name: &str, input: &Input) -> Result<RasterFormat> {
    let head = input.read(0, input.len().min(512))?;
    if TIFF.iter().any(|magic| head.starts_with(magic)) {
        return Ok(RasterFormat::GeoTiff);
    }
    if head.starts_with(npy::MAGIC) {
        return Ok(RasterFormat::Npy);
    }
    if text::esri::starts(&head) {
        return Ok(RasterFormat::Esri);
    }
    let translate = format!("convert it with: gdal_translate {} map.tif", argument(name));
    let (what, cure) = match head[..] {
        [0x89, b'P', b'N', b'G', ..] => ("a PNG image", translate),
        [0xff, 0xd8, 0xff, ..] => ("a JPEG image", translate),
        [b'C', b'D', b'F', 1..=5, ..] | [0x89, b'H', b'D', b'F', ..] => ("a NetCDF or HDF5 file", translate),
        [0, 0, 0x27, 0x0a, ..] => ("a shapefile", "make a grid of its shapes with gdal_rasterize".into()),
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => ("a compressed archive", "unpack it first".into()),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => ("UTF-16 text", "save it as UTF-8".into()),
        _ if head.contains(&0) => ("a binary file", format!("if GDAL knows it, {translate}")),
        _ => return Ok(RasterFormat::Text),
    };
    Err(Error::input(format!("this is {what}, not a GeoTIFF, an NPY file or a text grid; {cure}")))
}

/// A file's name as a shell would need it in a suggested command.
pub(crate) fn argument(name: &str) -> String {
    let plain = name.chars().all(|c| c.is_alphanumeric() || "/._-+:".contains(c));
    if plain { name.into() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
