//! `skerries travel`

use super::Face;

pub const FACE: Face = Face {
    name: "travel",
    details:
        "Travel goes through water, and land blocks it; --invert walks on land. A step costs its length, \
times the mean cost of its cells if costs are given; --land-blocks then says whether land is a wall.

The raster holds each cell's least cost. The table has a row for each cell of the route. With --pairs or \
--batch, the raster has 1 on the routes, and the table a row for each trip.",
    examples: "
  skerries travel maze.txt --from 0,0 --to 9,9 --moves 4
  skerries travel depot.yaml --from xy:2,2 --to xy:20,10 --clearance 0.4m -o route.csv
  skerries travel cores.tif --cost resistance.tif --from value:1 -o cost.tif
  skerries travel sea.nc --land '>0' --from ports.csv --pairs --moves any --csv
  skerries travel cover.tif --speed-table speeds.csv --elevation dem.tif --from clinics.csv",
    outputs: &[
        (
            "nearest",
            "FILE",
            "Write a raster of which --from is cheapest, from 1; with --from land alone, of which island is",
        ),
        ("matrix", "FILE", "Write the costs of --pairs as a .csv, with a row for each start"),
    ],
};
