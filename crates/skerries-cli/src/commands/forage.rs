//! `skerries forage`

use super::Face;

pub const FACE: Face = Face {
    name: "forage",
    details:
        "The forager passes prey no larger than itself, and goes to the nearest smaller prey: the topmost, \
then the leftmost, among equals. It grows by 1 after as many meals as its size.

The raster is the map left over. The table has a row for each meal.",
    examples: "
  skerries forage sea.txt
  skerries forage sea.txt --start 0,0 --size 5 --csv",
    outputs: &[],
};
