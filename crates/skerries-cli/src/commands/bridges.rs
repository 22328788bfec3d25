//! `skerries bridges`

use super::Face;

pub const FACE: Face = Face {
    name: "bridges",
    details: "A bridge is straight or, with --cost or --cost-table, the route of least cost.

The raster holds 1 on the cells between each bridge's ends. The table has a row for each bridge.",
    examples: "
  skerries bridges map.txt --metric manhattan
  skerries bridges cover.tif --land 41..43 --network -o network.geojson
  skerries bridges cover.tif --by-class --connectivity 8 --nearest --csv
  skerries bridges cover.tif --land 41..43 --within 1km --gap edge --conefor forest
  skerries bridges cores.tif --ids --cost resistance.tif --network -o links.geojson
  skerries bridges cores.shp --cost resistance.tif --adjacent --corridors corridors.tif --max 5000",
    outputs: &[
        (
            "corridors",
            "FILE",
            "With costs, write a raster of the least that a detour by way of each cell adds to a bridge",
        ),
        ("conefor", "PREFIX", "Write PREFIX_nodes.txt and PREFIX_distances.txt for Conefor"),
    ],
};
