//! Least-cost paths and accumulated cost in 3-D, by the rules of [a map's](crate::Travel).
//!
//! [`costs`] has a map's costs for each plane, and the [`graph`] what each step costs. The [`search`] finds
//! each cell's least cost on all threads. Those are the one solution of their equations, so the [`field`],
//! the [`paths`] and the [`corridors`] are read from them afterwards.

mod corridors;
mod costs;
mod field;
mod graph;
mod paths;
mod queue;
mod search;

use std::sync::{Mutex, PoisonError};

pub use self::corridors::Corridors;
pub use self::costs::Costs;
pub use self::field::TravelField;
use self::graph::Graph;
use self::paths::Paths;
use self::search::Search;
pub use self::search::expect;
use super::ruler::Ruler;
use super::{Distance, Neighbours, Volume, Voxel};
use crate::grid::{Mask, TOLERANCE};
use crate::travel::place;
use crate::{Cell, Error, Map, Metric, Result, Route};

/// One [`Voxel`], which must be open, or a region.
#[derive(Clone, Debug)]
pub struct Place {
    voxel: Option<Voxel>,
    region: Option<Volume>,
}

impl From<Voxel> for Place {
    fn from(voxel: Voxel) -> Self {
        Self { voxel: Some(voxel), region: None }
    }
}

impl Place {
    /// All the land of `volume`. Its cells are open: those that were blocked cost what the cheapest cell does.
    pub fn land_of(volume: &Volume) -> Self {
        Self { voxel: None, region: Some(volume.clone()) }
    }

    fn voxels(&self) -> impl Iterator<Item = Voxel> + Clone {
        self.voxel.into_iter().chain(self.region.iter().flat_map(Volume::land))
    }

    fn contains(&self, voxel: Voxel) -> bool {
        self.voxel == Some(voxel) || self.region.as_ref().is_some_and(|region| region.is_land(voxel))
    }
}

/// Least-cost paths through water, which land and nodata block, or across [`Costs`].
///
/// ```
/// use skerries::volume::{Extent, Neighbours, Travel, Volume, Voxel};
///
/// let volume = Volume::new(Extent::new(2, 1, 3), &[
///     0, 1, 0,
///
///     0, 0, 0,
/// ])?;
/// let trip = Travel::new(&volume).moves(Neighbours::Six).start(Voxel::new(0, 0, 0)).to(Voxel::new(0, 0, 2)).plan()?;
/// assert_eq!(trip.route()?.unwrap().cost(), 4.0);
/// assert_eq!(trip.field()?.values()?[3..], [1.0, 2.0, 3.0]);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("dijkstra3d", "geodesic distance"))]
pub struct Travel {
    volume: Volume,
    metric: Metric,
    moves: Neighbours,
    cut_corners: bool,
    costs: Option<Costs>,
    land_blocks: bool,
    clearance: f64,
    max: f64,
    starts: Vec<Place>,
    goal: Option<Place>,
}

