//! One round of the search within one tile: Dijkstra's method, with buckets in place of a heap.
//!
//! Cells of one bucket are taken in any order, which is safe because a cell that improves is taken
//! again. Where steps are much cheaper than a bucket is wide that could happen often, so cells that
//! fall into the bucket at hand go through a heap.

use std::collections::BinaryHeap;
use std::sync::atomic::Ordering::Relaxed;

use super::Moves;
use super::aim::Aim;
use super::costs::{Cost, with_stored};
use super::ground::Ground;
use super::search::{Scores, cost, score};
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
pub(super) struct Round<'a> {
    pub ground: &'a Ground,
    pub scores: &'a Scores,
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
            Moves::Four => self.run_on::<_, 4>(cells, round, tile),
            Moves::Eight => self.run_on::<_, 8>(cells, round, tile),
            Moves::Sixteen => self.run_on::<_, 16>(cells, round, tile),
        })
    }

    fn run_on<C: Cost, const MOVES: usize>(
        &mut self,
        cells: &[C],
        round: &Round,
        tile: &mut Tile,
    ) -> Outcome {
        let &Round { ground, scores: Scores { layout, cells: scores }, aim, shift, limit, low, high } = round;
        let (scores, rate, far) = (&scores[..], BUCKETS as f64 / (high - low), high + 2.0 * (high - low));
        let bucket_of = |entry: Entry| (((entry.due() - low) * rate) as u32 as usize).min(BUCKETS - 1);
        let put_off = |tile: &mut Tile, entry: Entry| {
            if entry.due() < far { tile.keep(entry) } else { tile.later.push(entry) }
        };
        let is_current = |entry: &Entry| scores[layout.index(entry.cell())].load(Relaxed) == entry.score;

        let mut outcome = Outcome {
            leaving: Vec::new(),
            front: 0,
            work: 0,
            undone: 0,
            held_back: false,
            goal_cost: f64::INFINITY,
        };
        self.taken.append(&mut tile.soon);
        tile.urgency = 0;
        while tile.later.peek().is_some_and(|entry| entry.due() < high) {
            self.taken.extend(tile.later.pop());
        }
        for entry in self.taken.drain(..).filter(is_current) {
            outcome.front += usize::from(entry.due() < high);
            if entry.due() < high { self.buckets[bucket_of(entry)].push(entry) } else { put_off(tile, entry) }
        }

        for bucket in 0..BUCKETS {
            while let Some(entry) = self.buckets[bucket].pop().or_else(|| self.heap.pop()) {
                if !is_current(&entry) {
                    continue;
                }
                let (cell, so_far, mut spare) = (entry.cell(), cost(entry.score), None);
                outcome.work += 1;
                if aim.is_some_and(|aim| aim.goal.contains(cell)) {
                    outcome.goal_cost = outcome.goal_cost.min(so_far);
                }
                let (index, fan) = (layout.index(cell), ground.fan(cell, &mut spare));
                let (mut totals, mut improved) = (ground.step_costs::<C, MOVES>(cells, index, fan), 0);
                // No branch on a single neighbour could be predicted.
                for (way, total) in totals.iter_mut().enumerate() {
                    *total += so_far;
                    let known = cost(scores[index.wrapping_add_signed(fan.strides[way])].load(Relaxed));
                    improved |= u64::from(*total < known) << way;
                }
                for way in mask::ones(improved).map(|way| way % MOVES).filter(|&way| totals[way] <= limit) {
                    let next = Entry::new(ground.after(cell, way), totals[way], aim);
                    if ((next.row ^ entry.row) | (next.col ^ entry.col)) >> shift != 0 {
                        outcome.leaving.push(next);
                        continue;
                    }
                    let slot = &scores[index.wrapping_add_signed(fan.strides[way])];
                    let was_due = next.due() + (cost(slot.load(Relaxed)) - totals[way]);
                    outcome.undone += usize::from(was_due < tile.done_below);
                    slot.store(next.score, Relaxed);
                    match bucket_of(next) {
                        _ if next.due() >= high => put_off(tile, next),
                        later if later > bucket => self.buckets[later].push(next),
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
}
