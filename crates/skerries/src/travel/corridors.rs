//! Least-cost links between islands (Mehlhorn, "A faster approximation algorithm for the Steiner problem
//! in graphs", 1988).
//!
//! One search from all islands at once gives each its Voronoi zone. An island's cheapest link, and each
//! link of the minimum spanning tree, crosses straight from one zone into another. Other pairs may be
//! linked by way of a third zone, and need a search of their own.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::delta_stepping::Search;
use super::graph::GridGraph;
use super::planner::Planner;
use super::predecessors::{Predecessors, foresee_nearest_starts};
use super::{Costs, Moves, Place, Route, Router, Travel};
use crate::bridges::{Choice, afford_pairs, classes};
use crate::engine::{each, memory, parallel, report};
use crate::grid::mask;
use crate::union_find::UnionFind;
use crate::{Cell, Error, Islands, Map, Metric, Result};

/// The cheapest route between two islands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Corridor<C = Cell> {
    /// The id of the island that it starts from.
    pub from_id: u32,
    /// The id of the island that it reaches.
    pub to_id: u32,
    /// The route, from a cell of the one to a cell of the other.
    pub route: Route<C>,
}

/// As [`Bridges`](crate::Bridges), but each link is the cheapest route across some [`Costs`].
///
/// A route may cross a third island. Cells of islands are always open, as those of a
/// [region](Place::land_of) are. Among equal routes the choice is always the same, and has few
/// steps where they cost nothing.
///
/// ```
/// use skerries::{Connectivity, Corridors, Costs, Grid, Islands, Map};
///
/// let islands = Islands::find(&Map::new(&Grid::from([[1, 0, 1, 0, 1]]))?, Connectivity::Four)?;
/// let costs = Costs::new(&Grid::from([[1, 9, 1, 3, 1]]))?;
/// let cheapest = Corridors::new(&islands, costs).shortest()?.unwrap();
/// assert_eq!((cheapest.from_id, cheapest.to_id, cheapest.route.cost()), (2, 3, 4.0));
/// # Ok::<(), skerries::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("least-cost corridor", "linkage"))]
pub struct Corridors<'a> {
    islands: &'a Islands,
    travel: Travel,
}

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

/// A cell of land, after the group that it is in.
type Member = (u32, [u32; 2]);

fn cells_of(members: &[Member]) -> impl Iterator<Item = Cell> + Clone {
    members.iter().map(|&(_, [row, col])| Cell::new(row as usize, col as usize))
}

/// Foresees what the corridors of a map need, beyond its costs and their search.
pub fn foresee_corridors(map: &Map, choice: Choice) {
    /// The crossings to its neighbours, and its corridor.
    const BYTES_AN_ISLAND: u64 = 700;
    Islands::foresee(map);
    Place::land_of(map).foresee_start(true);
    if !matches!(choice, Choice::Between(..)) {
        foresee_nearest_starts(map.shape());
        memory::foresee("the land", || map.land_cells() * size_of::<Member>() as u64);
        // They take the room that the front leaves.
        memory::foresee("the front", || Islands::most(map) * BYTES_AN_ISLAND);
    }
}

impl<'a> Corridors<'a> {
    /// Corridors among `islands`, with eight moves.
    pub fn new(islands: &'a Islands, costs: Costs) -> Self {
        Self { islands, travel: Travel::new(islands.map()).costs(costs).start(Place::land_of(islands.map())) }
    }

    /// See [`Travel::metric`].
    pub fn metric(self, metric: Metric) -> Self {
        Self { travel: self.travel.metric(metric), ..self }
    }

    /// See [`Travel::moves`].
    pub fn moves(self, moves: Moves) -> Self {
        Self { travel: self.travel.moves(moves), ..self }
    }

    /// See [`Travel::cut_corners`].
    pub fn cut_corners(self, yes: bool) -> Self {
        Self { travel: self.travel.cut_corners(yes), ..self }
    }

    /// The cheapest of all, unless no two islands can be joined.
    pub fn shortest(self) -> Result<Option<Corridor>> {
        Ok(self.find(Choice::Shortest)?.pop())
    }

    /// The cheapest from each island that has another to reach.
    pub fn nearest(self) -> Result<Vec<Corridor>> {
        self.find(Choice::Nearest)
    }