impl Travel {
    /// Travel in `volume` with 26 moves, where a step costs its Euclidean length.
    pub fn new(volume: &Volume) -> Self {
        Self {
            volume: volume.clone(),
            metric: Metric::Euclidean,
            moves: Neighbours::TwentySix,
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
        self.starts.push(place.into());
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
    pub fn moves(self, moves: Neighbours) -> Self {
        Self { moves, ..self }
    }

    /// Lets a diagonal step pass blocked cells. Otherwise every cell of the box that it spans must be open.
    pub fn cut_corners(self, yes: bool) -> Self {
        Self { cut_corners: yes, ..self }
    }

    /// See [`Travel::costs`](crate::Travel::costs).
    pub fn costs(self, costs: Costs) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// See [`Travel::land_blocks`](crate::Travel::land_blocks).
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
    pub fn plan(mut self) -> Result<Trip> {
        if self.starts.is_empty() {
            return Err(Error::input("travel needs a start").cure("give one with ").setting("start"));
        }
        let (costs, extent) = (self.restricted_costs()?, self.volume.extent());
        let places = self
            .starts
            .iter()
            .map(|place| (place, "start"))
            .chain(self.goal.iter().map(|place| (place, "goal")));
        for (voxel, role) in places.filter_map(|(place, role)| Some((place.voxel?, role))) {
            if !extent.contains(voxel) {
                return Err(Error::input(format!(
                    "the {role} {voxel} is outside the volume, which is {extent} cells"
                )));
            }
            if !costs.is_open(voxel) {
                let why =
                    if self.clearance > 0.0 { ", or closer to land than the clearance allows" } else { "" };
                let error = Error::input(format!("the {role} {voxel} is blocked{why}"));
                return Err(match costs.nearest_open(voxel) {
                    Some(Voxel { plane, row, col }) => {
                        error.cure(format!("the nearest open cell is {plane},{row},{col}"))
                    }
                    None => {
                        error.cure("no cell is open; check ").setting("land").cure(" and ").setting("invert")
                    }
                });
            }
        }
        Ok(Trip { graph: self.graph(costs)?, starts: self.starts, goal: self.goal, max: self.max })
    }

    fn graph(&self, costs: Costs) -> Result<Graph> {
        Graph::new(
            costs,
            Ruler::new(&self.volume, self.metric)?,
            self.volume.wrap(),
            self.moves,
            self.cut_corners,
        )
    }

    /// The costs, with all that blocks and all that is open.
    fn restricted_costs(&mut self) -> Result<Costs> {
        let extent = self.volume.extent();
        Error::check_amount("greatest cost", self.max)?;
        Error::check_amount("clearance", self.clearance)?;
        search::expect(extent)?;
        let adds_walls = self.land_blocks && self.costs.is_some();
        let mut costs = self.costs.take().map_or_else(|| Costs::of_water(&self.volume), Ok)?;
        let regions: Vec<_> =
            self.starts.iter().chain(&self.goal).filter_map(|place| place.region.as_ref()).collect();
        if let Some(own) =
            regions.iter().map(|region| region.extent()).chain([costs.extent()]).find(|&own| own != extent)
        {
            return Err(Error::input(format!(
                "the costs or a place have {own} cells, and the volume has {extent}"
            )));
        }
        let union =
            |plane: usize| place::union(regions.iter().map(|region| &region.planes()[plane]), extent.plane());
        let regions = (0..extent.planes).map(union).collect::<Result<Vec<_>>>()?;
        let mut too_close = (self.clearance > 0.0).then(|| self.too_close(&regions)).transpose()?;
        for (plane, (costs, map)) in costs.planes.iter_mut().zip(self.volume.planes()).enumerate() {
            let too_close = too_close.as_mut().map(|planes| &mut planes[plane]);
            costs.restrict(adds_walls.then_some(map), too_close, regions[plane].as_ref())?;
        }
        Ok(costs)
    }

    /// For each plane, the cells within the clearance of the land that is not among the `regions`.
    fn too_close(&self, regions: &[Option<Mask>]) -> Result<Vec<Mask>> {
        let planes = self.volume.planes().iter().zip(regions);
        let obstacles = planes
            .map(|(map, regions)| place::obstacles(map, regions.as_ref()))
            .collect::<Result<Vec<Map>>>()?;
        let empty = |_| Mask::empty(self.volume.extent().plane()).map(Mutex::new);
        let close = regions.iter().map(empty).collect::<Result<Vec<_>>>()?;
        let distance = Distance::new(&self.volume.with_planes(obstacles)).metric(self.metric);
        distance.max(self.clearance * (1.0 - 2.0 * TOLERANCE)).value_planes(|plane, lengths| {
            place::mark_in_reach(
                &mut close[plane].lock().unwrap_or_else(PoisonError::into_inner),
                Cell::new(0, 0),
                lengths,
            );
            Ok(())
        })?;
        Ok(close.into_iter().map(|mask| mask.into_inner().unwrap_or_else(PoisonError::into_inner)).collect())
    }
}

/// A question of [`Travel`] that has been checked, and can be answered.
#[derive(Debug)]
pub struct Trip {
    graph: Graph,
    starts: Vec<Place>,
    goal: Option<Place>,
    max: f64,
}

impl Trip {
    fn start_nodes(&self) -> impl Iterator<Item = usize> + Clone {
        self.starts.iter().flat_map(Place::voxels).map(|voxel| self.graph.node(voxel))
    }

    /// The least cost of every cell.
    pub fn field(&self) -> Result<TravelField> {
        self.field_and_nearest(None)
    }

    /// See [`crate::Trip::field_and_nearest`].
    pub(crate) fn field_and_nearest(
        &self,
        name: Option<&dyn Fn(usize, Voxel) -> u32>,
    ) -> Result<TravelField> {
        let mut search = Search::new(&self.graph, self.max)?;
        search.run(self.start_nodes(), &mut |_| Ok(true))?;
        let nearest = name.map(|name| {
            let places = self.starts.iter().enumerate();
            let named = places
                .flat_map(|(start, place)| place.voxels().map(move |voxel| (voxel, name(start, voxel))));
            Paths::new(&self.graph)?.zones(&search, named)
        });
        let nearest = nearest.transpose()?.unwrap_or_default();
        TravelField::new(search, nearest)
    }

    /// For each cell, which start is cheapest, from 1 in the order that they were given. It is 0 out of
    /// reach. Among equals the choice is arbitrary, but always the same.
    pub fn nearest(&self) -> Result<Vec<u32>> {
        Ok(self.field_and_nearest(Some(&|start, _| start as u32 + 1))?.nearest)
    }

    /// The cheapest route from a start to the goal, if there is one. Of equal routes it has the fewest steps.
    pub fn route(&self) -> Result<Option<Route<Voxel>>> {
        let Some(goal) = &self.goal else {
            return Err(Error::input("a route needs a goal").cure("give one with ").setting("to"));
        };
        paths::cheapest(&self.graph, &self.starts, goal, self.max)
    }
}
