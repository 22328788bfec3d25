//! Chooses the search that suits a trip, and keeps its scratch space for the next.

use super::any_angle::Front;
use super::delta_stepping::{Scores, Search};
use super::heuristic::Heuristic;
use super::jump_points::{JumpSearch, Jumps};
use super::place::{Place, finder};
use super::predecessors::Predecessors;
use super::{Route, Router};
use crate::{Cell, Result};

/// Beyond so many goals, one search for all is quicker than jumping to each.
const MOST_JUMPED_GOALS: usize = 16;

pub(super) struct Planner<'a> {
    router: &'a Router,
    jumping: Option<JumpSearch<'a>>,
    stepping: Option<(Search<'a>, Predecessors<'a>)>,
}

/// Takes the route to a goal, after that goal's position.
type Sink<'a> = &'a mut dyn FnMut(usize, Route);

impl<'a> Planner<'a> {
    pub fn new(router: &'a Router) -> Self {
        Self { router, jumping: None, stepping: None }
    }

    /// The cheapest route from any of `starts` to `goal`.
    pub fn route(&mut self, starts: &[Place], goal: &Place) -> Result<Option<Route>> {
        let mut found = None;
        self.routes(starts, &[goal], &mut |_, route| found = Some(route)).map(|()| found)
    }

    /// Gives the `sink` the cheapest route to each of `goals` that has one.
    pub fn routes(&mut self, starts: &[Place], goals: &[&Place], sink: Sink) -> Result<()> {
        let start = if let [only] = starts { only.point() } else { None };
        let points: Option<Vec<Cell>> = goals.iter().map(|goal| goal.point()).collect();
        if let Some((start, points)) = start.zip(points)
            && points.len() <= MOST_JUMPED_GOALS
            && let Some(jumps) = self.router.jumps()?
        {
            return self.jump(jumps, start, &points, sink);
        }
        let mut hopeful = Vec::new();
        for (index, &goal) in goals.iter().enumerate() {
            if start.zip(goal.point()).map_or(Ok(true), |(start, goal)| self.router.joins(start, goal))? {
                hopeful.push((index, goal));
            }
        }
        match &self.router.lattice {
            _ if hopeful.is_empty() => Ok(()),
            Some(lattice) => {
                Front::new(lattice, starts, self.router.max, false)?.routes(starts, &hopeful, sink)
            }
            None => self.step(starts, &hopeful, sink),
        }
    }

    fn jump(&mut self, jumps: &'a Jumps, start: Cell, goals: &[Cell], sink: Sink) -> Result<()> {
        let search = match &mut self.jumping {
            Some(search) => search,
            none => none.insert(JumpSearch::new(self.router, jumps)?),
        };
        for (index, &goal) in goals.iter().enumerate() {
            search.route(start, goal)?.into_iter().for_each(|route| sink(index, route));
        }
        Ok(())
    }

    fn step(&mut self, starts: &[Place], goals: &[(usize, &Place)], sink: Sink) -> Result<()> {
        let graph = &*self.router.graph;
        let (search, predecessors) = match &mut self.stepping {
            Some(scratch) => scratch,
            none => none.insert((Search::new(graph, self.router.max)?, Predecessors::new(graph))),
        };
        search.clear();
        predecessors.forget();
        let (cells, is_start, mut waiting) = (starts.iter().flat_map(Place::cells), finder(starts), goals);
        match goals {
            [(_, goal)] => match Heuristic::new(graph, goal) {
                Some(heuristic) => search.run(cells.clone(), Some(&heuristic))?,
                None => return Ok(()),
            },
            _ => search.run_until(cells.clone(), None, &mut |scores: &Scores, settled| {
                while waiting
                    .first()
                    .and_then(|goal| scores.cheapest(goal.1))
                    .is_some_and(|end| end.0 < settled)
                {
                    waiting = &waiting[1..];
                }
                waiting.is_empty()
            })?,
        }
        for &(index, goal) in goals {
            let Some((_, end)) = search.scores.cheapest(goal) else { continue };
            let cells =
                predecessors.trace(search, cells.clone(), end, [&is_start, &|cell| goal.contains(cell)])?;
            sink(index, Route::along(graph, cells)?);
        }
        Ok(())
    }
}
