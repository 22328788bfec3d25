//! Opens raster files as [`skerries`] maps, and saves grids with their place on the Earth.
//!
//! A [`Dataset`] is a GeoTIFF, a NetCDF or NPY file, an ESRI or GRASS ASCII grid, a PNG, BMP or Netpbm image, a
//! ROS or Moving AI map, or a text grid. It is read by the rules of the `skerries` command, and so
//! gives the command's answers.
//!
//! ```no_run
//! use skerries::{Distance, LandRule};
//! use skerries_io::Dataset;
//!
//! let korea = Dataset::open("examples/korea.tif")?;
//! let metres = Distance::new(&korea.map(&LandRule::new())?).values()?;
//! korea.save("offshore.tif", &metres)?;
//! # Ok::<(), skerries::Error>(())
//! ```
//!
//! A [`VolumeDataset`] is a TIFF stack, a NIfTI file or an NPY file of three axes. A [`Layer`] has the points,
//! lines or polygons of a GeoJSON, GeoPackage, shapefile or CSV file.
//!
//! The features `ndarray`, `image` and `serde` turn on those of `skerries`.

mod cost_table;
mod dataset;
mod encoding;
mod file;
mod file_id;
mod formats;
mod georef;
mod input;
#[doc(hidden)]
pub mod internal;
mod layers;
mod message;
mod metadata;
mod origin;
mod output;
mod profile;
mod raster;
mod regrid;
mod sheet;
mod texts;
mod trips;
mod xml;

pub use dataset::{Dataset, Layer, LayerOptions, OpenOptions, SaveOptions, VolumeDataset};
pub use regrid::Resampling;
