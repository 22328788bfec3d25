//! Many trips on one map, shared among threads by their starts.

use super::planner::Planner;
use super::{Place, Route, Router};
use crate::engine::{memory, parallel};
use crate::{Cell, Grid, Result, Shape};

impl Router {
    /// The cheapest route from `start` to `goal`, if there is one.
    pub fn route(&self, start: impl Into<Place>, goal: impl Into<Place>) -> Result<Option<Route>> {
        self.trip([start], Some(goal.into()))?.route()
    }

    /// The least cost of each trip from a start to a goal, or infinity. Trips from one start share a search.
    pub fn costs(&self, trips: &[(Cell, Cell)]) -> Result<Vec<f64>> {
        self.each_trip(trips, &|route| route.cost()).and_then(or_infinity)
    }

    /// The same for their routes.
    pub fn routes(&self, trips: &[(Cell, Cell)]) -> Result<Vec<Option<Route>>> {
        self.each_trip(trips, &|route| route)
    }

    /// The least costs, with a row for each of `starts` and a column for each of `goals`.
    pub fn matrix(&self, starts: &[Place], goals: &[Place]) -> Result<Grid<f64>> {
        let (shape, places) = (Shape::new(starts.len(), goals.len()).checked()?, [starts, goals].concat());
        let trip = |index: usize| [index / shape.cols, shape.rows + index % shape.cols].map(|end| end as u32);
        let trips = memory::collect((0..shape.cells()).map(trip))?;
        Grid::new(shape, or_infinity(self.each_route(&places, &trips, &|route| route.cost())?)?)
    }

    fn each_trip<T: Send>(
        &self,
        trips: &[(Cell, Cell)],
        keep: &(dyn Fn(Route) -> T + Sync),
    ) -> Result<Vec<Option<T>>> {
        let mut cells = Vec::from_iter(trips.iter().flat_map(|&(start, goal)| [start, goal]));
        parallel::sort_by_key(&mut cells, |&cell| cell);
        cells.dedup();
        let position = |cell: Cell| cells.partition_point(|&other| other < cell) as u32;
        let trips = memory::collect(trips.iter().map(|&(start, goal)| [start, goal].map(position)))?;
        self.each_route(&memory::collect(cells.iter().map(|&cell| cell.into()))?, &trips, keep)
    }

    /// What is to `keep` of each trip's route. A trip has the positions of its ends among the `places`.
    pub(crate) fn each_route<T: Send>(
        &self,
        places: &[Place],
        trips: &[[u32; 2]],
        keep: &(dyn Fn(Route) -> T + Sync),
    ) -> Result<Vec<Option<T>>> {
        let place = |trip: usize, end: usize| &places[trips[trip][end] as usize];
        for trip in 0..trips.len() {
            self.check(place(trip, 0), "start").and_then(|()| self.check(place(trip, 1), "goal"))?;
        }
        let mut order = memory::collect(0..trips.len())?;
        parallel::sort_by_key(&mut order, |&trip| (trips[trip][0], trip));
        let groups = order.chunk_by(|&one, &other| trips[one][0] == trips[other][0]);
        let found = parallel::map_with(
            "routing",
            groups,
            || Planner::new(self),
            |planner, group| {
                let (goals, mut found) =
                    (Vec::from_iter(group.iter().map(|&trip| place(trip, 1))), Vec::new());
                let start = std::slice::from_ref(place(group[0], 0));
                planner.routes(start, &goals, &mut |goal, route| found.push((group[goal], keep(route))))?;
                memory::afford("routing", 0, 0).map(|()| found)
            },
        )?;
        let mut kept = memory::collect(trips.iter().map(|_| None))?;
        found.into_iter().flatten().for_each(|(trip, own)| kept[trip] = Some(own));
        Ok(kept)
    }
}

fn or_infinity(costs: Vec<Option<f64>>) -> Result<Vec<f64>> {
    memory::collect(costs.into_iter().map(|cost| cost.unwrap_or(f64::INFINITY)))
}
