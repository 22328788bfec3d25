//! `skerries distance`

use super::Face;

pub const FACE: Face = Face {
    name: "distance",
    details: "The raster holds each cell's distance. The table has the farthest cell of each stretch of water.",
    examples: "
  skerries distance map.txt --metric chebyshev
  skerries distance cover.tif --land 41..43 --max 1km -o distance.tif --nearest ids.tif",
    outputs: &[("nearest", "FILE", "Write a raster of the nearest island's id")],
};
