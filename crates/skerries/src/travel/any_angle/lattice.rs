//! The corners of the cells, and the straight lines between them.

use std::sync::Arc;

use super::wave::{Wheel, lesser};
use crate::engine::memory;
use crate::grid::sphere::haversine;
use crate::grid::wrap::step;
use crate::travel::costs::{Cost, FRAME, with_stored};
use crate::travel::graph::GridGraph;
use crate::{Cell, Result, Wrap};

/// Rows and columns in halves of a cell: even at corners, and odd at centres. Past a seam they count on.
pub(super) type Point = [i64; 2];

/// The neighbours of a corner, clockwise from the one above. The spoke to every second crosses a cell.
pub(super) const RING: [Point; 8] = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];
/// The corners of a cell, from its centre.
pub(super) const CORNERS: [Point; 4] = [[-1, -1], [-1, 1], [1, 1], [1, -1]];

/// A corner has the index of the cell to its lower right.
#[derive(Debug)]
pub(in crate::travel) struct Lattice {
    pub(super) graph: Arc<GridGraph>,
    strides: [isize; 8],
    /// Round a corner and round a centre: for each row on the sphere, and for all on a plane.
    wheels: Vec<(Wheel<8>, Wheel<4>)>,
}

/// The part of a straight line that lies in one cell, or along its side.
pub(super) struct Piece {
    pub cell: Cell,
    pub end: [f64; 2],
    pub length: f64,
    pub cost: f64,
}

pub(super) fn centre(cell: Cell) -> Point {
    [cell.row, cell.col].map(|at| 2 * at as i64 + 1)
}

pub(super) fn moved(from: Point, by: Point, times: i64) -> Point {
    [from[0] + times * by[0], from[1] + times * by[1]]
}

impl Lattice {
    pub(in crate::travel) fn new(graph: Arc<GridGraph>) -> Result<Self> {
        let strides =
            RING.map(|[down, across]| down as isize * graph.costs.layout.stride as isize + across as isize);
        let rows = graph.geometry.sphere().map_or(0, |_| graph.costs.shape().rows);
        let lattice = Self { graph, strides, wheels: Vec::new() };
        let length =
            |one: Point, other: Point| lattice.length(one.map(|at| at as f64), other.map(|at| at as f64));
        let wheels = memory::collect((0..rows + 1).map(|row| {
            let (corner, centre) = ([2 * row as i64, 0], centre(Cell::new(row, 0)));
            let ring = Wheel::new(
                corner,
                RING.map(|by| moved(corner, by, 2)),
                length,
                lattice.graph.geometry.radius(),
            );
            (
                ring,
                Wheel::new(
                    centre,
                    CORNERS.map(|by| moved(centre, by, 1)),
                    length,
                    lattice.graph.geometry.radius(),
                ),
            )
        }))?;
        Ok(Self { wheels, ..lattice })
    }

    /// Between two points that are close.
    fn length(&self, one: [f64; 2], other: [f64; 2]) -> f64 {
        let [down, across] = [0, 1].map(|axis| 0.5 * (other[axis] - one[axis]));
        let Some(sphere) = self.graph.geometry.sphere() else {
            let (width, height) = self.graph.geometry.cell_size();
            return ((down * height).powi(2) + (across * width).powi(2)).sqrt();
        };
        let [from, to] = [one, other].map(|point| 0.5 * (point[0] - 1.0));
        let key_down = haversine(sphere.latitude(from) - sphere.latitude(to));
        sphere.length(key_down + sphere.cosine(from) * sphere.cosine(to) * haversine(across * sphere.width))
    }

    #[inline(always)]
    pub(super) fn wheels(&self, index: usize) -> &(Wheel<8>, Wheel<4>) {
        &self.wheels[if self.wheels.len() == 1 { 0 } else { index / self.graph.costs.layout.stride - FRAME }]
    }

    /// The indices of a corner's [`RING`].
    #[inline(always)]
    pub(super) fn ring(&self, index: usize) -> [usize; 8] {
        let mut ring = self.strides.map(|stride| index.wrapping_add_signed(stride));
        if self.graph.wrap != Wrap::NONE {
            let layout = self.graph.costs.layout;
            let (row, col) = (index / layout.stride - FRAME, index % layout.stride - FRAME);
            if row == 0 || col == 0 || row + 1 >= layout.shape.rows || col + 1 >= layout.shape.cols {
                ring = RING.map(|[down, across]| self.index([row as i64 + down, col as i64 + across]));
            }
        }
        ring
    }

