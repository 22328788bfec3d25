//! Least-cost links between islands.
//!
//! One search from all islands at once gives each its territory. An island's cheapest link, and
//! each link of the cheapest network, crosses straight from one territory into another (Mehlhorn,
//! 1988). Other pairs may be linked by way of a third territory, and need a search of their own.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::aim::Aim;
use super::ground::Ground;
use super::search::Search;
use super::ways::Ways;
use super::{Costs, Moves, Place, Route, Travel, route};
use crate::bridges::{Choice, classes};
use crate::engine::{memory, parallel};
use crate::grid::mask;
use crate::union_find::UnionFind;
use crate::{Cell, Islands, Metric, Result};

/// The cheapest route between two islands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corridor {
    /// The id of the island that it starts from.
    pub from_id: u32,
    /// The id of the island that it reaches.
    pub to_id: u32,
    /// The route, from a cell of the one to a cell of the other.
    pub route: Route,
}

/// As [`Bridges`](crate::Bridges), but each link is the cheapest route across some [`Costs`].
///
/// A route may cross a third island. Cells of islands are always open, as those of a
/// [region](Place::land_of) are. Among equal routes the choice is arbitrary, but always the same.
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
pub struct Corridors<'a> {
    islands: &'a Islands,
    travel: Travel,
}

/// The step by which the cheapest link of two islands passes between their territories.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Crossing {
    cost: f64,
    islands: (u32, u32),
    cells: (Cell, Cell),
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

    #[doc(hidden)]
    pub fn find(mut self, choice: Choice) -> Result<Vec<Corridor>> {
        let (choice, islands) = (choice.checked(self.islands.roster())?, self.islands);
        let classes = classes(islands).unwrap_or_else(|| vec![0; islands.count() + 1].into());
        let finder = Finder { islands, ground: &self.travel.ground()?, classes };
        let mut corridors = match choice {
            Choice::Within(cost) => finder.within(cost)?,
            Choice::Between(one, other) => finder.between(one.min(other), one.max(other))?,
            _ => finder.across_territories(choice)?,
        };
        if choice == Choice::Shortest {
            corridors = Vec::from_iter(
                corridors.into_iter().min_by(|a, b| a.route.cost().total_cmp(&b.route.cost())),
            );
        }
        corridors.sort_by_key(|corridor| (corridor.from_id, corridor.to_id));
        Ok(corridors)
    }
}

struct Finder<'a> {
    islands: &'a Islands,
    ground: &'a Ground,
    /// For each island's number.
    classes: Arc<[u32]>,
}

