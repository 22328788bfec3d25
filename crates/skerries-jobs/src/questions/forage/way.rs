//! The cells that a forager passes. Feeding finds only how many there are, which is quicker.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use skerries::internal::{Element, Source, memory, report};
use skerries::{Cell, Feast, Result, Shape, with_type};
use skerries_draw::Bite;

use crate::Point;
use crate::columns::centre;
use crate::values::Values;

/// The start, and then each meal.
pub(super) fn bites(feast: &Feast) -> Vec<Bite> {
    // One meal never makes a forager grow, for at size 1 it can eat nothing.
    let size = feast.meals().first().map_or(feast.size(), |meal| meal.size);
    let meals =
        feast.meals().iter().map(|meal| Bite { time: meal.time as usize, cell: meal.cell, size: meal.size });
    [Bite { time: 0, cell: feast.start(), size }].into_iter().chain(meals).collect()
}

/// Where the forager is after each move, on a shortest way from each bite to the next.
pub(super) fn way(values: &Values, nodata_is_water: bool, bites: &[Bite]) -> Result<Vec<Point>> {
    let (shape, moves) = (values.shape(), bites[bites.len() - 1].time);
    memory::afford("tracing the forager", 0, (8 * shape.cells() + size_of::<Point>() * moves) as u64)?;
    let blank = if nodata_is_water { 0 } else { u32::MAX };
    let bands = with_type!(values.number_type(), T => values.bands(|_, block| {
        let size = |value: Option<T>| value.map_or(blank, |value| value.number().to_f64() as u32);
        Ok(values.cells(block).map(size).collect::<Vec<_>>())
    })?);
    // What has been eaten was smaller than the forager, so only the start needs emptying.
    let mut prey = bands.concat();
    prey[bites[0].cell.row * shape.cols + bites[0].cell.col] = 0;

    let mut way = vec![centre(bites[0].cell)];
    for (index, [from, to]) in bites.array_windows().enumerate() {
        if index % 256 == 0 || to.time - from.time > 64 {
            report("tracing", index as f64 / bites.len() as f64)?;
        }
        let is_open = |cell: Cell| prey[cell.row * shape.cols + cell.col] <= from.size;
        way.extend(steps(shape, from.cell, to.cell, is_open).map(centre));
    }
    Ok(way)
}

/// The cells after `from` on a shortest way to `to`, by an A* search backwards.
fn steps(shape: Shape, from: Cell, to: Cell, is_open: impl Fn(Cell) -> bool) -> impl Iterator<Item = Cell> {
    let left = |cell: Cell| cell.row.abs_diff(from.row) + cell.col.abs_diff(from.col);
    let mut onward = HashMap::new();
    let mut queue = BinaryHeap::from([(Reverse(left(to)), 0, to, None)]);
    while let Some((_, taken, cell, next)) = queue.pop() {
        let Entry::Vacant(slot) = onward.entry(cell) else { continue };
        slot.insert(next);
        if cell == from {
            break;
        }
        for (down, across) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
            let side = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(across));
            if shape.contains(side) && is_open(side) {
                queue.push((Reverse(taken + 1 + left(side)), taken + 1, side, Some(cell)));
            }
        }
    }
    std::iter::successors(Some(from), move |cell| onward.get(cell).copied().flatten()).skip(1)
}
