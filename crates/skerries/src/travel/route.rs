//! A cheapest route.

use super::graph::GridGraph;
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
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub(crate) line: Vec<(f64, f64)>,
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
        Ok(Self { cells, costs, length, line: Vec::new() })
    }
}

impl<C> Route<C> {
    /// The cells that the steps land on, or that the [`line`](Self::line) passes, with the start first.
    pub fn path(&self) -> &[C] {
        &self.cells
    }

    /// With [any moves](super::Moves::Any), the rows and columns of the points between which the route runs
    /// straight. They are whole at the centres of cells. The line may touch blocked cells, but enters none.
    pub fn line(&self) -> Option<&[(f64, f64)]> {
        (!self.line.is_empty()).then_some(&self.line)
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
