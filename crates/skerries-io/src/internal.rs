//! All that the other Skerries crates use beyond the public surface. It may change in any release.

pub use crate::cost_table::Speed;
pub use crate::file::{File, open, open_bytes};
pub use crate::file_id::FileId;
pub use crate::formats::RasterFormat;
pub use crate::formats::planes::{Volumes, plane_of_array};
pub use crate::formats::text::TextLines;
pub use crate::georef::{
    Affine, Crs, Georef, GridSpec, LengthUnit, PixelSize, Projection, Scale, Surface, Transform, Unit, Window,
};
pub use crate::layers::{Choices, FeatureSet, Ink, Names, heads_points};
pub use crate::message::{name_of, on_line, printable};
pub use crate::output::by_ending;
pub use crate::output::drawing::{Drawing, Position};
pub use crate::output::geojson::write_geojson;
pub use crate::output::geopackage::{stale_beside_geopackage, write_geopackage};
pub use crate::output::pending::{Pending, abandon_outputs};
pub use crate::output::sidecars::{Surroundings, is_sidecar, spare};
pub use crate::output::table::{Column, Table};
pub use crate::output::writer::{RasterSpec, RasterWriter};
pub use crate::profile::floats;
pub use crate::raster::{Raster, ReadOptions, blame, nodata_beside_water};
pub use crate::texts::Texts;
pub use crate::trips::Listed;
