//! NPY and NIfTI files, and Netpbm and PNG images.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| skerries_fuzz::map(bytes));
