"""What the tests of layers share: a grid, and shapes on it."""

import csv

import geopandas as gpd
import rasterio
from rasterio.features import rasterize

import skerries

CRS, SHAPE = "EPSG:32633", (40, 50)
GRID = rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)
FORMATS = ["geojson", "geojsonl", "gpkg", "shp", "shp.zip"]
NAMES = ['Ål, "the" isle', "x'); DROP TABLE t; --", "=1+1", "007", "島\nbelow", "@a", "NA"]


def layer(shapes, crs=CRS, **fields):
    """Shapes in columns and rows, placed on the grid."""
    placed = gpd.GeoSeries(list(shapes)).affine_transform(GRID.to_shapely())
    return gpd.GeoDataFrame(fields, geometry=placed, crs=crs)


def saved(frame, path, **options):
    frame.to_file(path, **options)
    return path


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def burnt(sea, frame, value=1):
    return skerries.islands(sea, burn=[(frame, value)], ids=True).labels


def by_gdal(shapes, **options):
    return rasterize(shapes, SHAPE, transform=GRID, dtype="uint32", **options)


def places(sea, at, **options):
    table = skerries.islands(sea, at=at, **options).table
    return list(zip(table["name"], table["row"], table["col"], strict=True))
