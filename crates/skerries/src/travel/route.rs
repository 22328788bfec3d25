//! Follows least costs back to where they came from.
//!
//! A step is *tight* if it accounts for the whole cost of the cell that it reaches. Going back by
//! the first tight step that is downhill always gives the same route. Only where steps cost nothing
//! is there none, and the way off such a plateau is sought breadth first.

use std::collections::HashSet;

use super::ground::{Ground, Step};
use super::search::Scores;
use crate::Cell;

/// The cells of a cheapest route, from its start to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    cells: Vec<Cell>,
    costs: Vec<f64>,
    length: f64,
}

impl Route {
    /// Each of `cells` must be a step from the one before.
    pub(super) fn along(ground: &Ground, cells: Vec<Cell>) -> Self {
        let (mut costs, mut length) = (vec![0.0], 0.0);
        for pair in cells.windows(2) {
            // On a very narrow globe, several moves lead to one cell.
            let steps = ground.steps(pair[0]).filter(|step| step.to == pair[1]);
            let step =
                steps.min_by(|one, other| one.cost.total_cmp(&other.cost)).expect("a route is made of steps");
            costs.push(costs[costs.len() - 1] + step.cost);
            length += step.length;
        }
        Self { cells, costs, length }
    }

    /// The cells that the steps land on, with the start first.
    pub fn path(&self) -> &[Cell] {
        &self.cells
    }

    /// For each cell of the [`path`](Self::path), the cost so far.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The whole cost.
    pub fn cost(&self) -> f64 {
        self.costs[self.costs.len() - 1]
    }

    /// The sum of the steps' lengths.
    pub fn length(&self) -> f64 {
        self.length
    }
}

pub(super) fn tight_steps(ground: &Ground, scores: &Scores, cell: Cell) -> impl Iterator<Item = Step> {
    let own = scores.cost(cell);
    ground.steps(cell).filter(move |step| scores.cost(step.to) + step.cost == own)
}

pub(super) fn downhill(ground: &Ground, scores: &Scores, cell: Cell) -> Option<Step> {
    tight_steps(ground, scores, cell).find(|step| scores.cost(step.to) < scores.cost(cell))
}

/// The cells from a start to `end`, which must be in reach.
pub(super) fn trace(
    ground: &Ground,
    scores: &Scores,
    end: Cell,
    is_start: &dyn Fn(Cell) -> bool,
) -> Vec<Cell> {
    let mut cells = vec![end];
    while let Some(&cell) = cells.last().filter(|&&cell| !is_start(cell)) {
        match downhill(ground, scores, cell) {
            Some(step) => cells.push(step.to),
            None => cells.extend(off_plateau(ground, scores, cell, is_start)),
        }
    }
    cells.reverse();
    cells
}

/// The fewest cells after `from` that lead to a start, or to where the way goes downhill again.
fn off_plateau(ground: &Ground, scores: &Scores, from: Cell, is_start: &dyn Fn(Cell) -> bool) -> Vec<Cell> {
    let (mut reached, mut seen, mut at) = (vec![(from, 0)], HashSet::from([from]), 0);
    while !is_start(reached[at].0) && downhill(ground, scores, reached[at].0).is_none() {
        let steps = tight_steps(ground, scores, reached[at].0);
        reached.extend(steps.filter(|step| seen.insert(step.to)).map(|step| (step.to, at)));
        at += 1;
    }
    let back = std::iter::successors(Some(at), |&at| Some(reached[at].1)).take_while(|&at| at != 0);
    back.map(|at| reached[at].0).collect::<Vec<_>>().into_iter().rev().collect()
}
