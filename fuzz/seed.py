"""Writes small files of every format to fuzz/corpus, for the fuzzer to start from."""

import gzip
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import geopandas
import nibabel
import numpy as np
import rasterio
import shapely
import tifffile
import xarray
from PIL import Image
from rasterio.crs import CRS

FUZZ = Path(__file__).parent
CELLS = np.arange(20, dtype="u1").reshape(4, 5) % 2
STACK = np.stack([CELLS, 1 - CELLS])
SHAPEFILE = ["shp", "shx", "dbf", "cpg", "prj"]
SYSTEMS = [
    "EPSG:4326",
    "EPSG:2263",
    "+proj=aea +lat_1=29 +lat_2=45 +lon_0=-96 +ellps=GRS80 +units=ft",
    "+proj=tmerc +lon_0=9 +k=0.9996 +ellps=intl +towgs84=-87,-98,-121",
    "+proj=moll +datum=WGS84",
]


def text() -> Iterator[bytes]:
    for grid in [
        "2 3\n1 0 nan\n0 1e0 -1.5\n",
        '# note\nA title\n,a,b\r\n0,"1",\r\n1,True,NA\r\n',
        "1,5;0\n0;2,5\n",
        "0110\n1001\n",
        "#..\n.#.\n",
        '[[1, 0.5, null], ["1", true, 0]]',
        "ncols 2\nnrows 2\nxllcenter 0\nyllcorner 1\ncellsize 2\nNODATA_value -9\n1 -9\n0.5 1\n",
        "north: 4\nsouth: 0\neast: 4\nwest: 0\nrows: 2\ncols: 2\nmultiplier: 0.5\n1 *\n-1.#INF 1\n",
        "0 0 1\n1 0 1\n2 0 0\n0 1 0\n1 1 1\n2 1 0\n",
        "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n",
    ]:
        yield from (grid.encode(), grid.encode("utf-16"))


def arrays() -> Iterator[bytes]:
    for array in [CELLS, CELLS.astype(">f2").T, CELLS.astype(bool)[None], STACK.astype("i8", "F")]:
        np.save(file := io.BytesIO(), array)
        yield file.getvalue()
    for kind in nibabel.Nifti1Image, nibabel.Nifti2Image:
        yield (volume := kind(STACK, np.eye(4)).to_bytes())
        yield gzip.compress(volume)
    for format, modes in {"PNG": "1 L P LA RGB RGBA I;16", "PPM": "1 L RGB I", "BMP": "1 P RGB"}.items():
        for mode in modes.split():
            Image.fromarray(CELLS).convert(mode).save(file := io.BytesIO(), format)
            yield file.getvalue()
    first, *others = map(Image.fromarray, STACK)
    first.save(file := io.BytesIO(), "PNG", save_all=True, append_images=others)
    yield file.getvalue()
    yield from (b"P1 2 1 10 P1 1 1 0", b"P2\n# note\n2 1 9 0 9", b"P3 1 1 9 1 1 1")


def tiff() -> Iterator[bytes]:
    variants: list[dict[str, Any]] = [
        *({"compress": name} for name in ["lzw", "zstd", "deflate", "packbits", "lerc", "jpeg"]),
        *({"crs": crs} for crs in SYSTEMS),
        {"compress": "ccittfax4", "nbits": 1},
        {"compress": "deflate", "dtype": "float32", "predictor": 3, "nodata": np.nan},
        {"compress": "lzw", "dtype": "int16", "predictor": 2, "endianness": "big"},
        {"tiled": True, "blockxsize": 16, "blockysize": 16, "bigtiff": True, "nbits": 2},
        {"count": 4, "compress": "webp", "photometric": "rgb", "alpha": "yes"},
        {"count": 2, "alpha": "yes"},
        {"count": 3, "interleave": "band", "sparse_ok": True, "blockysize": 1},
    ]
    plain = {"width": 5, "height": 4, "count": 1, "dtype": "uint8"}
    place = rasterio.Affine(2, 0, 5, 0, -2, 9)
    for variant in variants:
        with rasterio.MemoryFile() as file:
            with file.open(driver="GTiff", transform=place, **plain | variant) as out:
                out.write(np.stack([CELLS] * out.count))
                if "predictor" in variant:
                    out.write_mask(CELLS > 0)
                    out.scales = [0.01]
                    out.update_tags(NODATA_VALUES="0")
            yield file.read()
    stacks: list[dict[str, Any]] = [
        {"imagej": True, "truncate": True, "resolution": (2, 2), "metadata": {"axes": "ZYX", "unit": "um"}},
        {"ome": True, "metadata": {"axes": "ZYX", "PhysicalSizeX": 0.5}},
        {"dtype": "f2"},
    ]
    for stack in stacks:
        tifffile.imwrite(stored := io.BytesIO(), STACK.astype(stack.get("dtype", "u1")), **stack)
        yield stored.getvalue()


