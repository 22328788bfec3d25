//! PNG, BMP and Netpbm images, whose samples are a map's values as they are stored.

mod animation;
mod bmp;
mod netpbm;
mod pixels;
mod png;

use std::sync::Arc;

use skerries::internal::{Block, NumberType, Numbers, Source, parallel};
use skerries::{Error, Result};

pub(crate) use self::pixels::Pixels;
use crate::formats::{Head, bands, planes};
use crate::input::Input;
use crate::message::argument;
use crate::metadata::{mask, pam, world};
use crate::origin::Origin;
use crate::profile::{DynSource, Profile};
use crate::raster::{Raster, ReadOptions};

pub(crate) fn starts(head: &Head) -> bool {
    head.bytes.starts_with(png::MAGIC)
        || bmp::starts(&head.bytes)
        || netpbm::starts(&head.bytes)
        || netpbm::starts(head.text.as_bytes())
}

/// A `plane` of the image in `input`.
pub(crate) fn decode(name: &str, input: Input, plane: Option<usize>) -> Result<Pixels> {
    let head = Head::of(name, &input)?;
    match &head.bytes[..] {
        [] => Err(Error::input("the file is empty").cure("save the map again")),
        bytes if bytes.starts_with(png::MAGIC) => png::decode(&input.into_bytes()?, plane),
        bytes if bmp::starts(bytes) => {
            planes::choose(plane, 1, "image").and_then(|_| bmp::decode(input.into_bytes()?))
        }
        _ if starts(&head) => netpbm::decode(input.into_bytes()?, plane),
        _ => Err(Error::input("this is not a PNG, BMP, PGM, PBM or PPM image")
            .cure(format!("convert it with: gdal_translate {} map.png", argument(name)))),
    }
}

pub(crate) fn open(origin: Origin, input: Input, options: &ReadOptions) -> Result<Raster> {
    let pixels = decode(origin.name, input, options.plane)?;
    let (format, bands) = (pixels.format, pixels.channels);
    let band = bands::choose(options.band, bands)?;
    if options.band.is_none() {
        // What colour a transparent pixel has is of no account.
        let visible = |band, rows| {
            let sample = |pixel: &[u16]| if pixels.is_transparent(pixel) { 0 } else { pixel[band] };
            pixels.map(rows, sample).map(Numbers::from)
        };
        let blocks = parallel::ranges(pixels.shape.rows, parallel::band_rows(pixels.shape, 1));
        bands::require_equal(pixels.colours(), blocks, visible)?;
    }
    let pixels = Arc::new(pixels);
    let mut metadata = world::beside(origin, &format.to_ascii_lowercase())
        .or(pam::beside(origin, 0, band)?)
        .or(mask::beside(origin, band, pixels.shape))
        .or_prj(origin);
    // To GDAL, a transparent colour is the image's own nodata value, which comes first.
    metadata.nodata.take_if(|_| pixels.key.is_some());
    metadata.bands = (0..bands).map(|band| Box::new(channel(pixels.clone(), band)) as DynSource).collect();
    let palette = pixels.palette.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    metadata.apply(Raster { bands, palette, ..Raster::plain(format, channel(pixels, band)) }, options)
}

/// One channel of an image.
fn channel(pixels: Arc<Pixels>, band: usize) -> impl Source + Send {
    let number_type = if pixels.bits > 8 { NumberType::U16 } else { NumberType::U8 };
    Profile::new(pixels.shape, number_type).source(pixels, move |pixels, rows| {
        let values = match (pixels.bits, pixels.channels) {
            (8, 1) => pixels.stored(rows.clone()).into(),
            (16, _) => pixels.map(rows.clone(), |pixel| pixel[band])?.into(),
            _ => pixels.map(rows.clone(), |pixel| pixel[band] as u8)?.into(),
        };
        // The alpha channel, when it is asked for, does not hide its own zeros.
        let hides = pixels.has_transparency() && band < pixels.colours();
        let hidden = hides.then(|| pixels.map(rows, |pixel| u8::from(pixels.is_transparent(pixel))));
        Ok(Block { values, hidden: hidden.transpose()?.map(Into::into) })
    })
}
