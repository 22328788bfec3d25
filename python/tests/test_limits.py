"""The command where memory, threads or disk space run out, and on files made to exhaust them."""

import io
import json
import os
import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest

import skerries
from support import COMMAND, command, noise

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's ulimit")

SIDE = 4_000_000
ONE_GIGABYTE = "-v 1000000"


def limited(limit, *arguments, **environment):
    shell = ["bash", "-c", f'ulimit {limit} && exec "$@"', "bash", *COMMAND, *map(str, arguments)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment
    return subprocess.run(shell, capture_output=True, encoding="utf-8", env=environment, timeout=120)


def assert_refused(done, words):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and re.search(words, done.stderr), done.stderr


def tiff(side, compression, data, *more):
    tags = {256: side, 257: side, 258: 8, 259: compression, 262: 1, 273: 8, 279: len(data)} | dict(more)
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in sorted(tags.items()))
    return (
        b"II*\0" + struct.pack("<I", 8 + len(data)) + data + struct.pack("<H", len(tags)) + entries + bytes(4)
    )


def png(side, data):
    parts = [b"IHDR" + struct.pack(">IIB4x", side, side, 8), b"IDAT" + data, b"IEND"]
    chunks = (struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part)) for part in parts)
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def npy(shape):
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    return file.getvalue()


def deflate_bomb():
    """Unpacks to 2 GB of zeros."""
    packer = zlib.compressobj()
    first, later = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * 2047


