//! Least-cost paths and accumulated cost, round obstacles.
//!
//! [`costs`] holds what each cell costs to cross, and the [`graph`] what each step costs.
//! [`delta_stepping`] finds each cell's least cost, a tile at a time on all threads. Those costs are the
//! one solution of their equations, whatever the order of the work, so the [`field`], the
//! [`predecessors`], the [`route`] and the [`corridors`] are all read from them afterwards.
//!
//! The [`router`] is a graph that is ready, with its [`slopes`]. For each route of a [`batch`], the [`planner`]
//! chooses that search, [`jump_points`] or [`any_angle`].

mod any_angle;
mod batch;
mod bucket_queue;
mod corridors;
pub(crate) mod costs;
pub(crate) mod delta_stepping;
mod field;
mod graph;
mod heuristic;
mod jump_points;
pub(crate) mod place;
mod planner;
mod predecessors;
pub(crate) mod radix_heap;
mod route;
mod router;
mod slopes;
mod trip;

pub use corridors::{Corridor, Corridors, foresee_corridors};
pub use costs::Costs;
pub use field::TravelField;
pub use graph::Moves;
pub use place::Place;
pub use route::Route;
pub use router::Router;
pub use slopes::{Elevation, Walk};
pub use trip::Trip;

use std::sync::Arc;

use crate::grid::Mask;
use crate::{Error, Map, Metric, Result, Shape};
use any_angle::Lattice;
use graph::GridGraph;
use slopes::Slopes;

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
    on_foot: Option<Costs>,
    heights: Option<Elevation>,
    walk: Walk,
    inbound: bool,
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
            on_foot: None,
            heights: None,
            walk: Walk::default(),
            inbound: false,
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

    /// A step costs the seconds that it takes to [`walk`](Self::walk) its slope, times the mean of any
    /// [`costs`](Self::costs). As with those, the map's land then blocks only if [`land_blocks`](Self::land_blocks).
    ///
    /// ```
    /// use skerries::{Cell, Geometry, Grid, Elevation, Map, Travel, Walk};
    ///
    /// let map = Map::new(&Grid::from([[0, 0]]))?.with_geometry(Geometry::plane(100.0, 100.0)?)?;
    /// let hill = Travel::new(&map).elevation(Elevation::new(&Grid::from([[0, 10]]))?).walk(Walk::RWalk).router()?;
    /// let (foot, top) = (Cell::new(0, 0), Cell::new(0, 1));
    /// let seconds = hill.costs(&[(foot, top), (top, foot)])?;
    /// assert_eq!([seconds[0].round(), seconds[1].round()], [132.0, 52.0]);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn elevation(self, heights: Elevation) -> Self {
        Self { heights: Some(heights), ..self }
    }

    /// Sets how long a slope takes.
    pub fn walk(self, walk: Walk) -> Self {
        Self { walk, ..self }
    }

    /// Says that the [`costs`](Self::costs) are the seconds that a metre takes on level ground. Slopes then
    /// scale only the part that is `on_foot`: the same costs, but 0 in the cells where one rides.
    pub fn on_foot(self, on_foot: Costs) -> Self {
        Self { on_foot: Some(on_foot), ..self }
    }

    /// Gives the cost from each cell to the starts, and not from them. It matters only with [`heights`](Self::elevation).
    pub fn inbound(self, yes: bool) -> Self {
        Self { inbound: yes, ..self }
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
        self.check_any_angle()?;
        let shape = self.map.shape();
        let heights = self.heights.as_ref().map(|heights| &heights.cells);
        for (noun, grid) in
            [("costs", self.costs.as_ref()), ("costs", self.on_foot.as_ref()), ("heights", heights)]
        {
            if let Some(own) = grid.map(Costs::shape).filter(|&own| own != shape) {
                let cause = format!("the {noun} are {own} cells, and the map is {shape}");
                return Err(Error::input(cause).cure("resample them to the map's grid"));
            }
        }
        let adds_walls = self.land_blocks && (self.costs.is_some() || heights.is_some());
        let mut costs = match (self.costs.take(), heights) {
            (Some(costs), _) => costs,
            (None, Some(_)) => {
                Costs::of_water(&Map::of_masks(Mask::empty(shape)?, None, *self.map.geometry()))?
            }
            (None, None) => Costs::of_water(&self.map)?,
        };
        if let Some(heights) = heights {
            costs.block(&mut heights.open_cells()?.neither(None)?, None)?;
            heights.nodata.iter().try_for_each(|nodata| costs.add_nodata(nodata, None))?;
        }
        let regions = place::regions(self.starts.iter().chain(&self.goal), self.map.shape())?;
        let regions = regions.as_ref();
        let too_close =
            (self.clearance > 0.0).then(|| place::too_close(&self.map, regions, self.metric, self.clearance));
        let mut too_close = too_close.transpose()?;
        costs.restrict(adds_walls.then_some(&self.map), too_close.as_mut(), regions)?;
        let moves = if self.moves == Moves::Any { Moves::Eight } else { self.moves };
        let mut graph = GridGraph::new(&self.map, costs, self.metric, moves, self.cut_corners)?;
        graph.slopes =
            self.heights.map(|heights| Slopes::new(heights, self.walk, self.inbound, self.on_foot));
        let (graph, too_close) = (Arc::new(graph), too_close.map(Into::into));
        let lattice =
            (self.moves == Moves::Any).then(|| Lattice::new(graph.clone()).map(Arc::new)).transpose()?;
        Ok(Router { graph, too_close, max: self.max, lattice, indexes: Arc::default() })
    }

    fn check_any_angle(&self) -> Result<()> {
        let (cause, option) = match self.metric {
            _ if self.moves != Moves::Any => return Ok(()),
            _ if self.heights.is_some() => ("slopes are measured along steps", "elevation"),
            Metric::Manhattan | Metric::Chebyshev => ("a line at any angle has its true length", "metric"),
            _ => return Ok(()),
        };
        Err(Error::input(cause).cure("leave out ").setting(option).cure(" or ").setting_to("moves", "any"))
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
