//! Travel and corridors, against a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use skerries::{Cell, Corridor, Corridors, Costs, Grid, Joining, Map, Metric, Moves, Place, Route, Travel};

use crate::maps::{Case, NODATA, cells, for_seeds, grid_of, on_every_engine, pick};
use crate::plain::{self, Ruler};
use crate::sphere::{arc, random_globe};

const INF: f64 = f64::INFINITY;

pub struct Terrain {
    pub case: Case,
    /// NaN or infinity where a cell is blocked.
    pub costs: Grid<f64>,
    pub moves: Moves,
    pub cut_corners: bool,
    /// The cost of a step between two cells, from its length and the mean cost of its cells.
    pub price: Box<dyn Fn([Cell; 2], f64, f64) -> f64 + Sync>,
}

impl Terrain {
    pub fn random(rng: &mut Rng, most_cells: usize) -> Self {
        let case =
            if rng.u8(..4) == 0 { random_globe(rng, most_cells) } else { Case::random(rng, most_cells) };
        let (style, blocked) = (rng.u8(..4), pick(rng, &[0.0, 0.05, 0.3]));
        let costs = grid_of(case.shape(), |_| match style {
            _ if rng.f64() < blocked => pick(rng, &[INF, f64::NAN]),
            0 => 1.0 + rng.f64(),
            1 => 10f64.powf(rng.f64() * 10.0 - 3.0),
            2 => pick(rng, &[0.0, 0.0, 3.0]),
            _ => 2.0,
        });
        Self {
            case,
            costs,
            moves: pick(rng, &[Moves::Four, Moves::Eight, Moves::Sixteen]),
            cut_corners: rng.bool(),
            price: Box::new(|_, length, mean| mean * length),
        }
    }

    /// The terrain in which `cells` are open.
    fn opened(&self, is_open: impl Fn(Cell) -> bool) -> Grid<f64> {
        let least = self.costs.values().iter().copied().filter(|cost| cost.is_finite()).reduce(f64::min);
        grid_of(self.case.shape(), |cell| match self.costs[cell] {
            cost if !cost.is_finite() && is_open(cell) => least.unwrap_or(1.0),
            cost => cost,
        })
    }

    /// Each step's end, cost and length.
    fn steps(&self, costs: &Grid<f64>, from: Cell) -> Vec<(Cell, f64, f64)> {
        let at = |offset| plain::step(self.case.shape(), self.case.wraps(), from, offset);
        let cost = |offset| at(offset).map_or(INF, |cell| costs[cell]);
        let offsets = (-2..=2isize).flat_map(|down| (-2..=2isize).map(move |across| (down, across)));
        let steps = offsets.filter_map(|(down, across)| {
            let (ends, sides) = (costs[from] + cost((down, across)), cost((down, 0)) + cost((0, across)));
            let crossed = cost((down / 2, across / 2)) + cost((down.signum(), across.signum()));
            let mean = match (down * down + across * across, self.moves.count()) {
                (1, _) => ends / 2.0,
                (2, 8..) if self.cut_corners || sides.is_finite() => ends / 2.0,
                (5, 16) => (ends + crossed) / 4.0,
                _ => INF,
            };
            let to = at((down, across)).filter(|_| mean.is_finite())?;
            let length = match self.case.top {
                Some(_) => arc(&self.case, from, to, 0.0),
                None => Ruler(Metric::Euclidean, self.case.sides).between(from, to),
            };
            Some((to, (self.price)([from, to], length, mean), length))
        });
        steps.collect()
    }

    pub fn dijkstra(&self, costs: &Grid<f64>, starts: &[Cell]) -> BTreeMap<Cell, f64> {
        let mut heap: BinaryHeap<_> = starts.iter().map(|&cell| Reverse((0, cell))).collect();
        let mut settled = BTreeMap::new();
        while let Some(Reverse((bits, cell))) = heap.pop() {
            if let Entry::Vacant(slot) = settled.entry(cell) {
                let so_far = f64::from_bits(bits);
                slot.insert(so_far);
                heap.extend(
                    self.steps(costs, cell).iter().map(|step| Reverse(((so_far + step.1).to_bits(), step.0))),
                );
            }
        }
        settled
    }

