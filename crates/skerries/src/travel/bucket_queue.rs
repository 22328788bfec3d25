//! One round of the search within one tile: Dijkstra's method with a bucket queue (Dial, "Shortest-path
//! forest with topological ordering", 1969).
//!
//! Cells of one bucket are taken in any order, which is safe because a cell that improves is taken
//! again. Where steps are much cheaper than a bucket is wide that could happen often, so cells that
//! fall into the bucket at hand go through a heap, unless they are known to be due next.

use std::collections::BinaryHeap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{f64x8, prelude::*, u64x8};

use super::Moves;
use super::costs::{Cost, Layout, with_stored};
use super::delta_stepping::{cost, score};
use super::graph::GridGraph;
use super::heuristic::Heuristic;
use crate::Cell;
use crate::grid::mask;

const BUCKETS: usize = 64;

/// A cell that has improved, and whose neighbours are yet to hear of it. The greatest is due first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    /// The score of its cost together with what is left to pay.
    urgency: u64,
    pub score: u64,
    row: u32,
    col: u32,
}

impl Entry {
    #[inline(always)]
    pub fn new(cell: Cell, cost: f64, heuristic: Option<&Heuristic>) -> Self {
        let urgency = score(heuristic.map_or(cost, |heuristic| cost + heuristic.estimate(cell)));
        Self { urgency, score: score(cost), row: cell.row as u32, col: cell.col as u32 }
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }

    #[inline(always)]
    fn due(self) -> f64 {
        cost(self.urgency)
    }
}

/// The entries that wait in one tile.
pub(super) struct Tile {
    pub corner: Cell,
    soon: Vec<Entry>,
    /// Those that would otherwise be looked at in many rounds.
    later: BinaryHeap<Entry>,
    urgency: u64,
    /// Where the last round here ended.
    done_below: f64,
}

impl Tile {
    pub fn new(corner: Cell) -> Self {
        Self { corner, soon: Vec::new(), later: BinaryHeap::new(), urgency: 0, done_below: 0.0 }
    }

    pub fn first_due(&self) -> f64 {
        cost(self.urgency)
    }

    pub fn some_cell(&self) -> Option<Cell> {
        self.soon.first().map(|entry| entry.cell())
    }

    #[inline(always)]
    pub fn keep(&mut self, entry: Entry) {
        self.urgency = self.urgency.max(entry.urgency);
        self.soon.push(entry);
    }
}

/// What all tiles share in a round. It takes the entries that are due from `low` up to `high`.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub graph: &'a GridGraph,
    pub layout: Layout,
    pub scores: &'a [AtomicU64],
    pub heuristic: Option<&'a Heuristic<'a>>,
    pub shift: u32,
    pub limit: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// Improvements for other tiles.
    pub leaving: Vec<Entry>,
    /// How many entries were due at the start, and how many were taken in all.
    pub front: usize,
    pub work: usize,
    /// How many cells improved after an earlier round had taken them.
    pub undone: usize,
    /// Whether a wider round would have done more.
    pub held_back: bool,
    pub goal_cost: f64,
}

/// The queue of the tile at hand. One serves many tiles, to reuse its buffers.
pub(super) struct BucketQueue {
    buckets: [Vec<Entry>; BUCKETS],
    heap: BinaryHeap<Entry>,
    taken: Vec<Entry>,
}

impl Default for BucketQueue {
    fn default() -> Self {
        Self { buckets: [const { Vec::new() }; BUCKETS], heap: BinaryHeap::new(), taken: Vec::new() }
    }
}

impl BucketQueue {
    pub fn run(&mut self, round: &Round, tile: &mut Tile) -> Outcome {
        with_stored!(&*round.graph.costs.stored, cells => match round.graph.moves {
            Moves::Sixteen => vectorized!(simd => self.run_on::<_, _, 16>(simd, cells, round, tile)),
            _ => vectorized!(simd => self.run_on::<_, _, 8>(simd, cells, round, tile)),
        })
    }

