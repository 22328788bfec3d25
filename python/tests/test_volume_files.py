"""Volumes in files, as tifffile and nibabel write and read them."""

import gzip
import struct

import nibabel
import numpy as np
import pytest
import tifffile
from PIL import Image
from scipy import ndimage

import skerries
from support import assert_same, command, noise, refusal, summary

CELLS = noise((5, 7, 9), 0.3).astype(np.uint8)
SIDES = (2, 0.5, 0.25)
DISTANCES = ndimage.distance_transform_edt(CELLS == 0, SIDES).astype(np.float32)
AFFINE = np.array([[0, -0.5, 0, 10], [0.25, 0, 0, -20], [0, 0, 2, 30], [0, 0, 0, 1]])


def imagej(path, cells=CELLS, axes="ZYX", **options):
    metadata = {"axes": axes, "spacing": 2, "unit": "um"}
    tifffile.imwrite(path, cells, imagej=True, resolution=(4, 2), metadata=metadata, **options)
    return path


def ome(path, cells=CELLS, axes="ZYX", sized="ZYX", **options):
    sizes = {f"PhysicalSize{axis}": side for axis, side in zip("ZYX", SIDES, strict=True) if axis in sized}
    tifffile.imwrite(
        path, cells, ome=True, photometric="minisblack", metadata={"axes": axes, **sizes}, **options
    )
    return path


def pages(path, cells=CELLS, **options):
    tifffile.imwrite(path, cells, photometric="minisblack", **options)
    return path


def nifti(path, cells=CELLS, kind=nibabel.Nifti1Image, order="<", dtype="u1"):
    image = kind(cells.T.astype(np.float32), AFFINE, kind.header_class(endianness=order), dtype=dtype)
    image.header.set_xyzt_units("micron")
    image.to_filename(path)
    return path


