//! `skerries circuit`

use super::Face;

pub const FACE: Face = Face {
    name: "circuit",
    details:
        "Each cell is a resistor, as in Circuitscape. Its cost is its resistance, whatever its size, and \
diagonals always pass between blocked cells.

The raster holds the summed current, which is high at pinch points. The table has the effective resistances.",
    examples: "
  skerries circuit cores.shp --cost resistance.tif -o current.tif -o current.png --csv
  skerries circuit nodes.asc --ids --cost resistance.asc --mode one-to-all --moves 4 -o current.asc
  skerries circuit cover.tif --land 41..43 --cost-table costs.csv --between id:1 id:7 -o current.png",
    outputs: &[],
};
