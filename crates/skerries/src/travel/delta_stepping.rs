//! Each cell's least cost from the starts, in rounds (after Meyer and Sanders, "Δ-stepping: a
//! parallelizable shortest path algorithm", 2003).
//!
//! A round advances the front by some width of cost. Each tile that the front crosses runs its own
//! [`bucket_queue`](super::bucket_queue), within one core's cache, and writes only its own cells. What it
//! finds for other tiles is handed over between rounds.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::Place;
use super::bucket_queue::{BucketQueue, Entry, Round, Tile};
use super::costs::Layout;
use super::graph::GridGraph;
use super::heuristic::Heuristic;
use crate::engine::{each, memory, parallel};
use crate::grid::TOLERANCE;
use crate::{Cell, Progress, Result};

/// About how many cells deep the front should advance in a round. A deeper one goes over more
/// cells twice at the borders of tiles, and a shallower one finds less in the cache.
const DEPTH: usize = 16;
/// The least work that is worth a round.
const LEAST_WORK: usize = 4096;

/// The least cost found so far for each cell.
///
/// A *score* falls as a cost rises, and is 0 for infinity and NaN. Fresh memory thus needs no
/// filling, and the parts of a map that are never reached take none.
#[derive(Debug)]
pub(super) struct Scores {
    pub layout: Layout,
    pub cells: Vec<AtomicU64>,
}

#[inline(always)]
pub(crate) fn score(cost: f64) -> u64 {
    f64::INFINITY.to_bits().saturating_sub(cost.to_bits())
}

#[inline(always)]
pub(crate) fn cost(score: u64) -> f64 {
    f64::from_bits(f64::INFINITY.to_bits() - score)
}

impl Scores {
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f64 {
        cost(self.cells[self.layout.index(cell)].load(Relaxed))
    }

    /// The cheapest cell of a `place`, with its cost, if any is in reach.
    pub fn cheapest(&self, place: &Place) -> Option<(f64, Cell)> {
        let reached = place.cells().map(|cell| (self.cost(cell), cell)).filter(|(cost, _)| cost.is_finite());
        reached.min_by(|one, other| one.0.total_cmp(&other.0))
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f64> {
        let cells = &self.cells[self.layout.index(Cell::new(row, 0))..][..self.layout.shape.cols];
        cells.iter().map(|score| cost(score.load(Relaxed)))
    }
}

pub(super) struct Search<'a> {
    graph: &'a GridGraph,
    pub scores: Scores,
    limit: f64,
    /// A tile's side is two to this power.
    shift: u32,
    tiles_across: usize,
    /// The tiles that have been reached, and for each tile of the map its place among them, plus 1.
    tiles: Vec<Tile>,
    places: Vec<u32>,
    idle_queues: Mutex<Vec<BucketQueue>>,
}

const SCORE_BYTES: u64 = 8;
const STEP: &str = "travelling";

/// Expects the least that a search needs: a byte of cost and a score for each cell.
pub(super) fn expect_search(shape: crate::Shape) -> Result<()> {
    memory::expect("travel", Layout::new(shape.checked()?).len() as u64 * (1 + SCORE_BYTES))
}

