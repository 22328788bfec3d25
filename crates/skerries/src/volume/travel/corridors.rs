//! Least-cost links between islands, by the method of [a map's](crate::Corridors).

use std::collections::{BTreeMap, HashMap};

use super::graph::Graph;
use super::paths::{self, Paths};
use super::search::Search;
use super::{Costs, Place, Travel};
use crate::bridges::{Choice, afford_pairs};
use crate::engine::{each, memory, parallel, report};
use crate::union_find::UnionFind;
use crate::volume::{Islands, Neighbours, Voxel};
use crate::{Corridor, Metric, Result, Route};

/// As [`Bridges`](crate::volume::Bridges), but each link is the cheapest route across some [`Costs`].
/// A route may cross a third island, and the cells of islands are always open.
#[derive(Clone, Debug)]
pub struct Corridors<'a> {
    islands: &'a Islands,
    travel: Travel,
}

impl<'a> Corridors<'a> {
    /// Corridors among `islands`, with 26 moves.
    pub fn new(islands: &'a Islands, costs: Costs) -> Self {
        Self {
            islands,
            travel: Travel::new(islands.volume()).costs(costs).start(Place::land_of(islands.volume())),
        }
    }

    /// See [`Travel::metric`].
    pub fn metric(self, metric: Metric) -> Self {
        Self { travel: self.travel.metric(metric), ..self }
    }

    /// See [`Travel::moves`].
    pub fn moves(self, moves: Neighbours) -> Self {
        Self { travel: self.travel.moves(moves), ..self }
    }

    /// See [`Travel::cut_corners`].
    pub fn cut_corners(self, yes: bool) -> Self {
        Self { travel: self.travel.cut_corners(yes), ..self }
    }

    /// The cheapest of all, unless no two islands can be joined.
    pub fn shortest(self) -> Result<Option<Corridor<Voxel>>> {
        Ok(self.find(Choice::Shortest)?.pop())
    }

    /// The cheapest from each island that has another to reach.
    pub fn nearest(self) -> Result<Vec<Corridor<Voxel>>> {
        self.find(Choice::Nearest)
    }

    /// Those of least total that join all islands that can be joined.
    pub fn network(self) -> Result<Vec<Corridor<Voxel>>> {
        self.find(Choice::Network)
    }

    /// The corridor of each pair of islands that costs at most `cost`.
    pub fn within(self, cost: f64) -> Result<Vec<Corridor<Voxel>>> {
        self.find(Choice::Within(cost))
    }

    /// The corridor between the islands with these ids, if they can be joined.
    pub fn between(self, one: u32, other: u32) -> Result<Option<Corridor<Voxel>>> {
        Ok(self.find(Choice::Between(one, other))?.pop())
    }

    pub(crate) fn find(mut self, choice: Choice) -> Result<Vec<Corridor<Voxel>>> {
        let (choice, islands) = (choice.without_zones()?.checked(self.islands.id_table())?, self.islands);
        let costs = self.travel.restricted_costs()?;
        let finder = Finder { islands, graph: &self.travel.graph(costs)?, classes: islands.classes()? };
        let mut routes = match choice {
            Choice::Within(cost) => finder.within(cost)?,
            Choice::Between(one, other) => Vec::from_iter(finder.between(one.min(other), one.max(other))?),
            _ => finder.across_zones(choice)?,
        };
        if choice == Choice::Shortest {
            routes =
                Vec::from_iter(routes.into_iter().min_by(|one, other| one.cost().total_cmp(&other.cost())));
        }
        let mut corridors = memory::collect(routes.into_iter().map(|route| {
            let [from_id, to_id] =
                [0, route.path().len() - 1].map(|end| islands.id_at(route.path()[end]).expect("it is land"));
            Corridor { from_id, to_id, route }
        }))?;
        parallel::sort_by_key(&mut corridors, |corridor| (corridor.from_id, corridor.to_id));
        Ok(corridors)
    }
}

/// The cost of the cheapest link of two islands, and the step by which it passes between their zones.
type Crossing = (f64, [u32; 2], [usize; 2]);

struct Finder<'a> {
    islands: &'a Islands,
    graph: &'a Graph,
    /// For each island's number.
    classes: Vec<u64>,
}

