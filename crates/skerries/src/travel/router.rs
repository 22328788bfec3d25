//! A map that has been prepared for travel.

use std::sync::{Arc, OnceLock};

use super::any_angle::Lattice;
use super::graph::GridGraph;
use super::jump_points::Jumps;
use super::{Costs, Moves, Place, Trip};
use crate::engine::cached;
use crate::grid::wrap::step;
use crate::grid::{Mask, TOLERANCE};
use crate::{Cell, Connectivity, Error, Islands, Map, Result};

/// A map that [`Travel::router`](super::Travel::router) has prepared, for any number of trips. It never
/// changes, so threads may share it, and its clones share its memory.
///
/// ```
/// use skerries::{Cell, Grid, Map, Moves, Travel};
///
/// let map = Map::new(&Grid::from([
///     [0, 1, 0],
///     [0, 0, 0],
/// ]))?;
/// let router = Travel::new(&map).moves(Moves::Four).router()?;
/// let [left, right, below] = [(0, 0), (0, 2), (1, 1)].map(|(row, col)| Cell::new(row, col));
/// assert_eq!(router.costs(&[(left, right), (left, below)])?, [4.0, 2.0]);
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router {
    pub(super) graph: Arc<GridGraph>,
    /// The cells that only the clearance blocks.
    pub(super) too_close: Option<Arc<Mask>>,
    pub(super) max: f64,
    /// For any moves.
    pub(super) lattice: Option<Arc<Lattice>>,
    pub(super) indexes: Arc<Indexes>,
}

/// What only routes need, and the first of them makes.
#[derive(Debug, Default)]
pub(super) struct Indexes {
    jumps: OnceLock<Option<Jumps>>,
    /// The open cells that routes can join.
    basins: OnceLock<Islands>,
}

impl Router {
    pub(super) fn jumps(&self) -> Result<Option<&Jumps>> {
        let make = || if self.lattice.is_some() { Ok(None) } else { Jumps::of(&self.graph) };
        cached(&self.indexes.jumps, make).map(Option::as_ref)
    }

    /// Whether any route, at any cost, joins two open cells.
    pub(super) fn joins(&self, one: Cell, other: Cell) -> Result<bool> {
        let graph = &self.graph;
        let basins = cached(&self.indexes.basins, || {
            let is_diagonal = graph.cut_corners && graph.moves != Moves::Four;
            let open = Map::of_masks(graph.costs.open_cells()?, None, graph.geometry);
            Islands::find(&open, if is_diagonal { Connectivity::Eight } else { Connectivity::Four })
        })?;
        Ok(basins.number_at(one) == basins.number_at(other))
    }

    pub(crate) fn cell_costs(&self) -> &Costs {
        &self.graph.costs
    }

    pub(super) fn knows_what_joins(&self) -> bool {
        self.indexes.basins.get().is_some()
    }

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
        Ok(Trip { router: self.clone(), starts, goal })
    }

    /// Refuses a `place` that is off the map, or one cell that is blocked. Messages call it by its `role`.
    pub(crate) fn check(&self, place: &Place, role: &str) -> Result<()> {
        let costs = &self.graph.costs;
        place.check_fit(costs.shape(), role)?;
        let Some(cell) = place.point().filter(|&cell| !costs.is_open(cell)) else { return Ok(()) };
        let is_too_close = self.too_close.as_ref().is_some_and(|cells| cells.get(cell));
        let fault = if is_too_close { "is closer to land than the clearance allows" } else { "is blocked" };
        let error = Error::input(format!("the {role} {cell} {fault}"));
        let Some(Cell { row, col }) = costs.nearest_open(cell) else {
            let error = error.cure("no cell is open; check ").setting("land").cure(", ").setting("invert");
            let error = error.cure(" and ").setting("clearance");
            return Err(error.cure(", or give the map as ").setting("cost").cure(" too"));
        };
        Err(error
            .cure(format!("the nearest open cell is {row},{col}, to which "))
            .setting("snap")
            .cure(" can move it"))
    }

    /// The length of the straight line between two cells, whatever lies between them.
    pub fn straight(&self, one: Cell, other: Cell) -> f64 {
        self.graph.straight(one, other)
    }

    /// The open cell that is nearest to `cell` in a straight line, if one is within `length`. Among equals it is the first.
    pub fn snap(&self, cell: Cell, length: f64) -> Option<Cell> {
        let (graph, shape) = (&self.graph, self.graph.costs.shape());
        let [_, rows_wrap, cols_wrap] = graph.wrap.axes();
        let outwards = |at: usize, way: isize, len: usize, wraps: bool| {
            (0..len as isize).map_while(move |count| step(at, way * count, len, wraps))
        };
        let (mut reach, mut nearest) = (length * (1.0 + TOLERANCE), None);
        for down in [-1, 1].into_iter().filter(|_| shape.contains(cell)) {
            for row in outwards(cell.row, down, shape.rows, rows_wrap) {
                if graph.straight(cell, Cell::new(row, cell.col)) > reach {
                    break;
                }
                for across in [-1, 1] {
                    let cells =
                        outwards(cell.col, across, shape.cols, cols_wrap).map(|col| Cell::new(row, col));
                    let in_reach = cells
                        .map(|other| (graph.straight(cell, other), other))
                        .take_while(|other| other.0 <= reach);
                    if let Some((own, other)) = { in_reach }.find(|other| graph.costs.is_open(other.1))
                        && nearest.is_none_or(|nearest| own < reach || other < nearest)
                    {
                        (reach, nearest) = (own, Some(other));
                    }
                }
            }
        }
        nearest
    }
}
