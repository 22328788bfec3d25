//! Scan conversion: from shapes to runs of cells, by the rules of GDAL's rasteriser.

use skerries::internal::memory;
use skerries::{Cell, Result, Shape};

/// A row and a column, which are whole at the corners of cells.
pub(super) type Point = [f64; 2];

/// The cells of one row that a feature covers, from column `start` up to `end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub row: u32,
    pub start: u32,
    pub end: u32,
    pub feature: u32,
}

impl Run {
    pub fn of(cell: Cell, feature: u32) -> Self {
        Self { row: cell.row as u32, start: cell.col as u32, end: cell.col as u32 + 1, feature }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let row = self.row as usize;
        (self.start..self.end).map(move |col| Cell::new(row, col as usize))
    }
}

/// The cell along an axis of `len` that holds a coordinate. The last also holds the far edge.
fn holder(at: f64, len: usize) -> f64 {
    if at == len as f64 { at - 1.0 } else { at.floor() }
}

pub(super) fn cell_at([row, col]: Point, shape: Shape) -> Option<Cell> {
    let along = |at: f64, len: usize| Some(holder(at, len)).filter(|at| (0.0..len as f64).contains(at));
    Some(Cell::new(along(row, shape.rows)? as usize, along(col, shape.cols)? as usize))
}

/// Draws one feature on a grid of some `shape`, so many columns to the right of where it lies.
pub(super) struct Pen<'a> {
    pub shape: Shape,
    pub shift: f64,
    pub feature: u32,
    pub runs: &'a mut Vec<Run>,
}

impl Pen<'_> {
    fn run(&mut self, row: usize, start: f64, end: f64) -> Result<()> {
        let [start, end] = [start, end].map(|col| col.min(self.shape.cols as f64) as u32);
        if start < end {
            memory::push(self.runs, Run { row: row as u32, start, end, feature: self.feature })
        } else {
            Ok(())
        }
    }

    pub fn points(&mut self, points: &[Point]) -> Result<()> {
        let mut cells = points.iter().filter_map(|&[row, col]| cell_at([row, col + self.shift], self.shape));
        cells.try_for_each(|cell| memory::push(self.runs, Run::of(cell, self.feature)))
    }

    /// Every cell that it touches. The runs of two rows share a column, so no diagonal step slips between them.
    pub fn line(&mut self, points: &[Point]) -> Result<()> {
        let Shape { rows, cols, .. } = self.shape;
        for [from, to] in
            points.iter().zip(&points[1.min(points.len() - 1)..]).map(|(&one, &other)| downwards(one, other))
        {
            for row in holder(from[0], rows) as usize..rows.min((holder(to[0], rows) + 1.0) as usize) {
                let enters = if row as f64 <= from[0] { from[1] } else { column_at(row as f64, from, to) };
                let leaves =
                    if row as f64 + 1.0 >= to[0] { to[1] } else { column_at(row as f64 + 1.0, from, to) };
                let [first, last] =
                    [enters.min(leaves), enters.max(leaves)].map(|col| holder(col + self.shift, cols));
                self.run(row, first, last + 1.0)?;
            }
        }
        Ok(())
    }

    /// The cells whose centres are within an odd number of the `rings`. Of two polygons that share an
    /// edge, just one gets a centre that lies on it.
    pub fn polygon<'p>(&mut self, rings: impl Iterator<Item = &'p [Point]> + Clone) -> Result<()> {
        let columns = || rings.clone().flatten().map(|point| point[1] + self.shift);
        if columns().all(|col| col < 0.0) || columns().all(|col| col > self.shape.cols as f64) {
            return Ok(());
        }
        let mut crossings = Vec::new();
        for ring in rings {
            for [from, to] in
                ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&one, &other)| downwards(one, other))
            {
                for row in (from[0] - 0.5).ceil() as usize..self.shape.rows.min((to[0] - 0.5).ceil() as usize)
                {
                    let col = column_at(row as f64 + 0.5, from, to) + self.shift;
                    memory::push(&mut crossings, (row as u32, (col + 0.5) as u32))?;
                }
            }
        }
        crossings.sort_unstable();
        crossings
            .as_chunks()
            .0
            .iter()
            .try_for_each(|&[(row, start), (_, end)]| self.run(row as usize, start.into(), end.into()))
    }
}

fn downwards(one: Point, other: Point) -> [Point; 2] {
    if one[0] <= other[0] { [one, other] } else { [other, one] }
}

fn column_at(row: f64, from: Point, to: Point) -> f64 {
    (row - from[0]) * (to[1] - from[1]) / (to[0] - from[0]) + from[1]
}
