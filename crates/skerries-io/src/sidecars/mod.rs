//! Files beside a raster that GDAL would read with it.

pub(crate) mod prj;

use std::fs;
use std::path::{Path, PathBuf};

use skerries::{Error, Result};

use crate::geotiff::from_centre;
use crate::message::name_of;
use crate::{Raster, Transform, read_text};

/// Takes a missing transform from a world file, and notes the files that matter but are not read.
/// `ending` is the usual one for the raster's format.
pub(crate) fn consult(path: &Path, ending: &str, raster: &mut Raster) -> Result<()> {
    let endings = [
        format!("{}{}w", &ending[..1], &ending[2..3]),
        format!("{}w", &ending[..3]),
        format!("{ending}w"),
        "wld".into(),
    ];
    let endings = endings.into_iter().flat_map(|ending| [ending.clone(), ending.to_ascii_uppercase()]);
    let mut world_files = endings.map(|ending| path.with_extension(ending));
    if raster.georef.transform.is_none()
        && let Some(world) = world_files.find(|world| world.is_file())
    {
        raster.georef.transform = Some(
            read_text(Some(&world))
                .and_then(|(name, text)| world_file(&text).map_err(|error| error.within(name)))?,
        );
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

fn world_file(text: &str) -> Result<Transform> {
    let words = text.split_whitespace().take(6);
    let numbers: Vec<f64> = words.map_while(|word| word.replace(',', ".").parse().ok()).collect();
    match numbers[..] {
        [x_col, y_col, x_row, y_row, x, y] => Transform::new(from_centre([x, x_col, x_row, y, y_col, y_row])),
        _ => Err(Error::input("a world file needs six numbers, one on each line; correct it or remove it")),
    }
}
