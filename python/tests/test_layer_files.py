"""Layers as people save them, and GeoPackages out."""

import json
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import geopandas as gpd
import numpy as np
import pytest
import rasterio
import shapely
from rasterio.features import rasterize
from shapely import Point, box

import skerries
from layers import CRS, FORMATS, GRID, NAMES, SHAPE, burnt, by_gdal, layer, places, read_csv, saved
from skerries import SkerriesWarning
from support import assert_same, geotiff, noise, refusal


@pytest.mark.parametrize("crs", [CRS, 4326, 3035])
@pytest.mark.parametrize("ending", [*FORMATS, None])
def test_every_format_gives_the_same_islands(sea, isles, tmp_path, ending, crs):
    given = isles.to_crs(crs)
    given = saved(given, tmp_path / f"isles.{ending}") if ending else given
    found = skerries.islands(given, like=sea, field="CODE")
    assert_same(found.labels, by_gdal(zip(isles.geometry, isles.code, strict=True)))
    assert list(found.table["name"]) == ["Disc", "Ring", "Pår"]


@pytest.mark.parametrize("ending", [*FORMATS, None])
def test_heights_and_multiple_parts_change_nothing(sea, tmp_path, ending):
    parts = [[(1.5, 1.2), (9.1, 4.4)], [(20.3, 20.1), (11.2, 30.8)]]
    for shape in (shapely.MultiLineString(parts), shapely.MultiPoint(parts[1]), box(1.1, 1.1, 5.2, 7.2)):
        flat = layer([shape])
        high = flat.set_geometry(flat.force_3d(5))
        high = saved(high, tmp_path / f"{shape.geom_type}.{ending}") if ending else high
        assert_same(burnt(sea, high), by_gdal(flat.geometry, all_touched=not shape.area))


