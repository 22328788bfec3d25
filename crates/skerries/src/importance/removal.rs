//! What an index loses with each patch.
//!
//! From one source, the removal of a patch lengthens only the paths to those that it *dominates*: those to
//! which every shortest path leads through it. In the preorder of the tree of dominators they are one range.
//! Their *delays* are found by Dijkstra's method, from the links that enter that range.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Loss;
use super::graph::{Graph, Link};
use crate::Result;
use crate::engine::{memory, parallel};

const NONE: u32 = u32::MAX;
const INFINITY: f64 = f64::INFINITY;

#[derive(Clone, Copy)]
pub(super) enum Index {
    Pc { decay: f64 },
    Iic,
}

impl Index {
    /// How well two patches are joined at this `distance`, from 1 down to 0.
    #[inline(always)]
    fn joins(self, distance: f64) -> f64 {
        match self {
            Self::Pc { decay } => libm::exp(-decay * distance),
            Self::Iic => 1.0 / (1.0 + distance),
        }
    }

    /// Beyond this distance, all paths among so many `patches` together would not change a digit of the sum.
    fn horizon(self, patches: usize) -> f64 {
        if let Self::Pc { decay } = self { libm::log(1e17 * patches as f64) / decay } else { INFINITY }
    }

    /// The sum over all pairs of their `areas` times how well they are joined, and what it loses with each patch.
    pub fn of(self, graph: &Graph, areas: &[f64]) -> Result<(f64, Vec<Loss>)> {
        // Whole numbers add up alike in any order.
        let unit = areas.iter().sum::<f64>().powi(2).max(f64::MIN_POSITIVE.sqrt()) / 2f64.powi(120);
        let connectors = Mutex::new(memory::zeroed::<u128>(areas.len())?);
        let fluxes = parallel::map_with(
            "weighing",
            0..areas.len(),
            || Tree::new(self, graph),
            |tree, source| {
                let flux = tree.grow(source, areas);
                tree.remove_each();
                let mut connectors = connectors.lock().unwrap_or_else(PoisonError::into_inner);
                for node in tree.nodes.iter().filter(|node| node.loss > 0.0) {
                    connectors[node.patch as usize] += (areas[source] * node.loss / unit) as u128;
                }
                Ok(areas[source] * flux)
            },
        )?;
        let sum: f64 = areas.iter().zip(&fluxes).map(|(area, flux)| area * area + flux).sum();
        let (connectors, per_cent) = (
            connectors.into_inner().unwrap_or_else(PoisonError::into_inner),
            if sum > 0.0 { 100.0 / sum } else { 0.0 },
        );
        let loss = |patch: usize| Loss {
            intra: per_cent * areas[patch] * areas[patch],
            flux: per_cent * 2.0 * fluxes[patch],
            connector: per_cent * unit * connectors[patch] as f64,
        };
        Ok((sum, memory::collect((0..areas.len()).map(loss))?))
    }
}

/// A patch as it is reached from the source.
#[derive(Clone, Copy)]
struct Reached {
    distance: f64,
    /// Its place: first in the order of distance, and then in the tree.
    place: u32,
}

const UNREACHED: Reached = Reached { distance: INFINITY, place: NONE };

#[derive(Clone, Copy, Default)]
struct Node {
    patch: u32,
    /// The place of its nearest dominator.
    parent: u32,
    /// How many it dominates, itself among them.
    size: u32,
    /// Where the best link from outside the range at hand comes from, and its delay.
    entry: u32,
    entry_delay: f64,
    /// Its area, times how well it is joined to the source.
    worth: f64,
    /// What those below it lose without it.
    loss: f64,
}

/// The scratch space of one thread.
struct Tree<'a> {
    index: Index,
    graph: &'a Graph,
    reached: Vec<Reached>,
    nodes: Vec<Node>,
    by_distance: Vec<Node>,
    /// For each node of the range at hand, its delay, and the share of its worth that this leaves.
    delays: Vec<f64>,
    kept: Vec<f64>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    due: Vec<u32>,
}

impl<'a> Tree<'a> {
    fn new(index: Index, graph: &'a Graph) -> Self {
        let (reached, [delays, kept]) =
            (vec![UNREACHED; graph.patches()], [(); 2].map(|()| vec![0.0; graph.patches()]));
        Self {
            index,
            graph,
            reached,
            nodes: Vec::new(),
            by_distance: Vec::new(),
            delays,
            kept,
            queue: BinaryHeap::new(),
            due: Vec::new(),
        }
    }

    /// Finds the shortest paths from a `source`, and gives the worth of all other patches.
    fn grow(&mut self, source: usize, areas: &[f64]) -> f64 {
        let Self { index, graph, reached, nodes, by_distance, queue, .. } = self;
        nodes.iter().for_each(|node| reached[node.patch as usize] = UNREACHED);
        by_distance.clear();
        queue.clear();
        queue.push(Reverse((0, source as u32)));
        reached[source].distance = 0.0;
        let horizon = index.horizon(areas.len());
        while let Some(Reverse((_, patch))) = queue.pop() {
            let Reached { distance, place: NONE } = reached[patch as usize] else { continue };
            let mut parent = NONE;
            for link in graph.links(patch as usize) {
                let (other, further) = (&mut reached[link.to as usize], distance + link.length);
                if further < other.distance && further <= horizon {
                    other.distance = further;
                    queue.push(Reverse((further.to_bits(), link.to)));
                } else if other.distance + link.length == distance && other.place != NONE {
                    parent = common_dominator(by_distance, parent, other.place);
                }
            }
            reached[patch as usize].place = by_distance.len() as u32;
            by_distance.push(Node {
                patch,
                parent,
                size: 1,
                worth: areas[patch as usize] * index.joins(distance),
                ..Node::default()
            });
        }
        self.lay_out();
        self.by_distance[1..].iter().fold(0.0, |sum, node| sum + node.worth)
    }

