//! `skerries importance`

use super::Face;

pub const FACE: Face = Face {
    name: "importance",
    details:
        "It gives the probability of connectivity (PC) and the integral index of connectivity (IIC), as \
Conefor defines them, and the per cent of each that would be lost with each island.

The raster holds that per cent of PC, on each island. The table has a row for each island, the most important first.",
    examples: "
  skerries importance cover.tif --land 41..43 --dispersal 500m -o importance.gpkg -o importance.png
  skerries importance cores.shp --cost resistance.tif --dispersal 20000 --csv",
    outputs: &[],
};
