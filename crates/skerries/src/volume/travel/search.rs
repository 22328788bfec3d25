//! Δ-stepping (Meyer and Sanders, "Δ-stepping: a parallelizable shortest path algorithm", 2003). A *shell* is
//! the cells whose costs lie within one Δ, which threads settle together. Since few steps cost less than Δ,
//! few cells of a shell improve one another.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{f64x4, prelude::*, u64x4};

use super::graph::Graph;
use crate::engine::{memory, parallel, prefetch, report, threads};
use crate::grid::{TOLERANCE, mask};
use crate::travel::costs::{Cost, Layout, with_stored};
use crate::travel::delta_stepping::{cost, score};
use crate::travel::radix_heap::RadixHeap;
use crate::volume::Extent;
use crate::{Progress, Result};

const STEP: &str = "searching";
/// The fewest cells of a shell that are worth a thread.
const SHARE: usize = 512;
/// The cells round a node are asked for so many nodes ahead.
const AHEAD: usize = 4;
/// Beyond this many Δ, a cost no longer tells one shell from the next.
const MOST_SHELLS: f64 = (1u64 << 48) as f64;

/// Fails at once if the system has no room for a search.
pub fn expect(extent: Extent) -> Result<()> {
    memory::expect(
        "travel",
        9 * (extent.planes as u64).saturating_mul(Layout::new(extent.plane()).len() as u64),
    )
}

