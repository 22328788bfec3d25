//! Positions in a volume, its size, and which cells are neighbours.

use std::fmt;

use crate::{Cell, Connectivity, Error, MAX_SIDE, Result, Shape};

/// A cell of a volume, counted from 0. Voxels sort in raster order: by plane, then row, then column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Voxel {
    /// Planes after the first one.
    pub plane: usize,
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the leftmost one.
    pub col: usize,
}

impl Voxel {
    /// The voxel at `plane`, `row` and `col`.
    #[inline]
    pub const fn new(plane: usize, row: usize, col: usize) -> Self {
        Self { plane, row, col }
    }

    /// Where it is in its plane.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new(self.row, self.col)
    }
}

/// A map is a volume of one plane.
impl From<Cell> for Voxel {
    #[inline]
    fn from(Cell { row, col }: Cell) -> Self {
        Self { plane: 0, row, col }
    }
}

impl From<Voxel> for [usize; 3] {
    #[inline]
    fn from(Voxel { plane, row, col }: Voxel) -> Self {
        [plane, row, col]
    }
}

impl From<[usize; 3]> for Voxel {
    #[inline]
    fn from([plane, row, col]: [usize; 3]) -> Self {
        Self { plane, row, col }
    }
}

impl fmt::Display for Voxel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.plane, self.row, self.col)
    }
}

/// The size of a volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Extent {
    /// The depth, in cells.
    pub planes: usize,
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Extent {
    /// A volume of so many `planes` of `rows` by `cols` cells.
    #[inline]
    pub const fn new(planes: usize, rows: usize, cols: usize) -> Self {
        Self { planes, rows, cols }
    }

    /// How many cells it has.
    pub const fn cells(self) -> usize {
        self.planes.saturating_mul(self.plane().cells())
    }

    /// How many planes, rows and columns it has.
    #[inline]
    pub(crate) const fn lens(self) -> [usize; 3] {
        [self.planes, self.rows, self.cols]
    }

    /// The shape of one plane.
    #[inline]
    pub const fn plane(self) -> Shape {
        Shape::new(self.rows, self.cols)
    }

    /// The shape of all the planes, one below another. Its raster order is the volume's.
    #[inline]
    pub const fn stacked(self) -> Shape {
        Shape::new(self.planes.saturating_mul(self.rows), self.cols)
    }

    /// Whether `voxel` lies in the volume.
    #[inline]
    pub const fn contains(self, voxel: Voxel) -> bool {
        voxel.plane < self.planes && self.plane().contains(voxel.cell())
    }

    /// The place of `voxel` in raster order.
    #[inline]
    pub const fn index(self, voxel: Voxel) -> usize {
        (voxel.plane * self.rows + voxel.row) * self.cols + voxel.col
    }

    /// The voxel at a place in raster order.
    #[inline]
    pub const fn voxel(self, index: usize) -> Voxel {
        Voxel::new(index / self.cols / self.rows, index / self.cols % self.rows, index % self.cols)
    }

    /// The voxel at a `cell` of the [stacked](Self::stacked) planes.
    pub(crate) const fn unstacked(self, cell: Cell) -> Voxel {
        Voxel::new(cell.row / self.rows, cell.row % self.rows, cell.col)
    }

    /// Refuses a side longer than [`MAX_SIDE`], and more cells than can be counted.
    pub fn checked(self) -> Result<Self> {
        if self.planes.max(self.rows).max(self.cols) > MAX_SIDE || self.cells() > isize::MAX as usize / 8 {
            let cause =
                format!("the volume is {self} cells, which is too large: a side may have at most {MAX_SIDE}");
            return Err(Error::input(cause).cure("crop it or make it coarser"));
        }
        Ok(self)
    }

    /// Refuses a buffer that does not hold one value for each cell.
    pub(crate) fn check_len(self, len: usize) -> Result<()> {
        if len != self.cells() {
            return Err(Error::input(format!("a {self} volume needs {} values, not {len}", self.cells())));
        }
        Ok(())
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.planes, self.plane())
    }
}

/// Which cells of a volume touch, or are one step apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[doc(alias("connectivity", "moves"))]
pub enum Neighbours {
    /// Those that share a face.
    Six,
    /// Those that share a face or an edge.
    Eighteen,
    /// Those that share a face, an edge or a corner.
    TwentySix,
}

impl Neighbours {
    const COUNTS: [(Self, u32); 3] = [(Self::Six, 6), (Self::Eighteen, 18), (Self::TwentySix, 26)];

    /// Those of which a cell has this many.
    pub fn from_count(count: i64) -> Result<Self> {
        let known = Self::COUNTS.into_iter().find(|known| i64::from(known.1) == count);
        let fault = || Error::input(format!("a cell of a volume has 6, 18 or 26 neighbours, not {count}"));
        known.map(|known| known.0).ok_or_else(fault)
    }

    /// How many a cell has.
    pub fn count(self) -> u32 {
        Self::COUNTS[self as usize].1
    }

    /// Those of them that are in a cell's own plane.
    pub(crate) fn in_plane(self) -> Connectivity {
        if self == Self::Six { Connectivity::Four } else { Connectivity::Eight }
    }

    /// Along how many axes at once a neighbour may be offset.
    pub(crate) fn axes(self) -> usize {
        self as usize + 1
    }
}
