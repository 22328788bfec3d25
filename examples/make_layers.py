"""Makes reserves.geojson, roads.geojson, sites.csv and clinics.csv: made-up layers for cover.tif."""

import json
from pathlib import Path

import rasterio
from rasterio.warp import transform

HERE = Path(__file__).parent
# Each place is a row and a column of cover.tif.
RESERVES = {
    "Alder Wood": [(166, 32), (158, 52), (190, 76), (228, 72), (238, 50), (208, 36)],
    "Birch Hill": [(50, 216), (46, 242), (68, 254), (86, 242), (80, 214)],
    "Cedar Flats": [(196, 166), (192, 206), (226, 214), (256, 226), (254, 196), (226, 176)],
    "Fox Ridge": [(126, 338), (118, 384), (136, 410), (156, 398), (158, 344)],
    "Pine Hollow": [(266, 268), (264, 336), (280, 378), (294, 372), (292, 274)],
}
ROADS = {
    "North Road": [(2, 128), (40, 112), (104, 122), (148, 104), (210, 94), (262, 104), (298, 90)],
    "Mill Lane": [(2, 292), (58, 280), (112, 296), (170, 298)],
}
SITES = {"Barn": (36, 60), "Ford": (120, 168), "Quarry": (30, 372), "School": (214, 392)}
CLINICS = {"Westbank": (225, 60), "Town": (185, 310), "Hilltop": (40, 330)}

with rasterio.open(HERE / "cover.tif") as cover:
    GRID, CRS = cover.transform, cover.crs


def lon_lat(place: tuple[int, int]) -> list[float]:
    x, y = rasterio.transform.xy(GRID, *place)
    return [round(part[0], 5) for part in transform(CRS, "EPSG:4326", [x], [y])]


def write(file: str, kind: str, shapes: dict[str, object]) -> None:
    lines = ",\n".join(
        json.dumps(
            {"type": "Feature", "properties": {"name": name}, "geometry": {"type": kind, "coordinates": at}}
        )
        for name, at in shapes.items()
    )
    (HERE / file).write_text(f'{{"type": "FeatureCollection", "features": [\n{lines}\n]}}\n')


write(
    "reserves.geojson",
    "Polygon",
    {name: [[lon_lat(at) for at in [ring[0], *reversed(ring)]]] for name, ring in RESERVES.items()},
)
write("roads.geojson", "LineString", {name: [lon_lat(at) for at in line] for name, line in ROADS.items()})
for file, points in {"sites.csv": SITES, "clinics.csv": CLINICS}.items():
    rows = ["{},{},{}\n".format(name, *lon_lat(at)) for name, at in points.items()]
    (HERE / file).write_text("".join(["name,lon,lat\n", *rows]))
