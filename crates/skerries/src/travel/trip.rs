//! One question to a router.

use super::any_angle::Front;
use super::delta_stepping::Search;
use super::planner::Planner;
use super::predecessors::{self, Predecessors};
use super::{Place, Route, Router, TravelField};
use crate::{Cell, Error, Result};

/// A question of [`Travel`](super::Travel) that has been checked, and can be answered.
#[derive(Debug)]
pub struct Trip {
    pub(super) router: Router,
    pub(super) starts: Vec<Place>,
    pub(super) goal: Option<Place>,
}

impl Trip {
    /// The least cost of every cell.
    pub fn field(&self) -> Result<TravelField> {
        self.field_and_nearest(None)
    }

    /// As [`field`](Self::field). With `name`, the field also knows each cell's cheapest start, by
    /// the name that it gives to a start's position in the list and one of its cells.
    pub(crate) fn field_and_nearest(&self, name: Option<&dyn Fn(usize, Cell) -> u32>) -> Result<TravelField> {
        let Router { graph, lattice, max, .. } = &self.router;
        if name.is_some() {
            predecessors::foresee_nearest_starts(graph.costs.shape());
        }
        let named = self.starts.iter().enumerate().flat_map(|(start, place)| {
            place.cells().map(move |cell| (cell, name.map_or(0, |name| name(start, cell))))
        });
        if let Some(lattice) = lattice {
            let (scores, nearest) = Front::new(lattice, &self.starts, *max, name.is_some())?.field(named)?;
            return TravelField::new(graph, scores, nearest);
        }
        let (mut search, starts) = (Search::new(graph, *max)?, self.starts.iter().flat_map(Place::cells));
        search.run(starts.clone(), None)?;
        let nearest = name.map(|_| Predecessors::of(graph, &search, starts)?.origins(named)).transpose()?;
        TravelField::new(graph, search.scores, nearest)
    }

    /// For each cell, which start is cheapest, from 1 in the order that they were given. It is 0
    /// out of reach. Among equals the choice is arbitrary, but always the same.
    pub fn nearest(&self) -> Result<crate::Grid<u32>> {
        let field = self.field_and_nearest(Some(&|start, _| start as u32 + 1))?;
        crate::Grid::new(self.router.graph.costs.shape(), field.nearest)
    }

    /// The cheapest route from a start to the goal, if there is one. The search aims at the goal,
    /// and stops there. Where steps cost nothing, it takes few.
    pub fn route(&self) -> Result<Option<Route>> {
        let Some(goal) = &self.goal else {
            return Err(Error::input("a route needs a goal").cure("give one with ").setting("to"));
        };
        Planner::new(&self.router).route(&self.starts, goal)
    }
}
