//! The forager, against a simulation that searches the whole map for each meal.

use std::collections::{BTreeMap, VecDeque};

use skerries::{Cell, Connectivity, ErrorKind, Forager, Grid, Shape};

use crate::maps::{assert_same, cells, for_seeds, grid_of, on_every_engine, pick};
use crate::plain;

const NODATA: i64 = -1;

/// Each meal's time, cell and prey, and the size after it.
fn plain_meals(grid: &Grid<i64>, mut at: Cell, mut size: i64) -> Vec<(u64, Cell, i64, i64)> {
    let mut sea: BTreeMap<_, _> = cells(grid.shape()).map(|cell| (cell, grid[cell])).collect();
    let (mut meals, mut time, mut eaten) = (Vec::new(), 0, 0);
    loop {
        sea.insert(at, 0);
        let (mut steps, mut queue) = (BTreeMap::from([(at, 0)]), VecDeque::from([at]));
        while let Some(cell) = queue.pop_front() {
            for next in plain::neighbours(grid.shape(), false, cell, Connectivity::Four) {
                if (0..=size).contains(&sea[&next]) && !steps.contains_key(&next) {
                    steps.insert(next, steps[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
        let edible = steps.into_iter().filter(|(cell, _)| (1..size).contains(&sea[cell]));
        let Some((steps, cell)) = edible.map(|(cell, steps)| (steps, cell)).min() else { return meals };
        (at, time, eaten) = (cell, time + steps, eaten + 1);
        if eaten == size {
            (size, eaten) = (size + 1, 0);
        }
        meals.push((time, cell, sea[&cell], size));
    }
}

#[test]
fn meals_match_a_simulation() {
    for_seeds(400, |rng| {
        let cols = pick(rng, &[1, 2, 5, 9, 14, 65]);
        let shape = Shape::new(rng.usize(1..=130 / cols), cols);
        let (start, given) = (Cell::new(rng.usize(..shape.rows), rng.usize(..cols)), rng.bool());
        let (density, size) = (rng.f64(), pick(rng, &[1, 2, 2, 2, 3, 10, 300, 70_001]));
        let grid = grid_of(shape, |cell| match rng.f64() < density {
            _ if cell == start && !given => 9,
            true if cell != start && rng.u8(..5) == 0 => {
                pick(rng, &[NODATA, NODATA, 8 + i64::from(given), 12, 256, 300, 70_000, (1 << 32) + 1])
            }
            true => pick(rng, &[1, 1, 1, 2, 2, 3, 4, 5, 6]),
            false => 0,
        });
        let forager = Forager::new().size(size).nodata(NODATA);
        let forager = if given { forager.start(start) } else { forager };
        let expected = plain_meals(&grid, start, size.into());
        let (time, last_size) = expected.last().map_or((0, size), |meal| (meal.0, meal.3 as u32));
        on_every_engine(|| {
            let feast = forager.feed(&grid).unwrap();
            let meals =
                feast.meals().iter().map(|meal| (meal.time, meal.cell, meal.prey.into(), meal.size.into()));
            assert_same(&meals.collect::<Vec<_>>(), &expected);
            assert_eq!((feast.start(), feast.time(), feast.size()), (start, time, last_size));
        });
    });
}

#[test]
fn bad_input_is_refused_and_its_cell_named() {
    let (forager, second) = (Forager::new(), Some(Cell::new(0, 1)));
    for (forager, row, cell) in [
        (forager, [0.0, 1.0], None),
        (forager, [9.0, 9.0], second),
        (forager, [9.0, -1.0], second),
        (forager, [9.0, 1.5], second),
        (forager.size(0), [9.0, 1.0], None),
        (forager.start(Cell::new(1, 0)), [9.0, 1.0], None),
        (forager.start(Cell::new(0, 1)), [9.0, f64::NAN], second),
    ] {
        let error = forager.feed(&Grid::from([row])).unwrap_err();
        assert_eq!((error.kind(), error.cell()), (ErrorKind::Input, cell), "{error}");
    }
    for shape in [Shape::new(0, 3), Shape::new(3, 0)] {
        assert_eq!(forager.feed(&grid_of(shape, |_| 0)).unwrap_err().kind(), ErrorKind::Input);
    }
}