impl Finder<'_> {
    /// It is 0 off the land.
    fn number_at(&self, voxel: Voxel) -> u32 {
        self.islands.id_at(voxel).map_or(0, |id| self.islands.index_of(id) as u32 + 1)
    }

    /// The nodes of the land, each after its group and in that order.
    fn nodes_by(&self, group: impl Fn(u32) -> u64) -> Result<Vec<(u64, usize)>> {
        let mut members = memory::room_for(self.islands.volume().land_cells() as usize)?;
        each("linking", self.islands.volume().land(), |voxel| {
            members.push((group(self.number_at(voxel)), self.graph.node(voxel)))
        })?;
        parallel::sort_by_key(&mut members, |&member| member);
        Ok(members)
    }

    fn between(&self, one: u32, other: u32) -> Result<Option<Route<Voxel>>> {
        if one == other || self.classes[one as usize] != self.classes[other as usize] {
            return Ok(None);
        }
        let only = |island| self.islands.volume_of(move |id| id == self.islands.id_table().id(island));
        paths::cheapest(
            self.graph,
            &[Place::land_of(&only(one)?)],
            &Place::land_of(&only(other)?),
            f64::INFINITY,
        )
    }

    fn within(&self, cost: f64) -> Result<Vec<Route<Voxel>>> {
        let (mut search, mut paths) = (Search::new(self.graph, cost)?, Paths::new(self.graph)?);
        let (mut routes, mut reached, mut held) = (Vec::new(), Vec::new(), 0);
        for members in self.nodes_by(u64::from)?.chunk_by(|one, other| one.0 == other.0) {
            let (island, mut ends) = (members[0].0 as u32, BTreeMap::<u32, Vec<usize>>::new());
            search.run(members.iter().map(|member| member.1), &mut |nodes| {
                memory::reserve(&mut reached, nodes.len()).map(|()| reached.extend(nodes)).map(|()| true)
            })?;
            for &node in &reached {
                let other = self.number_at(self.graph.voxel(node));
                if other > island && self.classes[other as usize] == self.classes[island as usize] {
                    ends.entry(other).or_default().push(node);
                }
            }
            for ends in ends.into_values() {
                routes.extend(paths.route(&search, ends, |voxel| self.number_at(voxel) == island)?);
                held += routes.last().map_or(0, |route: &Route<Voxel>| 32 * (route.path().len() as u64 + 8));
                report("linking", f64::from(island) / self.classes.len() as f64)?;
            }
            afford_pairs(routes.len() as u64, held)?;
            reached.drain(..).for_each(|node| search.forget(node));
        }
        Ok(routes)
    }

    fn across_zones(&self, choice: Choice) -> Result<Vec<Route<Voxel>>> {
        let (graph, mut routes) = (self.graph, Vec::new());
        let (mut joined, mut served) = (UnionFind::new(self.classes.len()), vec![false; self.classes.len()]);
        for members in
            self.nodes_by(|island| self.classes[island as usize])?.chunk_by(|one, other| one.0 == other.0)
        {
            let starts = members
                .iter()
                .map(|member| graph.voxel(member.1))
                .map(|voxel| (voxel, self.number_at(voxel)));
            if starts.clone().all(|start| start.1 == self.number_at(graph.voxel(members[0].1))) {
                continue;
            }
            let (mut search, mut paths) = (Search::new(graph, f64::INFINITY)?, Paths::new(graph)?);
            search.run(members.iter().map(|member| member.1), &mut |_| Ok(true))?;
            let crossings = self.crossings(&search, &paths.zones(&search, starts)?)?;
            for (_, [one, other], [near, far]) in
                crossings.into_iter().take(if choice == Choice::Shortest { 1 } else { usize::MAX })
            {
                let ends =
                    [(one, near, far), (other, far, near)].into_iter().filter(|&(island, ..)| match choice {
                        Choice::Nearest => !std::mem::replace(&mut served[island as usize], true),
                        _ => island == one && joined.join(one, other).is_some(),
                    });
                for (_, near, far) in ends {
                    let outwards = Vec::from_iter(paths.back_from(near)).into_iter().rev();
                    memory::push(
                        &mut routes,
                        paths::route_along(graph, &Vec::from_iter(outwards.chain(paths.back_from(far))))?,
                    )?;
                }
            }
        }
        Ok(routes)
    }

    /// The cheapest crossing in each plane of each two `zones` that meet, the cheapest first.
    fn crossings(&self, search: &Search, zones: &[u32]) -> Result<Vec<Crossing>> {
        let (graph, extent) = (self.graph, self.islands.volume().extent());
        let planes =
            parallel::map("linking", parallel::ranges(extent.cells(), extent.plane().cells()), |cells| {
                let mut best = HashMap::new();
                for (zone, from) in cells
                    .filter(|&cell| zones[cell] != 0)
                    .map(|cell| (zones[cell], graph.node(extent.voxel(cell))))
                {
                    graph.each_step(from, |to, step, _| {
                        let islands = [zone, zones[extent.index(graph.voxel(to))]];
                        if islands[0] < islands[1] {
                            let crossing = (search.cost(from) + step + search.cost(to), islands, [from, to]);
                            let best = best.entry(islands).or_insert(crossing);
                            *best = if crossing < *best { crossing } else { *best };
                        }
                    });
                }
                memory::collect(best.into_values())
            })?;
        let mut crossings = memory::concat(planes)?;
        parallel::sort_by_key(&mut crossings, |&(cost, islands, nodes): &Crossing| {
            (cost.to_bits(), islands, nodes)
        });
        Ok(crossings)
    }
}