pub(super) struct Search<'a> {
    pub graph: &'a Graph,
    /// The [`score`] of each node.
    scores: Vec<AtomicU64>,
    limit: f64,
    /// The shells in a unit of cost.
    density: f64,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph, max: f64) -> Result<Self> {
        memory::afford("travel", 0, memory::bytes_of::<u64>(graph.nodes()))?;
        let shortest = graph.moves.iter().map(|step| step.length).fold(f64::INFINITY, f64::min);
        Ok(Self {
            graph,
            scores: memory::zeroed(graph.nodes())?,
            limit: max * (1.0 + TOLERANCE),
            density: (shortest * graph.low_cost()).recip().min(f64::MAX),
        })
    }

    #[inline(always)]
    pub fn cost(&self, node: usize) -> f64 {
        cost(self.scores[node].load(Relaxed))
    }

    pub fn forget(&mut self, node: usize) {
        *self.scores[node].get_mut() = 0;
    }

    #[inline(always)]
    fn shell(&self, cost: f64) -> u64 {
        let shells = cost * self.density;
        if shells < MOST_SHELLS { shells as i64 as u64 } else { cost.to_bits() | 1 << 63 }
    }

    /// Shows `goes_on` the nodes of each shell. If it says no, the search ends once that shell is settled.
    pub fn run(
        &mut self,
        starts: impl Iterator<Item = usize>,
        goes_on: &mut dyn FnMut(&[usize]) -> Result<bool>,
    ) -> Result<()> {
        // Each share of a shell has a queue of its own, so that no thread waits for another.
        let (mut queues, mut nodes) = (vec![RadixHeap::new(0)], Vec::new());
        for node in starts {
            if self.scores[node].swap(score(0.0), Relaxed) == 0 {
                queues[0].push(0, node)?;
            }
        }
        let (mut settled, mut last) = (0, u64::MAX);
        while let Some(shell) =
            queues.iter().filter_map(RadixHeap::least).min().filter(|&shell| shell <= last)
        {
            let progress =
                Progress { step: STEP, done: (settled as f64 / self.graph.nodes() as f64).min(1.0) };
            if nodes.len() < 2 * SHARE {
                nodes.clear();
                queues.iter_mut().try_for_each(|queue| self.take(queue, shell, &mut nodes))?;
            } else {
                nodes = memory::concat(parallel::map_at(progress, &mut queues, |queue| {
                    let mut own = Vec::new();
                    self.take(queue, shell, &mut own).map(|()| own)
                })?)?;
            }
            let shares = (nodes.len() / SHARE).clamp(1, 4 * threads());
            queues.resize_with(shares.max(queues.len()), || RadixHeap::new(shell));
            if shares == 1 {
                self.settle(&nodes, shell, &mut queues[0])?;
            } else {
                parallel::map_at(
                    progress,
                    nodes.chunks(nodes.len().div_ceil(shares)).zip(&mut queues),
                    |(nodes, queue)| {
                        nodes
                            .chunks(1 << 16)
                            .try_for_each(|nodes| self.settle(nodes, shell, queue).and(report(STEP, 0.0)))
                    },
                )?;
            }
            if !goes_on(&nodes)? {
                last = shell;
            }
            if (settled + nodes.len()) >> 16 > settled >> 16 {
                report(STEP, progress.done)?;
            }
            settled += nodes.len();
        }
        Ok(())
    }

    /// Adds those nodes of a `queue` that are still in this `shell`.
    fn take(&self, queue: &mut RadixHeap, shell: u64, nodes: &mut Vec<usize>) -> Result<()> {
        let (first, mut kept) = (nodes.len(), nodes.len());
        queue.pop(shell, nodes)?;
        for index in first..nodes.len() {
            prefetch::at(&self.scores[nodes[(index + 4 * AHEAD).min(nodes.len() - 1)]]);
            nodes[kept] = nodes[index];
            kept += usize::from(self.shell(self.cost(nodes[index])) == shell);
        }
        nodes.truncate(kept);
        Ok(())
    }

    /// Steps on from some `nodes` of a `shell`.
    fn settle(&self, nodes: &[usize], shell: u64, queue: &mut RadixHeap) -> Result<()> {
        with_stored!(&self.graph.costs, costs => vectorized!(simd => self.settle_on(simd, costs, nodes, shell, queue)))
    }

    #[inline(always)]
    fn settle_on<S: Simd, C: Cost>(
        &self,
        simd: S,
        costs: &[C],
        nodes: &[usize],
        shell: u64,
        queue: &mut RadixHeap,
    ) -> Result<()> {
        let (graph, scores) = (self.graph, &self.scores[..costs.len()]);
        for (index, &node) in nodes.iter().enumerate() {
            let (own, here, ahead) =
                (self.cost(node), costs[node].get(), nodes[(index + AHEAD).min(nodes.len() - 1)]);
            // No branch on which steps are better could be predicted.
            let (mut better, mut sums) = (0, f64x4::splat(simd, 0.0));
            for row in &graph.rows {
                let (first, later) =
                    (node.wrapping_add_signed(row.offset), ahead.wrapping_add_signed(row.offset) + 1);
                prefetch::at(costs.as_ptr().wrapping_add(later));
                prefetch::at(scores.as_ptr().wrapping_add(later));
                let (there, scores) = (&costs[first..first + 4], &scores[first..first + 4]);
                let there = f64x4::from_slice(
                    simd,
                    &[there[0].get(), there[1].get(), there[2].get(), there[3].get()],
                );
                let scores = u64x4::from_slice(
                    simd,
                    &[scores[0].load(Relaxed), scores[1].load(Relaxed), scores[2].load(Relaxed), 0],
                );
                let known: f64x4<S> = (u64x4::splat(simd, score(0.0)) - scores).bitcast();
                let found = f64x4::from_slice(simd, &row.half_lengths) * (there + here) + own;
                (better, sums) = (better | found.simd_lt(known).to_bitmask() << row.first, sums + there);
            }
            let is_all_open = sums.simd_lt(f64::INFINITY).to_bitmask() & 7 == 7;
            let open = if is_all_open || better == 0 { u32::MAX } else { graph.open_round(costs, node) };
            for step in mask::ones(better)
                .map(|cell| &graph.cube[cell])
                .filter(|step| open & step.needs == step.needs)
            {
                let to = graph.after(node, step.offset);
                let cost = own + step.cost(here, costs[to].get());
                if cost <= self.limit {
                    let (before, next) =
                        (self::cost(scores[to].fetch_max(score(cost), Relaxed)), self.shell(cost));
                    // A node that waits in a later shell already needs no second entry there.
                    if cost < before && (next == shell || next != self.shell(before)) {
                        queue.push(next, to)?;
                    }
                }
            }
        }
        Ok(())
    }

    pub fn into_scores(self) -> Vec<AtomicU64> {
        self.scores
    }
}