    #[track_caller]
    pub fn assert_near(&self, found: f64, expected: f64) {
        // The plain formula leaves a few nanometres at a pole, which a cost of 1e7 multiplies.
        let slack = if self.case.top.is_some() { 1e-7 * expected + 1.0 } else { 1e-12 * expected };
        assert!(found == expected || (found - expected).abs() <= slack, "{found}, not {expected}");
    }

    pub fn check_route(&self, costs: &Grid<f64>, route: &Route, expected: f64) {
        let step = |pair: &[Cell]| {
            let steps = self.steps(costs, pair[0]).into_iter().filter(|step| step.0 == pair[1]);
            steps.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap()
        };
        let steps: Vec<_> = route.path().windows(2).map(step).collect();
        self.assert_near(route.cost(), expected);
        self.assert_near(steps.iter().map(|step| step.1).sum(), expected);
        self.assert_near(route.length(), steps.iter().map(|step| step.2).sum());
    }
}

#[test]
fn fields_routes_and_nearest_starts_match_dijkstra() {
    for_seeds(400, |rng| {
        let mut terrain = Terrain::random(rng, 1500);
        let (shape, with_costs) = (terrain.case.shape(), rng.bool());
        if !with_costs {
            let cost = |cell| match terrain.case.grid[cell] {
                0 => 1.0,
                NODATA => f64::NAN,
                _ => INF,
            };
            terrain.costs = grid_of(shape, cost);
        }
        let open: Vec<_> = cells(shape).filter(|&cell| terrain.costs[cell].is_finite()).collect();
        if open.is_empty() {
            return;
        }
        let mut places = [(); 4].map(|()| vec![pick(rng, &open)]);
        let (map, region) = (terrain.case.map(), rng.usize(..10));
        let mut given = places.clone().map(|cells| Place::from(cells[0]));
        if region < 4 {
            (places[region], given[region]) = (terrain.case.land(), Place::land_of(&map));
        }
        let costs = terrain.opened(|cell| region < 4 && terrain.case.is_land(cell));
        let each = [0, 1, 2].map(|start| terrain.dijkstra(&costs, &places[start]));
        let least = |cell| each.iter().filter_map(|field| field.get(&cell).copied()).fold(INF, f64::min);
        let max = if rng.u8(..4) == 0 && terrain.case.top.is_none() { least(pick(rng, &open)) } else { INF };
        let expected = |cell| Some(least(cell)).filter(|&cost| cost <= max * (1.0 + 1e-9)).unwrap_or(INF);

        let (found, narrow, nearest, summary, route) = on_every_engine(|| {
            let travel = Travel::new(&map).moves(terrain.moves).cut_corners(terrain.cut_corners).max(max);
            let travel = if with_costs { travel.costs(Costs::new(&terrain.costs).unwrap()) } else { travel };
            let trip =
                given[..3].iter().cloned().fold(travel, Travel::start).to(given[3].clone()).plan().unwrap();
            let field = trip.field().unwrap();
            let narrow: Vec<_> =
                field.values().unwrap().values().iter().map(|value| value.to_bits()).collect();
            let found = grid_of(shape, |cell| field.cost_at(cell).unwrap_or(INF));
            (
                found,
                narrow,
                trip.nearest().unwrap(),
                (field.reached(), field.farthest()),
                trip.route().unwrap(),
            )
        });
        for (cell, narrow) in cells(shape).zip(narrow) {
            terrain.assert_near(found[cell], expected(cell));
            assert_eq!(narrow, if costs[cell].is_nan() { f32::NAN } else { found[cell] as f32 }.to_bits());
            let from_nearest = nearest[cell].checked_sub(1).map_or(INF, |start| each[start as usize][&cell]);
            terrain.assert_near(from_nearest, expected(cell));
        }
        let reached: Vec<_> = cells(shape).filter(|&cell| found[cell].is_finite()).collect();
        let farthest = reached.iter().copied().min_by(|&one, &other| found[other].total_cmp(&found[one]));
        assert_eq!((summary.0, summary.1.map(|farthest| farthest.cell)), (reached.len() as u64, farthest));

        let to_goal = places[3].iter().map(|&cell| found[cell]).fold(INF, f64::min);
        // Of equal routes, another than the field's may be found, whose steps add up in another order.
        terrain.assert_near(route.as_ref().map_or(INF, Route::cost), to_goal);
        if let Some(route) = route {
            terrain.check_route(&costs, &route, to_goal);
            assert!(
                places[..3].concat().contains(&route.path()[0])
                    && places[3].contains(route.path().last().unwrap())
            );
        }
    });
}

