//! The pairs of islands within some cost of each other, by a search from each.

use std::collections::BTreeMap;

use super::{Corridor, Finder, Member, cells_of};
use crate::bridges::afford_pairs;
use crate::engine::{memory, parallel, report};
use crate::grid::mask;
use crate::travel::delta_stepping::Search;
use crate::travel::predecessors::Predecessors;
use crate::{Cell, Result};

impl Finder<'_> {
    /// Searches from the `members` of an island, and gives the cost and the cheapest cell of each later one in reach.
    fn reach(&self, search: &mut Search, members: &[Member]) -> Result<BTreeMap<u32, (f64, Cell)>> {
        let (island, mut ends) = (members[0].0, BTreeMap::new());
        search.clear();
        search.run(cells_of(members), None)?;
        for [rows, cols] in search.reached() {
            let words = cols.start / 64..cols.end.div_ceil(64);
            for row in rows {
                let land = mask::columns(&self.islands.map().land().row(row)[words.clone()]);
                let costs = land
                    .map(|col| Cell::new(row, words.start * 64 + col))
                    .map(|cell| (search.scores.cost(cell), cell));
                for end in costs.filter(|(cost, _)| cost.is_finite()) {
                    let other = self.islands.number_at(end.1);
                    if other > island && self.classes[other as usize] == self.classes[island as usize] {
                        let best = ends.entry(other).or_insert(end);
                        *best = if end < *best { end } else { *best };
                    }
                }
            }
        }
        Ok(ends)
    }

    pub(super) fn within(&self, cost: f64) -> Result<Vec<Corridor>> {
        let (mut search, mut predecessors) = (Search::new(self.graph, cost)?, Predecessors::new(self.graph));
        let (mut corridors, mut held) = (Vec::new(), 0);
        for members in self.cells_by(|island| island)?.chunk_by(|one, other| one.0 == other.0) {
            let island = members[0].0;
            for (other, (_, end)) in self.reach(&mut search, members)? {
                let tests: [&dyn Fn(Cell) -> bool; 2] =
                    [&|cell| self.is_on(island, cell), &|cell| self.is_on(other, cell)];
                let cells = predecessors.trace(&search, cells_of(members), end, tests)?;
                held += 32 * (cells.len() as u64 + 8);
                let done = f64::from(island) / self.classes.len() as f64;
                if corridors.len() % 4096 == 4095 {
                    // Drawing them takes about as much again.
                    memory::foresee_growth("pairs", 2 * held, done);
                    afford_pairs(corridors.len() as u64, held)?;
                }
                report("linking", done)?;
                memory::push(&mut corridors, self.corridor(cells)?)?;
            }
            predecessors.forget();
        }
        Ok(corridors)
    }

    /// The same pairs by their positions from 0, with their costs and no routes.
    pub(super) fn gaps(&self, cost: f64) -> Result<Vec<(usize, usize, f64)>> {
        let land = self.cells_by(|island| island)?;
        let islands = land.chunk_by(|one, other| one.0 == other.0);
        memory::concat(parallel::map_with(
            "linking",
            islands,
            || Search::new(self.graph, cost),
            |search, members| {
                let ends = self.reach(search.as_mut().map_err(|error| error.clone())?, members)?;
                memory::collect(
                    ends.into_iter()
                        .map(|(other, end)| (members[0].0 as usize - 1, other as usize - 1, end.0)),
                )
            },
        )?)
    }
}
