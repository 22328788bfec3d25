//! All that the other Skerries crates use beyond the public surface. It may change in any release.

pub use crate::cost_table::{read_cost_table, read_cost_table_bytes};
pub use crate::file_id::FileId;
pub use crate::formats::RasterFormat;
pub use crate::formats::planes::{Volumes, plane_of_array};
pub use crate::formats::text::TextLines;
pub use crate::georef::{
    Affine, Crs, Distortion, Georef, LengthUnit, PixelSize, Projection, Scale, Surface, Transform, Unit,
};
pub use crate::message::name_of;
pub use crate::output::by_ending;
pub use crate::output::geojson::{Drawing, Position, write_geojson};
pub use crate::output::pending::{Pending, abandon_outputs};
pub use crate::output::sidecars::{Surroundings, is_sidecar, spare};
pub use crate::output::table::Table;
pub use crate::output::writer::{RasterSpec, RasterWriter};
pub use crate::raster::{
    Raster, ReadOptions, blame, nodata_beside_water, open, open_bytes, open_stdin, read_text,
};
