//! Connected components in 3-D. Each plane is labelled as a map, and its islands, the *sections*, are
//! joined by their [`contacts`] with those of the plane before. Slabs of planes do that alone, and are
//! then joined as the bands of a map are.

mod contacts;
mod label;
mod measure;

use std::sync::OnceLock;

pub(crate) use self::label::joined_sections;
pub use self::measure::{Island, Measures, Stats};
pub(crate) use self::measure::{Sums, covered};
use super::{Neighbours, Volume, Voxel};
use crate::engine::{memory, parallel};
use crate::grid::TOLERANCE;
use crate::islands::IdTable;
use crate::islands::stack::Stack;
use crate::{Error, GridView, Result};

/// The islands of a volume. Ids run from 1 in the raster order of each island's first cell, unless the
/// volume [has its own](crate::Joining::Ids).
///
/// ```
/// use skerries::volume::{Extent, Islands, Neighbours, Volume};
///
/// let volume = Volume::new(Extent::new(2, 1, 4), &[
///     1, 0, 0, 1,
///
///     0, 1, 0, 1,
/// ])?;
/// assert_eq!(Islands::find(&volume, Neighbours::Six)?.labels()?, [1, 0, 0, 2, 0, 3, 0, 2]);
/// assert_eq!(Islands::find(&volume, Neighbours::Eighteen)?.labels()?, [1, 0, 0, 2, 0, 1, 0, 2]);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias("connected component", "cc3d", "labeling"))]
pub struct Islands {
    volume: Volume,
    neighbours: Neighbours,
    ids: IdTable,
    /// For each plane, its sections, which go by the ids of their islands.
    sections: Vec<crate::Islands>,
    stats: OnceLock<Stats>,
}

impl Islands {
    /// Turns islands smaller than `volume` into water, and numbers the rest anew.
    pub fn with_min_volume(self, volume: f64) -> Result<Self> {
        if volume.is_nan() {
            return Err(Error::input("the least volume must be a number, not NaN"));
        }
        self.retain(|island| island.volume() >= volume * (1.0 - TOLERANCE))
    }

    /// Turns the islands that fail `keep` into water, and numbers the rest anew.
    pub fn retain(self, keep: impl FnMut(Island<'_>) -> bool) -> Result<Self> {
        let kept: Vec<bool> = self.measure()?.iter().map(keep).collect();
        self.keep(&kept)
    }

    /// The same, with a verdict on each island in the order of ids.
    pub(crate) fn keep(self, kept: &[bool]) -> Result<Self> {
        if kept.iter().all(|&kept| kept) {
            return Ok(self);
        }
        let (volume, neighbours) = (self.volume_of(|id| kept[self.index_of(id)])?, self.neighbours);
        drop(self);
        Self::find(&volume, neighbours)
    }

    /// The volume whose only land is the islands whose ids pass `keep`.
    pub(crate) fn volume_of(&self, keep: impl Fn(u32) -> bool + Sync) -> Result<Volume> {
        memory::afford("picking the islands", self.bytes(), self.volume.bytes())?;
        let pick = |sections: &crate::Islands| Ok(sections.map_of(|section| keep(sections.id(section))));
        Ok(self.volume.with_planes(parallel::map("picking the islands", &self.sections, pick)?))
    }

    /// How many islands there are.
    pub fn count(&self) -> usize {
        self.ids.count()
    }

    /// The volume, without the islands that were turned into water.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// Which neighbours were joined.
    pub fn neighbours(&self) -> Neighbours {
        self.neighbours
    }

    /// The id of the island at `voxel`, if there is one.
    #[inline]
    pub fn id_at(&self, voxel: Voxel) -> Option<u32> {
        self.sections.get(voxel.plane)?.id_at(voxel.cell())
    }

    /// The id of each cell's island, and 0 for water and nodata.
    pub fn labels(&self) -> Result<Vec<u32>> {
        self.volume.raster(self.bytes(), |labels| self.labels_into(labels))
    }

    /// As [`labels`](Self::labels), into a buffer with one value for each cell.
    pub fn labels_into(&self, labels: &mut [u32]) -> Result<()> {
        let extent = self.volume.extent();
        extent.check_len(labels.len())?;
        parallel::paint(extent.stacked(), labels, |rows, mut labels| {
            for plane in rows.start / extent.rows..rows.end.div_ceil(extent.rows) {
                let top = plane * extent.rows;
                let own = rows.start.saturating_sub(top)..extent.rows.min(rows.end - top);
                let cells = labels.split_off_mut(..own.len() * extent.cols).expect("each row has its cells");
                self.sections[plane].paint(own, cells);
            }
            Ok(())
        })
    }

    /// As [`labels`](Self::labels), a plane at a time, so that the raster is never held whole. `sink` gets
    /// each with its number, in any order and from several threads at once. An error from it ends the job.
    pub fn label_planes(&self, sink: impl Fn(usize, GridView<'_, u32>) -> Result<()> + Sync) -> Result<()> {
        let shape = self.volume.extent().plane();
        let bytes = memory::bytes_of::<u32>(shape.cells() * crate::engine::threads());
        memory::afford("the job", self.bytes(), bytes)?;
        parallel::map_with(
            "painting",
            self.sections.iter().enumerate(),
            Vec::new,
            |block, (plane, sections)| {
                block.resize(shape.cells(), 0);
                sections.paint(0..shape.rows, block);
                sink(plane, GridView::new(shape, block)?)
            },
        )
        .map(drop)
    }

    pub(crate) fn id_table(&self) -> &IdTable {
        &self.ids
    }

    /// The 2-D islands of a plane. Their ids are those of the volume's islands, so several may share one.
    pub(crate) fn sections(&self, plane: usize) -> &crate::Islands {
        &self.sections[plane]
    }

    pub(crate) fn stack(&self) -> Stack<'_> {
        Stack { planes: &self.sections, ids: &self.ids, wrap: self.volume.wrap() }
    }

    /// For each island's number, what is equal for just those that a bridge may join.
    pub(crate) fn classes(&self) -> Result<Vec<u64>> {
        let is_by_class = self.volume.joining() == crate::Joining::ByClass;
        let values =
            is_by_class.then(|| self.measure().map(|all| all.values(0..self.count()))).transpose()?;
        let class =
            |number: usize| values.as_ref().filter(|_| number > 0).map_or(0, |all| all.get(number - 1).key());
        memory::collect((0..self.count() + 1).map(class))
    }

    /// An island's place in the order of ids.
    #[inline]
    pub(crate) fn index_of(&self, id: u32) -> usize {
        self.stack().index_of(id)
    }

    /// About how much memory the islands and their volume hold.
    pub(crate) fn bytes(&self) -> u64 {
        self.sections.iter().map(|sections| sections.bytes() + 4 * sections.count() as u64).sum()
    }
}
