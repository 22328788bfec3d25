//! The definitions, written as plainly as they can be.

use skerries::{Cell, Connectivity, Grid, Joining, Metric, Shape};

use crate::maps::{Case, cells, grid_of};

/// The cell so many rows and columns from `cell`, over the seam if the map `wraps`.
pub fn step(shape: Shape, wraps: bool, cell: Cell, (down, across): (isize, isize)) -> Option<Cell> {
    let col = cell.col as isize + across;
    let col = if wraps { col.rem_euclid(shape.cols as isize) } else { col };
    Some(Cell::new(cell.row.wrapping_add_signed(down), col as usize)).filter(|&next| shape.contains(next))
}

pub fn neighbours(
    shape: Shape,
    wraps: bool,
    cell: Cell,
    connectivity: Connectivity,
) -> impl Iterator<Item = Cell> {
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
        .into_iter()
        .take(connectivity.count() as usize)
        .filter_map(move |offset| step(shape, wraps, cell, offset))
}

/// Numbers the connected cells of equal class from 1, in raster order. Class 0 stays 0.
pub fn flood_fill(
    shape: Shape,
    wraps: bool,
    connectivity: Connectivity,
    class: impl Fn(Cell) -> u32,
) -> Grid<u32> {
    let (mut ids, mut count) = (vec![0; shape.cells()], 0);
    let index = |cell: Cell| cell.row * shape.cols + cell.col;
    for first in cells(shape) {
        if class(first) == 0 || ids[index(first)] != 0 {
            continue;
        }
        count += 1;
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if ids[index(cell)] == 0 && class(cell) == class(first) {
                ids[index(cell)] = count;
                stack.extend(neighbours(shape, wraps, cell, connectivity));
            }
        }
    }
    Grid::new(shape, ids).unwrap()
}

/// The id of each cell's island.
pub fn ids(case: &Case) -> Grid<u32> {
    let value = |cell| if case.is_land(cell) { case.grid[cell] } else { 0 };
    match case.joining {
        Joining::Ids => grid_of(case.shape(), value),
        Joining::ByClass => flood_fill(case.shape(), case.wraps(), case.connectivity, value),
        _ => flood_fill(case.shape(), case.wraps(), case.connectivity, |cell| value(cell).min(1)),
    }
}

/// A metric on cells of some width and height.
#[derive(Clone, Copy)]
pub struct Ruler(pub Metric, pub (f64, f64));

impl Ruler {
    /// What distances are compared by: a whole number on square cells.
    #[inline]
    pub fn key(self, one: Cell, other: Cell) -> f64 {
        let Self(metric, (width, height)) = self;
        let (width, height) = if width == height { (1.0, 1.0) } else { (width, height) };
        let down = one.row.abs_diff(other.row) as f64 * height;
        let across = one.col.abs_diff(other.col) as f64 * width;
        match metric {
            Metric::Manhattan => down + across,
            Metric::Chebyshev => down.max(across),
            _ => down * down + across * across,
        }
    }

    pub fn length(self, key: f64) -> f64 {
        let Self(metric, (width, height)) = self;
        let scale = if width == height { width } else { 1.0 };
        scale * if metric == Metric::Euclidean { key.sqrt() } else { key }
    }

    pub fn between(self, one: Cell, other: Cell) -> f64 {
        self.length(self.key(one, other))
    }
}

/// Whether two numbers differ by no more than rounding.
pub fn close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-12 * one.abs().min(other.abs())
}
