//! Many routes on one router, by jumps and on slopes, against a plain Dijkstra.

use fastrand::Rng;
use skerries::{Cell, Costs, Elevation, Moves, Place, Route, Router, Travel, Walk};

use crate::maps::{Case, cells, for_seeds, grid_of, on_every_engine, pick};
use crate::travel::Terrain;

const INF: f64 = f64::INFINITY;

/// Asks for trips among a few open cells, and from one of them to many.
fn check_trips(rng: &mut Rng, terrain: &Terrain, router: impl Fn() -> Router + Sync) {
    let open = Vec::from_iter(cells(terrain.case.shape()).filter(|&cell| terrain.costs[cell].is_finite()));
    if open.is_empty() {
        return;
    }
    let starts = [(); 3].map(|()| pick(rng, &open));
    let mut trips = Vec::from_iter((0..36).map(|trip| (starts[usize::min(trip / 8, 2)], pick(rng, &open))));
    rng.shuffle(&mut trips);
    let fields = starts.map(|start| terrain.dijkstra(&terrain.costs, &[start]));
    let (costs, routes, matrix) = on_every_engine(|| {
        let (router, places) = (router(), starts.map(Place::from));
        (
            router.costs(&trips).unwrap(),
            router.routes(&trips).unwrap(),
            router.matrix(&places, &places[1..]).unwrap(),
        )
    });
    let expected = |start: Cell, goal| {
        fields[starts.iter().position(|&own| own == start).unwrap()].get(&goal).copied().unwrap_or(INF)
    };
    for ((&(start, goal), cost), route) in trips.iter().zip(costs).zip(routes) {
        terrain.assert_near(cost, expected(start, goal));
        assert_eq!(route.as_ref().map_or(INF, Route::cost), cost);
        if let Some(route) = route {
            terrain.check_route(&terrain.costs, &route, cost);
            assert_eq!((route.path()[0], *route.path().last().unwrap()), (start, goal));
        }
    }
    for at in cells(matrix.shape()) {
        terrain.assert_near(matrix[at], expected(starts[at.row], starts[at.col + 1]));
    }
}

#[test]
fn jumps_find_the_cheapest_routes() {
    for_seeds(600, |rng| {
        let (case, moves) = (Case::random(rng, 4000), pick(rng, &[Moves::Four, Moves::Eight]));
        let (costs, map) =
            (grid_of(case.shape(), |cell| if case.grid[cell] == 0 { 1.0 } else { INF }), case.map());
        let terrain = Terrain { case, costs, moves, cut_corners: false, ..Terrain::random(rng, 1) };
        check_trips(rng, &terrain, || Travel::new(&map).moves(moves).router().unwrap());
    });
}

#[test]
fn trips_across_costs_share_their_searches() {
    for_seeds(100, |rng| {
        let terrain = Terrain::random(rng, 1000);
        let travel = Travel::new(&terrain.case.map()).moves(terrain.moves).cut_corners(terrain.cut_corners);
        check_trips(rng, &terrain, || {
            travel.clone().costs(Costs::new(&terrain.costs).unwrap()).router().unwrap()
        });
    });
}

fn seconds(walk: Walk, run: f64, rise: f64) -> f64 {
    match (walk, rise / run) {
        (Walk::Tobler, slope) => run / (6.0 * (-3.5 * (slope + 0.05).abs()).exp() / 3.6),
        (_, 0.0..) => 0.72 * run + 6.0 * rise,
        (_, -0.2125..) => 0.72 * run - 1.9998 * rise.abs(),
        _ => 0.72 * run + 1.9998 * rise.abs(),
    }
}

#[test]
fn slopes_cost_what_a_plain_walker_pays_both_ways() {
    for_seeds(200, |rng| {
        let mut terrain = Terrain::random(rng, 1000);
        (terrain.case.top, terrain.case.sides) = (None, pick(rng, &[(30.0, 30.0), (20.0, 45.0)]));
        let (shape, map, relief) = (terrain.case.shape(), terrain.case.map(), pick(rng, &[0.0, 3.0, 25.0]));
        let heights = grid_of(shape, |_| if rng.u8(..20) == 0 { f64::NAN } else { relief * rng.f64() - 9.0 });
        let (walk, inbound, style) = (pick(rng, &[Walk::Tobler, Walk::RWalk]), rng.bool(), rng.u8(..3));
        let mut travel =
            Travel::new(&map).elevation(Elevation::new(&heights).unwrap()).walk(walk).inbound(inbound);
        let on_foot = grid_of(shape, |cell| if rng.bool() { terrain.costs[cell] } else { 0.0 });
        if style == 0 {
            terrain.costs = grid_of(shape, |_| 1.0);
        } else {
            travel = travel.costs(Costs::new(&terrain.costs).unwrap());
        }
        if style == 2 {
            (travel, terrain.moves) = (travel.on_foot(Costs::new(&on_foot).unwrap()), Moves::Eight);
        }
        terrain.costs = grid_of(shape, |cell| if heights[cell].is_nan() { INF } else { terrain.costs[cell] });
        let costs = terrain.costs.clone();
        terrain.price = Box::new(move |[from, to], run, mean| {
            let time = seconds(walk, run, (heights[to] - heights[from]) * if inbound { -1.0 } else { 1.0 });
            let half = |cell| {
                costs[cell] / 2.0 * if on_foot[cell] > 0.0 { time / seconds(walk, 1.0, 0.0) } else { run }
            };
            if style == 2 { half(from) + half(to) } else { mean * time }
        });
        let router =
            || travel.clone().moves(terrain.moves).cut_corners(terrain.cut_corners).router().unwrap();
        check_trips(rng, &terrain, router);

        let starts =
            Vec::from_iter(cells(shape).filter(|&cell| terrain.costs[cell].is_finite()).step_by(97).take(2));
        if starts.is_empty() {
            return;
        }
        let (field, nearest) = on_every_engine(|| {
            let trip = router().trip(starts.clone(), None).unwrap();
            let field = trip.field().unwrap();
            (grid_of(shape, |cell| field.cost_at(cell).unwrap_or(INF)), trip.nearest().unwrap())
        });
        let each = Vec::from_iter(starts.iter().map(|&start| terrain.dijkstra(&terrain.costs, &[start])));
        for cell in cells(shape) {
            let least = each.iter().filter_map(|own| own.get(&cell).copied()).fold(INF, f64::min);
            terrain.assert_near(field[cell], least);
            terrain.assert_near(
                nearest[cell].checked_sub(1).map_or(INF, |start| each[start as usize][&cell]),
                least,
            );
        }
    });
}
