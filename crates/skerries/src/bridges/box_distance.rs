//! Distances between cells, as keys, and lower bounds on those between boxes of cells.

use super::Gap;
use super::bvh::Bounds;
use crate::grid::ruler::PlaneRuler;
use crate::grid::wrap::short_way;
use crate::{Cell, Geometry, Metric, Shape};

pub(super) trait BoxDistance: Sync {
    /// No cell of `one` and cell of `other` have a lesser key. For single cells it is their key.
    fn least_key(&self, one: Bounds, other: Bounds) -> f64;

    fn length(&self, key: f64) -> f64;

    /// The inverse of [`length`](Self::length).
    fn key(&self, length: f64) -> f64;

    /// Cells that are at most this many rows and columns apart are surely within `length`.
    fn steps_within(&self, length: f64) -> f64;

    /// The rows and the columns after which the map meets itself or, on a globe, would.
    fn periods(&self) -> [Option<usize>; 2];

    /// For each of two cells, whether its corner nearest to the other is a lower one.
    fn lower_corners(&self, one: Cell, other: Cell) -> [bool; 2] {
        let down = short_way(other.row as i32 - one.row as i32, self.periods()[0]);
        [down > 0, down < 0]
    }
}

pub(super) struct PlaneDistance {
    ruler: PlaneRuler,
    /// What is taken off each offset between centres.
    inset: i32,
    periods: [Option<usize>; 2],
}

impl PlaneDistance {
    pub fn new(geometry: &Geometry, shape: Shape, metric: Metric, gap: Gap) -> Self {
        Self {
            ruler: PlaneRuler::new(geometry, metric),
            inset: i32::from(gap == Gap::Edge),
            periods: geometry.periods(shape),
        }
    }

    /// The key of an offset of so many rows and columns between centres.
    #[inline(always)]
    pub fn key_of_offset(&self, rows: i32, cols: i32) -> f64 {
        self.ruler.key((rows - self.inset).max(0).into(), (cols - self.inset).max(0).into())
    }
}

impl BoxDistance for PlaneDistance {
    #[inline(always)]
    fn least_key(&self, one: Bounds, other: Bounds) -> f64 {
        let (mut rows, mut cols) = one.offsets_to(other);
        if let Some(period) = self.periods[0] {
            rows = rows.min(period as i32 - (one.bottom - other.top).max(other.bottom - one.top));
        }
        if let Some(period) = self.periods[1] {
            cols = cols.min(period as i32 - (one.right - other.left).max(other.right - one.left));
        }
        self.key_of_offset(rows, cols)
    }

    fn periods(&self) -> [Option<usize>; 2] {
        self.periods
    }

    fn length(&self, key: f64) -> f64 {
        self.ruler.length(key)
    }

    fn key(&self, length: f64) -> f64 {
        (length / self.ruler.scale).powi(if self.ruler.metric == Metric::Euclidean { 2 } else { 1 })
    }

    fn steps_within(&self, length: f64) -> f64 {
        length / self.ruler.length(self.ruler.key(1.0, 1.0))
    }
}
