//! The pages that are read, as the bands of each plane.

use std::ops::Range;
use std::sync::Arc;

use skerries::internal::{Block, Number, memory};
use skerries::volume::Extent;
use skerries::{Error, Result};

use super::container::Container;
use super::geotags;
use super::image::Image;
use super::stack::{Page, Stack};
use crate::formats::planes::{Volumes, ask_for_one};
use crate::profile::{DynSource, Profile, stacked};
use crate::raster::ReadOptions;

/// As many as one page can have.
const MOST_BANDS: usize = u16::MAX as usize;

/// About what is kept of a page.
const BYTES_A_PAGE: u64 = 400;

/// The bands of each plane, of which there is one at least.
pub(super) struct Planes(Vec<Vec<Band>>);

impl Planes {
    /// One `plane` of the `stack`, or else all.
    pub fn read(
        file: &Arc<Container>,
        stack: &Stack,
        plane: Option<usize>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let bands = |plane: usize| bands_of(file, stack.channels(plane));
        let (first, count) = (bands(plane.unwrap_or(0))?, stack.planes());
        if matches!(
            (options.volumes, count, options.band, options.plane),
            (Volumes::Declared | Volumes::Apart, 1, None, None)
        ) {
            if stack.is_array && first[0].image.interleaved() > 1 {
                return Err(Error::input("the array's last axis was saved as colours")
                    .cure("save it again with photometric='minisblack'"));
            }
            return Self(first.into_iter().map(|band| vec![band]).collect()).checked().map_err(|_| {
                Error::input("its bands differ in size, type, scale or offset, so they make no planes")
                    .cure("choose one with ")
                    .setting("band")
            });
        }
        if plane.is_some() {
            return Ok(Self(vec![first]));
        }
        // Nothing is made for each plane until the file is known to have the last.
        Extent::new(count, first[0].image.shape.rows, first[0].image.shape.cols).checked()?;
        bands(count - 1)?;
        memory::afford("listing its pages", 0, count as u64 * first.len() as u64 * BYTES_A_PAGE)?;
        Self((0..count).map(bands).collect::<Result<_>>()?).checked()
    }

    /// Refuses planes that are not alike.
    fn checked(self) -> Result<Self> {
        let kind = |bands: &[Band]| {
            let (Band { image, .. }, count) = (&bands[0], bands.len());
            let more = if count > 1 { format!(" in {count} bands") } else { String::new() };
            format!("{} cells of {}{more}", image.shape, image.number_type.name())
        };
        let scaling = |band: &Band| {
            Result::Ok(geotags::read(&band.file.tiff.ifds()[band.image.directory], band.sample)?.scaling)
        };
        let (first, first_scaling) = (kind(self.first()), scaling(&self.first()[0])?);
        for (plane, bands) in self.0.iter().enumerate().skip(1) {
            let fault = match kind(bands) {
                own if own != first => format!("plane {plane} is {own}, and plane 0 is {first}"),
                _ if bands
                    .iter()
                    .zip(self.first())
                    .any(|(own, other)| own.image.number_type != other.image.number_type) =>
                {
                    format!("the channels of plane {plane} are of other types than those of plane 0")
                }
                _ if scaling(&bands[0])?.is_some_and(|own| Some(own) != first_scaling) => {
                    format!("plane {plane} has another scale or offset than plane 0")
                }
                _ => continue,
            };
            return Err(ask_for_one(format!("{fault}, so they make no volume"), self.count()));
        }
        Ok(self)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn first(&self) -> &[Band] {
        &self.0[0]
    }

    /// Gives a `value` to the blocks that the file leaves out.
    pub fn fill_absent_blocks(&mut self, value: Option<Number>) {
        self.0.iter_mut().flatten().for_each(|band| band.absent = value);
    }

    /// One `band` of all planes, one below another.
    pub fn layer(&self, band: usize) -> DynSource {
        stacked(self.0.iter().map(|bands| bands[band].layer()).collect())
    }

    /// The same for the masks that follow the pages of that band, if any do.
    pub fn mask(&self, stack: &Stack, band: usize) -> Result<Option<DynSource>> {
        let mut layers = Vec::new();
        for Band { file, image, sample, .. } in self.0.iter().map(|bands| &bands[band]) {
            if let Some(directory) = stack.mask(file.tiff.ifds(), image.directory) {
                let masks = bands_of(file, [Page { directory, skipped: 0 }])?;
                layers.push(masks[(*sample).min(masks.len() - 1)].layer());
            }
        }
        let is_alike = |layer: &DynSource| layer.number_type() == layers[0].number_type();
        match layers.iter().filter(|layer| is_alike(layer)).count() {
            0 => Ok(None),
            count if count == self.count() => Ok(Some(stacked(layers))),
            _ => Err(ask_for_one("its planes are not masked alike".into(), self.count())),
        }
    }
}

/// The bands of all `pages`, which must be of one size.
pub(super) fn bands_of(file: &Arc<Container>, pages: impl IntoIterator<Item = Page>) -> Result<Vec<Band>> {
    let mut bands: Vec<Band> = Vec::new();
    for page in pages {
        let image = Arc::new(Image::new(file, page)?);
        if bands.first().is_some_and(|first| first.image.shape != image.shape) || bands.len() > MOST_BANDS {
            return Err(
                Error::input("its channels differ in size, or are too many").cure("save one by itself")
            );
        }
        let band = |sample| Band { file: file.clone(), image: image.clone(), sample, absent: None };
        bands.extend((0..image.bands()).map(band));
    }
    Ok(bands)
}

/// One band of a file.
#[derive(Clone)]
pub(super) struct Band {
    file: Arc<Container>,
    pub image: Arc<Image>,
    /// Which of the image's bands it is.
    pub sample: usize,
    /// The value of the blocks that the file leaves out, if it is not zero.
    absent: Option<Number>,
}

impl Band {
    pub fn layer(&self) -> DynSource {
        let profile = Profile::new(self.image.shape, self.image.number_type);
        Box::new(
            Profile { block_rows: self.image.block_rows(), ..profile }.windowed(self.clone(), Self::read),
        )
    }

    fn read(&self, rows: Range<usize>, cols: Range<usize>) -> Result<Block<'_>> {
        Ok(Block {
            values: self.image.read(&self.file, self.sample, [rows, cols], self.absent)?,
            hidden: None,
        })
    }
}