    /// That of the cell or the corner in a row and a column, which may be just off the map.
    fn index(&self, [row, col]: [i64; 2]) -> usize {
        let (layout, [_, rows_wrap, cols_wrap]) = (self.graph.costs.layout, self.graph.wrap.axes());
        let framed =
            |at: i64, len, wraps| step(0, at as isize, len, wraps).unwrap_or(at as usize).wrapping_add(FRAME);
        framed(row, layout.shape.rows, rows_wrap) * layout.stride + framed(col, layout.shape.cols, cols_wrap)
    }

    /// The index of the cell whose centre or top left corner is at `point`.
    pub(super) fn index_at(&self, point: Point) -> usize {
        self.index(point.map(|at| at.div_euclid(2)))
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        let stride = self.graph.costs.layout.stride;
        Cell::new(index / stride - FRAME, index % stride - FRAME)
    }

    /// The indices of a cell's [`CORNERS`].
    #[inline(always)]
    pub(super) fn corners(&self, index: usize) -> [usize; 4] {
        let ring = self.ring(index);
        [index, ring[2], ring[3], ring[4]]
    }

    /// The cost of a unit of length in a cell.
    #[inline(always)]
    pub(super) fn rate(&self, index: usize) -> f64 {
        with_stored!(&*self.graph.costs.stored, cells => cells[index].get())
    }

    /// Those of the cells round a corner, clockwise from the upper right, unless two blocked ones close it.
    #[inline(always)]
    pub(super) fn rates(&self, index: usize, ring: &[usize; 8]) -> Option<[f64; 4]> {
        let rates = with_stored!(&*self.graph.costs.stored, cells => [ring[0], index, ring[6], ring[7]].map(|cell| cells[cell].get()));
        let is_pinched =
            (lesser(rates[0], rates[2]) == f64::INFINITY) | (lesser(rates[1], rates[3]) == f64::INFINITY);
        (!is_pinched || self.graph.cut_corners || rates.iter().filter(|rate| rate.is_finite()).count() == 1)
            .then_some(rates)
    }

    /// The cost of a straight line, each of whose pieces is shown to `visit`. It is infinite if that is blocked.
    pub(super) fn cross(&self, from: Point, to: Point, mut visit: impl FnMut(Piece)) -> f64 {
        let offset = moved(to, from, -1);
        // Time is counted so that each line of the grid is met at a whole number.
        let pace = [offset[1], offset[0]].map(|other| other.abs().max(1));
        let (ways, end) = (offset.map(i64::signum), pace[0] * pace[1]);
        let point =
            |time: i64| [0, 1].map(|axis| from[axis] as f64 + (offset[axis] * time) as f64 / end as f64);
        let (mut to_line, mut now, mut total) = (from.map(|at| 2 - at.rem_euclid(2)), 0, 0.0);
        while now < end && from != to {
            let times =
                [0, 1].map(|axis| if ways[axis] == 0 { i64::MAX } else { to_line[axis] * pace[axis] });
            let (later, line) =
                (end.min(times[0]).min(times[1]), [0, 1].map(|axis| from[axis] + ways[axis] * to_line[axis]));
            let middle = moved(line, ways, -1);
            // Along a side there are two cells to choose from.
            let [one, other] = [middle.map(|at| at - 1), middle].map(|point| self.index_at(point));
            let index = if self.rate(other) < self.rate(one) { other } else { one };
            let is_at_corner = later < end
                && (0..2).all(|axis| times[axis] == later || ways[axis] == 0 && line[axis] % 2 == 0);
            let is_closed = |corner: usize| self.rates(corner, &self.ring(corner)).is_none();
            if self.rate(index).is_infinite() || is_at_corner && is_closed(self.index_at(line)) {
                return f64::INFINITY;
            }
            let length = self.length(point(now), point(later));
            total += length * self.rate(index);
            visit(Piece {
                cell: self.cell(index),
                end: point(later),
                length,
                cost: length * self.rate(index),
            });
            (to_line, now) = ([0, 1].map(|axis| to_line[axis] + 2 * i64::from(times[axis] == later)), later);
        }
        total
    }
}
