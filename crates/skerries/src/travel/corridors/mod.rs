//! Least-cost links between islands: from their [`zones`], or [`within`] a cost, and the [`mosaic`] round them.

mod mosaic;
mod within;
mod zones;

use std::sync::Arc;

use super::graph::GridGraph;
use super::planner::Planner;
use super::predecessors::foresee_nearest_starts;
use super::{Costs, Moves, Place, Route, Router, Travel};
use crate::bridges::{Choice, classes};
use crate::engine::{each, memory, parallel};
use crate::{Cell, Error, Grid, Islands, Map, Metric, Result};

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

    /// The corridor of each pair of islands whose zones meet at a side or a corner. An island's zone is the
    /// cells for which it is cheapest.
    pub fn adjacent(self) -> Result<Vec<Corridor>> {
        self.find(Choice::Adjacent)
    }

    /// For each cell, the least that a detour by way of it adds to any of some `corridors`: 0 along their
    /// routes, infinity where that is more than `max`, and NaN for nodata.
    #[doc(alias("normalized least-cost corridor"))]
    pub fn mosaic(self, corridors: &[Corridor], max: f64) -> Result<Grid<f32>> {
        Error::check_amount("greatest cost", max)?;
        self.with_finder(|finder| finder.mosaic(corridors, max))
    }

    /// Each pair of islands that costs at most `cost`, by their positions from 0, and its cost.
    pub(crate) fn gaps(self, cost: f64) -> Result<Vec<(usize, usize, f64)>> {
        self.with_finder(|finder| finder.gaps(cost))
    }

    pub(crate) fn islands(&self) -> &'a Islands {
        self.islands
    }

    fn with_finder<T>(self, work: impl FnOnce(&Finder) -> Result<T>) -> Result<T> {
        if self.travel.moves == Moves::Any {
            return Err(Error::input("least-cost bridges are made of steps")
                .cure("leave out ")
                .setting_to("moves", "any"));
        }
        let (islands, router) = (self.islands, &self.travel.router()?);
        let classes = classes(islands).unwrap_or_else(|| vec![0; islands.count() + 1].into());
        work(&Finder { islands, router, graph: &router.graph, classes })
    }

    pub(crate) fn find(self, choice: Choice) -> Result<Vec<Corridor>> {
        let choice = choice.checked(self.islands.id_table())?;
        foresee_corridors(self.islands.map(), choice);
        let mut corridors = self.with_finder(|finder| match choice {
            Choice::Within(cost) => finder.within(cost),
            Choice::Between(one, other) => finder.between(one.min(other), one.max(other)),
            Choice::Adjacent => finder.adjacent(),
            _ => finder.across_zones(choice),
        })?;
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
        Route::along(self.graph, cells).map(|route| self.along(route))
    }

    fn along(&self, route: Route) -> Corridor {
        let [from_id, to_id] =
            [0, route.cells.len() - 1].map(|end| self.islands.id(self.islands.number_at(route.cells[end])));
        Corridor { from_id, to_id, route }
    }

    /// Each island, in the order of their numbers.
    fn places(&self) -> Result<Vec<Place>> {
        let land = self.cells_by(|island| island)?;
        memory::afford("listing the land", 0, memory::bytes_of::<Cell>(land.len()))?;
        Ok(land
            .chunk_by(|one, other| one.0 == other.0)
            .map(|members| Place::region(cells_of(members)))
            .collect())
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
        Ok(route.into_iter().map(|route| self.along(route)).collect())
    }
}
