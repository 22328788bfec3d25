//! Text and JSON grids, ESRI ASCII grids and Moving AI maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| skerries_fuzz::map(bytes));