    /// Puts the nodes in preorder.
    fn lay_out(&mut self) {
        let Self { reached, nodes, by_distance, .. } = self;
        for place in (1..by_distance.len()).rev() {
            let Node { parent, size, .. } = by_distance[place];
            by_distance[parent as usize].size += size;
        }
        nodes.clear();
        nodes.resize(by_distance.len(), Node { entry: 1, ..by_distance[0] });
        for node in &by_distance[1..] {
            // Until all are placed, a node's entry is the place of its next child.
            let parent = reached[by_distance[node.parent as usize].patch as usize].place;
            let place = nodes[parent as usize].entry;
            nodes[parent as usize].entry += node.size;
            (nodes[place as usize], reached[node.patch as usize].place) =
                (Node { parent, entry: place + 1, ..*node }, place);
        }
        (0..).zip(nodes).for_each(|(place, node)| node.entry = place);
    }

    /// Goes from the leaves up, so that the range round a node only grows, and its best entry seldom changes.
    fn remove_each(&mut self) {
        for removed in (1..self.nodes.len()).rev() {
            let below = removed + 1..removed + self.nodes[removed].size as usize;
            if !below.is_empty() {
                self.enter(removed as u32..below.end as u32);
                self.delay(below.clone());
                self.nodes[removed].loss = self.loss(below);
            }
        }
    }

    /// How much longer the way to the end of a `link` is by that link, from a patch at some `distance`.
    #[inline(always)]
    fn detour(distance: f64, link: &Link, end: f64) -> f64 {
        let detour = distance + link.length - end;
        if detour > 0.0 { detour } else { 0.0 }
    }

    /// Gives each node of a `range` but the first its least delay by one link from outside.
    fn enter(&mut self, range: Range<u32>) {
        let places = range.start as usize + 1..range.end as usize;
        for (node, delay) in self.nodes[places.clone()].iter_mut().zip(&mut self.delays[places]) {
            if range.contains(&node.entry) {
                let own = self.reached[node.patch as usize].distance;
                (node.entry, node.entry_delay) = (NONE, INFINITY);
                for link in self.graph.links(node.patch as usize) {
                    let from = self.reached[link.to as usize];
                    let delay = Self::detour(from.distance, link, own);
                    if delay < node.entry_delay && !range.contains(&from.place) {
                        (node.entry, node.entry_delay) = (from.place, delay);
                    }
                }
            }
            *delay = node.entry_delay;
        }
    }

    /// Spreads the delays among the nodes `below` one, until those of its children are known. No other is
    /// later than the child above it.
    fn delay(&mut self, below: Range<usize>) {
        let Self { graph, reached, nodes, delays, queue, due, .. } = self;
        let children = std::iter::successors(Some(below.start), |&child| {
            Some(child + nodes[child].size as usize).filter(|&next| next < below.end)
        });
        let latest = |delays: &[f64]| children.clone().map(|child| delays[child]).fold(0.0, f64::max);
        let (mut ceiling, mut seeds) = (latest(delays), std::mem::take(queue).into_vec());
        seeds.clear();
        seeds.extend(
            below
                .clone()
                .filter(|&place| delays[place] < ceiling)
                .map(|place| Reverse((delays[place].to_bits(), place as u32))),
        );
        *queue = seeds.into();
        while let Some(Reverse((bits, place))) = queue.pop().filter(|next| f64::from_bits(next.0.0) < ceiling)
        {
            let (delay, mut has_reached_a_child) = (f64::from_bits(bits), false);
            due.extend((delays[place as usize] == delay).then_some(place));
            while let Some(place) = due.pop() {
                let patch = nodes[place as usize].patch as usize;
                for link in graph.links(patch) {
                    let to = reached[link.to as usize];
                    let (place, later) =
                        (to.place as usize, delay + Self::detour(reached[patch].distance, link, to.distance));
                    if later < ceiling && below.contains(&place) && later < delays[place] {
                        delays[place] = later;
                        has_reached_a_child |= nodes[place].parent as usize + 1 == below.start;
                        if later == delay {
                            due.push(to.place)
                        } else {
                            queue.push(Reverse((later.to_bits(), to.place)))
                        }
                    }
                }
            }
            if has_reached_a_child {
                ceiling = latest(delays);
            }
        }
    }

    /// The worth that their delays take from the nodes `below` one.
    fn loss(&mut self, below: Range<usize>) -> f64 {
        let Self { index, reached, nodes, delays, kept, .. } = self;
        let mut loss = 0.0;
        for (place, node) in below.clone().zip(&nodes[below.clone()]) {
            let parent = node.parent as usize;
            let is_as_late = parent >= below.start && delays[parent] <= delays[place];
            if is_as_late {
                delays[place] = delays[parent];
            }
            kept[place] = match index {
                Index::Pc { .. } if is_as_late => kept[parent],
                Index::Pc { .. } => index.joins(delays[place]),
                Index::Iic => {
                    let distance = reached[node.patch as usize].distance;
                    (1.0 + distance) / (1.0 + distance + delays[place])
                }
            };
            loss += node.worth * (1.0 - kept[place]);
        }
        loss
    }
}

/// The nearest node that dominates both `one`, if that is any, and `other`. Parents come before their children.
#[inline(always)]
fn common_dominator(nodes: &[Node], mut one: u32, mut other: u32) -> u32 {
    while one != other && one != NONE {
        (one, other) = (nodes[one.max(other) as usize].parent, one.min(other));
    }
    other
}
