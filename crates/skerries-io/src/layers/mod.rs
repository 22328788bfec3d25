//! Points, lines and polygons, and the cells that they cover.
//!
//! Each format, in a file of its own, fills a [`FeatureSet`]. Its [`footprints`] are its [`shapes`] on a map's
//! grid, which [`rasterize`] turns into runs of cells, and [`burn`] and [`islands`] into rasters.

mod burn;
mod features;
mod footprints;
mod geojson;
#[cfg(not(target_family = "wasm"))]
mod geopackage;
mod islands;
mod points;
mod rasterize;
mod shapefile;
mod shapes;

use skerries::{Error, Result};

pub use self::burn::Ink;
pub use self::features::{Choices, FeatureSet};
pub use self::islands::Names;
pub use self::points::heads_points;
use crate::formats::Head;
use crate::input::Input;
use crate::message::printable;
use crate::origin::Origin;

const SQLITE: &[u8] = b"SQLite format 3\0";

/// Whether a file is in a format that holds only shapes.
pub(crate) fn is_vector(head: &Head) -> bool {
    shapefile::starts(head) || head.bytes.starts_with(SQLITE) || geojson::starts(head)
}

/// Whether it is a layer. With `is_grid`, text in columns is none.
pub(crate) fn starts(head: &Head, input: &Input, is_grid: bool) -> bool {
    is_vector(head) || shapefile::is_in_archive(head, input) || !is_grid && points::starts(head)
}

pub(crate) fn read(origin: Origin, input: Input, choices: &Choices) -> Result<FeatureSet> {
    match Head::of(origin.name, &input)? {
        head if shapefile::is_in_archive(&head, &input) => shapefile::read_archive(&input, choices),
        #[cfg(not(target_family = "wasm"))]
        head if head.bytes.starts_with(SQLITE) => geopackage::read(origin, input, choices),
        #[cfg(target_family = "wasm")]
        head if head.bytes.starts_with(SQLITE) => Err(Error::input("the page cannot open a GeoPackage")
            .cure("save it as GeoJSON, or use the skerries command")),
        _ if let Some(part) = &choices.part => {
            Err(Error::input(format!("it has just one layer, so {part:?} picks nothing"))
                .cure("name the file alone"))
        }
        head if shapefile::starts(&head) => shapefile::read(origin, input),
        head if head.text.trim_start().starts_with('{') => geojson::read(input),
        head if head.text.contains('\0') => {
            Err(Error::input("this is no GeoJSON, GeoPackage, shapefile or CSV of points")
                .cure("save a spreadsheet as CSV in UTF-8, and convert other layers with ogr2ogr"))
        }
        _ => points::read(input),
    }
}

/// The one of a file's layers, by their `names`, that is to be read.
fn choose(names: &[String], choices: &Choices) -> Result<usize> {
    let list = || printable(&names.join(", "));
    match (choices.part.as_ref().or(choices.layer.as_ref()), names.len()) {
        (_, 0) => Err(Error::input("it has no layer of shapes")
            .cure("if it holds a raster, convert that with gdal_translate")),
        (_, 1) if choices.part.is_none() => Ok(0),
        (Some(wanted), _) => {
            names.iter().position(|name| name.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
                let error = Error::input(format!("it has no layer {wanted:?}"));
                error.cure(format!("give one of {} as ", list())).setting("layer")
            })
        }
        (None, _) => Err(Error::input(format!("it has the layers {}", list()))
            .cure("choose one with ")
            .setting("layer")),
    }
}