    /// Those of least total that join all islands that can be joined.
    pub fn network(self) -> Result<Vec<Corridor>> {
        self.find(Choice::Network)
    }

    /// The corridor of each pair of islands that costs at most `cost`.
    pub fn within(self, cost: f64) -> Result<Vec<Corridor>> {
        self.find(Choice::Within(cost))
    }

    /// The corridor between the islands with these ids, if they can be joined.
    pub fn between(self, one: u32, other: u32) -> Result<Option<Corridor>> {
        Ok(self.find(Choice::Between(one, other))?.pop())
    }

    pub(crate) fn find(self, choice: Choice) -> Result<Vec<Corridor>> {
        let (choice, islands) = (choice.checked(self.islands.id_table())?, self.islands);
        foresee_corridors(islands.map(), choice);
        let classes = classes(islands).unwrap_or_else(|| vec![0; islands.count() + 1].into());
        if self.travel.moves == Moves::Any {
            return Err(Error::input("least-cost bridges are made of steps")
                .cure("leave out ")
                .setting_to("moves", "any"));
        }
        let router = &self.travel.router()?;
        let finder = Finder { islands, router, graph: &router.graph, classes };
        let mut corridors = match choice {
            Choice::Within(cost) => finder.within(cost)?,
            Choice::Between(one, other) => finder.between(one.min(other), one.max(other))?,
            _ => finder.across_zones(choice)?,
        };
        if choice == Choice::Shortest {
            corridors = Vec::from_iter(
                corridors.into_iter().min_by(|a, b| a.route.cost().total_cmp(&b.route.cost())),
            );
        }
        parallel::sort_by_key(&mut corridors, |corridor| (corridor.from_id, corridor.to_id));
        Ok(corridors)
    }
}

struct Finder<'a> {
    islands: &'a Islands,
    router: &'a Router,
    graph: &'a GridGraph,
    /// For each island's number.
    classes: Arc<[u32]>,
}

impl Finder<'_> {
    fn corridor(&self, mut cells: Vec<Cell>) -> Result<Corridor> {
        cells.shrink_to_fit();
        let [from_id, to_id] =
            [cells[0], cells[cells.len() - 1]].map(|end| self.islands.id(self.islands.number_at(end)));
        Ok(Corridor { from_id, to_id, route: Route::along(self.graph, cells)? })
    }

    fn is_on(&self, island: u32, cell: Cell) -> bool {
        self.islands.map().is_land(cell) && self.islands.number_at(cell) == island
    }

    /// The land, sorted by its groups.
    fn cells_by(&self, group: impl Fn(u32) -> u32) -> Result<Vec<Member>> {
        let land = self.islands.map().land();
        let count = land.count() as usize;
        memory::afford("listing the land", self.islands.bytes(), memory::bytes_of::<Member>(count))?;
        let mut members = memory::room_for(count)?;
        each("linking", land.cells(), |cell| {
            members.push((group(self.islands.number_at(cell)), [cell.row as u32, cell.col as u32]));
        })?;
        parallel::sort_by_key(&mut members, |&member| member);
        Ok(members)
    }

    fn between(&self, one: u32, other: u32) -> Result<Vec<Corridor>> {
        self.islands.afford_maps(2)?;
        let [start, goal] = [one, other].map(|island| Place::land_of(&self.islands.only(island)));
        if one == other || self.classes[one as usize] != self.classes[other as usize] {
            return Ok(Vec::new());
        }
        let route = Planner::new(self.router).route(&[start], &goal)?;
        route.into_iter().map(|route| self.corridor(route.cells)).collect()
    }

    fn within(&self, cost: f64) -> Result<Vec<Corridor>> {
        let (mut search, mut predecessors) = (Search::new(self.graph, cost)?, Predecessors::new(self.graph));
        let (mut corridors, mut held) = (Vec::new(), 0);
        for members in self.cells_by(|island| island)?.chunk_by(|one, other| one.0 == other.0) {
            let island = members[0].0;
            search.run(cells_of(members), None)?;
            let mut ends = BTreeMap::new();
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
            for (other, (_, end)) in ends {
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
            search.clear();
            predecessors.forget();
        }
        Ok(corridors)
    }

    fn across_zones(&self, choice: Choice) -> Result<Vec<Corridor>> {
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