    /// No branch on a single entry or neighbour could be predicted. So a group of entries is first
    /// tried against all their neighbours, and then the improvements are made in one loop.
    #[inline(always)]
    fn run_on<S: Simd, C: Cost, const MOVES: usize>(
        &mut self,
        simd: S,
        cells: &[C],
        round: &Round,
        tile: &mut Tile,
    ) -> Outcome {
        let round = *round;
        let Round { graph, heuristic, shift, high, .. } = round;
        let front = self.load::<S, C, MOVES>(simd, cells, &round, tile);
        let mut outcome = Outcome { front, goal_cost: f64::INFINITY, ..Outcome::default() };
        let (mut totals, mut taken) = ([0.0; 64], std::mem::take(&mut self.taken));
        for bucket in 0..BUCKETS {
            let mut in_order = false;
            loop {
                taken.clear();
                if self.buckets[bucket].is_empty() {
                    let Some(entry) = self.heap.pop() else { break };
                    taken.push(entry);
                    in_order = true;
                } else {
                    std::mem::swap(&mut taken, &mut self.buckets[bucket]);
                }
                let current = round.keep_current(&mut taken);
                outcome.work += current.len();
                for group in current.chunks(64 / MOVES) {
                    let mut improved = 0;
                    for (member, (&entry, totals)) in group.iter().zip(totals.as_chunks_mut().0).enumerate() {
                        improved |=
                            round.relax::<S, C, MOVES>(simd, cells, entry, totals) << (member * MOVES);
                    }
                    for bit in mask::ones(improved) {
                        let (entry, total) = (group[bit / MOVES], totals[bit % 64]);
                        let next = Entry::new(graph.after(entry.cell(), bit % MOVES), total, heuristic);
                        if heuristic.is_some_and(|heuristic| heuristic.goal.contains(next.cell())) {
                            outcome.goal_cost = outcome.goal_cost.min(total);
                        }
                        if ((next.row ^ entry.row) | (next.col ^ entry.col)) >> shift != 0 {
                            outcome.leaving.push(next);
                            continue;
                        }
                        // Another of the group may have done better.
                        let (slot, known) = (round.slot(next), round.slot(next).load(Relaxed));
                        slot.store(next.score.max(known), Relaxed);
                        outcome.undone += usize::from(next.due() + (cost(known) - total) < tile.done_below);
                        match round.bucket_of(next) {
                            _ if next.score == known => {}
                            _ if next.due() >= high => tile.keep(next),
                            later if later > bucket => self.buckets[later].push(next),
                            _ if in_order && next.urgency == entry.urgency => self.buckets[bucket].push(next),
                            _ => self.heap.push(next),
                        }
                    }
                }
            }
        }
        self.taken = taken;
        tile.urgency = tile.urgency.max(tile.later.peek().map_or(0, |entry| entry.urgency));
        outcome.held_back = tile.urgency > 0;
        if !outcome.held_back {
            *tile = Tile::new(tile.corner);
        }
        tile.done_below = high;
        outcome
    }

    /// Moves the tile's entries that are due into the buckets, and counts them.
    #[inline(always)]
    fn load<S: Simd, C: Cost, const MOVES: usize>(
        &mut self,
        simd: S,
        cells: &[C],
        round: &Round,
        tile: &mut Tile,
    ) -> usize {
        let (far, mut count) = (round.high + 2.0 * (round.high - round.low), 0);
        self.taken.append(&mut tile.soon);
        tile.urgency = 0;
        while tile.later.peek().is_some_and(|entry| entry.due() < round.high) {
            self.taken.extend(tile.later.pop());
        }
        for &entry in round.keep_current(&mut self.taken) {
            match entry.due() {
                due if due < round.high => {
                    self.buckets[round.bucket_of(entry)].push(entry);
                    count += 1;
                }
                due if due < far => tile.keep(entry),
                // A dear cell among cheap ones leads nowhere, which is best seen while it is in the cache.
                _ if round.relax::<S, C, MOVES>(simd, cells, entry, &mut [0.0; MOVES]) == 0 => {}
                _ => tile.later.push(entry),
            }
        }
        count
    }
}

impl Round<'_> {
    #[inline(always)]
    fn slot(&self, entry: Entry) -> &AtomicU64 {
        &self.scores[self.layout.index(entry.cell())]
    }

    /// The entries that no better one has replaced.
    #[inline(always)]
    fn keep_current<'a>(&self, entries: &'a mut [Entry]) -> &'a [Entry] {
        let mut kept = 0;
        for index in 0..entries.len() {
            let entry = entries[index];
            entries[kept] = entry;
            kept += usize::from(self.slot(entry).load(Relaxed) == entry.score);
        }
        &entries[..kept]
    }

    #[inline(always)]
    fn bucket_of(&self, entry: Entry) -> usize {
        ((entry.due() - self.low) * (BUCKETS as f64 / (self.high - self.low))).min((BUCKETS - 1) as f64) as u8
            as usize
            % BUCKETS
    }

    /// Writes the cost of each neighbour by way of `entry`, and returns a bit for each that this improves.
    #[inline(always)]
    fn relax<S: Simd, C: Cost, const MOVES: usize>(
        &self,
        simd: S,
        cells: &[C],
        entry: Entry,
        totals: &mut [f64; MOVES],
    ) -> u64 {
        let (index, mut spare, mut improved) = (self.layout.index(entry.cell()), None, 0);
        // Of one length, the scores and the cells need only one check of each index.
        let (stencil, scores) = (self.graph.stencil(entry.cell(), &mut spare), &self.scores[..cells.len()]);
        for first in (0..MOVES / 8).map(|half| half * 8) {
            let (steps, open) = self.graph.step_costs(simd, cells, (index, stencil, first), 1.0);
            let (total, scores) =
                (steps + cost(entry.score), stencil.ends(scores, index, first, |score| score.load(Relaxed)));
            let known: f64x8<S> =
                (u64x8::splat(simd, score(0.0)) - u64x8::from_slice(simd, &scores)).bitcast();
            let is_better = total.simd_lt(known) & total.simd_le(self.limit);
            improved |= (is_better.to_bitmask() & open) << first;
            total.store_slice(&mut totals[first..first + 8]);
        }
        improved
    }
}
