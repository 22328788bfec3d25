//! OME's description of a file: XML that says which slice, time and channel each page holds.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

use super::stack::PixelSizes;
use crate::formats::planes::Doubt;
use crate::georef::PixelSize;
use crate::xml::{child, children};

pub(super) struct Plane {
    /// One for each channel.
    pub directories: Vec<usize>,
    pub pixel_sizes: PixelSizes,
}

/// The planes by image, then time, then slice. `directories` are those of the file's images, and any
/// that the XML leaves out come last. Beside them is why they are no volume, if they are not.
pub(super) fn planes(description: &str, directories: &[usize]) -> Option<(Vec<Plane>, Option<Doubt>)> {
    let document = Document::parse(description.trim()).ok()?;
    let root = Some(document.root_element()).filter(|root| root.tag_name().name() == "OME")?;
    // A set of files shares one description.
    let is_here = |data: &Node| match (child(*data, "UUID"), root.attribute("UUID")) {
        (Some(file), Some(own)) => file.text().map(str::trim) == Some(own),
        _ => true,
    };
    let (mut left, mut planes) = (BTreeSet::from_iter(directories.iter().copied()), Vec::new());
    for pixels in children(root, "Image").filter_map(|image| child(image, "Pixels")) {
        let (axes, mut pages) = (Axes::of(pixels), BTreeMap::new());
        for data in children(pixels, "TiffData").filter(is_here) {
            let first = number(data, "IFD");
            let count = number(data, "PlaneCount").or(number(data, "NumPlanes"));
            let count = count.unwrap_or(if first.is_some() { 1 } else { directories.len() });
            for (directory, index) in (first.unwrap_or(0)..).zip(axes.start(data)..axes.len()).take(count) {
                if pages.contains_key(&axes.position(index)) || !left.remove(&directory) {
                    break;
                }
                pages.insert(axes.position(index), directory);
            }
        }
        let (pages, pixel_sizes) = (Vec::from_iter(pages), size(pixels));
        planes.extend(pages.chunk_by(|a, b| a.0[..2] == b.0[..2]).map(|channels| Plane {
            directories: channels.iter().map(|channel| channel.1).collect(),
            pixel_sizes,
        }));
    }
    // With no page listed, all are taken for those of the first image.
    let first = child(root, "Image").and_then(|image| child(image, "Pixels"));
    let pixel_sizes = first.filter(|_| planes.is_empty()).map(size).unwrap_or_default();
    planes.extend(left.into_iter().map(|directory| Plane { directories: vec![directory], pixel_sizes }));
    let doubt = first.and_then(|pixels| match Axes::of(pixels).0.map(|axis| axis.0) {
        [(2..), (2..), _] => Some(Doubt::FourthAxis),
        [(2..), ..] => Some(Doubt::Time),
        [_, slices, _] => (slices != planes.len() as u128).then_some(Doubt::Images),
    });
    Some((planes, doubt))
}

/// For time, slice and channel: how many there are, and how many pages lie from one to the next.
struct Axes([(u128, u128); 3]);

impl Axes {
    const NAMES: [char; 3] = ['T', 'Z', 'C'];

    fn of(pixels: Node) -> Self {
        // The colours of an RGB page count as channels, but share it.
        let samples =
            child(pixels, "Channel").and_then(|it| number(it, "SamplesPerPixel")).unwrap_or(1).max(1);
        let len = |axis| {
            let len = number(pixels, &format!("Size{axis}")).unwrap_or(1);
            (if axis == 'C' { len / samples } else { len }).max(1) as u128
        };
        let order = pixels.attribute("DimensionOrder").unwrap_or("XYCZT");
        Self(Self::NAMES.map(|axis| {
            let faster = Self::NAMES.into_iter().filter(|&other| order.find(other) < order.find(axis));
            (len(axis), faster.map(len).product())
        }))
    }

    fn len(&self) -> u128 {
        self.0.iter().map(|axis| axis.0).product()
    }

    /// The index of the first page that a `TiffData` element lists.
    fn start(&self, data: Node) -> u128 {
        let first = |axis| number(data, &format!("First{axis}")).unwrap_or(0) as u128;
        Self::NAMES.into_iter().zip(self.0).map(|(axis, (_, step))| first(axis) * step).sum()
    }

    fn position(&self, index: u128) -> [u128; 3] {
        self.0.map(|(len, step)| index / step % len)
    }
}

fn size(pixels: Node) -> PixelSizes {
    let side = |name: &str| {
        let unit = pixels.attribute(&*format!("{name}Unit")).unwrap_or("um");
        Some((pixels.attribute(name)?.parse().ok()?, unit))
    };
    let size = |depth| {
        let width = side("PhysicalSizeX")?;
        PixelSize::named(width, side("PhysicalSizeY").unwrap_or(width), depth)
    };
    PixelSizes { map: size(None), volume: size(side("PhysicalSizeZ")) }
}

fn number(node: Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.parse::<u32>().ok().map(|number| number as usize)
}
