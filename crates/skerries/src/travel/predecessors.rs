//! The shortest-path tree, read from the least costs: back from one cell, or from every cell at once.
//!
//! A step is *tight* if it accounts for the whole cost of the cell that it reaches. Going back by
//! the first tight step that is downhill always gives the same route. Only where steps cost nothing
//! is there none. Such plateaus are filled breadth first from their rims, so that the way off one
//! has the fewest steps.

use std::sync::atomic::Ordering::Relaxed;

use super::costs::Layout;
use super::delta_stepping::{Scores, Search, score};
use super::graph::{GridGraph, OPPOSITE, Step};
use crate::engine::{each, memory, parallel, report};
use crate::{Cell, Result, Shape};

/// For each cell, the move that leads back towards its cheapest start.
pub(super) struct Predecessors<'a> {
    graph: &'a GridGraph,
    /// A move plus 1, framed as the costs are. It is right only where a search has been read.
    moves: Vec<u8>,
    is_read: bool,
    has_plateaus: bool,
}

const STEP: &str = "tracing";
const NO_MOVE: u8 = 0;
const ON_PLATEAU: u8 = u8::MAX;

/// Foresees the predecessors of a map, and a name for each cell.
pub(super) fn foresee_nearest_starts(shape: Shape) {
    memory::foresee("predecessors", || (Layout::new(shape).len() + 4 * shape.cells()) as u64);
}

impl<'a> Predecessors<'a> {
    /// They are found only if a [trace](Self::trace) meets a plateau.
    pub fn new(graph: &'a GridGraph) -> Self {
        Self { graph, moves: Vec::new(), is_read: false, has_plateaus: false }
    }

    /// The predecessors of every cell.
    pub fn of(graph: &'a GridGraph, search: &Search, starts: impl Iterator<Item = Cell>) -> Result<Self> {
        let cells = graph.costs.shape().cells() as u64;
        memory::afford("finding the cheapest starts", graph.costs.bytes() + 8 * cells, 5 * cells)?;
        let mut all = Self::new(graph);
        all.read(search, starts).map(|()| all)
    }

    /// Gets ready to trace another search.
    pub fn forget(&mut self) {
        self.is_read = false;
    }

    /// The cells from one of the `starts` towards `end`, which must be in reach, up to the first that
    /// is of the goal.
    pub fn trace(
        &mut self,
        search: &Search,
        starts: impl Iterator<Item = Cell>,
        end: Cell,
        [is_start, is_goal]: [&dyn Fn(Cell) -> bool; 2],
    ) -> Result<Vec<Cell>> {
        let (mut cells, mut cell) = (vec![end], end);
        while let Some(step) = downhill(self.graph, &search.scores, cell) {
            cell = step.to;
            memory::push(&mut cells, cell)?;
        }
        if !is_start(cell) {
            if !self.is_read {
                self.read(search, starts)?;
            }
            self.back_from(cell).skip(1).try_for_each(|cell| memory::push(&mut cells, cell))?;
        }
        cells.reverse();
        cells.truncate(cells.iter().position(|&cell| is_goal(cell)).map_or(usize::MAX, |last| last + 1));
        Ok(cells)
    }

    /// Takes time that grows with the part of the map that was reached.
    fn read(&mut self, search: &Search, starts: impl Iterator<Item = Cell>) -> Result<()> {
        let (graph, scores, layout) = (self.graph, &search.scores, self.graph.costs.layout);
        if self.moves.is_empty() {
            self.moves = memory::zeroed(layout.len())?;
        }
        let mut tiles: Vec<_> = search.reached().collect();
        tiles.sort_unstable_by_key(|[rows, cols]| (rows.start, cols.start));
        let cells_of = |[rows, cols]: [std::ops::Range<usize>; 2]| {
            rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
        };

        let first_of = |row: usize| layout.index(Cell::new(row, 0));
        let mut shares = self.moves[first_of(0)..].chunks_mut(search.side() * layout.stride).enumerate();
        let bands = tiles.chunk_by(|one, other| one[0] == other[0]).filter_map(|tiles| {
            let top = tiles[0][0].start;
            shares
                .find(|(band, _)| band * search.side() == top)
                .map(|(_, moves)| (first_of(top), tiles, moves))
        });
        parallel::map(STEP, bands, |(first, tiles, moves)| {
            each(STEP, tiles.iter().cloned().flat_map(cells_of), |cell| {
                moves[layout.index(cell) - first] = match scores.cost(cell).is_finite() {
                    true => downhill(graph, scores, cell).map_or(ON_PLATEAU, encode),
                    false => NO_MOVE,
                };
            })
        })?;
        each(STEP, starts, |cell| self.moves[layout.index(cell)] = NO_MOVE)?;

        let moves = &self.moves;
        let rims = parallel::map(STEP, tiles, |tile| {
            let at_rim = |&cell: &Cell| {
                moves[layout.index(cell)] == ON_PLATEAU
                    && graph.any_around(cell, moves, |&back| back != ON_PLATEAU)
            };
            let has_move = |step: &Step| moves[layout.index(step.to)] != ON_PLATEAU;
            let move_off = |cell| Some((cell, encode(tight_steps(graph, scores, cell).find(has_move)?)));
            Ok(cells_of(tile).filter(at_rim).filter_map(move_off).collect())
        })?;
        let mut rim = memory::concat(rims)?;
        // In raster order, the size of the tiles cannot change a way.
        parallel::sort_by_key(&mut rim, |&(cell, _)| cell);
        rim.iter().for_each(|&(cell, back)| self.moves[layout.index(cell)] = back);
        self.has_plateaus = !rim.is_empty();
        self.fill_plateaus(scores, rim.into_iter().map(|(cell, _)| cell).collect())?;
        self.is_read = true;
        Ok(())
    }

