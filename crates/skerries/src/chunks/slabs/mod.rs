//! The same tasks for a volume. Its bands are slabs of whole planes, which exchange summaries of one plane.

pub mod distances;
pub mod labelling;

use super::Chunk;
use super::codec::{Decoder, Encoder};
use crate::volume::{Extent, Volume, Voxel};
use crate::{Geometry, Result};

/// A box of a larger volume.
pub struct Slab {
    /// Where its first cell lies in the larger volume.
    pub origin: Voxel,
    /// Its cells, of which it has one at least.
    pub volume: Volume,
}

impl Slab {
    /// The slab as a message.
    pub fn pack(&self) -> Vec<u8> {
        let head = [self.origin.plane, self.volume.extent().planes].map(|number| number as u64);
        let message = Encoder::default().with(&head).with(&self.volume.sides);
        (0..self.volume.extent().planes)
            .fold(message, |message, plane| message.with(&self.plane(plane).pack()))
            .0
    }

    /// The slab in a message.
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let mut decoder = Decoder(bytes);
        let ([front, planes], sides) = (decoder.array::<u64, 2>()?, decoder.array()?);
        let planes = (0..planes).map(|_| Chunk::unpack(decoder.bytes()?, Geometry::default()));
        Ok(Self::of_planes(front as usize, planes.collect::<Result<_>>()?, sides))
    }

    /// The box at `origin`, made from `slabs`, which must cover it and be in raster order.
    pub fn mosaic(slabs: &[Self], origin: Voxel, extent: Extent) -> Result<Self> {
        let plane = |plane: usize| {
            let part = |slab: &Self| {
                let own =
                    plane.checked_sub(slab.origin.plane).filter(|&own| own < slab.volume.extent().planes);
                own.map(|own| slab.plane(own))
            };
            let parts = Vec::from_iter(slabs.iter().filter_map(part));
            Chunk::mosaic(&Vec::from_iter(&parts), origin.cell(), extent.plane())
        };
        let planes = (origin.plane..origin.plane + extent.planes).map(plane).collect::<Result<_>>()?;
        Ok(Self::of_planes(origin.plane, planes, slabs[0].volume.sides))
    }

    fn of_planes(front: usize, planes: Vec<Chunk>, sides: [f64; 3]) -> Self {
        let origin = Voxel::new(front, planes[0].origin.row, planes[0].origin.col);
        Self { origin, volume: Volume::of_planes(planes.into_iter().map(|plane| plane.map).collect(), sides) }
    }

    /// One plane, counted within the slab.
    fn plane(&self, plane: usize) -> Chunk {
        Chunk { origin: self.origin.cell(), map: self.volume.planes()[plane].clone() }
    }
}
