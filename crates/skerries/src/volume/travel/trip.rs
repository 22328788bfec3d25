//! A volume that has been prepared for travel, and one question to it.

use std::sync::Arc;

use super::graph::Graph;
use super::paths::{self, Paths};
use super::search::Search;
use super::{Place, TravelField};
use crate::volume::Voxel;
use crate::{Error, Result, Route};

/// As [a map's](crate::Router).
#[derive(Clone, Debug)]
pub struct Router {
    pub(super) graph: Arc<Graph>,
    pub(super) has_clearance: bool,
    pub(super) max: f64,
}

impl Router {
    /// The trip from the cheapest of some `starts`. Nothing is searched yet.
    pub fn trip(
        &self,
        starts: impl IntoIterator<Item = impl Into<Place>>,
        goal: Option<Place>,
    ) -> Result<Trip> {
        let starts = Vec::from_iter(starts.into_iter().map(Into::into));
        if starts.is_empty() {
            return Err(Error::input("travel needs a start").cure("give one with ").setting("start"));
        }
        starts.iter().try_for_each(|start| self.check(start, "start"))?;
        goal.iter().try_for_each(|goal| self.check(goal, "goal"))?;
        Ok(Trip { graph: self.graph.clone(), starts, goal, max: self.max })
    }

    /// See [`crate::Router::straight`].
    pub fn straight(&self, one: Voxel, other: Voxel) -> f64 {
        self.graph.straight(one, other)
    }

    /// See [`crate::Router::check`].
    pub(crate) fn check(&self, place: &Place, role: &str) -> Result<()> {
        let (graph, extent) = (&self.graph, self.graph.extent);
        if let Some(own) = place.region.as_ref().map(|region| region.extent()).filter(|&own| own != extent) {
            return Err(Error::input(format!("a place has {own} cells, and the volume has {extent}")));
        }
        if let Some(voxel) = place.voxels.iter().find(|&&voxel| !extent.contains(voxel)) {
            return Err(Error::input(format!(
                "the {role} {voxel} is outside the volume, which is {extent} cells"
            )));
        }
        let Some(&voxel) = place.voxels.iter().find(|&&voxel| !graph.is_open(voxel)) else { return Ok(()) };
        let why = if self.has_clearance { ", or closer to land than the clearance allows" } else { "" };
        let error = Error::input(format!("the {role} {voxel} is blocked{why}"));
        Err(match graph.nearest_open(voxel) {
            Some(Voxel { plane, row, col }) => {
                error.cure(format!("the nearest open cell is {plane},{row},{col}"))
            }
            None => error.cure("no cell is open; check ").setting("land").cure(" and ").setting("invert"),
        })
    }
}

/// A question of [`Travel`](super::Travel) that has been checked, and can be answered.
#[derive(Debug)]
pub struct Trip {
    graph: Arc<Graph>,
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
