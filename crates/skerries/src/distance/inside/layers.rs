//! Sets of targets, among which each cell finds all that is of another kind than its own.

use std::collections::HashMap;

use super::Side;
use crate::engine::{memory, parallel};
use crate::grid::Mask;
use crate::{Map, Result};

/// Each layer's planes, which take so many `bytes`.
pub(super) fn of(planes: &[Map], has_classes: bool, side: Side, bytes: u64) -> Result<Vec<Vec<Mask>>> {
    let mut numbers = HashMap::new();
    let mut number = |key: u64| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    let mut of_runs = Vec::new();
    for plane in planes {
        let runs = 0..if has_classes { plane.run_count() as usize } else { 0 };
        of_runs.push(memory::collect(runs.map(|run| number(plane.run_value(run).key())))?);
    }
    let bits = numbers.len().next_power_of_two().ilog2();
    // A sweep keeps about as much again for each.
    memory::afford("measuring inside", 0, 3 * u64::from(2 * bits + 2) * bytes)?;
    let mut layers = parallel::map("measuring", 0..(2 * bits).max(1), |layer| {
        let targets = |(plane, classes): (&Map, &Vec<u32>)| {
            let mut targets = plane.land().neither(plane.nodata())?;
            if bits > 0 {
                let is_target =
                    Vec::from_iter(classes.iter().map(|class| class >> (layer / 2) & 1 == layer % 2));
                targets.combine(&plane.land_of_runs(&is_target), |water, land| water | land);
            }
            Ok(targets)
        };
        planes.iter().zip(&of_runs).map(targets).collect()
    })?;
    if side == Side::Signed {
        layers.push(planes.iter().map(|plane| plane.land().clone()).collect());
    }
    Ok(layers)
}
