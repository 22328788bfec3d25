//! Distances, against trying every column's nearest land.

use std::collections::HashSet;

use skerries::internal::methods::DistanceExt;
use skerries::internal::{Scan, Target};
use skerries::{Cell, Connectivity, Distance, ErrorKind, Geometry, Grid, Islands, Map, Shape};

use crate::maps::{
    Case, METRICS, NODATA, assert_same, cells, for_seeds, from_blocks, grid_of, on_every_engine, pick,
    random_grid,
};
use crate::plain::{self, Ruler, close};

fn plain_lengths(case: &Case, ruler: Ruler, max: f64) -> Grid<f64> {
    let mut columns = vec![Vec::new(); case.shape().cols];
    case.land().into_iter().for_each(|cell| columns[cell.col].push(cell));
    let mut lengths = Vec::new();
    for row in 0..case.shape().rows {
        let nearest = |column: &Vec<Cell>| column.iter().copied().min_by_key(|land| land.row.abs_diff(row));
        let candidates: Vec<_> = columns.iter().filter_map(nearest).collect();
        lengths.extend((0..case.shape().cols).map(|col| match case.grid[Cell::new(row, col)] {
            0 => {
                let keys = candidates.iter().map(|&land| ruler.key(Cell::new(row, col), land));
                let length = ruler.length(keys.fold(f64::INFINITY, f64::min));
                if length <= max * (1.0 + 1e-9) { length } else { f64::INFINITY }
            }
            NODATA => f64::NAN,
            _ => 0.0,
        }));
    }
    Grid::new(case.shape(), lengths).unwrap()
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

/// Checks every result, to the bit, against the `expected` lengths.
fn check(case: &Case, ruler: Ruler, max: f64, expected: &Grid<f64>) {
    let (shape, ids) = (case.shape(), plain::ids(case));
    let narrow = bits(&expected.values().iter().map(|&length| length as f32).collect::<Vec<_>>());
    let (nearest, rows, cols, summary, stretches) = on_every_engine(|| {
        let islands = case.islands();
        let distance = Distance::new(islands.map()).metric(ruler.0).max(max);
        let mut wide = vec![-1.0; shape.cells()];
        let (mut rows, mut cols) = (vec![0; shape.cells()], vec![0; shape.cells()]);
        let mut scanned = None;
        let nearest = from_blocks(shape, |sink| {
            let scan = Scan {
                wide_values: Some(&mut wide),
                nearest_cells: vec![&mut rows, &mut cols],
                nearest: Some((&islands, Target::Blocks(sink))),
                summary: true,
                ..Scan::default()
            };
            scanned = Some(distance.scan(scan).unwrap());
        });
        for ((cell, found), expected) in cells(shape).zip(wide).zip(expected.values()) {
            assert_eq!(
                found.to_bits(),
                expected.to_bits(),
                "{found}, not {expected}, at {cell}: {} {:?}",
                ruler.0,
                ruler.1
            );
        }
        assert_same(&bits(distance.values().unwrap().values()), &narrow);
        let streamed = from_blocks(shape, |sink| {
            distance.scan(Scan { values: Some(Target::Blocks(sink)), ..Scan::default() }).unwrap();
        });
        assert_same(&bits(&streamed), &narrow);
        assert_same(distance.nearest(&islands).unwrap().values(), &nearest);
        let summary = distance.summary().unwrap();
        assert_eq!(scanned.unwrap().summary, summary);
        (nearest, rows, cols, summary, distance.stretches(case.connectivity).unwrap())
    });

    let is_nearest = |cell, land| case.is_land(land) && ruler.between(cell, land) == expected[cell];
    for (index, cell) in cells(shape).enumerate() {
        if expected[cell].is_finite() {
            let land = Cell::new(rows[index] as usize, cols[index] as usize);
            assert!(is_nearest(cell, land), "{land} is not nearest to {cell}");
            assert_eq!(nearest[index], ids[land]);
        } else {
            assert_eq!((nearest[index], rows[index], cols[index]), (0, -1, -1));
        }
    }

    let mut water: Vec<_> = cells(shape).map(|cell| (cell, expected[cell])).collect();
    water.retain(|&(_, length)| length > 0.0 && length.is_finite());
    water.sort_by(|one, other| other.1.total_cmp(&one.1));
    assert_eq!(summary.map(|found| (found.farthest.cell, found.farthest.distance)), water.first().copied());
    let mean = water.iter().map(|(_, length)| length).sum::<f64>() / water.len() as f64;
    assert!(summary.is_none_or(|found| close(found.mean, mean)), "{summary:?} should have mean {mean}");

    let stretch_ids =
        plain::flood_fill(shape, false, case.connectivity, |cell| u32::from(case.grid[cell] == 0));
    let mut seen = HashSet::new();
    water.retain(|&(cell, _)| seen.insert(stretch_ids[cell]));
    let found: Vec<_> =
        stretches.iter().map(|found| (found.farthest.cell, found.farthest.distance)).collect();
    assert_same(&found, &water);
    assert!(stretches.iter().all(|found| is_nearest(found.farthest.cell, found.nearest)));
}

fn check_random(seeds: u64, most_cells: usize) {
    for_seeds(seeds, |rng| {
        let case = Case::random(rng, most_cells);
        let max = if rng.u8(..3) == 0 { pick(rng, &[0.0, 1.0, 3.0, 40.0]) } else { f64::INFINITY };
        let (ruler, max) = (Ruler(pick(rng, &METRICS), case.sides), max * case.sides.0);
        check(&case, ruler, max, &plain_lengths(&case, ruler, max));
    });
}

#[test]
fn small_maps_match_brute_force() {
    check_random(600, 3000);
}

#[test]
fn maps_with_long_distances_match_brute_force() {
    check_random(150, 40_000);
}

/// Offsets that are equally long on paper then differ in their last bits, and either may be chosen.
/// The choice must still be the same on every engine and in every result.
#[test]
fn sides_that_floats_round_cost_only_rounding() {
    for metric in METRICS {
        for_seeds(40, |rng| {
            let shape = Shape::new(rng.usize(30..100), rng.usize(30..200));
            let sides = pick(rng, &[(0.1, 0.3), (0.3, 0.1), (0.1, 0.2), (0.3, 0.7)]);
            let case = Case { grid: random_grid(rng, shape, &[1]), sides, ..Case::random(rng, 0) };
            let (ruler, mut found) = (Ruler(metric, sides), vec![0.0; shape.cells()]);
            let distance = Distance::new(&case.map()).metric(metric);
            distance.scan(Scan { wide_values: Some(&mut found), ..Scan::default() }).unwrap();
            for (found, least) in found.iter().zip(plain_lengths(&case, ruler, f64::INFINITY).values()) {
                assert!(found.to_bits().abs_diff(least.to_bits()) <= 4, "{found}, not {least}");
            }
            check(&case, ruler, f64::INFINITY, &Grid::new(shape, found).unwrap());
        });
    }
}

#[test]
fn long_sides_do_not_overflow() {
    for (shape, end) in
        [(Shape::new(2, 70_000), Cell::new(0, 69_999)), (Shape::new(70_000, 2), Cell::new(69_999, 0))]
    {
        let map = Map::new(&grid_of(shape, |cell| u8::from(cell == Cell::new(0, 0)))).unwrap();
        for metric in METRICS {
            let values = Distance::new(&map).metric(metric).values().unwrap();
            let length = |cell| Ruler(metric, (1.0, 1.0)).between(cell, Cell::new(0, 0)) as f32;
            assert_eq!(values[end], 69_999.0);
            assert_same(values.values(), grid_of(shape, length).values());
        }
    }
}

#[test]
fn land_that_no_neighbour_is_nearest_to_is_found() {
    let grid =
        grid_of(Shape::new(6, 6), |cell| u8::from([(3, 4), (1, 5), (5, 1)].contains(&(cell.row, cell.col))));
    assert_eq!(Distance::new(&Map::new(&grid).unwrap()).values().unwrap()[Cell::new(0, 0)], 5.0);
}

#[test]
fn with_no_land_every_cell_is_out_of_reach() {
    let map = Map::new(&Grid::from([[0; 70]; 3])).unwrap();
    let (distance, islands) = (Distance::new(&map), Islands::find(&map, Connectivity::Four).unwrap());
    assert_eq!(distance.values().unwrap(), Grid::from([[f32::INFINITY; 70]; 3]));
    assert_eq!(distance.nearest(&islands).unwrap(), Grid::from([[0; 70]; 3]));
    assert_eq!(distance.summary().unwrap(), None);
}

#[test]
fn the_limit_is_inclusive_and_must_be_a_length() {
    let map = Map::new(&Grid::from([[1, 0, 0, 0, 0]])).unwrap();
    let distance = Distance::new(&map.with_geometry(Geometry::plane(0.05, 0.05).unwrap()).unwrap());
    assert_eq!(distance.clone().max(0.15).values().unwrap().values(), [0.0, 0.05, 0.1, 0.15, f32::INFINITY]);
    for max in [-1.0, f64::NAN] {
        assert_eq!(distance.clone().max(max).values().unwrap_err().kind(), ErrorKind::Input);
    }
}
