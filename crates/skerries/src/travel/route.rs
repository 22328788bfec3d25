//! A cheapest route.

use super::delta_stepping::Search;
use super::graph::GridGraph;
use super::heuristic::Heuristic;
use super::place::{Place, finder};
use super::predecessors::Predecessors;
use crate::engine::{each, memory};
use crate::{Cell, Result};

/// The cells of a cheapest route, from its start to its end.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[doc(alias("path"))]
pub struct Route<C = Cell> {
    #[cfg_attr(feature = "serde", serde(rename = "path"))]
    pub(crate) cells: Vec<C>,
    pub(crate) costs: Vec<f64>,
    pub(crate) length: f64,
}

impl Route {
    /// Each of `cells` must be a step from the one before.
    pub(super) fn along(graph: &GridGraph, cells: Vec<Cell>) -> Result<Self> {
        let (mut costs, mut length) = (memory::room_for(cells.len())?, 0.0);
        costs.push(0.0);
        each("tracing", cells.windows(2), |pair| {
            // On a very narrow map that wraps, several moves lead to one cell.
            let steps = graph.steps(pair[0]).filter(|step| step.to == pair[1]);
            let step =
                steps.min_by(|one, other| one.cost.total_cmp(&other.cost)).expect("a route is made of steps");
            costs.push(costs[costs.len() - 1] + step.cost);
            length += step.length;
        })?;
        Ok(Self { cells, costs, length })
    }
}

impl<C> Route<C> {
    /// The cells that the steps land on, with the start first.
    pub fn path(&self) -> &[C] {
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

/// The cells of the cheapest route from one of `starts` to `goal`, if it costs at most `max`.
pub(super) fn cheapest(
    graph: &GridGraph,
    starts: &[Place],
    goal: &Place,
    max: f64,
) -> Result<Option<Vec<Cell>>> {
    let Some(heuristic) = Heuristic::new(graph, goal) else { return Ok(None) };
    let (mut search, cells) = (Search::new(graph, max)?, starts.iter().flat_map(Place::cells));
    search.run(cells.clone(), Some(&heuristic))?;
    let reached =
        goal.cells().map(|cell| (search.scores.cost(cell), cell)).filter(|(cost, _)| cost.is_finite());
    let Some((_, end)) = reached.min_by(|one, other| one.0.total_cmp(&other.0)) else { return Ok(None) };
    Predecessors::new(graph)
        .trace(&search, cells, end, [&finder(starts), &|cell| goal.contains(cell)])
        .map(Some)
}
