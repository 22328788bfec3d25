//! GeoTIFF and plain TIFF, read as GDAL reads them and written in compressed tiles.

mod compress;
mod container;
mod decode;
mod directory;
mod geotags;
mod image;
mod read;
mod write;

pub(crate) use geotags::from_centre;
pub(crate) use read::open;
pub(crate) use write::Writer;