def test_a_zip_as_a_mac_makes_it(sea, isles, tmp_path):
    saved(isles, tmp_path / "isles.shp")
    with zipfile.ZipFile(tmp_path / "study.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for part in tmp_path.glob("isles.*"):
            archive.write(part, f"My study/Isles{part.suffix.upper()}")
            archive.writestr(f"__MACOSX/My study/._{part.name}", b"\0\5\x16\7")
    assert list(skerries.islands(tmp_path / "study.zip", like=sea).table["name"]) == list(isles.name)


def test_one_of_several_layers_is_chosen_by_name(sea, isles, tmp_path):
    path = saved(isles, tmp_path / "study.gpkg", layer="all")
    saved(isles[:1], path, layer='the "first"')
    assert all(word in refusal("islands", path, "--like", sea) for word in ("all", "first", "--layer"))
    assert skerries.islands(path, like=sea, layer='the "first"').count == 1
    assert skerries.islands(f"{path}:all", like=sea).count == 3
    with pytest.raises(ValueError, match=r'no layer "al".*all'):
        skerries.islands(path, like=sea, layer="al")


@pytest.mark.parametrize("ending", ["gpkg", "shp.zip", "geojson", "tif"])
def test_a_part_that_a_file_lacks_is_refused(sea, isles, tmp_path, ending):
    path = sea if ending == "tif" else saved(isles, tmp_path / f"isles.{ending}")
    with pytest.raises(ValueError, match="roads"):
        skerries.islands(f"{path}:roads", like=sea)


@pytest.mark.parametrize("ending", [*FORMATS, None])
@pytest.mark.parametrize("nothing", [None, "empty"])
@pytest.mark.parametrize("shape", [Point(1.5, 1.5), box(1, 1, 3, 3)], ids=["point", "polygon"])
def test_an_empty_geometry_is_named(sea, tmp_path, ending, nothing, shape):
    if (ending, nothing, shape.area) == ("geojsonl", "empty", 0):
        pytest.skip("GDAL cannot write it")
    given = layer([shape, nothing and type(shape)()], name=["here", "lost"])
    given = saved(given, tmp_path / f"some.{ending}") if ending else given
    message = r'feature 2 \("lost"\).*empty.*remove it'
    with pytest.raises(ValueError, match=message):
        skerries.travel(sea, start=given)
    with pytest.warns(SkerriesWarning, match=message):
        assert skerries.islands(given, like=sea).count == 1
    with pytest.warns(SkerriesWarning, match=message):
        burnt(sea, given)


@pytest.mark.filterwarnings("ignore:'crs' was not provided")
@pytest.mark.parametrize("ending", ["shp", "gpkg", "geojson", None])
def test_a_layer_with_no_crs_is_refused_until_it_gets_one(sea, isles, tmp_path, ending):
    bare = isles.set_crs(None, allow_override=True)
    bare = saved(bare, tmp_path / f"bare.{ending}") if ending else bare
    with pytest.raises(ValueError, match=r"no CRS.*layer_crs"):
        skerries.islands(bare, like=sea)
    assert_same(skerries.islands(bare, like=sea, layer_crs=CRS).labels > 0, by_gdal(isles.geometry) > 0)


def test_a_shapefile_without_its_dbf_says_so(sea, isles, tmp_path):
    path = saved(isles, tmp_path / "isles.shp")
    path.with_suffix(".shx").unlink()
    assert skerries.islands(path, like=sea).count == 3
    path.with_suffix(".dbf").unlink()
    with pytest.warns(SkerriesWarning, match=r"isles\.shp.*\.dbf"):
        assert skerries.islands(path, like=sea).count == 3
    assert ".dbf" in refusal("islands", path, "--like", sea, "--field", "code")


@pytest.mark.filterwarnings("ignore::skerries.SkerriesWarning")
@pytest.mark.parametrize("ending", ["geojson", "gpkg", "shp", "shx", "dbf", "shp.zip"])
def test_a_file_that_was_cut_short_loses_no_feature_unseen(sea, isles, tmp_path, ending):
    path = saved(isles, tmp_path / f"isles.{ending if ending in FORMATS else 'shp'}")
    part = tmp_path / f"isles.{ending}"
    whole = part.read_bytes()
    for size in np.linspace(0, len(whole) - 3, 40, dtype=int):
        part.write_bytes(whole[:size])
        try:
            assert list(skerries.islands(path, like=sea).table["name"]) == list(isles.name), size
        except ValueError as error:
            assert "isles." in str(error)


@pytest.mark.parametrize(
    ("codec", "page", "name"),
    [
        ("cp1252", "1252", "Åland €"),
        ("cp1252", "ANSI 1252\r\n", "Åland"),
        ("latin1", "ISO-8859-1", "Åland"),
        ("latin1", "88591", "Åland"),
        ("latin1", None, "Åland"),
        ("cp1251", "windows-1251", "Валаам"),
        ("cp949", "CP949", "제주"),
        ("cp932", "SJIS", "佐渡"),
        ("gbk", "GBK", "海南"),
        ("utf-8", "utf8\n", "Åland"),
    ],
)
def test_a_dbf_is_read_in_its_code_page(sea, tmp_path, codec, page, name):
    path, raw = saved(layer([Point(1.5, 2.5)], name=["?" * 20]), tmp_path / "site.shp"), name.encode(codec)
    table = bytearray(path.with_suffix(".dbf").read_bytes().replace(b"?" * 20, raw.ljust(20)))
    table[29] = 0 if page else 0x57
    path.with_suffix(".dbf").write_bytes(table)
    path.with_suffix(".cpg").write_text(page) if page else path.with_suffix(".cpg").unlink()
    assert places(sea, path) == [(name, 2, 1)]


CLEAN = "name,lon,lat\nÅl,15.005,36.14\nB,15.0125,36.135\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "content",
    [
        SEMICOLONS.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", " , ").replace("\n", ",,\n").encode(),
        CLEAN.replace("name,lon,lat", "SITE,Longitude (°),LATITUDE").encode(),
        ("Sites, 2024,\n,,\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
        ("sep=;\n" + SEMICOLONS).encode("utf-8-sig"),
        'lat,"Long",name\n"36,14","15,005","Ål"\n"36,135","15,0125",B'.encode(),
        'name, lon, lat\n"Ål", "15.005", "36.14"\n"B", "15.0125", "36.135"'.encode(),
        "ID;X;Y\nÅl;500\u00a0449,8;3999477,1\nB;501124,7;3998922,6\n".encode(),
        "name,Row,Col\nÅl,17,14\nB,35.0,37\n".encode(),
    ],
    ids=lambda content: ascii(content[:18]),
)
def test_a_spreadsheets_csv_gives_the_clean_files_places(sea, tmp_path, content):
    (path := tmp_path / "sites.csv").write_bytes(CLEAN.encode())
    expected = places(sea, path)
    path.write_bytes(content)
    assert places(sea, path) == expected == [("Ål", 17, 14), ("B", 35, 37)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), r"line 2.*not in UTF-8.*CSV UTF-8"),
        (b"name,lon,lat\na,15,005,36,14\n", r"line 2.*5 fields"),
        (b"name,lon,lat\na,15.005,\n", r'line 2.*"lat" is missing'),
        (b"name,lon,lat\na,15.005E,36.14N\n", r"line 2.*not a number"),
        (b'lon,lat,name\n15.005,36.14,"a\n15.005,36.14,b\n', r"line 2.*quote"),
        (b'lon,lat,name\n15.005,36.14,"a\n15.005,36.14,b\n15.005,36.14,"c"\n', r"line 2.*quote"),
        (b"name;x;y\na;500.449;3999477\n", r"line 2.*thousands"),
        (b"name,east,north\na,1,2\n", r"lon and lat"),
        (b"name,lon,lat\n", r"no features"),
        (b"row,col\n1.5,2\n", r"line 2.*whole"),
        (b"row,col\n40,2\n", r"line 2.*off"),
        (b"row,col\n4,50\n", r"line 2.*off"),
    ],
)
def test_a_faulty_csv_is_refused_with_its_line(sea, tmp_path, content, message):
    (path := tmp_path / "sites.csv").write_bytes(content)
    with pytest.raises(ValueError, match=rf"sites\.csv.*{message}"):
        places(sea, path)


