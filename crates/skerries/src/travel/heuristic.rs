//! The heuristic of A*: a lower bound on the cost from a cell to the goal (Hart, Nilsson and Raphael,
//! "A formal basis for the heuristic determination of minimum cost paths", 1968).

use super::graph::GridGraph;
use super::{Moves, Place};
use crate::grid::ruler::PlaneRuler;
use crate::grid::sphere::Sphere;
use crate::{Cell, Metric};

/// With the full bound, all equally good routes would be due at once, and rounding would have the
/// search go over them again and again.
const TRUST: f64 = 0.9;

pub(super) struct Heuristic<'a> {
    pub goal: &'a Place,
    rate: f64,
    bound: Bound,
}

enum Bound {
    /// The length to the goal's box.
    Plane { ruler: PlaneRuler, first: Cell, last: Cell, periods: [Option<usize>; 2] },
    /// The length to a circle round the goal.
    Sphere { sphere: Sphere, rows: Vec<(f64, f64)>, cols: Vec<f64>, radius: f64 },
}

impl<'a> Heuristic<'a> {
    /// There is none if the goal has no cells.
    pub fn new(graph: &GridGraph, goal: &'a Place) -> Option<Self> {
        let (start, rate) = (goal.cells().next()?, TRUST * graph.least_rate());
        let (first, last) = goal.cells().fold((start, start), |(first, last), cell| {
            (Cell::new(first.row, first.col.min(cell.col)), Cell::new(cell.row, last.col.max(cell.col)))
        });
        let Some(sphere) = graph.geometry.sphere() else {
            let metric = if graph.moves == Moves::Four { Metric::Manhattan } else { graph.metric };
            let (ruler, periods) =
                (PlaneRuler::new(&graph.geometry, metric), graph.geometry.periods(graph.costs.shape()));
            let bound = Bound::Plane { ruler, first, last, periods };
            return Some(Self { goal, rate, bound });
        };
        let (shape, centre) =
            (graph.costs.shape(), Cell::new(first.row.midpoint(last.row), first.col.midpoint(last.col)));
        let cosines = |row: usize| sphere.cosine(row as f64) * sphere.cosine(centre.row as f64);
        let rows: Vec<_> = (0..shape.rows)
            .map(|row| (sphere.key_down(row as f64, centre.row as f64), cosines(row)))
            .collect();
        let cols: Vec<_> = (0..shape.cols).map(|col| sphere.key_across(col.abs_diff(centre.col))).collect();
        let radius = sphere.length(goal.cells().map(|cell| key(&rows, &cols, cell)).fold(0.0, f64::max));
        Some(Self { goal, rate, bound: Bound::Sphere { sphere, rows, cols, radius } })
    }

    pub fn estimate(&self, cell: Cell) -> f64 {
        let outside = |own: usize, first: usize, last: usize, period: Option<usize>| {
            let round =
                period.map_or(usize::MAX, |period| period - own.abs_diff(first).max(own.abs_diff(last)));
            own.abs_diff(own.clamp(first, last)).min(round) as f64
        };
        self.rate
            * match &self.bound {
                Bound::Plane { ruler, first, last, periods } => ruler.length(ruler.key(
                    outside(cell.row, first.row, last.row, periods[0]),
                    outside(cell.col, first.col, last.col, periods[1]),
                )),
                Bound::Sphere { sphere, rows, cols, radius } => {
                    (sphere.length(key(rows, cols, cell)) - radius).max(0.0)
                }
            }
    }
}

fn key(rows: &[(f64, f64)], cols: &[f64], cell: Cell) -> f64 {
    rows[cell.row].0 + rows[cell.row].1 * cols[cell.col]
}