def zstd_bomb():
    """Unpacks to 2 GB of zeros, in blocks of one repeated byte."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + b"\x02\x00\x10\x00" * 16383 + b"\x03\x00\x10\x00"


HUGE = {
    "npy": npy((SIDE, SIDE)),
    "npy beyond 64 bits": npy((2**70, 2**70)),
    "asc": b"ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 0\n" % (SIDE, SIDE),
    "pgm": b"P5 %d %d 255\n\1" % (SIDE, SIDE),
    "plain pbm": b"P1 %d %d 1" % (SIDE, SIDE),
    "moving ai": b"type octile\nheight %d\nwidth %d\nmap\n.@\n" % (SIDE, SIDE),
    "size line": b"%d %d\n1 0 1\n" % (SIDE, SIDE),
    "png": png(SIDE, zlib.compress(b"")),
    "png bomb": png(45_000, deflate_bomb()),
    "raw tiff": tiff(SIDE, 1, b"\1\1"),
    "sparse tiff": tiff(SIDE, 1, b""),
    "deflate bomb": tiff(45_000, 8, deflate_bomb()),
    "deflate bomb in a small map": tiff(10, 8, deflate_bomb()),
    "zstd bomb": tiff(45_000, 50000, zstd_bomb()),
    "zstd bomb in a small map": tiff(10, 50000, zstd_bomb()),
    "bomb of single bits": tiff(45_000, 8, deflate_bomb(), (258, 1)),
    "tiff with a huge tile": tiff(10, 5, b"\1\1", (322, 2**20), (323, 2**20), (324, 8), (325, 2)),
    "nested json": b"[" * 1_000_000 + b"]" * 1_000_000,
    "nested yaml": b"image: a.pgm\nnegate: " + b"[" * 1_000_000,
    "nested yaml blocks": b"image: a.pgm\nnegate:\n" + b"- " * 1_000_000,
}


@pytest.mark.parametrize("name", HUGE)
@pytest.mark.parametrize("question", ["info", "islands"])
def test_a_small_file_that_claims_much_is_refused(tmp_path, name, question):
    (tmp_path / "map").write_bytes(HUGE[name])
    assert_refused(limited(ONE_GIGABYTE, question, tmp_path / "map"), "map: ")


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "JPEG.*gdal_translate"),
        (b"\0\0\x27\x0a", "no features"),
        (b"CDF\1", "no variable.*gdal_translate"),
        (b"\x89HDF\r\n\x1a\n", "NetCDF.*gdal_translate"),
    ],
)
def test_another_format_is_named_whatever_its_ending(tmp_path, start, words):
    (tmp_path / "map.tif").write_bytes(start + bytes(100))
    assert_refused(command("islands", tmp_path / "map.tif"), words)


@pytest.fixture
def path(tmp_path):
    np.save(tmp_path / "map.npy", noise((1000, 1100)))
    return tmp_path / "map.npy"


@pytest.mark.parametrize("question", ["islands", "bridges", "distance"])
def test_the_work_is_done_though_no_thread_can_start(path, question):
    done = limited(ONE_GIGABYTE, question, path, "--threads", 4, RUST_MIN_STACK=str(2**31))
    assert (done.returncode, done.stdout, done.stderr) == (0, command(question, path).stdout, "")


@pytest.mark.parametrize(
    "question", [["travel", "--from", "land"], ["forage", "--start", "0,0"], ["islands"]]
)
def test_the_memory_that_is_named_is_enough(tmp_path, question):
    np.save(path := tmp_path / "map.npy", np.eye(1500, 3001, dtype=bool))
    refusal = command(*question, path, "--max-memory", "100kB").stderr
    done = command(*question, path, "--max-memory", re.search(r"at least (\S+ .B)", refusal)[1])
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("ending", ["tif", "npy", "asc", "txt", "csv", "geojson"])
def test_a_full_disk_leaves_the_earlier_file_whole(path, ending):
    (earlier := path.with_name(f"ids.{ending}")).write_text("earlier")
    assert_refused(limited("-f 4", "islands", path, "-qo", earlier), f"ids.{ending}: .*cannot be written")
    assert earlier.read_text() == "earlier" and set(path.parent.iterdir()) == {path, earlier}


def test_a_full_standard_output_is_an_error(path):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*COMMAND, "islands", path], stdout=full, stderr=subprocess.PIPE, encoding="utf-8"
        )
    assert_refused(done, "standard output")


@pytest.mark.parametrize(("ending", "files"), [("terminate", 1), ("kill", 2)])
def test_a_kill_leaves_the_earlier_file_whole(tmp_path, ending, files):
    (earlier := tmp_path / "ids.tif").write_text("earlier")
    with subprocess.Popen([*COMMAND, "islands", "-", "-o", earlier], stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the output has been started by the time that this is written.
        process.stdin.write(b"1 0 1 0\n" * 200_000)
        process.stdin.flush()
        getattr(process, ending)()
        process.wait(60)
    assert earlier.read_text() == "earlier" and len(list(tmp_path.iterdir())) == files


def test_names_reach_the_terminal_and_json_only_as_text(tmp_path):
    name = "=a\x1b[2J\x9b\u202e\r\\"
    path = tmp_path / f"{name}.asc"
    path.write_text("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1\n")
    path.with_suffix(".prj").write_text(f'LOCAL_CS["{name}",UNIT["metre",1]]')
    runs = [["info"], ["info", "--json"], ["islands", "--csv"], ["bridges"], ["islands", "-o", path]]
    runs += [["islands", "-o", tmp_path / f"{name}.geojson"], ["islands", "-o", tmp_path / name]]
    for question, *flags in runs:
        done = subprocess.run([*COMMAND, question, path, *flags], capture_output=True)
        assert (done.stdout + done.stderr).decode().replace("\n", "").isprintable(), done
    assert json.loads(command("info", path, "--json").stdout)["crs"].startswith(r"=a\u{1b}[2J")


def named(refusal):
    return re.search(r"at least (\S+ .B)", refusal)[1]


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("maps"), np.random.default_rng(1)
    np.save(folder / "noise.npy", random.random((1200, 1200)) < 0.5)
    np.save(folder / "cost.npy", random.uniform(1, 100, (1200, 1200)).astype("f4"))
    np.save(folder / "zero.npy", np.zeros((1200, 1200), "u1"))
    np.save(folder / "tall.npy", random.random((600_000, 4)) < 0.01)
    np.save(folder / "wide.npy", random.random((4, 600_000)) < 0.01)
    np.save(folder / "ids.npy", random.integers(1, 4 * 10**9, (700, 700)).astype("u4"))
    return folder


def words_of(job, maps, tmp_path):
    """Outputs are named o, and go to a folder of their own."""
    paths = {word: (tmp_path if word[:2] == "o." else maps) / word for word in job.split() if "." in word}
    return [*(paths.get(word, word) for word in job.split()), "--threads", 2, "--quiet"]


HUNGRY_JOBS = [
    "bridges noise.npy --network --cost cost.npy",
    "bridges noise.npy --network --cost zero.npy",
    "travel noise.npy --from land --nearest o.npy",
    "distance tall.npy -o o.npy",
    "distance wide.npy -o o.npy",
    "islands noise.npy -o o.png",
    "islands ids.npy --ids -o o.csv",
    "islands ids.npy --ids -o o.png",
    "islands noise.npy -o o.geojson",
    "distance noise.npy -o o.png --nearest o.npy",
]


@pytest.mark.parametrize("job", HUNGRY_JOBS)
def test_one_refusal_names_the_need_of_the_whole_job(maps, tmp_path, job):
    words = words_of(job, maps, tmp_path)
    refusal = command(*words, "--max-memory", "12MB")
    assert_refused(refusal, "raise --max-memory")
    assert not list(tmp_path.iterdir())
    done = command(*words, "--max-memory", named(refusal.stderr))
    assert done.returncode == 0, done.stderr


# The limit is set once Python has started, so that the room is the same wherever this runs.
WITH_ROOM = """
import os, resource, sys, numpy, skerries
used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv[1]) * 10**6,) * 2)
"""


def with_room(megabytes, code, *arguments):
    words = [sys.executable, "-c", WITH_ROOM + code, *map(str, [megabytes, *arguments])]
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize("job", HUNGRY_JOBS)
def test_running_out_of_addresses_is_a_refusal(maps, tmp_path, job):
    words, code = (
        words_of(job, maps, tmp_path),
        "sys.exit(skerries._native.main(['skerries', *sys.argv[2:]]))",
    )
    for megabytes in (round(10 * 1.4**step) for step in range(13)):
        done = with_room(megabytes, code, *words)
        if done.returncode == 0:
            break
        assert_refused(done, "of memory")
        assert not list(tmp_path.iterdir())
    assert done.returncode == 0 and megabytes > 10


@pytest.mark.parametrize(("megabytes", "said"), [(15, "refused"), (40, "refused"), (400, "0.0")])
def test_python_running_out_of_addresses_raises(maps, megabytes, said):
    code = """
try: print(skerries.bridges(sys.argv[2], kind="network", cost=sys.argv[3], threads=2).total)
except MemoryError: print("refused")"""
    done = with_room(megabytes, code, maps / "noise.npy", maps / "zero.npy")
    assert (done.returncode, done.stdout.strip()) == (0, said), done.stderr


def test_each_result_has_its_own_limit():
    results = [skerries.islands(noise((1500, 1500)), max_memory="40MB", threads=2) for _ in range(6)]
    assert len({result.count for result in results}) == 1
    assert all(result.labels.max() == result.count and len(result.table) for result in results)


@pytest.mark.parametrize("ending", ["png", "npy"])
def test_long_bridges_are_drawn_with_no_list_of_their_cells(tmp_path, ending):
    land = np.zeros((40, 6000), bool)
    land[20, ::40] = True
    np.save(tmp_path / "map.npy", land)
    output = tmp_path / f"o.{ending}"
    done = command("bridges", tmp_path / "map.npy", "--within", 6000, "-o", output, "--max-memory", "10MB")
    assert done.returncode == 0, done.stderr
    if ending == "npy":
        assert np.argwhere(np.load(output)).tolist() == [[20, col] for col in range(1, 5960)]
