//! How the pages of a TIFF make up planes and channels.

use tiff_reader::Ifd;
use tiff_reader::constants::TAG_NEW_SUBFILE_TYPE;

use super::imagej::{DESCRIPTION, ImageJ};
use super::ome::{self, Plane};
use super::tifffile::Shaped;
use crate::formats::planes::Doubt;
use crate::georef::PixelSize;

/// Bits of the subfile type.
const REDUCED: u32 = 1;
const MASK: u32 = 4;

/// Where an image is stored.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub directory: usize,
    /// How many images of its size lie between the directory's own and this one.
    pub skipped: usize,
}

/// The size of a page's cells. A depth may be all that is calibrated, so the two can differ.
#[derive(Clone, Copy, Default)]
pub(super) struct PixelSizes {
    pub map: Option<PixelSize>,
    pub volume: Option<PixelSize>,
}

pub(super) struct Stack {
    /// The directories that are no overviews, thumbnails or masks.
    directories: Vec<usize>,
    order: Order,
    /// Why the planes are no volume, if the description says so.
    pub doubt: Option<Doubt>,
    /// Whether tifffile saved it from an array. It takes an axis of 3 or 4 for colours unless told otherwise.
    pub is_array: bool,
}

enum Order {
    /// Each plane has as many `channels`, one after the other.
    Regular {
        pages: usize,
        channels: usize,
        pixel_sizes: PixelSizes,
    },
    Listed(Vec<Plane>),
}

impl Stack {
    pub fn of(ifds: &[Ifd]) -> Self {
        let directories = full_images(ifds);
        let first = &ifds[directories[0]];
        let description = first.tag(DESCRIPTION).and_then(|tag| tag.value.as_str()).unwrap_or_default();
        let mut pages = directories.len();
        let shaped = Shaped::parse(description, first);
        let is_array = shaped.is_some();
        let (order, doubt) = if let Some((planes, doubt)) = ome::planes(description, &directories) {
            (Order::Listed(planes), doubt)
        } else if let Some(imagej) = ImageJ::parse(description) {
            let images = imagej.count("images");
            // ImageJ needs only the first directory of a raw stack, and writes no other beyond 4 GB.
            if pages == 1 && first.compression() == 1 {
                pages = images;
            }
            // A page that another program took out of a stack may still have the description of the whole.
            let channels =
                Some(imagej.count("channels")).filter(|&it| pages == images && pages.is_multiple_of(it));
            let pixel_sizes =
                PixelSizes { map: imagej.pixel_size(first, false), volume: imagej.pixel_size(first, true) };
            let doubt = imagej.doubt().or((images > 1 && pages != images).then_some(Doubt::Images));
            (Order::Regular { pages, channels: channels.unwrap_or(1), pixel_sizes }, doubt)
        } else {
            let pages = unlisted(first, shaped.as_ref()).filter(|_| pages == 1).unwrap_or(pages);
            (
                Order::Regular { pages, channels: 1, pixel_sizes: PixelSizes::default() },
                shaped.and_then(|it| it.doubt(pages)),
            )
        };
        Self { directories, order, doubt, is_array }
    }

    pub fn planes(&self) -> usize {
        match &self.order {
            Order::Regular { pages, channels, .. } => pages / channels,
            Order::Listed(planes) => planes.len(),
        }
    }

    /// The page of each channel of a `plane`.
    pub fn channels(&self, plane: usize) -> Box<dyn Iterator<Item = Page> + '_> {
        let own = |&directory| Page { directory, skipped: 0 };
        match &self.order {
            Order::Regular { channels, .. } => {
                let unlisted = move |skipped| Page { directory: self.directories[0], skipped };
                let pages = plane * channels..(plane + 1) * channels;
                Box::new(pages.map(move |page| self.directories.get(page).map_or(unlisted(page), own)))
            }
            Order::Listed(planes) => Box::new(planes[plane].directories.iter().map(own)),
        }
    }

    /// That of one `plane`, or else of the volume.
    pub fn pixel_size(&self, plane: Option<usize>) -> Option<PixelSize> {
        let sizes = match &self.order {
            Order::Regular { pixel_sizes, .. } => pixel_sizes,
            Order::Listed(planes) => &planes[plane.unwrap_or(0)].pixel_sizes,
        };
        if plane.is_some() { sizes.map } else { sizes.volume }
    }

    /// The directory of the mask that follows an image's `directory`.
    pub fn mask(&self, ifds: &[Ifd], directory: usize) -> Option<usize> {
        let next = self.directories.get(self.directories.partition_point(|&it| it <= directory));
        let next = next.copied().unwrap_or(ifds.len());
        (directory + 1..next).find(|&it| role(&ifds[it]) == MASK && size(&ifds[it]) == size(&ifds[directory]))
    }
}

/// How many slices there are in the stacks of MetaMorph and tifffile that list only their `first`.
fn unlisted(first: &Ifd, shaped: Option<&Shaped>) -> Option<usize> {
    const METAMORPH_SLICES: u16 = 33629;
    let truncated = || shaped.filter(|shaped| shaped.is_truncated).map(Shaped::pages);
    let slices = first.tag(METAMORPH_SLICES).map(|tag| tag.value.count()).or_else(truncated)?;
    usize::try_from(slices.max(1)).ok()
}

/// Never empty. Some programs mark every page as reduced, so one of the greatest size is not.
fn full_images(ifds: &[Ifd]) -> Vec<usize> {
    let images = (0..ifds.len()).filter(|&index| role(&ifds[index]) & MASK == 0);
    let greatest = images.clone().map(|index| size(&ifds[index])).max();
    let is_full = |&index: &usize| role(&ifds[index]) == 0 || Some(size(&ifds[index])) == greatest;
    greatest.map_or(vec![0], |_| images.filter(is_full).collect())
}

fn role(ifd: &Ifd) -> u32 {
    const OLD_SUBFILE_TYPE: u16 = 255;
    let tag = |code| ifd.tag(code).and_then(|tag| tag.value.as_u32());
    tag(TAG_NEW_SUBFILE_TYPE).unwrap_or(u32::from(tag(OLD_SUBFILE_TYPE) == Some(2))) & (REDUCED | MASK)
}

fn size(ifd: &Ifd) -> (u32, u32) {
    (ifd.height(), ifd.width())
}
