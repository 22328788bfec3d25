//! Ids and measures, against a flood fill.

use std::collections::BTreeMap;

use skerries::{Cell, Connectivity, Grid, Island, Islands, Joining, Map, Shape};

use crate::maps::{Case, assert_same, cells, for_seeds, from_blocks, grid_of, on_every_engine, pick};
use crate::plain;

#[derive(Debug, PartialEq)]
struct Row {
    id: u32,
    value: f64,
    cells: u64,
    area: f64,
    perimeter: f64,
    first: Cell,
    bounds: (Cell, Cell),
    centroid: (f64, f64),
}

fn row(island: Island) -> Row {
    Row {
        id: island.id(),
        value: island.value(),
        cells: island.cells(),
        area: island.area(),
        perimeter: island.perimeter(),
        first: island.first_cell(),
        bounds: island.bounds(),
        centroid: island.centroid(),
    }
}

fn plain_rows(case: &Case, ids: &Grid<u32>) -> Vec<Row> {
    let mut members = BTreeMap::<u32, Vec<Cell>>::new();
    case.land().into_iter().for_each(|cell| members.entry(ids[cell]).or_default().push(cell));
    let (width, height) = case.sides;
    let row = |(id, own): (u32, Vec<Cell>)| {
        let (rows, cols) = (own.iter().map(|cell| cell.row), own.iter().map(|cell| cell.col));
        let edges = |down, across| {
            let beside = own.iter().map(|cell| Cell::new(cell.row + down, cell.col + across));
            2.0 * beside.filter(|&next| !case.shape().contains(next) || ids[next] != id).count() as f64
        };
        let count = own.len() as f64;
        Row {
            id,
            value: case.grid[own[0]].into(),
            cells: own.len() as u64,
            area: count * (width * height),
            perimeter: edges(1, 0) * width + edges(0, 1) * height,
            first: own[0],
            bounds: (
                Cell::new(own[0].row, cols.clone().min().unwrap()),
                Cell::new(rows.clone().max().unwrap(), cols.clone().max().unwrap()),
            ),
            centroid: (rows.sum::<usize>() as f64 / count, cols.sum::<usize>() as f64 / count),
        }
    };
    members.into_iter().map(row).collect()
}

/// Checks that `find` gives the islands of `case`.
fn check(case: &Case, find: impl Fn() -> Islands) {
    let ids = plain::ids(case);
    let rows = plain_rows(case, &ids);
    let largest = rows.iter().rev().max_by_key(|row| row.cells).map(|row| row.id);
    on_every_engine(|| {
        let islands = find();
        assert_same(islands.labels().unwrap().values(), ids.values());
        let mut used = vec![u32::MAX; case.shape().cells()];
        islands.labels_into(&mut used).unwrap();
        assert_same(&used, ids.values());
        assert_same(&from_blocks(case.shape(), |sink| islands.label_blocks(sink).unwrap()), ids.values());
        assert_eq!(islands.count(), rows.len());
        for cell in cells(case.shape()) {
            assert_eq!(islands.id_at(cell), Some(ids[cell]).filter(|&id| id != 0));
        }
        assert_eq!(islands.id_at(Cell::new(case.shape().rows, 0)), None);
        let measures = islands.measure().unwrap();
        assert_same(&measures.iter().map(row).collect::<Vec<_>>(), &rows);
        assert_eq!(measures.largest().map(|island| island.id()), largest);
    });
}

#[test]
fn ids_and_measures_match_a_flood_fill() {
    for_seeds(500, |rng| {
        let case = Case::random(rng, 9000);
        check(&case, || case.islands());
    });
}

#[test]
fn small_islands_become_water_before_ids_are_given() {
    for_seeds(250, |rng| {
        let (case, least) = (Case::random(rng, 6000), pick(rng, &[0, 2, 3, 7, 40, 100_000]));
        let ids = plain::ids(&case);
        let sizes: BTreeMap<_, _> = plain_rows(&case, &ids).iter().map(|row| (row.id, row.cells)).collect();
        let is_small = |cell| case.is_land(cell) && sizes[&ids[cell]] < least;
        let grid = grid_of(case.shape(), |cell| if is_small(cell) { 0 } else { case.grid[cell] });
        let area = least as f64 * case.sides.0 * case.sides.1;
        check(&Case { grid, ..case }, || case.islands().with_min_area(area).unwrap());
    });
}

#[test]
fn nan_parts_islands() {
    let map = Map::new(&Grid::from([[1.0, f32::NAN, 1.0]])).unwrap();
    assert_eq!(Islands::find(&map, Connectivity::Eight).unwrap().count(), 2);
}

#[test]
fn a_thin_spiral_is_one_island() {
    const SIDE: usize = 201;
    // Rings, each cut below its top-left corner and led into the next.
    let spiral = grid_of(Shape::new(SIDE, SIDE), |Cell { row, col, .. }| {
        let ring = row.min(col).min(SIDE - 1 - row).min(SIDE - 1 - col);
        u8::from((ring % 2 == 0) != (col == ring && row == ring + 1))
    });
    let count = || Islands::find(&Map::new(&spiral).unwrap(), Connectivity::Four).unwrap().count();
    assert_eq!(on_every_engine(count), 1);
}

/// A pattern is two rows of three cells, each water or one of two classes. Rows of water part them.
#[test]
fn every_slant_joins_across_words_and_bands() {
    let patterns = 3usize.pow(6);
    for (top, left) in [(0, 62), (0, 63), (1, 62), (1, 63)] {
        let grid = grid_of(Shape::new(top + 4 * patterns, 66), |cell| {
            let (row, col) = (cell.row.wrapping_sub(top), cell.col.wrapping_sub(left));
            let is_within = row % 4 < 2 && col < 3;
            if is_within { (row / 4 / 3usize.pow((row % 4 * 3 + col) as u32) % 3) as u32 } else { 0 }
        });
        let (joining, connectivity) = (Joining::ByClass, Connectivity::Eight);
        let case = Case { grid, joining, connectivity, sides: (1.0, 1.0), top: None };
        check(&case, || case.islands());
    }
}
