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
mod search;
mod trip;

use std::sync::{Mutex, PoisonError};

pub use self::corridors::Corridors;
pub use self::costs::Costs;
pub use self::field::TravelField;
use self::graph::Graph;
pub use self::search::expect;
pub use self::trip::{Router, Trip};
use super::ruler::Ruler;
use super::{Distance, Neighbours, Volume, Voxel};
use crate::grid::{Mask, TOLERANCE};
use crate::travel::place;
use crate::{Cell, Error, Map, Metric, Result};

/// [`Voxel`]s, which must be open, or a region.
#[derive(Clone, Debug)]
pub struct Place {
    /// In raster order.
    voxels: Vec<Voxel>,
    region: Option<Volume>,
}

impl From<Voxel> for Place {
    fn from(voxel: Voxel) -> Self {
        Self::any_of([voxel])
    }
}

impl Place {
    /// All the land of `volume`. Its cells are open: those that were blocked cost what the cheapest cell does.
    pub fn land_of(volume: &Volume) -> Self {
        Self { voxels: Vec::new(), region: Some(volume.clone()) }
    }

    /// Some `voxels`, each of which must be open.
    pub fn any_of(voxels: impl IntoIterator<Item = Voxel>) -> Self {
        let mut voxels = Vec::from_iter(voxels);
        voxels.sort_unstable();
        Self { voxels, region: None }
    }

    fn voxels(&self) -> impl Iterator<Item = Voxel> + Clone {
        self.voxels.iter().copied().chain(self.region.iter().flat_map(Volume::land))
    }

    fn contains(&self, voxel: Voxel) -> bool {
        self.voxels.binary_search(&voxel).is_ok()
            || self.region.as_ref().is_some_and(|region| region.is_land(voxel))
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
    pub fn plan(self) -> Result<Trip> {
        let (starts, goal) = (self.starts.clone(), self.goal.clone());
        self.router()?.trip(starts, goal)
    }

    /// See [`Travel::router`](crate::Travel::router).
    pub fn router(mut self) -> Result<Router> {
        let costs = self.restricted_costs()?;
        Ok(Router { graph: self.graph(costs)?.into(), has_clearance: self.clearance > 0.0, max: self.max })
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
