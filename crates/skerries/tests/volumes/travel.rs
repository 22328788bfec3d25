use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use skerries::volume::{Corridors, Costs, Extent, Islands, Neighbours, Place, Travel, Volume, Voxel};
use skerries::{Joining, Metric, Wrap};

use crate::bridges::{Pairs, nearest, spanning};
use crate::cases::{Case, METRICS, NEIGHBOURS, NODATA, assert_close, noise};
use crate::engines::{for_seeds, on_every_engine, pick};

/// Each cell's cost, with infinity for those that block, and the rules of steps.
struct Plain<'a> {
    case: &'a Case,
    costs: Vec<f64>,
    metric: Metric,
    moves: Neighbours,
    cut_corners: bool,
}

impl<'a> Plain<'a> {
    fn new(rng: &mut Rng, case: &'a Case, costs: Vec<f64>) -> Self {
        Self {
            case,
            costs,
            metric: pick(rng, &METRICS),
            moves: pick(rng, &NEIGHBOURS),
            cut_corners: rng.bool(),
        }
    }

    fn cost(&self, voxel: Voxel) -> f64 {
        self.costs[self.case.extent.index(voxel)]
    }

    /// Opens the land, at the cost of the cheapest cell.
    fn open_land(&mut self) {
        let least =
            self.costs.iter().copied().filter(|cost| cost.is_finite()).reduce(f64::min).unwrap_or(1.0);
        for (cost, voxel) in self.costs.iter_mut().zip(self.case.voxels()) {
            *cost = if self.case.is_land(voxel) && cost.is_infinite() { least } else { *cost };
        }
    }

    fn step(&self, from: Voxel, to: Voxel) -> f64 {
        let ends = [from, to].map(<[usize; 3]>::from);
        let mut corners =
            (0..8).map(|bits: usize| Voxel::from([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis])));
        let is_clear = self.cut_corners || corners.all(|corner| self.cost(corner).is_finite());
        if is_clear {
            self.case.length(self.metric, from, to) * (self.cost(from) + self.cost(to)) / 2.0
        } else {
            f64::INFINITY
        }
    }

    fn dijkstra(&self, starts: impl Iterator<Item = Voxel>) -> Vec<f64> {
        let mut least = vec![f64::INFINITY; self.costs.len()];
        let mut heap = BinaryHeap::from_iter(starts.map(|start| Reverse((0, start))));
        while let Some(Reverse((bits, from))) = heap.pop() {
            let (cost, slot) = (f64::from_bits(bits), &mut least[self.case.extent.index(from)]);
            if cost < *slot {
                *slot = cost;
                let onward = self.case.around(from, self.moves).into_iter();
                heap.extend(onward.map(|to| Reverse(((cost + self.step(from, to)).to_bits(), to))));
            }
        }
        least
    }

    fn assert_is_route(&self, route: &skerries::Route<Voxel>, cost: f64) {
        assert!(route.path().windows(2).all(|step| self.case.around(step[0], self.moves).contains(&step[1])));
        assert_close(
            route.path().windows(2).fold(0.0, |sum, step| sum + self.step(step[0], step[1])),
            cost,
            1e-9,
        );
        assert_close(route.cost(), cost, 1e-9);
    }
}

fn random_costs(rng: &mut Rng, extent: Extent) -> Vec<f64> {
    let choices: &[f64] =
        pick(rng, &[&[1.0, 2.0, 7.0][..], &[0.0, 0.0, 1.0], &[1e-30, 0.1, 1e20], &[3.0, 4.0]]);
    let walls = noise(rng, extent, &[0, 1]);
    walls.into_iter().map(|wall| if wall == 1 { f64::INFINITY } else { pick(rng, choices) }).collect()
}