/// About what waits in the tiles when a search starts from so many cells of `shore` at once. Among unequal
/// costs, a cell improves many times.
pub(super) fn front_bytes(shore: u64, has_costs: bool) -> u64 {
    shore * memory::bytes_of::<Entry>(if has_costs { 9 } else { 2 })
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a GridGraph, max: f64) -> Result<Self> {
        let layout = graph.costs.layout;
        memory::afford("travel", graph.costs.bytes(), layout.len() as u64 * SCORE_BYTES)?;
        let shift = parallel::band_rows(crate::Shape::new(0, 1 << 10), 1).max(4).ilog2();
        let [down, across] = [layout.shape.rows, layout.shape.cols].map(|side| side.div_ceil(1 << shift));
        Ok(Self {
            graph,
            scores: Scores { layout, cells: memory::zeroed(layout.len())? },
            limit: (max * (1.0 + TOLERANCE)).min(f64::MAX),
            shift,
            tiles_across: across,
            tiles: Vec::new(),
            places: vec![0; down * across],
            idle_queues: Mutex::default(),
        })
    }

    /// The rows and columns of a tile.
    pub fn side(&self) -> usize {
        1 << self.shift
    }

    /// The rows and columns of boxes that hold every cell that has been reached.
    pub fn reached(&self) -> impl Iterator<Item = [std::ops::Range<usize>; 2]> {
        let (shape, side) = (self.scores.layout.shape, self.side());
        self.tiles.iter().map(move |&Tile { corner, .. }| {
            [corner.row..shape.rows.min(corner.row + side), corner.col..shape.cols.min(corner.col + side)]
        })
    }

    /// Forgets what was found, in time that grows with the part that was reached.
    pub fn clear(&mut self) {
        for [rows, cols] in self.reached() {
            for first in rows.map(|row| self.scores.layout.index(Cell::new(row, cols.start))) {
                self.scores.cells[first..][..cols.len()].iter().for_each(|score| score.store(0, Relaxed));
            }
        }
        while let Some(tile) = self.tiles.pop() {
            *self.place_of(tile.corner) = 0;
        }
    }

    /// Settles every cell in reach or, with a `heuristic`, all that could be on a cheapest route to its goal.
    pub fn run(
        &mut self,
        starts: impl Iterator<Item = Cell> + Clone,
        heuristic: Option<&Heuristic>,
    ) -> Result<()> {
        self.run_until(starts, heuristic, &mut |_, _| false)
    }

    /// The same, but it stops once it `is_done`, which hears the cost up to which cells are settled.
    pub fn run_until(
        &mut self,
        starts: impl Iterator<Item = Cell> + Clone,
        heuristic: Option<&Heuristic>,
        is_done: &mut dyn FnMut(&Scores, f64) -> bool,
    ) -> Result<()> {
        let mut goal_cost = f64::INFINITY;
        each(STEP, starts.clone(), |cell| {
            self.scores.cells[self.scores.layout.index(cell)].store(score(0.0), Relaxed);
            self.tile_of(cell);
        })?;
        each(STEP, starts, |cell| {
            if heuristic.is_some_and(|heuristic| heuristic.goal.contains(cell)) {
                goal_cost = 0.0;
            }
            if self.graph.steps(cell).any(|step| self.scores.cost(step.to) > 0.0) {
                self.tile_of(cell).keep(Entry::new(cell, 0.0, heuristic));
            }
        })?;
        // The first width is a guess, which the rounds correct.
        let (mut width, mut settled) = (0.0, 0);
        loop {
            let low = self.tiles.iter().map(Tile::first_due).fold(f64::INFINITY, f64::min);
            if low > (goal_cost * (1.0 + TOLERANCE)).min(self.limit) || is_done(&self.scores, low) {
                return Ok(());
            }
            if width == 0.0 {
                width = self.first_width();
            }
            let (graph, scores, shift, limit) = (self.graph, &self.scores, self.shift, self.limit);
            let high = (low + width).max(low.next_up());
            let round = Round {
                graph,
                layout: scores.layout,
                scores: &scores.cells,
                heuristic,
                shift,
                limit,
                low,
                high,
            };
            let idle = || self.idle_queues.lock().unwrap_or_else(PoisonError::into_inner);
            let due = self.tiles.iter_mut().filter(|tile| tile.first_due() < high);
            let done = (settled as f64 / scores.layout.shape.cells() as f64).min(1.0);
            let outcomes = parallel::map_at(Progress { step: STEP, done }, due, |tile| {
                let mut queue = idle().pop().unwrap_or_default();
                let outcome = queue.run(&round, tile);
                idle().push(queue);
                Ok(outcome)
            })?;
            let (mut front, mut work, mut undone, mut held_back) = (0, 0, 0, false);
            for outcome in outcomes {
                (front, work, undone) = (front + outcome.front, work + outcome.work, undone + outcome.undone);
                goal_cost = goal_cost.min(outcome.goal_cost);
                held_back |= outcome.held_back;
                outcome.leaving.into_iter().for_each(|entry| self.hand_over(entry));
            }
            // Where routes wander in and out of tiles, a deep round is soon undone.
            let wanted = if 4 * undone > work { work * 3 / 4 } else { DEPTH * front };
            let wanted = wanted.max(LEAST_WORK) as f64 / work.max(1) as f64;
            width =
                ((high - low) * wanted.clamp(1.0 / 64.0, if held_back { 2.0 } else { 1.0 })).min(f64::MAX);
            settled += work;
        }
    }

    fn first_width(&self) -> f64 {
        let steps = self.tiles.iter().filter_map(Tile::some_cell).flat_map(|cell| self.graph.steps(cell));
        steps.map(|step| step.cost).filter(|&cost| cost > 0.0).reduce(f64::min).unwrap_or(1.0)
    }

    fn hand_over(&mut self, entry: Entry) {
        let slot = self.scores.cells[self.scores.layout.index(entry.cell())].get_mut();
        if entry.score > *slot {
            *slot = entry.score;
            self.tile_of(entry.cell()).keep(entry);
        }
    }

    fn place_of(&mut self, cell: Cell) -> &mut u32 {
        &mut self.places[(cell.row >> self.shift) * self.tiles_across + (cell.col >> self.shift)]
    }

    fn tile_of(&mut self, cell: Cell) -> &mut Tile {
        if *self.place_of(cell) == 0 {
            let corner =
                Cell::new(cell.row >> self.shift << self.shift, cell.col >> self.shift << self.shift);
            self.tiles.push(Tile::new(corner));
            *self.place_of(cell) = self.tiles.len() as u32;
        }
        let place = *self.place_of(cell) as usize;
        &mut self.tiles[place - 1]
    }
}
