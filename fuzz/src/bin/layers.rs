//! GeoJSON, shapefiles in archives, GeoPackages and points, and lists of speeds and trips.

#![no_main]

use skerries::Shape;
use skerries_fuzz::attempt;
use skerries_io::internal::{Choices, File, GridSpec};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = || File::of_bytes("layer", bytes.into(), Vec::new());
    attempt(|| {
        let layer = file().layer(&Choices::default())?;
        let grid = GridSpec { shape: Shape::new(4, 5), ..layer.extent(None)? };
        layer.names().and(layer.islands(&grid, None)).map(drop)
    });
    attempt(|| file().speed_table().map(drop));
    attempt(|| file().trips(Shape::new(4, 5)).map(drop));
});
