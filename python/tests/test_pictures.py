"""Pictures and animations, as Pillow sees them."""

import io

import numpy as np
import pytest
import rasterio
from PIL import Image, ImageSequence
from scipy import ndimage

import skerries
from support import assert_same, command, noise

BORDER, WATER, LAND = (0x56, 0x61, 0x70), (0xEA, 0xF3, 0xF9), (0xDD, 0xD6, 0xC6)
ROUTE = (0xE8, 0x43, 0x1F)


def has(pixels, colour):
    return (pixels == colour).all(axis=-1)


def map_in(image):
    """The pixels inside the map's border, which is the largest shape of its colour."""
    pixels = np.asarray(image.convert("RGB"))
    boxes = ndimage.find_objects(ndimage.label(has(pixels, BORDER))[0])
    return max((pixels[box] for box in boxes), key=np.size)[1:-1, 1:-1]


@pytest.fixture
def drawn(tmp_path):
    def draw(result, size):
        result.save(tmp_path / "out.png", picture_size=size)
        return map_in(Image.open(tmp_path / "out.png"))

    return draw


def frames(result, path):
    result.save(path, picture_size=120)
    return [map_in(frame) for frame in ImageSequence.Iterator(Image.open(path))]


def test_a_small_map_grows_to_just_the_size(drawn):
    land = noise((9, 13))
    assert_same(~has(drawn(skerries.islands(land), 91), WATER), land.repeat(7, 0).repeat(7, 1))
    assert drawn(skerries.islands(land), 100).shape[:2] == (69, 100)


def test_small_islands_survive_shrinking(drawn):
    land = noise((2000, 3000), 1e-5)
    expected = land.reshape(100, 20, 150, 20).any(axis=(1, 3))
    assert_same(~has(drawn(skerries.islands(land), 150), WATER), expected)
    inside = np.s_[:, 20:-20]
    pixels = drawn(skerries.distance(land), 150)
    assert expected[inside].sum() > 20
    assert has(pixels, LAND)[inside][expected[inside]].mean() > 0.9, "only the mark may hide one"


def test_a_thin_bridge_survives_shrinking(drawn):
    land = np.zeros((2000, 3000), bool)
    land[200, 200] = land[1700, 2800] = True
    pieces, count = ndimage.label(drawn(skerries.bridges(land), 150)[..., 1] < 128, np.ones((3, 3)))
    assert count == pieces[10, 10] == pieces[85, 140] == 1


def test_neighbours_differ(drawn):
    ids = np.arange(1, 401).reshape(20, 20)
    colours = drawn(skerries.islands(ids, ids=True), 100)[2::5, 2::5].astype(int) @ [65536, 256, 1]
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        assert (colours != np.roll(colours, (down, across), (0, 1)))[1:, 1:-1].all()


def write(path, values, transform, crs):
    rows, cols = values.shape
    with rasterio.open(path, "w", "GTiff", cols, rows, 1, crs, transform, "uint8") as file:
        file.write(values.astype("uint8"), 1)
    return path


def test_north_is_up_and_shapes_are_true(drawn, tmp_path):
    land = noise((20, 20))
    north = write(tmp_path / "n.tif", land, rasterio.Affine(0.1, 0, 5, 0, -0.1, 61), "EPSG:4326")
    south = write(tmp_path / "s.tif", land[::-1], rasterio.Affine(0.1, 0, 5, 0, 0.1, 59), "EPSG:4326")
    one, other = (has(drawn(skerries.islands(path), 200), WATER) for path in (north, south))
    assert one.shape == (200, 100)
    assert_same(one, other)


def test_a_bridge_takes_the_short_way_over_the_seam(drawn, tmp_path):
    land = np.zeros((180, 360))
    land[90, [20, 340]] = 1
    world = write(tmp_path / "world.tif", land, rasterio.Affine(1, 0, -180, 0, -1, 90), "EPSG:4326")
    inked = ~has(drawn(skerries.bridges(world), 360)[90], WATER)
    assert inked[:20].all() and inked[340:].all() and not inked[30:330].any()


