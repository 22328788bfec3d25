//! Opens a TIFF: finds its map, its mask and its nodata value.

use std::ops::Range;
use std::path::Path;

use skerries::internal::{Block, Element, Number, NumberType, Numbers, Source, parallel};
use skerries::{Result, Shape, with_numbers};
use tiff_reader::Ifd;
use tiff_reader::constants::{TAG_EXTRA_SAMPLES, TAG_NEW_SUBFILE_TYPE};

use super::container::Container;
use super::geotags;
use super::image::Image;
use crate::input::Input;
use crate::{Raster, ReadOptions, bands, sidecars};

/// Bits of the subfile type.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;

pub(crate) fn open(name: &str, path: Option<&Path>, input: Input, options: &ReadOptions) -> Result<Raster> {
    let file = Container::open(name, input)?;
    let image = Image::new(&file, 0)?;
    let (ifds, bands) = (file.tiff.ifds(), image.bands());
    let mut notes = Vec::new();
    let georef = geotags::read(&ifds[0], &mut notes)?;
    let nodata = geotags::nodata(&ifds[0], image.number_type)?;
    let pages = 1 + ifds[1..].iter().filter(|ifd| role(ifd) == 0).count();
    if pages > 1 {
        notes.push(format!("only the first of its {pages} pages was read"));
    }

    bands::check(options.band, bands)?;
    let band = options.band.map_or(0, |band| band - 1);
    let alpha = has_alpha(&ifds[0], &image).then(|| bands - 1);
    if options.band.is_none() {
        let step = parallel::band_rows(image.shape, 1).next_multiple_of(image.block_rows());
        let read = |band, rows| image.read(&file, band, rows, nodata);
        bands::require_equal(alpha.unwrap_or(bands), parallel::ranges(image.shape.rows, step), read)?;
    }

    let size = |ifd: &Ifd| (ifd.height(), ifd.width());
    let mask = match (1..ifds.len())
        .find(|&index| role(&ifds[index]) == MASK && size(&ifds[index]) == size(&ifds[0]))
    {
        Some(index) => Some(Image::new(&file, index)?).map(|mask| (band.min(mask.bands() - 1), mask)),
        // As in GDAL, a nodata value overrules an alpha band.
        None => alpha.filter(|&alpha| alpha != band && nodata.is_none()).map(|alpha| (alpha, image.clone())),
    };
    let source = Band { file, image, band, nodata, mask };
    let mut raster = Raster { georef, bands, notes, ..Raster::plain("GeoTIFF", source) };
    if let Some(path) = path {
        sidecars::consult(path, "tiff", &mut raster)?;
    }
    Ok(raster)
}

fn role(ifd: &Ifd) -> u32 {
    ifd.tag(TAG_NEW_SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()).unwrap_or(0) & (OVERVIEW | MASK)
}

/// Whether the last band says which cells of a grey or RGB image are transparent.
fn has_alpha(ifd: &Ifd, image: &Image) -> bool {
    let extra = ifd.tag(TAG_EXTRA_SAMPLES).and_then(|tag| tag.value.as_u16_slice()?.last());
    matches!(
        (extra, image.bands(), image.number_type),
        (Some(1 | 2), 2 | 4, NumberType::U8 | NumberType::U16)
    )
}

/// One band of a file.
struct Band {
    file: Container,
    image: Image,
    band: usize,
    nodata: Option<Number>,
    /// A band that is zero where cells are hidden, and the image that has it.
    mask: Option<(usize, Image)>,
}

impl Source for Band {
    fn shape(&self) -> Shape {
        self.image.shape
    }

    fn number_type(&self) -> NumberType {
        self.image.number_type
    }

    fn nodata(&self) -> Option<Number> {
        self.nodata
    }

    fn block_rows(&self) -> usize {
        self.image.block_rows().max(self.mask.as_ref().map_or(1, |(_, mask)| mask.block_rows()))
    }

    fn read(&self, rows: Range<usize>) -> Result<Block<'_>> {
        let values = self.image.read(&self.file, self.band, rows.clone(), self.nodata)?;
        let mask = self.mask.as_ref().map(|(band, mask)| mask.read(&self.file, *band, rows, None));
        Ok(Block { values, hidden: mask.transpose()?.map(|mask| zeros(&mask).into()) })
    }
}

fn zeros(mask: &Numbers) -> Vec<u8> {
    with_numbers!(mask, values => values.iter().map(|value| u8::from(value.same(Default::default()))).collect())
}