FORMS = {
    "imagej.tif": imagej,
    "one directory.tif": lambda path: imagej(path, truncate=True, byteorder=">"),
    "equal channels.tif": lambda path: imagej(path, np.stack([CELLS] * 2, 1), "ZCYX"),
    "ome.tif": lambda path: ome(path, CELLS.astype(np.uint16), compression="deflate", tile=(16, 16)),
    "one.nii": nifti,
    "scaled.nii.gz": lambda path: nifti(path, order=">", dtype="i2"),
    "two.nii": lambda path: nifti(path, kind=nibabel.Nifti2Image, order=">", dtype="f4"),
    "one time.nii": lambda path: nifti(path, CELLS[np.newaxis]),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_its_cells_and_their_size(tmp_path, name):
    path = FORMS[name](tmp_path / name)
    field = skerries.distance(path, land=">0.5")
    assert field.unit == "um"
    assert_same(field.values, DISTANCES)
    plane = ndimage.distance_transform_edt(CELLS[3] == 0, SIDES[1:]).astype(np.float32)
    assert_same(skerries.distance(path, land=">0.5", plane=3).values, plane)


@pytest.mark.parametrize("shape", [(5, 7, 9), (70, 3, 130), (2, 1100, 2)])
@pytest.mark.parametrize("dtype", ["?", ">i2", "f2", "f8"])
@pytest.mark.parametrize("order", "CF")
def test_npy_is_read_in_either_order(tmp_path, shape, dtype, order):
    np.save(path := tmp_path / "a.npy", np.array(land := noise(shape), dtype, order=order))
    assert_same(skerries.islands(path).labels, ndimage.label(land)[0].astype(np.uint32))
    assert_same(skerries.islands(path, plane=1).labels, ndimage.label(land[1])[0].astype(np.uint32))


def test_info_describes_and_converts_a_volume(tmp_path):
    np.save(path := tmp_path / "a.npy", np.asfortranarray(cells := np.arange(40 * 30).reshape(40, 5, 6)))
    assert summary("info", path, "-o", tmp_path / "a.nii.gz")["max"] == cells.max()
    assert_same(np.asarray(nibabel.load(tmp_path / "a.nii.gz").dataobj).T, cells)
    shown = command("info", imagej(tmp_path / "a.tif")).stdout
    assert "5 planes of 7 rows by 9 columns" in shown and "0.25 by 0.5 by 2 um" in shown


def test_a_band_is_a_channel_and_volume_makes_them_planes(tmp_path):
    path = imagej(tmp_path / "a.tif", np.stack([1 - CELLS, CELLS], 1), "ZCYX")
    assert "2 bands that differ; choose one with --band" in refusal("islands", path)
    assert_same(skerries.distance(path, band=2).values, DISTANCES)
    assert "take each as a plane with --volume" in refusal("islands", imagej(path, axes="CYX"))
    assert_same(skerries.distance(path, volume=True).values, DISTANCES)


def test_planes_that_were_saved_as_colours_are_not_misread(tmp_path):
    cells = CELLS[[0, 0, 0, 1]]
    tifffile.imwrite(path := tmp_path / "a.tif", cells, photometric="rgb", planarconfig="separate")
    assert "4 bands that differ" in (words := refusal("islands", path)) and "--volume" in words
    assert_same(skerries.islands(path, volume=True).labels, ndimage.label(cells)[0].astype(np.uint32))
    tifffile.imwrite(path, cells.T, photometric="rgb")
    assert "photometric='minisblack'" in refusal("islands", path, "--volume")
    assert "one plane, so it is no volume" in refusal("islands", pages(path, CELLS[0]), "--volume")


@pytest.mark.parametrize("threads", [1, 3])
def test_other_programs_read_the_outputs_with_their_sizes(tmp_path, threads):
    names = "a.tif", "a.nii", "a.nii.gz", "a.npy"
    outputs = [word for name in names for word in ("-o", tmp_path / name)]
    summary(
        "distance",
        nifti(tmp_path / "in.nii"),
        *outputs,
        "--threads",
        threads,
        "--nearest",
        tmp_path / "n.tif",
    )
    assert_same(np.load(tmp_path / "a.npy"), DISTANCES)
    with tifffile.TiffFile(tmp_path / "a.tif") as file:
        assert_same(file.asarray(), DISTANCES)
        assert (file.series[0].axes, file.pages[0].resolution) == ("ZYX", (4, 2))
        assert (file.imagej_metadata["spacing"], file.imagej_metadata["unit"]) == (2, "um")
    assert_same(
        tifffile.imread(tmp_path / "n.tif"), skerries.distance(tmp_path / "in.nii", nearest=True).nearest
    )
    for image in (nibabel.load(tmp_path / name) for name in names[1:3]):
        assert_same(np.asarray(image.dataobj).T, DISTANCES)
        assert_same(image.affine, AFFINE)
        assert (image.header.get_zooms(), image.header.get_xyzt_units()[0]) == (SIDES[::-1], "micron")
    assert gzip.decompress((tmp_path / "a.nii.gz").read_bytes()) == (tmp_path / "a.nii").read_bytes()


def test_nifti_gets_a_unit_that_it_knows_and_room_for_a_long_side(tmp_path):
    skerries.islands(np.ones((2, 2, 40_000), bool), cell_size="250,500,2000nm").save(tmp_path / "a.nii")
    image = nibabel.load(tmp_path / "a.nii")
    assert (type(image), image.shape) == (nibabel.Nifti2Image, (40_000, 2, 2))
    assert_same(image.affine, np.diag([*SIDES[::-1], 1]))
    assert image.header.get_xyzt_units()[0] == "micron"


def test_a_large_packed_file_is_read_whole(tmp_path):
    cells = np.zeros((70, 500, 500), np.uint8)
    cells[-1, -1, -1] = 1
    assert summary("islands", nifti(tmp_path / "a.nii.gz", cells))["largest"]["plane"] == 69


def unequal_pages(path):
    with tifffile.TiffWriter(path) as file:
        for plane in CELLS[0], CELLS[1], CELLS[2, 1:]:
            file.write(plane, metadata=None)
    return path


def cut(path, share):
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    return path


def patched(path, old, new):
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rb") as file:
        content = file.read()
    assert old in content
    with opener(path, "wb") as file:
        file.write(content.replace(old, new, 1))
    return path


FOUR = np.stack([CELLS] * 2)
DIMS, HUGE = struct.pack("<4h", 3, 9, 7, 5), struct.pack("<4h", 3, 32000, 32000, 32000)
REFUSED = {
    "unequal.tif": (unequal_pages, "plane 2 is 6 x 9 cells of uint8, and plane 0 is 7 x 9"),
    "times.tif": (
        lambda path: imagej(path, axes="TYX"),
        "series in time, so it is not read as a volume of 5 planes; choose one with plane=",
    ),
    "times.ome.tif": (lambda path: ome(path, axes="TYX"), "series in time"),
    "shaped times.tif": (lambda path: pages(path, metadata={"axes": "TYX"}), "series in time"),
    "colours.tif": (lambda path: pages(path, metadata={"axes": "YXC"}), "colours of an image"),
    "deep page.tif": (lambda path: pages(path, volumetric=True), "one page holds 5 planes"),
    "times.nii": (lambda path: nifti(path, CELLS[:, np.newaxis]), "series in time"),
    "four.tif": (lambda path: imagej(path, FOUR, "TZYX"), "fourth axis"),
    "four.ome.tif": (lambda path: ome(path, FOUR, "TZYX"), "fourth axis"),
    "shaped four.tif": (lambda path: pages(path, FOUR), "fourth axis"),
    "four.nii": (lambda path: nifti(path, FOUR), "fourth axis"),
    "four.npy": (lambda path: np.save(path, FOUR) or path, "or a volume three"),
    "no depth.tif": (lambda path: ome(path, sized="YX"), "no depth.*cell_size= as WIDTH,HEIGHT,DEPTH"),
    "cut.tif": (lambda path: cut(imagej(path), 0.6), "cut short"),
    "cut one directory.tif": (lambda path: cut(imagej(path, truncate=True), 0.9), "cut short"),
    "cut.nii": (lambda path: cut(nifti(path), 0.9), "cut short"),
    "cut header.nii": (lambda path: cut(nifti(path), 0.2), "cut short"),
    "cut.nii.gz": (lambda path: cut(nifti(path), 0.9), "cut short"),
    "pair.hdr": (lambda path: nifti(path, kind=nibabel.Nifti1Pair), "save both as one .nii"),
    "huge.nii": (lambda path: patched(nifti(path), DIMS, HUGE), "cut short"),
    "huge.nii.gz": (lambda path: patched(nifti(path), DIMS, HUGE), "header claims 32768000000352 bytes"),
    "huge.tif": (
        lambda path: patched(imagej(path, truncate=True), b"images=5\nslices=5", b"images=4000000\n\n\n"),
        "cut short",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_bad_files_are_refused_in_little_memory(tmp_path, name):
    make, words = REFUSED[name]
    with pytest.raises(ValueError, match=f"{name}: .*{words}"):
        skerries.islands(make(tmp_path / name), max_memory="20MB")


@pytest.mark.parametrize("ending", ["asc", "txt", "geojson", "gif"])
def test_outputs_that_hold_no_volume_are_refused(tmp_path, ending):
    assert "volume" in refusal("distance", imagej(tmp_path / "a.tif"), "-o", tmp_path / f"b.{ending}")
    assert [path.name for path in tmp_path.iterdir()] == ["a.tif"]


def test_costs_must_lie_where_the_volume_does(tmp_path):
    path, image = nifti(tmp_path / "a.nii"), nibabel.Nifti1Image(CELLS.T + 1, AFFINE)
    image.to_filename(cost := tmp_path / "cost.nii")
    assert summary("bridges", path, "--cost", cost)["total"] > 0
    assert "planes" not in summary("bridges", path, "--cost", cost, "--plane", 1)
    nibabel.Nifti1Image(CELLS.T + 1, AFFINE * [-1, 1, 1, 1]).to_filename(cost)
    assert "another affine" in refusal("bridges", path, "--cost", cost)


def test_a_picture_has_three_slices_through_the_answer(tmp_path):
    cells = np.zeros((4, 5, 6), np.uint8)
    cells[0, 0, 0] = 1
    np.save(path := tmp_path / "a.npy", cells)
    drawing = command("distance", path, "--metric", "manhattan", "--show", "-o", tmp_path / "a.png").stdout
    lines = drawing.splitlines()
    assert list(map(int, lines[0].split())) == [*range(3, 9), *range(4, 10), *range(5, 10)], drawing
    assert lines[5] == "Plane 3 | Row 4 | Column 5" and "".join(lines[:5]).count("X") == 3
    is_inked = (np.asarray(Image.open(tmp_path / "a.png")) < 250).any(axis=-1)
    boxes = ndimage.find_objects(ndimage.label(ndimage.binary_fill_holes(is_inked))[0])
    sizes = np.array([[span.stop - span.start for span in box] for box in boxes])
    panels = sizes[sizes.min(axis=1) > 100]
    assert (panels / (panels[0, 0] / 5)).round().tolist() == [[5, 6], [4, 6], [4, 5]]


REAL = [
    (
        "connectomics_256.tif",
        {"by_class": True},
        16_674_707,
        [737, 610, 608],
        [6_170_197, 6_170_199, 6_170_199],
    ),
    ("connectomics_256.tif", {"land": ">0"}, 16_674_707, [2, 1, 1], [16_674_705, 16_674_707, 16_674_707]),
    ("berea_110.tif", {}, 279_805, [63, 54, 49], [277_253, 277_296, 277_848]),
    ("mni_white_matter.nii.gz", {"land": ">127"}, 632_004, [123, 26, 22], [631_602, 631_725, 631_729]),
]


@pytest.mark.parametrize(("name", "options", "cells", "counts", "largest"), REAL)
def test_the_islands_of_real_scans(data, name, options, cells, counts, largest):
    found = [
        skerries.islands(data / "volumes" / name, connectivity=count, **options) for count in (6, 18, 26)
    ]
    assert [(one.land_cells, one.count, one.largest.cells) for one in found] == [
        (cells, *pair) for pair in zip(counts, largest, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "options", "unit", "farthest"),
    [
        ("berea_110.tif", {}, "um", (52.735187, 32, 100, 39)),
        ("berea_110.tif", {"invert": True}, "um", (33.271610, 61, 33, 109)),
        ("mni_white_matter.nii.gz", {"land": ">127"}, "cell", (115.459950, 188, 232, 0)),
        ("mni_white_matter.nii.gz", {"land": "<=127"}, "cell", (11.045361, 102, 126, 68)),
        ("connectomics_256.tif", {"land": 25024949, "invert": True}, "nm", (2652.334820, 46, 255, 255)),
        ("tiny_pages.tif", {"invert": True}, "cell", (2**0.5, 0, 0, 3)),
    ],
)
def test_the_distances_of_real_scans(data, name, options, unit, farthest):
    field = skerries.distance(data / "volumes" / name, **options)
    assert field.unit == unit and tuple(field.farthest.values()) == pytest.approx(farthest, abs=1e-6)


def test_every_tiny_file_is_the_same_volume(data):
    paths = [path for path in (data / "volumes").glob("tiny*") if "pages" not in path.name]
    assert len(paths) == 9
    for path in paths:
        found = [skerries.islands(path, band=1, connectivity=count) for count in (6, 18, 26)]
        assert [(one.land_cells, one.count, one.largest.cells) for one in found] == [
            (84, 6, 62),
            (84, 4, 62),
            (84, 3, 79),
        ]
        inside, outside = (
            skerries.distance(path, band=1, invert=invert).farthest for invert in (True, False)
        )
        assert [*inside.values(), *outside.values()] == pytest.approx(
            [0.75, 1, 2, 0, 1.677051, 4, 0, 5], abs=1e-6
        )
    found = [
        skerries.islands(data / "volumes/tiny_imagej_2ch.tif", band=2, connectivity=count)
        for count in (6, 18, 26)
    ]
    assert [(one.land_cells, one.count) for one in found] == [(231, 2), (231, 1), (231, 1)]