#[test]
fn fields_and_routes_equal_dijkstras() {
    for_seeds(250, |rng| {
        let (case, has_costs, from_land) = (Case::random(rng, 1200), rng.bool(), rng.u8(..3) == 0);
        let (volume, clearance) = (case.volume(), pick(rng, &[0.0, 0.0, 1.7]) * case.sides[1]);
        let water =
            || case.values.iter().map(|&value| if value == 0 { 1.0 } else { f64::INFINITY }).collect();
        let costs = if has_costs { random_costs(rng, case.extent) } else { water() };
        let mut plain = Plain::new(rng, &case, costs);
        let mut travel =
            Travel::new(&volume).metric(plain.metric).moves(plain.moves).cut_corners(plain.cut_corners);
        if has_costs {
            travel = travel.costs(Costs::new(case.extent, &plain.costs).unwrap());
        }
        let land = Vec::from_iter(case.voxels().filter(|&voxel| case.is_land(voxel)));
        if from_land {
            plain.open_land();
        } else {
            let is_close =
                |voxel| land.iter().any(|&land| case.length(plain.metric, voxel, land) < clearance);
            case.voxels()
                .filter(|&voxel| is_close(voxel))
                .for_each(|voxel| plain.costs[case.extent.index(voxel)] = f64::INFINITY);
        }
        let open = Vec::from_iter(case.voxels().filter(|&voxel| plain.cost(voxel).is_finite()));
        if open.is_empty() {
            return;
        }
        let ([start, goal], max) =
            ([(); 2].map(|()| pick(rng, &open)), pick(rng, &[f64::INFINITY, 6.1 * case.sides[1]]));
        let (place, others) =
            if from_land { (Place::land_of(&volume), land) } else { (open[0].into(), vec![open[0]]) };
        let trip = travel.start(start).start(place).to(goal).clearance(clearance).max(max).plan().unwrap();
        let (costs, route, zones) = on_every_engine(|| {
            let field = trip.field().unwrap();
            (
                Vec::from_iter(case.voxels().map(|voxel| field.cost_at(voxel))),
                trip.route().unwrap(),
                trip.nearest().unwrap(),
            )
        });
        let (field, from_each) = (
            trip.field().unwrap(),
            [plain.dijkstra([start].into_iter()), plain.dijkstra(others.into_iter())],
        );
        for (index, (cost, value)) in costs.iter().zip(field.values().unwrap()).enumerate() {
            let least = Some(from_each[0][index].min(from_each[1][index])).filter(|&least| least <= max);
            assert_close(cost.unwrap_or(f64::INFINITY), least.unwrap_or(f64::INFINITY), 1e-9);
            assert_eq!(
                (zones[index] == 0, value.is_nan()),
                (cost.is_none(), !has_costs && case.values[index] == NODATA)
            );
            cost.iter()
                .for_each(|&cost| assert_close(from_each[zones[index] as usize - 1][index], cost, 1e-9));
        }
        assert_eq!(
            (field.reached(), field.farthest().map(|it| it.distance)),
            (costs.iter().flatten().count() as u64, costs.iter().flatten().copied().reduce(f64::max))
        );
        assert_eq!(
            route.as_ref().map(|route| route.path()[route.path().len() - 1]),
            field.cost_at(goal).map(|_| goal)
        );
        route.iter().for_each(|route| plain.assert_is_route(route, field.cost_at(goal).unwrap()));
    });
}

#[test]
fn shells_that_threads_share_equal_dijkstras() {
    let (extent, rng) = (Extent::new(3, 70, 70), &mut Rng::with_seed(1));
    let values = (0..extent.cells()).map(|cell| u32::from(cell < 70 * 70)).collect();
    let case = Case {
        extent,
        values,
        joining: Joining::Land,
        neighbours: Neighbours::Six,
        sides: [1.0; 3],
        wrap: Wrap::NONE,
    };
    let costs = (0..extent.cells()).map(|_| 1.0 + rng.f64()).collect();
    let plain = Plain {
        case: &case,
        costs,
        metric: Metric::Euclidean,
        moves: Neighbours::TwentySix,
        cut_corners: false,
    };
    let travel = Travel::new(&case.volume()).costs(Costs::new(extent, &plain.costs).unwrap());
    let trip = travel.start(Place::land_of(&case.volume())).plan().unwrap();
    let found = on_every_engine(|| trip.field().unwrap().values().unwrap());
    let expected = plain.dijkstra(case.voxels().take(70 * 70));
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_close(found.into(), expected, 1e-7));
}

