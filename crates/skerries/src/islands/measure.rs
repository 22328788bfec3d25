//! Areas, perimeters, boxes and centroids, summed over runs with no id raster.
//!
//! Every sum is an integer, so no way of cutting the map into bands can change a result.

use bytemuck::{Pod, Zeroable};

use super::contacts::RowPair;
use super::{Band, Connectivity, Islands};
use crate::engine::{memory, parallel};
use crate::grid::Numbers;
use crate::map::RunValues;
use crate::map::runs::Spans;
use crate::{Cell, Result};

/// The measures of every island, in the order of their ids.
///
/// ```
/// use skerries::{Connectivity, Geometry, Grid, Islands, Map};
///
/// let map = Map::new(&Grid::from([[1, 1, 0, 1]]))?.with_geometry(Geometry::plane(30.0, 30.0)?)?;
/// let islands = Islands::find(&map, Connectivity::Four)?;
/// let areas: Vec<f64> = islands.measure()?.iter().map(|island| island.area()).collect();
/// assert_eq!(areas, [1800.0, 900.0]);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Measures<'a> {
    islands: &'a Islands,
    sums: &'a [Sums],
}

/// One island's measures. Lengths and areas are in the unit of the map's [`Geometry`](crate::Geometry).
#[derive(Clone, Copy)]
pub struct Island<'a> {
    islands: &'a Islands,
    number: u32,
    sums: &'a Sums,
}

/// All zeros stand for no cells. That is why the least values are kept with their bits inverted.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sums {
    cells: u64,
    runs: u64,
    /// Cells that have a cell of the island above them.
    covered: u64,
    rows: u64,
    /// Twice the sum of the columns.
    cols: u64,
    /// The row in the high half, the column in the low.
    not_first: u64,
    not_left: u32,
    right: u32,
    bottom: u64,
}

impl Sums {
    #[inline(always)]
    fn of_run(row: usize, cols: std::ops::Range<usize>) -> Self {
        let (row, left, right) = (row as u64, cols.start as u64, cols.end as u64 - 1);
        let cells = right + 1 - left;
        Self {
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
    fn add(&mut self, other: &Self) {
        self.cells += other.cells;
        self.runs += other.runs;
        self.covered += other.covered;
        self.rows += other.rows;
        self.cols += other.cols;
        self.not_first = self.not_first.max(other.not_first);
        self.not_left = self.not_left.max(other.not_left);
        self.right = self.right.max(other.right);
        self.bottom = self.bottom.max(other.bottom);
    }
}

impl Islands {
    /// Measures every island, the first time that it is called.
    pub fn measure(&self) -> Result<Measures<'_>> {
        let sums = crate::engine::cached(&self.sums, || self.sum())?;
        Ok(Measures { islands: self, sums })
    }

    fn sum(&self) -> Result<Vec<Sums>> {
        memory::afford("measuring the islands", self.bytes(), (self.count * size_of::<Sums>()) as u64)?;
        let mut all = memory::zeroed::<Sums>(self.count)?;
        let shares = parallel::split(&mut all, self.bands.iter().map(|band| band.own.len()));
        let visitors = parallel::map("measuring", self.bands.iter().zip(shares), |(band, own)| {
            let (visitors, slots) = band.slots();
            let mut sums = vec![Sums::zeroed(); own.len() + visitors.len()];
            vectorized!(_ => self.sum_band(band, &slots, &mut sums));
            own.copy_from_slice(&sums[..own.len()]);
            Ok(visitors.into_iter().zip(sums[own.len()..].iter().copied()).collect::<Vec<_>>())
        })?;
        visitors.iter().flatten().for_each(|(number, sums)| all[*number as usize - 1].add(sums));
        Ok(all)
    }

    #[inline(always)]
    fn sum_band(&self, band: &Band, slots: &[u32], sums: &mut [Sums]) {
        let (mut above, mut spans, mut pair) = (Spans::default(), Spans::default(), RowPair::new(&self.map));
        if let Some(row) = band.rows.start.checked_sub(1) {
            above.read(self.map.runs(row));
        }
        for row in band.rows.clone() {
            spans.read(self.map.runs(row));
            let (labels, _) = self.row_labels(row);
            for (cols, &label) in spans.iter().zip(labels) {
                sums[slots[label as usize] as usize].add(&Sums::of_run(row, cols));
            }
            if row > 0 && !labels.is_empty() {
                pair.contacts(
                    row,
                    Connectivity::Four,
                    #[inline(always)]
                    |run, over, joins| {
                        let (cols, over) = (spans.get(run), above.get(over));
                        let shared = cols.end.min(over.end) - cols.start.max(over.start);
                        sums[slots[labels[run] as usize] as usize].covered +=
                            shared as u64 * u64::from(joins);
                    },
                );
            }
            std::mem::swap(&mut above, &mut spans);
        }
    }
}

impl Band {
    /// The islands that began in an earlier band, and for each label a place in a table that has
    /// the band's own islands and then those.
    fn slots(&self) -> (Vec<u32>, Vec<u32>) {
        let mut visitors: Vec<u32> = self.numbers.iter().copied().filter(|n| !self.own.contains(n)).collect();
        visitors.sort_unstable();
        visitors.dedup();
        let slot = |number: &u32| match self.own.contains(number) {
            true => number - self.own.start,
            false => (self.own.len() + visitors.partition_point(|other| other < number)) as u32,
        };
        let slots = self.numbers.iter().map(slot).collect();
        (visitors, slots)
    }
}

impl<'a> Measures<'a> {
    /// Every island, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Island<'a>> + use<'a> {
        let measures = *self;
        (0..self.sums.len()).map(move |index| measures.nth(index))
    }

