//! Cheapest paths, read from finished costs. A step is on one if it costs just the difference of its ends,
//! and a breadth-first search along such steps also crosses cells that cost nothing in few.

use std::collections::VecDeque;

use super::Place;
use super::graph::Graph;
use super::search::Search;
use crate::engine::{memory, report};
use crate::volume::Voxel;
use crate::{Result, Route};

/// In place of a move, for where a flood starts.
const SEED: u8 = u8::MAX;

/// Each of `nodes` must be a step from the one before.
pub(super) fn route_along(graph: &Graph, nodes: &[usize]) -> Result<Route<Voxel>> {
    let cells = memory::collect(nodes.iter().map(|&node| graph.voxel(node)))?;
    let (mut costs, mut length) = (vec![0.0], 0.0);
    for &[from, to] in nodes.array_windows() {
        // In a very thin volume that wraps, several moves lead to one cell.
        let steps = graph.moves.iter().filter(|step| graph.after(from, step.offset) == to);
        let step =
            steps.min_by(|one, other| one.length.total_cmp(&other.length)).expect("a route is made of steps");
        costs.push(costs[costs.len() - 1] + step.cost(graph.cost(from), graph.cost(to)));
        length += step.length;
    }
    Ok(Route { cells, costs, length, line: Vec::new() })
}

/// The cheapest route from one of `starts` to `goal`, if it costs at most `max`.
pub(super) fn cheapest(
    graph: &Graph,
    starts: &[Place],
    goal: &Place,
    max: f64,
) -> Result<Option<Route<Voxel>>> {
    let (mut search, mut ends) = (Search::new(graph, max)?, Vec::new());
    search.run(starts.iter().flat_map(Place::voxels).map(|voxel| graph.node(voxel)), &mut |nodes| {
        ends.extend(nodes.iter().filter(|&&node| goal.contains(graph.voxel(node))));
        Ok(ends.is_empty())
    })?;
    Paths::new(graph)?.route(&search, ends, |voxel| starts.iter().any(|start| start.contains(voxel)))
}

pub(super) struct Paths<'a> {
    graph: &'a Graph,
    /// For each node that a flood has reached, 1 more than the index of the move that led there.
    moves: Vec<u8>,
}

impl<'a> Paths<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        Ok(Self { graph, moves: memory::zeroed(graph.nodes())? })
    }

    /// The route to the cheapest of some `ends`. It leaves no trace, so that another can follow.
    pub fn route(
        &mut self,
        search: &Search,
        mut ends: Vec<usize>,
        is_start: impl Fn(Voxel) -> bool,
    ) -> Result<Option<Route<Voxel>>> {
        let least = ends.iter().map(|&node| search.cost(node)).fold(f64::INFINITY, f64::min);
        ends.retain(|&node| search.cost(node) == least);
        ends.sort_unstable();
        let (graph, mut reached) = (self.graph, ends.clone());
        let is_start = |node: usize| search.cost(node) == 0.0 && is_start(graph.voxel(node));
        let start = self.flood(
            ends,
            |from, step, to| search.cost(to) + step == search.cost(from),
            is_start,
            |_, to| reached.push(to),
        )?;
        let route = start.map(|start| route_along(graph, &Vec::from_iter(self.back_from(start))));
        reached.into_iter().for_each(|node| self.moves[node] = 0);
        route.transpose()
    }

    /// For each cell in raster order, the name of the start that is cheapest for it, or 0.
    pub fn zones(&mut self, search: &Search, starts: impl Iterator<Item = (Voxel, u32)>) -> Result<Vec<u32>> {
        let (graph, extent) = (self.graph, self.graph.extent);
        let (mut zones, mut seeds) = (memory::zeroed(extent.cells())?, Vec::new());
        for (voxel, name) in starts {
            if zones[extent.index(voxel)] == 0 {
                zones[extent.index(voxel)] = name;
                memory::push(&mut seeds, graph.node(voxel))?;
            }
        }
        let hand_on =
            |from, to| zones[extent.index(graph.voxel(to))] = zones[extent.index(graph.voxel(from))];
        self.flood(seeds, |from, step, to| search.cost(from) + step == search.cost(to), |_| false, hand_on)?;
        Ok(zones)
    }

    /// From a node that has been reached, back to a seed.
    pub fn back_from(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            Some(self.graph.after(node, -self.graph.moves.get(usize::from(self.moves[node]) - 1)?.offset))
        })
    }

    /// Spreads along the steps that `is_tight` accepts, and gives the first node that `is_last`.
    fn flood(
        &mut self,
        seeds: Vec<usize>,
        is_tight: impl Fn(usize, f64, usize) -> bool,
        is_last: impl Fn(usize) -> bool,
        mut reach: impl FnMut(usize, usize),
    ) -> Result<Option<usize>> {
        seeds.iter().for_each(|&seed| self.moves[seed] = SEED);
        let (graph, mut queue, mut taken) = (self.graph, VecDeque::from(seeds), 0usize);
        while let Some(from) = queue.pop_front() {
            if is_last(from) {
                return Ok(Some(from));
            }
            graph.each_step(from, |to, cost, step| {
                if self.moves[to] == 0 && is_tight(from, cost, to) {
                    self.moves[to] = 1 + graph.moves.partition_point(|other| other.to < step.to) as u8;
                    queue.push_back(to);
                    reach(from, to);
                }
            });
            taken += 1;
            if taken.is_multiple_of(1 << 16) {
                report("tracing", taken as f64 / graph.nodes() as f64)?;
            }
        }
        Ok(None)
    }
}
