//! `skerries info`

use super::Face;

pub const FACE: Face = Face {
    name: "info",
    details: "The raster holds the values as read. The table counts each value other than nodata.",
    examples: "
  skerries info cover.tif
  skerries info cover.tif --csv
  skerries info map.txt -o map.npy",
    outputs: &[],
};
