//! One round of the search within one tile: Dijkstra's method, with buckets in place of a heap.
//!
//! Cells of one bucket are taken in any order, which is safe because a cell that improves is taken
//! again. Where steps are much cheaper than a bucket is wide that could happen often, so cells that
//! fall into the bucket at hand go through a heap, unless they are known to be due next.

use std::collections::BinaryHeap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Moves;
use super::aim::Aim;
use super::costs::{Cost, Layout, with_stored};
use super::ground::Ground;
use super::search::{cost, score};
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
    pub fn new(cell: Cell, cost: f64, aim: Option<&Aim>) -> Self {
        let urgency = score(aim.map_or(cost, |aim| cost + aim.left_to_pay(cell)));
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
    pub ground: &'a Ground,
    pub layout: Layout,
    pub scores: &'a [AtomicU64],
    pub aim: Option<&'a Aim<'a>>,
    pub shift: u32,
    pub limit: f64,
    pub low: f64,
    pub high: f64,
}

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
pub(super) struct Wave {
    buckets: [Vec<Entry>; BUCKETS],
    heap: BinaryHeap<Entry>,
    taken: Vec<Entry>,
}

impl Default for Wave {
    fn default() -> Self {
        Self { buckets: [const { Vec::new() }; BUCKETS], heap: BinaryHeap::new(), taken: Vec::new() }
    }
}

impl Wave {
    pub fn run(&mut self, round: &Round, tile: &mut Tile) -> Outcome {
        with_stored!(&round.ground.costs.stored, cells => match round.ground.moves {
            Moves::Four => vectorized!(_ => self.run_on::<_, 4>(cells, round, tile)),
            Moves::Eight => vectorized!(_ => self.run_on::<_, 8>(cells, round, tile)),
            Moves::Sixteen => vectorized!(_ => self.run_on::<_, 16>(cells, round, tile)),
        })
    }

    #[inline(always)]
    fn run_on<C: Cost, const MOVES: usize>(
        &mut self,
        cells: &[C],
        round: &Round,
        tile: &mut Tile,
    ) -> Outcome {
        let round = *round;
        let Round { ground, aim, shift, limit, high, .. } = round;
        let front = self.load::<C, MOVES>(cells, &round, tile);
        let mut outcome = Outcome {
            leaving: Vec::new(),
            front,
            work: 0,
            undone: 0,
            held_back: false,
            goal_cost: f64::INFINITY,
        };
        for bucket in 0..BUCKETS {
            let mut in_order = false;
            while let Some(entry) =
                self.buckets[bucket].pop().or_else(|| self.heap.pop().inspect(|_| in_order = true))
            {
                if !round.is_current(entry) {
                    continue;
                }
                outcome.work += 1;
                let (totals, improved) = round.relax::<C, MOVES>(cells, entry);
                for way in mask::ones(improved).map(|way| way % MOVES).filter(|&way| totals[way] <= limit) {
                    let next = Entry::new(ground.after(entry.cell(), way), totals[way], aim);
                    if aim.is_some_and(|aim| aim.goal.contains(next.cell())) {
                        outcome.goal_cost = outcome.goal_cost.min(totals[way]);
                    }
                    if ((next.row ^ entry.row) | (next.col ^ entry.col)) >> shift != 0 {
                        outcome.leaving.push(next);
                        continue;
                    }
                    // On a very narrow globe several moves lead to one cell, and the last may be the worst.
                    let slot = round.slot(next);
                    let known = slot.load(Relaxed);
                    slot.store(next.score.max(known), Relaxed);
                    outcome.undone += usize::from(next.due() + (cost(known) - totals[way]) < tile.done_below);
                    match round.bucket_of(next) {
                        _ if next.due() >= high => tile.keep(next),
                        later if later > bucket => self.buckets[later].push(next),
                        _ if in_order && next.urgency == entry.urgency => self.buckets[bucket].push(next),
                        _ => self.heap.push(next),
                    }
                }
            }
        }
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
    fn load<C: Cost, const MOVES: usize>(&mut self, cells: &[C], round: &Round, tile: &mut Tile) -> usize {
        let (far, mut count) = (round.high + 2.0 * (round.high - round.low), 0);
        self.taken.append(&mut tile.soon);
        tile.urgency = 0;
        while tile.later.peek().is_some_and(|entry| entry.due() < round.high) {
            self.taken.extend(tile.later.pop());
        }
        for entry in self.taken.drain(..) {
            match entry.due() {
                _ if !round.is_current(entry) => {}
                due if due < round.high => {
                    self.buckets[round.bucket_of(entry)].push(entry);
                    count += 1;
                }
                due if due < far => tile.keep(entry),
                // A dear cell among cheap ones leads nowhere, which is best seen while it is in the cache.
                _ if round.relax::<C, MOVES>(cells, entry).1 == 0 => {}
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

    #[inline(always)]
    fn is_current(&self, entry: Entry) -> bool {
        self.slot(entry).load(Relaxed) == entry.score
    }

    #[inline(always)]
    fn bucket_of(&self, entry: Entry) -> usize {
        ((entry.due() - self.low) * (BUCKETS as f64 / (self.high - self.low))).min((BUCKETS - 1) as f64) as u8
            as usize
            % BUCKETS
    }

    /// The cost of each neighbour by way of `entry`, and a bit for each that this improves. No branch
    /// on a single neighbour could be predicted.
    #[inline(always)]
    fn relax<C: Cost, const MOVES: usize>(&self, cells: &[C], entry: Entry) -> ([f64; MOVES], u64) {
        let (index, mut spare) = (self.layout.index(entry.cell()), None);
        let fan = self.ground.fan(entry.cell(), &mut spare);
        // Of one length, the two need only one check of each index.
        let (mut totals, scores) =
            (self.ground.step_costs::<C, MOVES>(cells, index, fan), &self.scores[..cells.len()]);
        let mut improved = 0;
        for (way, total) in totals.iter_mut().enumerate() {
            *total += cost(entry.score);
            improved |=
                u64::from(*total < cost(scores[index.wrapping_add_signed(fan.strides[way])].load(Relaxed)))
                    << way;
        }
        (totals, improved)
    }
}
