//! Region statistics: the counts, first moments and bounding boxes that every measure is read from.
//!
//! Each is an integer, so no way of cutting the map into bands can change a result.

use bytemuck::{Pod, Zeroable};

use super::accumulator::Accumulator;
use super::seam::Mending;
use super::sphere_sums::{SphereAccumulator, SphereSums};
use super::{IdTable, Islands};
use crate::engine::memory;
use crate::grid::Numbers;
use crate::map::RunValues;
use crate::{Cell, Geometry, Joining, Result, Shape};

/// The sums of every island, in the order of their ids.
#[derive(Debug)]
pub struct RegionStats {
    pub(crate) ids: IdTable,
    pub(crate) geometry: Geometry,
    pub(crate) shape: Shape,
    pub(crate) in_cells: Vec<Sums>,
    /// Empty on a plane.
    pub(crate) on_sphere: Vec<SphereSums>,
    /// The value of each island's first cell.
    pub(crate) values: Numbers<'static>,
}

/// All zeros stand for no cells. That is why the least values are kept with their bits inverted.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sums {
    pub cells: u64,
    pub runs: u64,
    /// Cells that have a cell of the island above them.
    pub covered: u64,
    pub rows: u64,
    /// Twice the sum of the columns.
    pub cols: u64,
    /// The row in the high half, the column in the low.
    pub not_first: u64,
    pub not_left: u32,
    pub right: u32,
    pub bottom: u64,
}

/// For a map that starts at this row of a larger one.
pub(crate) struct CellAccumulator(usize);

impl Accumulator for CellAccumulator {
    type Sums = Sums;

    #[inline(always)]
    fn of_run(&self, row: usize, cols: std::ops::Range<usize>) -> Sums {
        let (row, left, right) = ((self.0 + row) as u64, cols.start as u64, cols.end as u64 - 1);
        let cells = right + 1 - left;
        Sums {
            cells,
            runs: 1,
            covered: 0,
            rows: cells * row,
            cols: cells * (left + right),
            not_first: !(row << 32 | left),
            not_left: !(left as u32),
            right: right as u32,
            bottom: row,
        }
    }

    #[inline(always)]
    fn cover(&self, sums: &mut Sums, _: usize, cells: usize) {
        sums.covered += cells as u64;
    }

    #[inline(always)]
    fn add(sums: &mut Sums, other: &Sums) {
        sums.cells += other.cells;
        sums.runs += other.runs;
        sums.covered += other.covered;
        sums.rows += other.rows;
        sums.cols += other.cols;
        sums.not_first = sums.not_first.max(other.not_first);
        sums.not_left = sums.not_left.max(other.not_left);
        sums.right = sums.right.max(other.right);
        sums.bottom = sums.bottom.max(other.bottom);
    }
}

impl Sums {
    fn mend(&mut self, Mending { axis, covered, moment, .. }: Mending) {
        match axis {
            1 => (self.covered, self.rows) = (self.covered + covered, self.rows + moment),
            _ => (self.runs, self.cols) = (self.runs - covered, self.cols + 2 * moment),
        }
    }

    #[inline]
    pub fn first_cell(&self) -> Cell {
        Cell::new((!self.not_first >> 32) as usize, !self.not_first as u32 as usize)
    }
}

impl Islands {
    /// The sums of a map that starts at row `top` of a larger one. See [`Self::accumulate`] for `covers`.
    pub(crate) fn region_stats(&self, top: usize, covers: &[[u32; 2]]) -> Result<RegionStats> {
        let (geometry, mut in_cells) =
            (*self.map.geometry(), self.accumulate(&CellAccumulator(top), covers)?);
        if geometry.sphere().is_none() && self.stack().has_seam() {
            self.stack().each_mending(|mending| in_cells[mending.index].mend(mending))?;
        }
        let on_sphere = geometry
            .sphere()
            .map(|sphere| self.accumulate(&SphereAccumulator::new(&self.map, &sphere, top), covers));
        let size = self.map.values().numbers().number_type().size();
        memory::afford("measuring the islands", self.bytes(), (self.count() * size) as u64)?;
        let first_cells =
            in_cells.iter().map(|sums| Cell::new(sums.first_cell().row - top, sums.first_cell().col));
        let values = match self.map.values() {
            RunValues::Same(value) if value.is_empty() && self.count() > 0 => vec![1u8; self.count()].into(),
            RunValues::Same(value) => value.pick(in_cells.iter().map(|_| 0)),
            // Given ids come in any order, but there no runs merge, and merged runs have an index.
            RunValues::Each(values) if self.map.joining() == Joining::Ids => {
                values.pick(first_cells.map(|cell| self.merged_run_at(cell)))
            }
            RunValues::Each(values) => {
                values.pick(first_cells.map(self.map.run_counter()).map(|count| count - 1))
            }
        };
        let on_sphere = on_sphere.transpose()?.unwrap_or_default();
        Ok(RegionStats {
            ids: self.ids.clone(),
            geometry,
            shape: self.map.shape(),
            in_cells,
            on_sphere,
            values,
        })
    }
}