@pytest.mark.parametrize("ending", ["geojson", "gpkg", "shp", "frame", "plain frame"])
def test_names_stay_text(sea, tmp_path, ending):
    given = layer([Point(index + 0.5, 0.5) for index in range(len(NAMES))], name=NAMES)
    if ending == "plain frame":
        given = given.get_coordinates().assign(name=NAMES)
    elif ending != "frame":
        given = saved(given, tmp_path / f"sites.{ending}")
    found = skerries.islands(sea, at=given)
    assert list(found.table["name"]) == NAMES
    for out in ("out.csv", "out.geojson", "out.gpkg"):
        found.save(tmp_path / out)
    guarded = [f"'{name}" if name[0] in "=@" else name for name in NAMES]
    assert [row["name"] for row in read_csv(tmp_path / "out.csv")] == guarded
    features = json.loads((tmp_path / "out.geojson").read_bytes())["features"]
    assert [feature["properties"]["name"] for feature in features] == NAMES
    assert list(gpd.read_file(tmp_path / "out.gpkg")["name"]) == NAMES


@pytest.mark.parametrize("crs", [CRS, "EPSG:4326", "+proj=laea +lat_0=50 +lon_0=12 +ellps=GRS80", None])
def test_gdal_opens_our_geopackage(tmp_path, crs):
    grid = (0.01, 0, 15, 0, -0.01, 36) if crs == "EPSG:4326" else GRID
    cells, out = noise(SHAPE, 0.5), tmp_path / "2 isles.gpkg"
    map = geotiff(tmp_path / "map.tif", cells, crs, grid)
    for found in (skerries.bridges(map, kind="network"), skerries.islands(map, connectivity=8)):
        found.save(out)
        frame = gpd.read_file(out)
        assert frame.is_valid.all()
        assert frame.crs.equals(crs, ignore_axis_order=True) if crs else not frame.crs.is_geographic
        for name, column in found.table.items():
            np.testing.assert_array_equal(frame[name], column)
    shapes = zip(frame.geometry, frame.id, strict=True)
    assert_same(rasterize(shapes, SHAPE, transform=rasterio.Affine(*grid[:6]), dtype="uint32"), found.labels)
    assert_same(skerries.islands(out, like=map, field="id").labels, found.labels)
    with closing(sqlite3.connect(out)) as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    if shutil.which("ogrinfo"):
        ran = subprocess.run(
            ["ogrinfo", "-so", "-al", out], capture_output=True, encoding="utf-8", check=True
        )
        assert (f"Feature Count: {found.count}\n" in ran.stdout, ran.stderr) == (True, "")


def test_no_output_replaces_a_layer_that_was_read(sea, isles, tmp_path):
    path = saved(isles, tmp_path / "isles.gpkg")
    before = path.read_bytes()
    for arguments in ([path, "--like", sea], [sea, "--burn", f"{path}=1"], [f"{path}:isles", "--like", sea]):
        refusal("islands", *arguments, "-o", path)
    assert path.read_bytes() == before
