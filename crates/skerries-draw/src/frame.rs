//! Where a map's cells fall in a picture.

use std::ops::Range;

use skerries::{Cell, Shape};

use crate::canvas::Position;

/// A row and a column, which are whole at the centres of cells.
pub type Point = (f64, f64);

/// How a map lies on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    /// A cell's width over its height.
    pub aspect: f64,
    /// Whether the first row belongs at the bottom.
    pub south_up: bool,
    /// Whether the first column belongs on the right.
    pub east_left: bool,
    /// The columns that go once round the Earth, if lines take the short way round it.
    pub turn: Option<f64>,
    /// The width of the map in metres, if a scale bar would be true.
    pub metres_across: Option<f64>,
}

impl Default for Orientation {
    fn default() -> Self {
        Self { aspect: 1.0, south_up: false, east_left: false, turn: None, metres_across: None }
    }
}

/// The cells along one side of a map, and the pixels that they fill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// Not 0 only in a window.
    pub first: usize,
    pub cells: usize,
    pub pixels: usize,
    pub reversed: bool,
}

impl Axis {
    pub fn bins(self) -> usize {
        self.cells.min(self.pixels)
    }

    pub fn bin_of(self, cell: usize) -> usize {
        ((cell - self.first) as u64 * self.bins() as u64 / self.cells as u64) as usize
    }

    pub fn cells_in(self, bin: usize) -> Range<usize> {
        let first =
            |bin: usize| self.first + (bin as u64 * self.cells as u64).div_ceil(self.bins() as u64) as usize;
        first(bin)..first(bin + 1)
    }

    /// Those of some `cells` that it has.
    pub fn clip(self, cells: Range<usize>) -> Range<usize> {
        cells.start.max(self.first)..cells.end.min(self.first + self.cells)
    }

    /// The bin that each of `count` equal steps along the picture shows.
    pub fn bins_along(self, count: usize) -> Vec<usize> {
        let bin = |step: usize| (2 * step + 1) * self.bins() / (2 * count);
        (0..count).map(|step| bin(if self.reversed { count - 1 - step } else { step })).collect()
    }

    fn position(self, cell: f64) -> f32 {
        let share = (cell - self.first as f64 + 0.5) / self.cells as f64;
        (self.pixels as f64 * if self.reversed { 1.0 - share } else { share }) as f32
    }
}

/// A map, fitted into pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub(crate) down: Axis,
    pub(crate) across: Axis,
    pub(crate) orientation: Orientation,
}

impl Frame {
    /// Gives the map's longer side `size` pixels.
    pub fn new(shape: Shape, orientation: Orientation, size: usize) -> Self {
        let (rows, cols) = (shape.rows.max(1), shape.cols.max(1));
        let (height, width) = ((1.0 / orientation.aspect).max(1.0), orientation.aspect.max(1.0));
        let zoom = size as f64 / (rows as f64 * height).max(cols as f64 * width);
        let axis = |cells: usize, side: f64, reversed: bool| Axis {
            first: 0,
            cells,
            pixels: ((cells as f64 * side * zoom).round() as usize).clamp(1, size),
            reversed,
        };
        Self {
            down: axis(rows, height, orientation.south_up),
            across: axis(cols, width, orientation.east_left),
            orientation,
        }
    }

    /// The same for some `rows` and `cols` of a map that is `whole` columns wide.
    pub fn of_part(
        [rows, cols]: [Range<usize>; 2],
        whole: usize,
        mut orientation: Orientation,
        size: usize,
    ) -> Self {
        orientation.metres_across.iter_mut().for_each(|metres| *metres *= cols.len() as f64 / whole as f64);
        let mut frame = Self::new(Shape::new(rows.len(), cols.len()), orientation, size);
        (frame.down.first, frame.across.first) = (rows.start, cols.start);
        frame
    }

    /// The middle row of each row of bins, and the same for columns.
    pub fn middles(&self) -> [Vec<usize>; 2] {
        let middle = |cells: Range<usize>| cells.start.midpoint(cells.end - 1);
        [self.down, self.across].map(|axis| (0..axis.bins()).map(|bin| middle(axis.cells_in(bin))).collect())
    }

