//! `skerries islands`

use super::Face;

pub const FACE: Face = Face {
    name: "islands",
    details: "The raster holds each cell's island id, and 0 for water. The table has a row for each island. \
Its `value` is that of the island's first cell; with --by-class every cell has that value.",
    examples: "
  skerries islands map.txt
  skerries islands cover.tif --land 41..43 --connectivity 8 --min-area 1ha -o ids.tif -o patches.csv
  skerries islands scan.nii.gz --land '>127' --connectivity 26 --min-volume 10mm3 -o ids.nii.gz",
    outputs: &[],
};