def test_the_wave_spreads_in_a_bounded_number_of_frames(drawn, tmp_path):
    land = np.zeros((600, 600), bool)
    land[0, 0] = True
    for result in skerries.distance(land), skerries.travel(land, start=(5, 5)):
        shown = frames(result, tmp_path / "out.gif")
        dry = [has(frame, WATER).sum() for frame in shown]
        assert len(shown) == 60 and dry == sorted(dry, reverse=True) and dry[0] > 14_000 and dry[-1] == 0
        assert np.abs(shown[-1].astype(int) - drawn(result, 120)).mean() < 1


def test_the_forager_has_a_frame_for_each_move_up_to_a_bound(tmp_path):
    assert len(frames(skerries.forage(np.array([[9, 5, 1], [0, 0, 0]])), tmp_path / "out.gif")) == 5
    sea = noise((60, 60)).astype(int)
    sea[0, 0] = 9
    shown = frames(skerries.forage(sea), tmp_path / "out.gif")
    assert len(shown) == 150 and has(shown[0], WATER).mean() < 0.7 < 0.9 < has(shown[-1], WATER).mean()


def test_a_trail_through_a_maze_is_short_and_moves_with_the_forager(tmp_path):
    maze = np.zeros((241, 241), int)
    maze[1::2] = 5
    maze[1::4, -1] = maze[3::4, 0] = 0
    maze[0, 0], maze[-1, -1] = 9, 1
    shown = frames(skerries.forage(maze), tmp_path / "out.gif")
    for index in range(10, 150, 10):
        rows, _ = np.nonzero(has(shown[index], ROUTE))
        assert abs(rows - 120 * index / 149).max() < 12


@pytest.mark.parametrize("values", [[[0]], [[1]], [[np.nan]], [[0, 1, np.nan, np.inf, -1e308, 1e308]]])
def test_odd_maps_are_drawn(values, tmp_path):
    values = np.array(values, float)
    for result in skerries.islands(values), skerries.bridges(values), skerries.distance(values):
        assert Image.open(io.BytesIO(result._repr_png_())).format == "PNG"
    assert frames(skerries.distance(values), tmp_path / "out.gif")
    np.save(tmp_path / "map.npy", values)
    assert command("info", tmp_path / "map.npy", "--show", "-o", tmp_path / "out.png").returncode == 0


def test_a_notebook_shows_what_the_command_writes(tmp_path):
    np.save(tmp_path / "map.npy", land := noise((30, 40)))
    command("distance", tmp_path / "map.npy", "-o", tmp_path / "out.png", "--picture-size", 640)
    assert skerries.distance(land)._repr_png_() == (tmp_path / "out.png").read_bytes()
    with pytest.raises(ValueError, match="picture size"):
        skerries.islands(land).save(tmp_path / "out.png", picture_size=-1)


def test_no_color_is_heeded(monkeypatch):
    monkeypatch.setenv("CLICOLOR_FORCE", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in command("islands", "-", "--show", input="1 0\n0 1\n").stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert command("islands", "-", "--show", input="1 0\n0 1\n").stdout.startswith("1 .\n. 2\n")


def test_a_backdrop_shows_under_the_water(tmp_path):
    land, shade = noise((20, 20), 0.1), np.repeat([[0] * 10 + [9] * 10], 20, axis=0)
    np.save(tmp_path / "shade.npy", shade)
    for backdrop in (shade, tmp_path / "shade.npy"):
        skerries.islands(land).save(tmp_path / "out.png", picture_size=200, backdrop=backdrop)
        centres = map_in(Image.open(tmp_path / "out.png"))[5::10, 5::10]
        assert_same(has(centres, (40, 40, 40)), ~land & (shade == 0))


def test_a_view_draws_a_part_and_breaks_give_one_colour_a_class(tmp_path):
    land = np.zeros((40, 40), bool)
    land[:, 0] = True
    field = skerries.distance(land, bounds=(0, 0, 40, 40))
    field.save(tmp_path / "out.png", picture_size=300, view=(1, 10, 31, 20), breaks=[10, 20])
    pixels = map_in(Image.open(tmp_path / "out.png"))
    assert pixels.shape[:2] == (100, 300)
    assert list(np.flatnonzero(np.diff(pixels[50].astype(int), axis=0).any(axis=1))) == [99, 199]
