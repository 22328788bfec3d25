//! Outputs: a [`pending`] file takes a raster from the [`writer`], a [`table`], or shapes as [`geojson`] or a [`geopackage`].

pub(crate) mod decimal;
pub(crate) mod drawing;
pub(crate) mod geojson;
#[cfg_attr(target_family = "wasm", path = "no_geopackage.rs")]
pub(crate) mod geopackage;
pub(crate) mod pending;
pub(crate) mod sidecars;
pub(crate) mod sink;
pub(crate) mod table;
pub(crate) mod writer;

use std::path::Path;

use skerries::{Error, Result};

use crate::message::name_of;

/// The one of the `known` kinds of output that has the ending of `path`.
pub fn by_ending<T>(path: &Path, known: impl Iterator<Item = (&'static str, T)> + Clone) -> Result<T> {
    let own = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    known.clone().find(|(name, _)| own.ends_with(&format!(".{name}"))).map(|(_, kind)| kind).ok_or_else(
        || {
            let endings = Vec::from_iter(known.map(|(name, _)| format!(".{name}"))).join(" ");
            Error::input("the ending picks what is written")
                .cure(format!("use one of {endings}"))
                .within(name_of(path))
        },
    )
}
