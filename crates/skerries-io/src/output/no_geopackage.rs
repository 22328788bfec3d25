//! In place of the GeoPackage writer, where there is no SQLite.

use std::path::{Path, PathBuf};

use skerries::{Error, Result};

use crate::georef::Crs;
use crate::output::drawing::Drawing;
use crate::output::pending::Pending;
use crate::output::table::Table;

fn refusal() -> Error {
    Error::input("the page cannot write a GeoPackage").cure("write GeoJSON, or use the skerries command")
}

/// Refuses.
pub fn stale_beside_geopackage(_: &Path) -> Result<Vec<PathBuf>> {
    Err(refusal())
}

/// Refuses.
pub fn write_geopackage(
    _: &mut Pending,
    _: &str,
    _: &Table,
    _: Option<&Crs>,
    _: impl Fn(usize) -> Result<Drawing>,
) -> Result<()> {
    Err(refusal())
}