#[test]
fn corridors_equal_a_search_from_each_island() {
    for_seeds(120, |rng| {
        let case = Case::random(rng, 200);
        let (islands, labels, costs) = (
            Islands::find(&case.volume(), case.neighbours).unwrap(),
            case.labels(),
            random_costs(rng, case.extent),
        );
        let mut plain = Plain::new(rng, &case, costs);
        let corridors = Corridors::new(&islands, Costs::new(case.extent, &plain.costs).unwrap());
        let corridors = corridors.metric(plain.metric).moves(plain.moves).cut_corners(plain.cut_corners);
        plain.open_land();
        let mut pairs = Pairs::new();
        for island in islands.measure().unwrap().iter() {
            let least = plain
                .dijkstra(case.voxels().filter(|&voxel| labels[case.extent.index(voxel)] == island.id()));
            let may_join = |&cell: &usize| {
                case.joining != Joining::ByClass || f64::from(case.values[cell]) == island.value()
            };
            for cell in (0..labels.len())
                .filter(|&cell| labels[cell] > island.id() && least[cell].is_finite())
                .filter(may_join)
            {
                let best = pairs.entry([island.id(), labels[cell]]).or_insert((f64::INFINITY, ()));
                best.0 = best.0.min(least[cell]);
            }
        }
        let (limit, own) = (4.1 * case.sides[1], || corridors.clone());
        let [shortest, from_each, network, within] = on_every_engine(|| {
            [
                Vec::from_iter(own().shortest().unwrap()),
                own().nearest().unwrap(),
                own().network().unwrap(),
                own().within(limit).unwrap(),
            ]
        });
        for link in [&shortest, &from_each, &within].into_iter().flatten() {
            plain.assert_is_route(
                &link.route,
                pairs[&[link.from_id.min(link.to_id), link.from_id.max(link.to_id)]].0,
            );
        }
        let (least, (total, count)) = (nearest(&pairs), spanning(&pairs));
        assert_close(
            shortest.first().map_or(f64::NAN, |it| it.route.cost()),
            least.values().copied().fold(f64::NAN, f64::min),
            1e-9,
        );
        assert!(
            from_each.iter().map(|link| link.from_id).eq(least.keys().copied()) && network.len() == count
        );
        from_each.iter().for_each(|link| assert_close(link.route.cost(), least[&link.from_id], 1e-9));
        assert_close(network.iter().fold(0.0, |sum, link| sum + link.route.cost()), total, 1e-9);
        assert!(
            within
                .iter()
                .map(|link| [link.from_id, link.to_id])
                .eq(pairs.iter().filter(|pair| pair.1.0 <= limit).map(|pair| *pair.0))
        );
        if let Some((&[one, other], link)) = pairs.last_key_value() {
            plain.assert_is_route(&own().between(other, one).unwrap().unwrap().route, link.0);
        }
    });
}

#[test]
fn a_blocked_start_is_refused_with_the_nearest_open_cell() {
    let volume = Volume::new(Extent::new(3, 1, 3), &[1, 1, 0, 1, 1, 1, 0, 1, 1]).unwrap();
    let fault = |start| Travel::new(&volume).start(start).plan().unwrap_err().to_string();
    assert_eq!(fault(Voxel::new(1, 0, 0)), "the start (1, 0, 0) is blocked; the nearest open cell is 2,0,0");
    assert!(fault(Voxel::new(3, 0, 0)).contains("outside the volume"));
}
