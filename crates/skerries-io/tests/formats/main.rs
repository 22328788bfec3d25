//! Each format, read and written through the public API.

mod common;
mod cost_table;
mod crs;
mod csv;
mod esri;
mod geotiff;
mod npy;
mod pending;
mod round_trip;
mod text;
