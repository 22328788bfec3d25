//! The least cost of every cell.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::search::Search;
use crate::engine::{memory, parallel};
use crate::grid::{Mask, mask};
use crate::travel::costs::Layout;
use crate::travel::delta_stepping;
use crate::volume::{Extent, Voxel};
use crate::{Cell, Farthest, Result};

/// The least cost from any start to each cell.
#[derive(Debug)]
pub struct TravelField {
    extent: Extent,
    scores: Vec<AtomicU64>,
    nodata: Vec<Option<Mask>>,
    pub(super) nearest: Vec<u32>,
    reached: u64,
    farthest: Option<Farthest<Voxel>>,
}

impl TravelField {
    pub(super) fn new(search: Search, nearest: Vec<u32>) -> Result<Self> {
        let (extent, nodata, scores) =
            (search.graph.extent, search.graph.nodata.clone(), search.into_scores());
        let field = Self { extent, scores, nodata, nearest, reached: 0, farthest: None };
        let farther = |one: Farthest<Voxel>, other: Farthest<Voxel>| {
            if other.distance > one.distance { other } else { one }
        };
        let planes = parallel::map("measuring", 0..extent.planes, |plane| {
            let (mut reached, mut farthest) = (0, None);
            for row in 0..extent.rows {
                for (col, distance) in field.row(plane, row).enumerate().filter(|(_, cost)| cost.is_finite())
                {
                    let own = Farthest { cell: Voxel::new(plane, row, col), distance };
                    (reached, farthest) =
                        (reached + 1, Some(farthest.map_or(own, |best| farther(best, own))));
                }
            }
            Ok((reached, farthest))
        })?;
        let farthest = planes.iter().filter_map(|plane| plane.1).reduce(farther);
        Ok(Self { reached: planes.iter().map(|plane| plane.0).sum(), farthest, ..field })
    }

    fn row(&self, plane: usize, row: usize) -> impl Iterator<Item = f64> {
        let layout = Layout::new(self.extent.plane());
        let scores =
            &self.scores[(plane + 1) * layout.len() + layout.index(Cell::new(row, 0))..][..self.extent.cols];
        scores.iter().map(|score| delta_stepping::cost(score.load(Relaxed)))
    }

    /// How many cells are in reach.
    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// The dearest cell in reach.
    pub fn farthest(&self) -> Option<Farthest<Voxel>> {
        self.farthest
    }

    /// The least cost of `voxel`, if it is in reach.
    pub fn cost_at(&self, voxel: Voxel) -> Option<f64> {
        let row = self.extent.contains(voxel).then(|| self.row(voxel.plane, voxel.row));
        row?.nth(voxel.col).filter(|cost| cost.is_finite())
    }

    /// Each cell's least cost: NaN for nodata, and infinity out of reach.
    pub fn values(&self) -> Result<Vec<f32>> {
        memory::afford("the raster", 0, memory::bytes_of::<f32>(self.extent.cells()))?;
        let mut values = memory::zeroed(self.extent.cells())?;
        parallel::paint(self.extent.stacked(), &mut values, |lines, values| {
            self.paint(lines, values);
            Ok(())
        })?;
        Ok(values)
    }

    /// Each cell's cheapest start, in raster order. It is empty unless that was asked for.
    pub(crate) fn nearest(&self) -> &[u32] {
        &self.nearest
    }

    /// Writes some rows of the planes, one below another.
    pub(crate) fn paint(&self, lines: Range<usize>, values: &mut [f32]) {
        for (line, values) in lines.zip(values.chunks_mut(self.extent.cols.max(1))) {
            let (plane, row) = (line / self.extent.rows, line % self.extent.rows);
            values.iter_mut().zip(self.row(plane, row)).for_each(|(value, cost)| *value = cost as f32);
            mask::stamp(self.nodata[plane].as_ref().map(|nodata| nodata.row(row)), values, f32::NAN);
        }
    }
}
