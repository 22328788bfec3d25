//! One question to a router.

use super::delta_stepping::Search;
use super::predecessors::{self, Predecessors};
use super::{Place, Route, Router, TravelField, route};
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
        if name.is_some() {
            predecessors::foresee_nearest_starts(self.router.graph.costs.shape());
        }
        let mut search = Search::new(&self.router.graph, self.router.max)?;
        let starts = self.starts.iter().flat_map(Place::cells);
        search.run(starts.clone(), None)?;
        let nearest = name.map(|name| {
            let places = self.starts.iter().enumerate();
            let named =
                places.flat_map(|(start, place)| place.cells().map(move |cell| (cell, name(start, cell))));
            Predecessors::of(&self.router.graph, &search, starts)?.origins(named)
        });
        let nearest = nearest.transpose()?;
        TravelField::new(&self.router.graph, search.scores, nearest)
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
        let cells = route::cheapest(&self.router.graph, &self.starts, goal, self.router.max)?;
        cells.map(|cells| Route::along(&self.router.graph, cells)).transpose()
    }
}
