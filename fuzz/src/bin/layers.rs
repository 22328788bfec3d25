//! GeoJSON, shapefiles, GeoPackages and points, and lists of speeds and trips.

#![no_main]

use skerries::Shape;
use skerries_fuzz::attempt;
use skerries_io::internal::{Choices, File, GridSpec};

/// A shapefile's parts follow one another, since an archive's checksums would stop most changes to them.
fn file(bytes: &[u8]) -> File {
    let (mut parts, mut rest) = (Vec::new(), bytes);
    while let Some(at) = rest.windows(4).position(|mark| mark == b"\n--\n") {
        parts.push(rest[..at].to_vec());
        rest = &rest[at + 4..];
    }
    parts.push(rest.into());
    let names = ["shx", "dbf", "cpg", "prj"].map(|ending| format!("layer.{ending}"));
    File::of_bytes("layer.shp", parts.remove(0), names.into_iter().zip(parts).collect())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = || file(bytes);
    attempt(|| {
        let layer = file().layer(&Choices::default())?;
        let grid = GridSpec { shape: Shape::new(4, 5), ..layer.extent(None)? };
        layer.names().and(layer.islands(&grid, None)).map(drop)
    });
    attempt(|| file().speed_table().map(drop));
    attempt(|| file().trips(Shape::new(4, 5)).map(drop));
});
