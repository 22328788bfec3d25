//! Links that are read from one search from all islands at once (Mehlhorn, "A faster approximation
//! algorithm for the Steiner problem in graphs", 1988).
//!
//! That search gives each island its Voronoi zone. An island's cheapest link, and each link of the minimum
//! spanning tree, crosses straight from one zone into another.

use std::collections::HashMap;

use super::{Corridor, Finder, cells_of};
use crate::bridges::{Choice, adjacent};
use crate::engine::{memory, parallel, report};
use crate::travel::delta_stepping::Search;
use crate::travel::predecessors::Predecessors;
use crate::union_find::UnionFind;
use crate::{Cell, Result};

/// The step by which the cheapest link of two islands passes between their zones.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Crossing {
    cost: f64,
    /// The cells of the link, if some steps cost nothing.
    length: u32,
    islands: (u32, u32),
    cells: (Cell, Cell),
}

/// A hash map grows unchecked, so it is emptied into a list when it has this many crossings.
const MOST_OPEN_PAIRS: usize = 1 << 14;

impl Finder<'_> {
    /// The cheapest route of two zones that meet may yet lead through a third, so each gets a search.
    pub(super) fn adjacent(&self) -> Result<Vec<Corridor>> {
        adjacent::require_one_class(self.islands)?;
        let (mut search, land) = (Search::new(self.graph, f64::INFINITY)?, self.islands.map().land().cells());
        search.run(land.clone(), None)?;
        let starts = land.clone().map(|cell| (cell, self.islands.number_at(cell)));
        let zones = Predecessors::of(self.graph, &search, land)?.origins(starts)?;
        let pairs = adjacent::touching(self.islands, &zones)?;
        drop((search, zones));
        let trips = memory::collect(pairs.iter().map(|pair| pair.map(|number| number - 1)))?;
        let routes = self.router.each_route(&self.places()?, &trips, &|route| route)?;
        Ok(routes.into_iter().flatten().map(|route| self.along(route)).collect())
    }

    pub(super) fn across_zones(&self, choice: Choice) -> Result<Vec<Corridor>> {
        let (mut search, mut corridors) = (Search::new(self.graph, f64::INFINITY)?, Vec::new());
        let (mut joined, mut served) = (UnionFind::new(self.classes.len()), vec![false; self.classes.len()]);
        let land = self.cells_by(|island| self.classes[island as usize])?;
        for cells in land.chunk_by(|one, other| one.0 == other.0).map(cells_of) {
            let starts = cells.clone().map(|cell| (cell, self.islands.number_at(cell)));
            let mut islands = starts.clone().map(|(_, island)| island);
            if islands.next().is_none_or(|first| islands.all(|island| island == first)) {
                continue;
            }
            search.run(cells.clone(), None)?;
            let predecessors = Predecessors::of(self.graph, &search, cells.clone())?;
            let mut crossings = self.crossings(
                &search,
                &predecessors.origins(starts)?,
                predecessors.lengths_on_plateaus(cells)?.as_deref(),
            )?;
            crossings.truncate(if choice == Choice::Shortest { 1 } else { usize::MAX });
            for Crossing { islands: (one, other), cells: (near, far), .. } in crossings {
                let ends =
                    [(one, near, far), (other, far, near)].into_iter().filter(|&(island, ..)| match choice {
                        Choice::Nearest => !std::mem::replace(&mut served[island as usize], true),
                        _ => island == one && joined.join(one, other).is_some(),
                    });
                for (_, near, far) in ends {
                    let outwards = predecessors.back_from(near).collect::<Vec<_>>().into_iter().rev();
                    let cells = outwards.chain(predecessors.back_from(far)).collect();
                    memory::push(&mut corridors, self.corridor(cells)?)?;
                    report("linking", corridors.len() as f64 / self.classes.len() as f64)?;
                }
            }
            search.clear();
        }
        Ok(corridors)
    }

    /// The cheapest crossing of each two zones that meet, the cheapest first. Among equals,
    /// the `lengths` of the cells' paths decide.
    fn crossings(&self, search: &Search, zones: &[u32], lengths: Option<&[u32]>) -> Result<Vec<Crossing>> {
        let (shape, scores) = (self.graph.costs.shape(), &search.scores);
        let length = |cell: Cell| lengths.map_or(0, |lengths| lengths[shape.index(cell)]);
        let bands =
            parallel::map("linking", parallel::ranges(shape.rows, parallel::band_rows(shape, 1)), |rows| {
                let (mut found, mut best) = (Vec::new(), HashMap::new());
                let cells = shape.cells_in(rows).filter(|&cell| zones[shape.index(cell)] != 0);
                for (index, cell) in cells.enumerate() {
                    for step in self.graph.steps(cell) {
                        let islands = (zones[shape.index(cell)], zones[shape.index(step.to)]);
                        if islands.0 < islands.1 {
                            let cost = scores.cost(cell) + step.cost + scores.cost(step.to);
                            let length = length(cell).saturating_add(length(step.to));
                            let crossing = Crossing { cost, length, islands, cells: (cell, step.to) };
                            let best = best.entry(islands).or_insert(crossing);
                            *best = if crossing < *best { crossing } else { *best };
                        }
                    }
                    if best.len() >= MOST_OPEN_PAIRS {
                        memory::reserve(&mut found, best.len())?;
                        found.extend(best.drain().map(|(_, crossing)| crossing));
                    }
                    if index % (1 << 16) == 0xffff {
                        report("linking", 0.0)?;
                    }
                }
                memory::reserve(&mut found, best.len())?;
                found.extend(best.into_values());
                found.shrink_to_fit();
                Ok(found)
            })?;
        // A pair may come more than once. Its dearer crossings then find it served already.
        let mut crossings = memory::concat(bands)?;
        parallel::sort_by_key(&mut crossings, |crossing| {
            (crossing.cost.to_bits(), crossing.length, crossing.islands, crossing.cells)
        });
        Ok(crossings)
    }
}
