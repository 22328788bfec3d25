//! Least-cost paths and accumulated cost, round obstacles.
//!
//! [`costs`] holds what each cell costs to cross, and the [`graph`] what each step costs.
//! [`delta_stepping`] finds each cell's least cost, a tile at a time on all threads. Those costs are the
//! one solution of their equations, whatever the order of the work, so the [`field`], the
//! [`predecessors`], the [`route`] and the [`corridors`] are all read from them afterwards.

mod bucket_queue;
mod corridors;
pub(crate) mod costs;
pub(crate) mod delta_stepping;
mod field;
mod graph;
mod heuristic;
pub(crate) mod place;
mod predecessors;
mod route;
mod router;
mod trip;

pub use corridors::{Corridor, Corridors, foresee_corridors};
pub use costs::Costs;
pub use field::TravelField;
pub use graph::Moves;
pub use place::Place;
pub use route::Route;
pub use router::Router;
pub use trip::Trip;

use crate::{Error, Map, Metric, Result, Shape};
use graph::GridGraph;

/// Least-cost paths through water, which land and nodata block, or across [`Costs`].
///
/// ```
/// use skerries::{Cell, Grid, Map, Moves, Travel};
///
/// let map = Map::new(&Grid::from([
///     [0, 1, 0],
///     [0, 1, 0],
///     [0, 0, 0],
/// ]))?;
/// let trip = Travel::new(&map).moves(Moves::Four).start(Cell::new(0, 0)).to(Cell::new(0, 2)).plan()?;
/// assert_eq!(trip.route()?.unwrap().cost(), 6.0);
/// assert_eq!(trip.field()?.values()?.view().row(2), [2.0, 3.0, 4.0]);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("least-cost path", "shortest path", "dijkstra", "astar", "cost distance"))]
pub struct Travel {
    map: Map,
    metric: Metric,
    moves: Moves,
    cut_corners: bool,
    costs: Option<Costs>,
    land_blocks: bool,
    clearance: f64,
    max: f64,
    starts: Vec<Place>,
    goal: Option<Place>,
}

impl Travel {
    /// Travel on `map` with eight moves, where a step costs its length.
    pub fn new(map: &Map) -> Self {
        Self {
            map: map.clone(),
            metric: map.geometry().default_metric(),
            moves: Moves::default(),
            cut_corners: false,
            costs: None,
            land_blocks: false,
            clearance: 0.0,
            max: f64::INFINITY,
            starts: Vec::new(),
            goal: None,
        }
    }

    /// Adds a start.
    pub fn start(mut self, place: impl Into<Place>) -> Self {
        let place = place.into();
        place.foresee_start(self.costs.is_some());
        self.starts.push(place);
        self
    }

    /// Sets where the [route](Trip::route) leads.
    pub fn to(self, place: impl Into<Place>) -> Self {
        Self { goal: Some(place.into()), ..self }
    }

    /// Measures each step in `metric`.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the steps that may be taken.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Lets a diagonal step pass blocked cells. Otherwise both cells at its sides must be open.
    pub fn cut_corners(self, yes: bool) -> Self {
        Self { cut_corners: yes, ..self }
    }

    /// A step costs its length times the mean cost of the cells that it crosses. Only nodata and
    /// infinities among the costs then block, unless [`land_blocks`](Self::land_blocks).
    pub fn costs(self, costs: Costs) -> Self {
        self.starts.iter().for_each(|start| start.foresee_start(true));
        Self { costs: Some(costs), ..self }
    }

    /// Keeps the map's land and nodata as walls among [`costs`](Self::costs), but for the places.
    pub fn land_blocks(self, yes: bool) -> Self {
        Self { land_blocks: yes, ..self }
    }

    /// Blocks the cells that are closer than `length` to land, other than that of the places.
    pub fn clearance(self, length: f64) -> Self {
        Self { clearance: length, ..self }
    }

    /// Cells that cost more than `cost` are out of reach, and are never searched.
    pub fn max(self, cost: f64) -> Self {
        Self { max: cost, ..self }
    }

    /// Checks the question and prepares the costs. Nothing is searched yet.
    pub fn plan(self) -> Result<Trip> {
        let (starts, goal) = (self.starts.clone(), self.goal.clone());
        self.router()?.trip(starts, goal)
    }

    /// Prepares the map for any number of trips. It needs no start, but opens the regions among its places.
    pub fn router(mut self) -> Result<Router> {
        self.map.geometry().check(self.metric)?;
        Error::check_amount("greatest cost", self.max)?;
        Error::check_amount("clearance", self.clearance)?;
        let adds_walls = self.land_blocks && self.costs.is_some();
        let mut costs = self.costs.take().map_or_else(|| Costs::of_water(&self.map), Ok)?;
        if costs.shape() != self.map.shape() {
            let (own, wanted) = (costs.shape(), self.map.shape());
            let cause = format!("the costs are {own} cells, and the map is {wanted}");
            return Err(Error::input(cause).cure("resample them to the map's grid"));
        }
        let regions = place::regions(self.starts.iter().chain(&self.goal), self.map.shape())?;
        let regions = regions.as_ref();
        let too_close =
            (self.clearance > 0.0).then(|| place::too_close(&self.map, regions, self.metric, self.clearance));
        let mut too_close = too_close.transpose()?;
        costs.restrict(adds_walls.then_some(&self.map), too_close.as_mut(), regions)?;
        let graph = GridGraph::new(&self.map, costs, self.metric, self.moves, self.cut_corners)?;
        Ok(Router { graph: graph.into(), too_close: too_close.map(Into::into), max: self.max })
    }
}

/// Foresees what travel needs, as far as that is known before anything is read. It fails at once if the
/// system has no room for the least of it.
pub fn expect_travel(shape: Shape, has_costs: bool, nearest: bool) -> Result<()> {
    delta_stepping::expect_search(shape)?;
    if has_costs {
        costs::foresee_costs::<f32>(shape);
    }
    if nearest {
        predecessors::foresee_nearest_starts(shape);
    }
    Ok(())
}
