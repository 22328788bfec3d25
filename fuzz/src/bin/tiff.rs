//! TIFF files with their GeoKeys.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| skerries_fuzz::map(bytes));