    /// Whether it shows a point.
    pub(crate) fn shows(&self, (row, col): Point) -> bool {
        let is_within =
            |at: f64, axis: Axis| (0.0..=axis.cells as f64).contains(&(at + 0.5 - axis.first as f64));
        is_within(row, self.down) && is_within(col, self.across)
    }

    /// How many bins there are. They are numbered in the map's own raster order.
    pub fn bins(&self) -> usize {
        self.down.bins() * self.across.bins()
    }

    /// The bin that holds `cell`.
    pub fn bin_of(&self, cell: Cell) -> usize {
        self.down.bin_of(cell.row) * self.across.bins() + self.across.bin_of(cell.col)
    }

    pub(crate) fn bin_at(&self, (row, col): Point) -> usize {
        let nearest =
            |at: f64, axis: Axis| (at.round() as usize).clamp(axis.first, axis.first + axis.cells - 1);
        self.bin_of(Cell::new(nearest(row, self.down), nearest(col, self.across)))
    }

    /// The row of bins that each row of pixels shows, and the same for columns.
    pub(crate) fn pixel_bins(&self) -> [Vec<usize>; 2] {
        [self.down, self.across].map(|axis| axis.bins_along(axis.pixels))
    }

    pub(crate) fn is_shrunk(&self) -> bool {
        self.bins() < self.down.cells * self.across.cells
    }

    /// The pixels along the shorter side of a cell.
    pub(crate) fn cell_pixels(&self) -> f32 {
        let side = |axis: Axis| axis.pixels as f32 / axis.cells as f32;
        side(self.down).min(side(self.across))
    }

    /// Whether a cell has room for a border and a number.
    pub(crate) fn is_roomy(&self) -> bool {
        self.cell_pixels() >= 20.0
    }

    /// The x and y of a point, from the map's top-left corner in the picture.
    pub(crate) fn position(&self, (row, col): Point) -> Position {
        [self.across.position(col), self.down.position(row)]
    }

    /// The straight pieces of `line`. One that crosses the seam comes twice, to leave by each border.
    pub(crate) fn segments(&self, line: &[Point]) -> impl Iterator<Item = [Position; 2]> {
        let pieces = line.array_windows().flat_map(|&[from, to]: &[Point; 2]| {
            let turn = self.orientation.turn.filter(|turn| 2.0 * (to.1 - from.1).abs() > *turn);
            let shift = turn.map_or(0.0, |turn| turn.copysign(to.1 - from.1));
            [Some([from, (to.0, to.1 - shift)]), turn.map(|_| [(from.0, from.1 + shift), to])]
        });
        pieces.flatten().map(|ends| ends.map(|end| self.position(end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pixels(rows: usize, cols: usize, aspect: f64) -> (usize, usize) {
        let frame = Frame::new(Shape::new(rows, cols), Orientation { aspect, ..Orientation::default() }, 100);
        (frame.down.pixels, frame.across.pixels)
    }

    #[test]
    fn maps_fill_their_size_and_keep_their_aspect() {
        assert_eq!(pixels(3, 7, 1.0), (43, 100));
        assert_eq!(pixels(10, 10, 2.0), (50, 100));
        assert_eq!(pixels(1000, 1000, 0.5), (100, 50));
        assert_eq!(pixels(1, 100_000, 1.0), (1, 100));
    }

    #[test]
    fn a_line_over_the_seam_leaves_by_both_borders() {
        let frame =
            Frame::new(Shape::new(50, 100), Orientation { turn: Some(100.0), ..Orientation::default() }, 100);
        let columns = |line: &[Point]| {
            Vec::from_iter(frame.segments(line).map(|ends| ends.map(|end| end[0].floor() as i32)))
        };
        assert_eq!(columns(&[(0.0, 2.0), (0.0, 95.0)]), [[2, -5], [102, 95]]);
        assert_eq!(columns(&[(0.0, 2.0), (0.0, 45.0)]), [[2, 45]]);
    }
}
