//! The distance transform, by the steps of [a map's](crate::chunks::distances). Its lines are planes, and
//! its messages name cells as if those lay one below another.

use super::Slab;
use crate::chunks::distances::{self, pack_rims, pack_stretches, pack_totals, unpack_beyond};
use crate::clean::in_reach;
use crate::distance::{Scan, Target};
use crate::volume::distance::outermost_land;
use crate::volume::{Distance, Extent, Islands, Neighbours, Volume, Voxel};
use crate::{Cell, DistanceSummary, Joining, Metric, Result, Shape, Stretch};

/// The planes at which the slab has its first land and its last, with their ids if its values are ids.
pub fn rims(slab: &Slab) -> Result<Vec<u8>> {
    let (rows, has_ids) = (slab.volume.extent().rows, slab.volume.joining() == Joining::Ids);
    let islands = has_ids.then(|| Islands::find(&slab.volume, Neighbours::Six)).transpose()?;
    let id = |plane, position| islands.as_ref()?.id_at(Voxel::new(plane, position % rows, position / rows));
    Ok(pack_rims(outermost_land(&slab.volume)?, slab.origin.plane as i32, id))
}

/// A slab that knows what lies [beyond](distances::beyond) it.
pub struct DistanceSlab<'a> {
    slab: &'a Slab,
    distance: Distance,
}

impl<'a> DistanceSlab<'a> {
    /// `whole` is the extent of the whole volume.
    pub fn new(slab: &'a Slab, beyond: &[u8], whole: Extent, metric: Metric, max: f64) -> Result<Self> {
        let (mut distance, lines) =
            (Distance::new(&slab.volume), Shape::new(whole.planes, whole.plane().cells()));
        distance.beyond = Some(unpack_beyond(beyond, slab.origin.plane as i32, lines)?.into());
        Ok(Self { slab, distance: distance.metric(metric).max(max) })
    }

    /// Writes the distances.
    pub fn values(&self, values: &mut [f32]) -> Result<()> {
        self.distance.values_into(values)
    }

    /// The slab whose land is all that is in reach.
    pub fn in_reach(&self) -> Result<Volume> {
        in_reach(&self.slab.volume, |sink| {
            self.distance.scan(Scan { values: Some(Target::Blocks(sink)), ..Scan::default() }).map(drop)
        })
    }

    /// Writes the nearest island's id. The slab's values must be ids.
    pub fn nearest(&self, ids: &mut [u32]) -> Result<()> {
        let islands = Islands::find(&self.slab.volume, Neighbours::Six)?;
        self.distance
            .scan(Scan { nearest: Some((&islands, Target::Buffer(ids))), ..Scan::default() })
            .map(drop)
    }

    /// Each plane's share of the [`summary`].
    pub fn totals(&self) -> Result<Vec<u8>> {
        let scanned = self.distance.scan(Scan { summary: true, ..Scan::default() })?;
        Ok(pack_totals(&scanned.totals, |cell| self.in_whole(self.slab.volume.extent().unstacked(cell))))
    }

    /// The slab's share of the [`stretches`]. `water` is the same slab of the water, with its ids.
    pub fn stretches(&self, water: &Slab) -> Result<Vec<u8>> {
        let water = Islands::find(&water.volume, Neighbours::Six)?;
        let scanned = self.distance.scan(Scan { stretches: Some(&water), ..Scan::default() })?;
        Ok(pack_stretches(&scanned.stretches, |voxel| water.id_at(voxel), |voxel| self.in_whole(voxel)))
    }

    /// Land before the slab has a negative plane, which has wrapped round.
    fn in_whole(&self, Voxel { plane, row, col }: Voxel) -> Cell {
        Cell::new(plane.wrapping_add(self.slab.origin.plane) * self.slab.volume.extent().rows + row, col)
    }
}

/// The summary of the `whole` volume, from each slab's totals.
pub fn summary(messages: &[&[u8]], whole: Extent) -> Result<Option<DistanceSummary<Voxel>>> {
    let summary = distances::summary(messages)?;
    Ok(summary.map(|own| DistanceSummary { farthest: own.farthest.unstacked(whole), mean: own.mean }))
}

/// The farthest cell of each stretch of water in the `whole` volume, from each slab's share.
pub fn stretches(messages: &[&[u8]], whole: Extent) -> Result<Vec<Stretch<Voxel>>> {
    let stretch = |own: Stretch| Stretch {
        farthest: own.farthest.unstacked(whole),
        nearest: whole.unstacked(own.nearest),
    };
    Ok(distances::stretches(messages)?.into_iter().map(stretch).collect())
}
