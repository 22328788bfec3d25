//! Outlines, against the sides of each cell.

use std::collections::{BTreeMap, BTreeSet};

use skerries::{Cell, Connectivity, Grid, Polygon};

use crate::maps::{Case, assert_same, for_seeds, on_every_engine};
use crate::plain;

/// One side of a cell, with that cell on its left.
type Step = (Cell, Cell);

/// The steps round each piece of each island, by id and piece.
fn plain_shores(case: &Case) -> BTreeMap<(u32, u32), BTreeSet<Step>> {
    let ids: Grid<u32> = plain::ids(case);
    let pieces = plain::flood_fill(case.shape(), false, Connectivity::Four, |cell| ids[cell]);
    let mut shores = BTreeMap::<_, BTreeSet<_>>::new();
    for cell in case.land() {
        let shore = shores.entry((ids[cell], pieces[cell])).or_default();
        let corner = |index: usize| {
            let (down, across) = [(0, 0), (1, 0), (1, 1), (0, 1)][index % 4];
            Cell::new(cell.row + down, cell.col + across)
        };
        for (from, to) in (0..4).map(|index| (corner(index), corner(index + 1))) {
            if !shore.remove(&(to, from)) {
                shore.insert((from, to));
            }
        }
    }
    shores
}

/// The steps of a ring, which must turn at each corner and pass no point twice.
fn steps(ring: &[Cell], is_shell: bool) -> Vec<Step> {
    assert_eq!(ring.iter().min(), ring.first());
    assert_eq!(ring[1].col == ring[0].col, is_shell, "a shell starts downwards, and a hole across");
    let towards = |from: usize, to: usize| from + usize::from(to > from) - usize::from(to < from);
    let mut steps = Vec::new();
    for index in 0..ring.len() {
        let [mut at, end, after] = [0, 1, 2].map(|ahead| ring[(index + ahead) % ring.len()]);
        assert!(at.row != after.row && at.col != after.col, "{end} is needless");
        while at != end {
            let next = Cell::new(towards(at.row, end.row), towards(at.col, end.col));
            steps.push((std::mem::replace(&mut at, next), next));
        }
    }
    assert_eq!(steps.iter().map(|step| step.0).collect::<BTreeSet<_>>().len(), steps.len());
    steps
}

fn shore(polygon: &Polygon) -> Vec<Step> {
    let mut shore = steps(&polygon.shell, true);
    shore.extend(polygon.holes.iter().flat_map(|hole| steps(hole, false)));
    shore.sort();
    shore
}

#[test]
fn each_piece_is_a_polygon_of_simple_rings() {
    for_seeds(400, |rng| {
        let case = Case::random(rng, 4000);
        let outlines = on_every_engine(|| case.islands().outlines().unwrap().iter().collect::<Vec<_>>());
        assert!(outlines.is_sorted_by(|one, next| one.id < next.id));
        let found =
            outlines.iter().flat_map(|outline| outline.polygons.iter().map(|own| (outline.id, shore(own))));
        let expected = plain_shores(&case).into_iter().map(|((id, _), shore)| (id, Vec::from_iter(shore)));
        assert_same(&found.collect::<Vec<_>>(), &expected.collect::<Vec<_>>());
    });
}
