//! GeoTIFF and plain TIFF, read as GDAL reads them and written in compressed tiles or as a stack.

mod compress;
mod container;
mod decode;
mod directory;
mod geotags;
mod image;
mod imagej;
mod ome;
mod pages;
mod stack;
mod tifffile;
mod write;
mod write_stack;

use std::sync::Arc;

use skerries::Result;
use skerries::internal::NumberType;
use tiff_reader::Ifd;
use tiff_reader::constants::TAG_EXTRA_SAMPLES;

use self::container::Container;
pub(crate) use self::geotags::from_centre;
use self::image::Image;
use self::pages::{Band, Planes, bands_of};
use self::stack::{Page, Stack};
pub(crate) use self::write::Writer;
pub(crate) use self::write_stack::StackWriter;
use crate::formats::planes::{self, Doubt, Volumes};
use crate::formats::{Head, bands};
use crate::georef::PixelSize;
use crate::input::Input;
use crate::metadata::{mask, pam, world};
use crate::origin::Origin;
use crate::profile::DynSource;
use crate::raster::{Raster, ReadOptions};

pub(crate) fn starts(head: &Head) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|magic| head.bytes.starts_with(*magic))
}

pub(crate) fn open(origin: Origin, input: Input, options: &ReadOptions) -> Result<Raster> {
    let file = Arc::new(Container::open(origin.name, input)?);
    let (ifds, stack) = (file.tiff.ifds(), Stack::of(file.tiff.ifds()));
    let plane = planes::select(options, stack.planes(), stack.doubt)?;
    let mut planes = Planes::read(&file, &stack, plane, options)?;
    let (bands, is_volume) = (planes.first().len(), planes.count() > 1);
    let index = bands::choose(options.band, bands)?;
    let Band { image, sample, .. } = planes.first()[index].clone();
    let ifd = &ifds[image.directory];

    let mut metadata = pam::beside(origin, image.directory, sample)?.or(geotags::read(ifd, sample)?);
    if metadata.transform.is_none() {
        metadata = metadata.or(world::beside(origin, "tiff")).or(geotags::control_points(ifd));
    }
    metadata.is_half = image.is_half();
    metadata.nodata =
        metadata.nodata.and_then(|it| it.map(|it| geotags::held(it, image.number_type)).transpose());
    planes.fill_absent_blocks(metadata.nodata.as_ref().and_then(|nodata| nodata.as_ref().ok()).copied());
    let mut pixel_size = stack.pixel_size(plane.filter(|_| !is_volume));
    if let Some(transform) = metadata.transform.take_if(|_| is_volume && options.volumes != Volumes::Apart) {
        planes::select(options, planes.count(), Some(Doubt::Maps))?;
        let (width, height) = transform?.cell_size();
        (pixel_size, metadata.crs) = (Some(PixelSize { width, height, depth: None, unit: None }), None);
    }

    metadata.bands = (0..bands).map(|band| planes.layer(band)).collect();
    let colours = bands - usize::from(bands == image.bands() && has_alpha(ifd, &image));
    if options.band.is_none() {
        let is_apart = image.bands() == 1 || (stack.is_array && image.interleaved() == 1);
        let may_be_planes = is_apart && !is_volume && options.volumes == Volumes::Read;
        // The last of four planes must not pass for transparency.
        let layers = if may_be_planes { bands } else { colours };
        bands::require_equal_layers(&metadata.bands[..layers], may_be_planes)?;
    }
    metadata.alpha = (index < colours && colours < bands).then(|| planes.layer(colours));
    metadata.mask = planes.mask(&stack, index).transpose();
    let source = planes.layer(index);
    if metadata.mask.is_none() && image.directory == 0 {
        metadata = metadata.or(mask::beside(origin, sample, source.shape()));
    }
    let format = if is_volume { "TIFF stack" } else { "GeoTIFF" };
    let mut raster =
        Raster { bands, planes: is_volume.then_some(planes.count()), ..Raster::of(format, source) };
    (raster.georef.pixel_size, raster.palette) = (pixel_size, palette(ifd));
    metadata.or_prj(origin).apply(raster, options)
}

/// The mask that a `.msk` file has for a `band`, from 0, if it has one.
pub(crate) fn open_mask(name: &str, input: Input, band: usize) -> Result<Option<DynSource>> {
    let file = Arc::new(Container::open(name, input)?);
    let masks = bands_of(&file, [Page { directory: 0, skipped: 0 }])?;
    let is_shared = pam::is_shared_mask(geotags::gdal_metadata(&file.tiff.ifds()[0]), band);
    Ok(is_shared.and_then(|is_shared| masks.get(if is_shared { 0 } else { band })).map(Band::layer))
}

/// The colour map, which has all the reds, then the greens and then the blues, in 16 bits.
fn palette(ifd: &Ifd) -> Vec<[u8; 3]> {
    const COLOUR_MAP: u16 = 320;
    let parts = ifd.tag(COLOUR_MAP).and_then(|tag| tag.value.as_u16_slice()).unwrap_or_default();
    let count = parts.len() / 3;
    (0..count).map(|value| [0, 1, 2].map(|part| (parts[part * count + value] >> 8) as u8)).collect()
}

/// Whether the last band says which cells of a grey or RGB image are transparent.
fn has_alpha(ifd: &Ifd, image: &Image) -> bool {
    let extra = ifd.tag(TAG_EXTRA_SAMPLES).and_then(|tag| tag.value.as_u16_slice()?.last());
    matches!(
        (extra, image.bands(), image.number_type),
        (Some(1 | 2), 2 | 4, NumberType::U8 | NumberType::U16)
    )
}