impl Finder<'_> {
    fn corridor(&self, cells: Vec<Cell>) -> Corridor {
        let [from_id, to_id] =
            [cells[0], cells[cells.len() - 1]].map(|end| self.islands.id(self.islands.number_at(end)));
        Corridor { from_id, to_id, route: Route::along(self.ground, cells) }
    }

    fn is_on(&self, island: u32, cell: Cell) -> bool {
        self.islands.map().is_land(cell) && self.islands.number_at(cell) == island
    }

    /// The land, in groups.
    fn cells_by(&self, group: impl Fn(u32) -> u32) -> Result<BTreeMap<u32, Vec<Cell>>> {
        let (land, mut groups) = (self.islands.map().land(), BTreeMap::<_, Vec<_>>::new());
        memory::afford("listing the land", 0, 2 * land.count() * size_of::<Cell>() as u64)?;
        land.cells()
            .for_each(|cell| groups.entry(group(self.islands.number_at(cell))).or_default().push(cell));
        Ok(groups)
    }

    fn between(&self, one: u32, other: u32) -> Result<Vec<Corridor>> {
        let [start, goal] = [one, other].map(|island| Place::land_of(&self.islands.only(island)));
        let joinable = one != other && self.classes[one as usize] == self.classes[other as usize];
        let Some(aim) = Aim::new(self.ground, &goal).filter(|_| joinable) else { return Ok(Vec::new()) };
        let mut search = Search::new(self.ground, f64::INFINITY)?;
        search.run(start.cells(), Some(&aim))?;
        let end = search.scores().cheapest(goal.cells());
        let trace = |(_, end)| route::trace(self.ground, search.scores(), end, &|cell| start.contains(cell));
        Ok(Vec::from_iter(end.map(trace).map(|cells| self.corridor(cells))))
    }

    fn within(&self, cost: f64) -> Result<Vec<Corridor>> {
        let (mut search, mut corridors, mut held) = (Search::new(self.ground, cost)?, Vec::new(), 0);
        for (island, cells) in self.cells_by(|island| island)? {
            search.run(cells.iter().copied(), None)?;
            let mut ends = BTreeMap::new();
            for [rows, cols] in search.reached() {
                let words = cols.start / 64..cols.end.div_ceil(64);
                for row in rows {
                    let land = mask::columns(&self.islands.map().land().row(row)[words.clone()]);
                    let costs = land
                        .map(|col| Cell::new(row, words.start * 64 + col))
                        .map(|cell| (search.scores().cost(cell), cell));
                    for end in costs.filter(|(cost, _)| cost.is_finite()) {
                        let other = self.islands.number_at(end.1);
                        if other > island && self.classes[other as usize] == self.classes[island as usize] {
                            let best = ends.entry(other).or_insert(end);
                            *best = if end < *best { end } else { *best };
                        }
                    }
                }
            }
            for (_, end) in ends.into_values() {
                let cells = route::trace(self.ground, search.scores(), end, &|cell| self.is_on(island, cell));
                let before = held;
                held += 64 * (cells.len() as u64 + 8);
                if before >> 24 != held >> 24 {
                    memory::afford("listing so many pairs, which a lower --within would spare,", 0, held)?;
                }
                corridors.push(self.corridor(cells));
            }
            search.clear();
        }
        Ok(corridors)
    }

    fn across_territories(&self, choice: Choice) -> Result<Vec<Corridor>> {
        let (mut search, mut corridors) = (Search::new(self.ground, f64::INFINITY)?, Vec::new());
        let (mut joined, mut served) = (UnionFind::new(self.classes.len()), vec![false; self.classes.len()]);
        for cells in self.cells_by(|island| self.classes[island as usize])?.into_values() {
            let starts = cells.iter().map(|&cell| (cell, self.islands.number_at(cell)));
            if starts.clone().all(|(_, island)| island == self.islands.number_at(cells[0])) {
                continue;
            }
            search.run(cells.iter().copied(), None)?;
            let ways = Ways::new(self.ground, search.scores(), cells.iter().copied())?;
            let mut crossings = self.crossings(&search, &ways.origins(starts)?)?;
            crossings.truncate(if choice == Choice::Shortest { 1 } else { usize::MAX });
            for Crossing { islands: (one, other), cells: (near, far), .. } in crossings {
                let ends =
                    [(one, near, far), (other, far, near)].into_iter().filter(|&(island, ..)| match choice {
                        Choice::Nearest => !std::mem::replace(&mut served[island as usize], true),
                        _ => island == one && joined.join(one, other).is_some(),
                    });
                for (_, near, far) in ends {
                    let outwards = ways.back_from(near).collect::<Vec<_>>().into_iter().rev();
                    corridors.push(self.corridor(outwards.chain(ways.back_from(far)).collect()));
                }
            }
            search.clear();
        }
        Ok(corridors)
    }

    /// The cheapest crossing of each two territories that meet, the cheapest first.
    fn crossings(&self, search: &Search, territories: &[u32]) -> Result<Vec<Crossing>> {
        let (shape, scores) = (self.ground.costs.shape(), search.scores());
        let bands =
            parallel::map("linking", parallel::ranges(shape.rows, parallel::band_rows(shape, 1)), |rows| {
                let mut best = HashMap::new();
                for cell in shape.cells_in(rows).filter(|&cell| territories[shape.index(cell)] != 0) {
                    for step in self.ground.steps(cell) {
                        let islands = (territories[shape.index(cell)], territories[shape.index(step.to)]);
                        if islands.0 < islands.1 {
                            let cost = scores.cost(cell) + step.cost + scores.cost(step.to);
                            let crossing = Crossing { cost, islands, cells: (cell, step.to) };
                            let best = best.entry(islands).or_insert(crossing);
                            *best = if crossing < *best { crossing } else { *best };
                        }
                    }
                }
                Ok(best)
            })?;
        // A pair may come once from each band. Its dearer crossings then find it served already.
        let mut crossings: Vec<_> = bands.into_iter().flat_map(HashMap::into_values).collect();
        parallel::sort_by_key(&mut crossings, |crossing| {
            (crossing.cost.to_bits(), crossing.islands, crossing.cells)
        });
        Ok(crossings)
    }
}