    /// The island with the greatest area. Among equals, it is the one with the least id.
    pub fn largest(&self) -> Option<Island<'a>> {
        self.iter().reduce(|largest, island| if island.area() > largest.area() { island } else { largest })
    }

    /// The island at `index` in the order of ids.
    #[doc(hidden)]
    #[inline]
    pub fn nth(&self, index: usize) -> Island<'a> {
        Island { islands: self.islands, number: index as u32 + 1, sums: &self.sums[index] }
    }

    /// The values of the islands at `indices`, in the map's own type.
    #[doc(hidden)]
    pub fn values(&self, indices: std::ops::Range<usize>) -> Numbers<'static> {
        match self.islands.map.values() {
            RunValues::Same(value) if value.is_empty() => vec![1u8; indices.len()].into(),
            RunValues::Same(value) => value.pick(indices.map(|_| 0)),
            RunValues::Each(values) => values.pick(indices.map(|index| self.nth(index).first_run())),
        }
    }
}

impl Island<'_> {
    /// The island's id.
    #[inline]
    pub fn id(&self) -> u32 {
        self.islands.id(self.number)
    }

    /// The value that the grid has at the island's first cell.
    pub fn value(&self) -> f64 {
        self.islands.map.run_value(self.first_run()).to_f64()
    }

    /// How many cells it has.
    #[inline]
    pub fn cells(&self) -> u64 {
        self.sums.cells
    }

    /// Its area.
    #[inline]
    pub fn area(&self) -> f64 {
        let (width, height) = self.islands.map.geometry().cell_size();
        self.sums.cells as f64 * (width * height)
    }

    /// The length of its edge, round its holes and along the map's border too.
    #[inline]
    pub fn perimeter(&self) -> f64 {
        let (width, height) = self.islands.map.geometry().cell_size();
        2.0 * ((self.sums.cells - self.sums.covered) as f64 * width + self.sums.runs as f64 * height)
    }

    /// Its first cell in raster order.
    #[inline]
    pub fn first_cell(&self) -> Cell {
        Cell::new((!self.sums.not_first >> 32) as usize, !self.sums.not_first as u32 as usize)
    }

    /// The top-left and bottom-right cells of the least box that holds it.
    #[inline]
    pub fn bounds(&self) -> (Cell, Cell) {
        let top_left = Cell::new(self.first_cell().row, !self.sums.not_left as usize);
        (top_left, Cell::new(self.sums.bottom as usize, self.sums.right as usize))
    }

    /// The row and column of its centre of area. Whole numbers are the centres of cells.
    #[inline]
    pub fn centroid(&self) -> (f64, f64) {
        let cells = self.sums.cells as f64;
        (self.sums.rows as f64 / cells, self.sums.cols as f64 / (2.0 * cells))
    }

    /// Its place in the order of ids.
    #[doc(hidden)]
    pub fn index(&self) -> usize {
        self.number as usize - 1
    }

    pub(crate) fn first_run(&self) -> usize {
        self.islands.run_at(self.first_cell())
    }
}

impl std::fmt::Debug for Island<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Island").field("id", &self.id()).field("cells", &self.cells()).finish_non_exhaustive()
    }
}