def companions() -> Iterator[bytes]:
    yield b"w10\n0\n0\n-10\n105\n195\n"
    yield (
        b"x<PAMDataset><SRS>EPSG:4326</SRS><GCPList><GCP Pixel='0' Line='0' X='1' Y='2'/>"
        b"<GCP Pixel='3' Line='1' X='4' Y='1'/></GCPList><PAMRasterBand band='1'>"
        b"<NoDataValue>205</NoDataValue><Scale>0.1</Scale></PAMRasterBand></PAMDataset>"
    )
    flags = '<GDALMetadata><Item name="INTERNAL_MASK_FLAGS_1">2</Item></GDALMetadata>'
    tifffile.imwrite(mask := io.BytesIO(), CELLS[:1, :3], extratags=[(42112, "s", 0, flags, True)])
    yield b"m" + mask.getvalue()
    for crs in SYSTEMS:
        for version in ["WKT1_GDAL", "WKT1_ESRI", "WKT2_2019"]:
            yield b"p" + CRS.from_user_input(crs).to_wkt(version=version).encode()
    yield (
        b"rimage: map.pgm\nmode: scale\nresolution: 0.05\norigin: [1, 2, 0.5]\n"
        b"negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
    )
    yield from (b'cvalue,name,cost\n1,"a, b",2.5\n2,c,inf\n', b"c# note\n1;2,5\nnodata;inf\n", b"c1 2\n3 4\n")


def layers() -> Iterator[bytes]:
    shapes = [shapely.box(0, 0, 2, 2) - shapely.box(0.5, 0.5, 1, 1), shapely.box(3, 3, 4, 5)]
    frame = geopandas.GeoDataFrame({"name": ["a", "섬"]}, geometry=shapes, crs=SYSTEMS[0])
    with tempfile.TemporaryDirectory() as folder:
        for name in ["a.geojson", "a.gpkg", "a.shp.zip"]:
            frame.to_file(Path(folder, name))
            yield Path(folder, name).read_bytes()
        frame.to_file(Path(folder, "a.shp"))
        yield b"\n--\n".join(Path(folder, f"a.{ending}").read_bytes() for ending in SHAPEFILE)
    yield from (b'name,lon,lat\n"a, b",1,2\n', b"Sites\nx;y\n1,5;2\n", b"value,speed\n1,5\n")
    yield from (
        b"from_row,from_col,to_row,to_col\n0,0,1,1\n",
        b"version 1\n0\ta.map\t5\t4\t0\t0\t1\t1\t1.4\n",
    )


def netcdf() -> Iterator[bytes]:
    coords = {"time": [0, 1], "lat": np.arange(4.0), "lon": np.arange(5.0)}
    cells = xarray.DataArray(STACK.astype("i2"), coords, attrs={"grid_mapping": "crs", "valid_min": 0})
    mapping = ((), 0, {"grid_mapping_name": "latitude_longitude", "earth_radius": 6e6})
    with tempfile.TemporaryDirectory() as folder:
        for format in ("NETCDF3_CLASSIC", "NETCDF4"):
            xarray.Dataset({"land": cells, "crs": mapping}).to_netcdf(Path(folder, "a.nc"), format=format)
            yield Path(folder, "a.nc").read_bytes()


def judge() -> Iterator[bytes]:
    for kind, problem in enumerate([2146, 17086, 16236, 1012, 2178, 2667, 4963, 7576, 7569]):
        for sample in (FUZZ.parent / "crates/skerries-cli/tests/samples").glob(f"{problem}-*.in"):
            yield bytes([kind]) + sample.read_bytes()


def options() -> Iterator[bytes]:
    yield from (b"\0land=1,2..4,>7\nmin_area=2ha\ncell_size=1um,2um", b"\1buffer=-2cells\nwrap=rows,cols")
    yield from (b"\2max=1km\nbounds=0,0,5,4\ncrs=" + crs.encode() for crs in SYSTEMS)
    yield b"\1bounds=0,0,5,4\ncrop=1,1,3,3\nresolution=2\nsplit=1\nlargest=2\nnodata=1e3"
    yield from (b"\3start=" + place for place in [b"0,1", b"xy:1,2", b"lonlat:1,2", b"id:1", b"value:1..2"])
    yield from (b"\3start=land\nmoves=any\nclearance=1\nsnap=2\nmax=1h", b"\4dispersal=2\nprobability=0.1")


for target in [text, arrays, tiff, companions, layers, netcdf, judge, options]:
    folder = FUZZ / "corpus" / target.__name__
    folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(target()):
        (folder / f"seed-{index}").write_bytes(seed)
