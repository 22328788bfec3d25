//! Areas, perimeters, boxes and centroids, summed over runs with no id raster.
//!
//! Every sum is an integer, so no way of cutting the map into bands can change a result.

use bytemuck::{Pod, Zeroable};

use super::Islands;
use super::sphere_sums::{SphereSums, SphereTally};
use super::tally::Tally;
use crate::engine::cached;
use crate::grid::Numbers;
use crate::map::RunValues;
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
    all: &'a AllSums,
}

/// One island's measures. Lengths and areas are in the unit of the map's [`Geometry`](crate::Geometry).
#[derive(Clone, Copy)]
pub struct Island<'a> {
    islands: &'a Islands,
    number: u32,
    sums: &'a Sums,
    on_sphere: Option<&'a SphereSums>,
}

#[derive(Debug)]
pub(super) struct AllSums {
    in_cells: Vec<Sums>,
    /// Empty on a plane.
    on_sphere: Vec<SphereSums>,
}

/// All zeros stand for no cells. That is why the least values are kept with their bits inverted.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Sums {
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

struct CellTally;

impl Tally for CellTally {
    type Sums = Sums;

    #[inline(always)]
    fn of_run(&self, row: usize, cols: std::ops::Range<usize>) -> Sums {
        let (row, left, right) = (row as u64, cols.start as u64, cols.end as u64 - 1);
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

impl Islands {
    /// Measures every island, the first time that it is called.
    pub fn measure(&self) -> Result<Measures<'_>> {
        let all = cached(&self.sums, || {
            let on_sphere =
                self.map.geometry().sphere().map(|sphere| self.tally(&SphereTally::new(&self.map, &sphere)));
            Ok(AllSums {
                in_cells: self.tally(&CellTally)?,
                on_sphere: on_sphere.transpose()?.unwrap_or_default(),
            })
        })?;
        Ok(Measures { islands: self, all })
    }
}

impl<'a> Measures<'a> {
    /// Every island, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Island<'a>> + use<'a> {
        let measures = *self;
        (0..self.islands.count).map(move |index| measures.nth(index))
    }

    /// The island with the greatest area. Among equals, it is the one with the least id.
    pub fn largest(&self) -> Option<Island<'a>> {
        self.iter().reduce(|largest, island| if island.area() > largest.area() { island } else { largest })
    }

    /// The island at `index` in the order of ids.
    #[doc(hidden)]
    #[inline]
    pub fn nth(&self, index: usize) -> Island<'a> {
        Island {
            islands: self.islands,
            number: index as u32 + 1,
            sums: &self.all.in_cells[index],
            on_sphere: self.all.on_sphere.get(index),
        }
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
        self.on_sphere.map_or(self.sums.cells as f64 * (width * height), SphereSums::area)
    }

    /// The length of its edge, round its holes and along the map's border too.
    #[inline]
    pub fn perimeter(&self) -> f64 {
        let (width, height) = self.islands.map.geometry().cell_size();
        let half = (self.sums.cells - self.sums.covered) as f64 * width + self.sums.runs as f64 * height;
        self.on_sphere.map_or(2.0 * half, SphereSums::perimeter)
    }

    /// Its first cell in raster order.
    #[inline]
    pub fn first_cell(&self) -> Cell {
        Cell::new((!self.sums.not_first >> 32) as usize, !self.sums.not_first as u32 as usize)
    }

    /// The top-left and bottom-right cells of the least box that holds it. Across a seam, the box is as
    /// wide as the map.
    #[inline]
    pub fn bounds(&self) -> (Cell, Cell) {
        let top_left = Cell::new(self.first_cell().row, !self.sums.not_left as usize);
        (top_left, Cell::new(self.sums.bottom as usize, self.sums.right as usize))
    }

    /// The row and column of its centre of area. Whole numbers are the centres of cells.
    #[inline]
    pub fn centroid(&self) -> (f64, f64) {
        let map = &self.islands.map;
        if let Some((sums, sphere)) = self.on_sphere.zip(map.geometry().sphere()) {
            return sums.centroid(&sphere, map.shape().cols);
        }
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
