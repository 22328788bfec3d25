use skerries::{Cell, Connectivity, Distance, Islands, Joining, Map};

use crate::engines::{assert_same, for_seeds, on_every_engine, pick};
use crate::maps::{Case, cells};

fn land(map: &Map) -> Vec<bool> {
    cells(map.shape()).map(|cell| map.is_land(cell)).collect()
}

/// Distances have a brute force of their own.
#[test]
fn a_buffer_is_a_threshold_of_distance_on_the_plane_and_the_sphere() {
    for_seeds(150, |rng| {
        let case = Case::random(rng, 5000);
        let (map, shrinks) = (case.map(), rng.bool());
        let (metric, distance) = (
            map.geometry().default_metric(),
            Distance::new(&if shrinks { map.water().unwrap() } else { map.clone() }),
        );
        let farthest = distance.summary().unwrap().map_or(1.0, |summary| summary.farthest.distance);
        let length = farthest * pick(rng, &[0.3, 0.5, 1.0]);
        let found = on_every_engine(|| {
            let map = map.buffer(if shrinks { -length } else { length }, metric).unwrap();
            (land(&map), Islands::find(&map, case.connectivity).unwrap().labels().unwrap())
        });
        let lengths = distance.max(length).values().unwrap().into_values();
        assert_same(
            &found.0,
            &Vec::from_iter(lengths.iter().map(|at| if shrinks { at.is_infinite() } else { at.is_finite() })),
        );
    });
}

#[test]
fn holes_are_what_a_flood_from_the_border_misses() {
    for_seeds(200, |rng| {
        let case = Case { joining: Joining::Land, ..Case::random(rng, 5000) };
        let (map, shape) = (case.map(), case.shape());
        let is_on_side = |cell: Cell| !case.wraps() && (cell.col == 0 || cell.col + 1 == shape.cols);
        let mut front = Vec::from_iter(
            cells(shape).filter(|&cell| cell.row == 0 || cell.row + 1 == shape.rows || is_on_side(cell)),
        );
        let mut expected = Vec::from_iter(cells(shape).map(|cell| !map.is_nodata(cell)));
        let mut is_seen = land(&map);
        while let Some(cell) = front.pop() {
            let index = cell.row * shape.cols + cell.col;
            if !std::mem::replace(&mut is_seen[index], true) {
                expected[index] = false;
                let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
                front.extend(steps.filter_map(|step| crate::plain::step(shape, case.wraps(), cell, step)));
            }
        }
        assert_same(
            &on_every_engine(|| {
                land(&map.fill_holes(Connectivity::Four, map.geometry().default_metric()).unwrap())
            }),
            &expected,
        );
    });
}
