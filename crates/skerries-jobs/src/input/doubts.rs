//! Warnings about the classic ways to ask for other land than was meant.

use std::collections::HashSet;

use skerries::internal::methods::*;
use skerries::{Error, Map, Result};
use skerries_io::internal::Raster;

use super::land::Census;
use crate::MapInfo;
use crate::request::MapOptions;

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
