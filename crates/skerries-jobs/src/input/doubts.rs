//! Warnings about the classic ways to ask for other land than was meant.

use std::collections::HashSet;

use skerries::internal::methods::*;
use skerries::{Error, Map, Result};
use skerries_io::internal::Raster;

use super::land::Census;
use crate::answer::scenes::length;
use crate::request::MapOptions;
use crate::{MapInfo, Unit};

/// On a smaller map, anyone can see what is land.
const LEAST_CELLS: usize = 1024;

pub(crate) fn warn(planes: &[Map], raster: &Raster, options: &MapOptions, info: &MapInfo) -> Result<()> {
    let absent = planes.iter().map(|plane| plane.absent_values().cloned());
    if let Some(absent) = absent.reduce(|one, other| one?.shared_with(&other?)).flatten() {
        let warning = Error::input(format!("no cell holds {absent}")).cure("check ").setting("land");
        let hint =
            if raster.files.is_empty() { "" } else { " against the values that `skerries info --csv` lists" };
        info.warn(warning.cure(hint));
    }
    if options.land.is_some() || options.ids || options.by_class {
        return Ok(());
    }
    if raster.format != "array"
        && !raster.files.is_empty()
        && is_nearly_all_non_zero(planes, options.invert)
        && has_shades(planes, raster)?
    {
        let warning =
            Error::input("nearly every cell is non-zero, and so land").cure("choose the values with ");
        info.warn(warning.setting("land").cure(", as in 128.. or 41..43"));
    }
    Ok(())
}

/// Warns of a `buffer` that can change nothing.
pub(crate) fn warn_of_buffer(planes: &[Map], buffer: f64, info: &MapInfo) {
    let (Census { land, water, .. }, geometry) = (Census::of(planes), info.scale.geometry);
    let sides = info.sides().into_iter().skip(usize::from(info.planes.is_none()));
    // On the sphere, cells are narrowest in the first row or the last.
    let parallel = |row: usize| geometry.latitude(row as f64).map_or(1.0, |lat| lat.to_radians().cos());
    let narrowing = parallel(0).min(parallel(info.shape.rows.saturating_sub(1)));
    let metres = geometry.radius().map_or(1.0, |radius| radius.to_radians() * narrowing);
    let warning = match sides.fold(f64::INFINITY, f64::min) * metres {
        _ if land + water < LEAST_CELLS as u64 || land == 0 || buffer == 0.0 => return,
        _ if water == 0 && buffer < 0.0 => Error::input("there is no water for the land to shrink from")
            .cure("for the core of a class, choose it with ")
            .setting("land"),
        side if buffer.abs() < 0.99 * side && info.unit() != Unit::Cell => {
            let cause =
                format!("the buffer is narrower than a cell, which is {}", length(side, Some(info.unit())));
            Error::input(cause).cure("give ").setting("buffer").cure(" in that unit, or as in 2cells")
        }
        _ => return,
    };
    info.warn(warning);
}

fn is_nearly_all_non_zero(planes: &[Map], is_inverted: bool) -> bool {
    let Census { land, water, .. } = Census::of(planes);
    let (cells, non_zero) = (land + water, if is_inverted { water } else { land });
    cells >= LEAST_CELLS as u64 && non_zero * 10 >= cells * 9
}

/// Whether a few rows show more values than a mask has.
fn has_shades(planes: &[Map], raster: &Raster) -> Result<bool> {
    let mut shades = HashSet::new();
    for row in [1, 2, 3].map(|quarter| raster.source.shape().rows * quarter / 4) {
        let (map, own) = (&planes[row / raster.shape().rows], row % raster.shape().rows);
        let values = raster.source.read(row..row + 1)?.values;
        let known = (0..values.len()).filter(|&col| !map.is_nodata(skerries::Cell::new(own, col)));
        shades.extend(known.map(|col| values.get(col).key()).filter(|&key| key != 0));
    }
    Ok(shades.len() > 1)
}