    fn fill_plateaus(&mut self, scores: &Scores, mut rim: Vec<Cell>) -> Result<()> {
        let (graph, layout, mut next) = (self.graph, self.graph.costs.layout, Vec::new());
        while !rim.is_empty() {
            for share in rim.chunks(1 << 12) {
                report(STEP, 1.0)?;
                for &from in share {
                    for step in graph.steps(from) {
                        let back = &mut self.moves[layout.index(step.to)];
                        if *back == ON_PLATEAU && scores.cost(from) + step.cost == scores.cost(step.to) {
                            *back = encode(Step { direction: OPPOSITE[step.direction], ..step });
                            memory::push(&mut next, step.to)?;
                        }
                    }
                }
            }
            rim.clear();
            std::mem::swap(&mut rim, &mut next);
        }
        Ok(())
    }

    /// `cell`, and then the cells back to its start.
    pub fn back_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            let back = self.moves[self.graph.costs.layout.index(cell)];
            (back != NO_MOVE).then(|| self.graph.after(cell, usize::from(back - 1)))
        })
    }

    /// For each cell, the name of the start that it leads back to, or 0. The first name of a cell counts.
    pub fn origins(&self, starts: impl Iterator<Item = (Cell, u32)>) -> Result<Vec<u32>> {
        self.hand_down(starts, 0)
    }

    /// For each cell in reach, how many cells its way has. There are none unless some steps cost nothing.
    pub fn lengths_on_plateaus(&self, starts: impl Iterator<Item = Cell>) -> Result<Option<Vec<u32>>> {
        self.has_plateaus.then(|| self.hand_down(starts.map(|cell| (cell, 1)), 1)).transpose()
    }

    /// Each cell gets the number of the cell before it, and `gain` more.
    fn hand_down(&self, starts: impl Iterator<Item = (Cell, u32)>, gain: u32) -> Result<Vec<u32>> {
        let shape = self.graph.costs.shape();
        let mut numbers = memory::zeroed::<u32>(shape.cells())?;
        each(STEP, starts, |(cell, number)| {
            let slot = &mut numbers[shape.index(cell)];
            *slot = if *slot == 0 { number } else { *slot };
        })?;
        let mut waiting = Vec::new();
        for row in 0..shape.rows {
            for cell in shape.cells_in(row..row + 1) {
                let mut number = 0;
                for index in self.back_from(cell).map(|cell| shape.index(cell)) {
                    number = numbers[index];
                    if number != 0 {
                        break;
                    }
                    memory::push(&mut waiting, index)?;
                }
                while let Some(index) = waiting.pop() {
                    number = number.saturating_add(gain);
                    numbers[index] = number;
                }
            }
            report(STEP, row as f64 / shape.rows as f64)?;
        }
        Ok(numbers)
    }
}

fn encode(step: Step) -> u8 {
    step.direction as u8 + 1
}

fn tight_steps(graph: &GridGraph, scores: &Scores, cell: Cell) -> impl Iterator<Item = Step> {
    let own = scores.cost(cell);
    graph.steps_back(cell).filter(move |step| scores.cost(step.to) + step.cost == own)
}

fn downhill(graph: &GridGraph, scores: &Scores, cell: Cell) -> Option<Step> {
    let own = scores.cost(cell);
    let has_lower = graph.any_around(cell, &scores.cells, |other| other.load(Relaxed) > score(own));
    has_lower.then(|| tight_steps(graph, scores, cell).find(|step| scores.cost(step.to) < own))?
}
