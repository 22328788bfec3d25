"""Writes small files of every format to fuzz/corpus, for the fuzzer to start from."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from PIL import Image
from rasterio.crs import CRS

FUZZ = Path(__file__).parent
CELLS = np.arange(20, dtype="u1").reshape(4, 5) % 2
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
        "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n",
    ]:
        yield from (grid.encode(), grid.encode("utf-16"))


def arrays() -> Iterator[bytes]:
    for array in [CELLS, CELLS.astype(">f2").T, CELLS.astype(bool)[None], CELLS.astype("i8")]:
        np.save(file := io.BytesIO(), array)
        yield file.getvalue()
    for format, modes in {"PNG": "1 L P LA RGB RGBA I;16", "PPM": "1 L RGB I"}.items():
        for mode in modes.split():
            Image.fromarray(CELLS).convert(mode).save(file := io.BytesIO(), format)
            yield file.getvalue()
    yield from (b"P1 2 1 10", b"P2\n# note\n2 1 9 0 9", b"P3 1 1 9 1 1 1")


def tiff() -> Iterator[bytes]:
    variants: list[dict[str, Any]] = [
        *({"compress": name} for name in ["lzw", "zstd", "deflate", "packbits", "lerc", "jpeg"]),
        *({"crs": crs} for crs in SYSTEMS),
        {"compress": "ccittfax4", "nbits": 1},
        {"compress": "deflate", "dtype": "float32", "predictor": 3, "nodata": np.nan},
        {"compress": "lzw", "dtype": "int16", "predictor": 2, "endianness": "big"},
        {"tiled": True, "blockxsize": 16, "blockysize": 16, "bigtiff": True, "nbits": 2},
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
            yield file.read()


def companions() -> Iterator[bytes]:
    yield b"w10\n0\n0\n-10\n105\n195\n"
    for crs in SYSTEMS:
        for version in ["WKT1_GDAL", "WKT1_ESRI", "WKT2_2019"]:
            yield b"p" + CRS.from_user_input(crs).to_wkt(version=version).encode()
    yield (
        b"rimage: map.pgm\nmode: scale\nresolution: 0.05\norigin: [1, 2, 0.5]\n"
        b"negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n"
    )
    yield from (b'cvalue,name,cost\n1,"a, b",2.5\n2,c,inf\n', b"c# note\n1;2,5\nnodata;inf\n", b"c1 2\n3 4\n")


def judge() -> Iterator[bytes]:
    for kind, problem in enumerate([2146, 17086, 16236, 1012]):
        for sample in (FUZZ.parent / "crates/skerries-cli/tests/samples").glob(f"{problem}-*.in"):
            yield bytes([kind]) + sample.read_bytes()


for target in [text, arrays, tiff, companions, judge]:
    folder = FUZZ / "corpus" / target.__name__
    folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(target()):
        (folder / f"seed-{index}").write_bytes(seed)
