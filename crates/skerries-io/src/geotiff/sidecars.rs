//! Files beside a TIFF that GDAL would read with it.

use std::fs;
use std::path::{Path, PathBuf};

use skerries::{Error, Result};

use super::geotags::from_centre;
use crate::message::{cannot_read, name_of};
use crate::{Raster, Transform};

/// Takes a missing transform from a world file, and notes the files that matter but are not read.
pub(super) fn consult(path: &Path, raster: &mut Raster) -> Result<()> {
    let mut world_files =
        ["tfw", "TFW", "tifw", "tiffw", "wld"].iter().map(|ending| path.with_extension(ending));
    if raster.georef.transform.is_none()
        && let Some(world) = world_files.find(|world| world.is_file())
    {
        raster.georef.transform = Some(world_file(&world).map_err(|error| error.within(name_of(&world)))?);
        raster.files.push(world);
    }

    let (mask, metadata) = (path.with_added_extension("msk"), path.with_added_extension("aux.xml"));
    // Most metadata files hold only statistics.
    let overrides =
        |xml: String| ["<NoDataValue", "<GeoTransform", "<SRS"].iter().any(|tag| xml.contains(tag));
    let mut note = |file: PathBuf| {
        let cure = "gdal_translate makes one file of both";
        raster.notes.push(format!("{} says more about this map, and was not read; {cure}", name_of(&file)));
    };
    if mask.is_file() {
        note(mask);
    }
    if metadata.is_file() && fs::read_to_string(&metadata).is_ok_and(overrides) {
        note(metadata);
    }
    Ok(())
}

fn world_file(path: &Path) -> Result<Transform> {
    let text = fs::read_to_string(path).map_err(cannot_read)?;
    let words = text.trim_start_matches('\u{feff}').split_whitespace().take(6);
    let numbers: Vec<f64> = words.map_while(|word| word.replace(',', ".").parse().ok()).collect();
    match numbers[..] {
        [x_col, y_col, x_row, y_row, x, y] => Transform::new(from_centre([x, x_col, x_row, y, y_col, y_row])),
        _ => Err(Error::input("a world file needs six numbers, one on each line; correct it or remove it")),
    }
}