#[test]
fn corridors_match_a_search_from_each_island() {
    for_seeds(150, |rng| {
        let mut terrain = Terrain::random(rng, 200);
        (terrain.case.top, terrain.case.sides) = (None, (2.0, 3.0));
        let (case, ids) = (&terrain.case, plain::ids(&terrain.case));
        let (costs, mut members) =
            (terrain.opened(|cell| case.is_land(cell)), BTreeMap::<u32, Vec<Cell>>::new());
        case.land().into_iter().for_each(|cell| members.entry(ids[cell]).or_default().push(cell));
        if members.len() > 60 {
            return;
        }
        let mut links = BTreeMap::new();
        for (&id, cells) in &members {
            for (cell, cost) in
                terrain.dijkstra(&costs, cells).into_iter().filter(|(cell, _)| ![0, id].contains(&ids[*cell]))
            {
                if case.joining != Joining::ByClass || case.grid[cell] == case.grid[cells[0]] {
                    links
                        .entry((id, ids[cell]))
                        .and_modify(|least: &mut f64| *least = least.min(cost))
                        .or_insert(cost);
                }
            }
        }
        let mut pairs: Vec<_> =
            links.iter().filter(|(ids, _)| ids.0 < ids.1).map(|(&ids, &cost)| (ids, cost)).collect();
        pairs.sort_by(|one, other| one.1.total_cmp(&other.1));
        let some = pairs.get(pairs.len() / 3).copied();
        let reach = some.map_or(1.0, |pair| pair.1);
        let found: [Vec<Corridor>; 5] = on_every_engine(|| {
            let islands = case.islands();
            let ask = Corridors::new(&islands, Costs::new(&terrain.costs).unwrap());
            let ask = || ask.clone().moves(terrain.moves).cut_corners(terrain.cut_corners);
            let between = some.and_then(|((one, other), _)| ask().between(other, one).unwrap());
            let [shortest, between] = [ask().shortest().unwrap(), between].map(Vec::from_iter);
            [
                shortest,
                between,
                ask().within(reach).unwrap(),
                ask().nearest().unwrap(),
                ask().network().unwrap(),
            ]
        });
        let (mut nearest, mut groups, mut network) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for &((one, other), cost) in &pairs {
            let [kept, merged] = [one, other].map(|id| {
                nearest.entry(id).or_insert(cost);
                *groups.entry(id).or_insert(id)
            });
            groups.values_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
            network.extend((kept != merged).then_some(cost));
        }
        let within = pairs.iter().map(|pair| pair.1).filter(|&cost| cost <= reach * (1.0 + 1e-9)).collect();
        let [shortest, between] =
            [pairs.first().copied(), some].map(|pair| Vec::from_iter(pair.map(|pair| pair.1)));
        for (found, expected) in
            found.iter().zip([shortest, between, within, nearest.into_values().collect(), network])
        {
            assert_eq!(found.len(), expected.len());
            terrain.assert_near(found.iter().map(|one| one.route.cost()).sum(), expected.iter().sum());
            for Corridor { from_id, to_id, route, .. } in found {
                terrain.check_route(&costs, route, links[&(*from_id, *to_id)]);
                assert_eq!([ids[route.path()[0]], ids[*route.path().last().unwrap()]], [*from_id, *to_id]);
            }
        }
    });
}

#[test]
fn a_clearance_closes_narrow_gaps_but_not_the_shores_of_a_voyage() {
    let wall = Map::new(&Grid::from([[0; 5], [0; 5], [1, 0, 0, 0, 1], [0; 5], [0; 5]])).unwrap();
    let through =
        |clearance| Travel::new(&wall).clearance(clearance).start(Cell::new(0, 2)).to(Cell::new(4, 2));
    assert_eq!(through(2.0).plan().unwrap().route().unwrap().unwrap().cost(), 4.0);
    assert_eq!(through(2.1).plan().unwrap().route().unwrap(), None);
    let voyage = Travel::new(&wall).clearance(9.0).start(Place::land_of(&wall)).plan().unwrap();
    assert_eq!(voyage.field().unwrap().reached(), 25);
}
