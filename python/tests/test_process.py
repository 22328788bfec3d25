"""Memory, threads, signals and forks. Most of these need an interpreter of their own."""

import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import skerries
from support import assert_same, noise

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, fork and POSIX signals")

PRELUDE = """
import os, sys, numpy as np, skerries
from skerries import ndimage

def status(key):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith(key))

def dots(side, dtype="u1"):
    map = np.full((side, side), 0, dtype)
    map[::61, ::67] = 1
    return map
"""


def output_of(code, folder=None):
    script = PRELUDE + textwrap.dedent(code)
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", timeout=120, cwd=folder
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@on_linux
@pytest.mark.parametrize(
    ("dtype", "call", "most"),
    [
        # Less than a byte a cell leaves no room for a copy of the input, or for a raster.
        ("u1", "skerries.islands(map, threads=2).count", 0.9),
        ("f8", "skerries.distance(map, threads=2)", 0.9),
        ("u1", "skerries.islands(map, threads=2).labels", 5),
        ("u1", "skerries.distance(map, threads=2).values", 5),
        ("u1", "ndimage.label(map)", 5),
        ("u1", "ndimage.distance_transform_edt(map)", 9),
        ("f4", "ndimage.distance_transform_edt(map)", 9),
    ],
)
def test_peak_bytes_a_cell_beyond_the_input(dtype, call, most):
    code = f"""
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # Each thread has some scratch space.
        map = dots(64, "{dtype}")
        {call}  # Brings in the code, which is not the call's own memory.
        map = dots(4096, "{dtype}")
        before = status("VmRSS")
        {call}
        print((status("VmHWM") - before) * 1024 / map.size)
    """
    assert float(output_of(code)) <= most


def test_numpy_is_the_only_import():
    code = """
        skerries.distance([[1, 0]]).values
        print(sorted({"dask", "pandas", "scipy", "typing_extensions", "xarray"} & set(sys.modules)))
    """
    assert output_of(code) == "[]"


@on_linux
def test_threads_are_started_only_as_allowed():
    code = """
        before = status("Threads")
        for threads in (1, 3):
            skerries.distance(dots(2048), threads=threads).values
            print(status("Threads") - before)
    """
    alone, three = map(int, output_of(code).split())
    assert alone == 0 and 2 <= three <= 3


def test_the_answer_is_the_same_on_any_threads_and_from_several_at_once():
    land = noise((700, 900))

    def ask(threads):
        field = skerries.distance(land, nearest=True, cell_size=(0.3, 0.7), threads=threads)
        return field.summary, field.values, field.nearest

    expected = ask(1)
    with ThreadPoolExecutor(4) as pool:
        for answer in pool.map(ask, [2, 3, 5, None]):
            assert answer[0] == expected[0]
            assert_same(answer[1], expected[1])
            assert_same(answer[2], expected[2])


@pytest.mark.parametrize("call", [skerries.distance, skerries.ndimage.distance_transform_edt])
def test_the_gil_is_released(call):
    land, has_run = noise((1024, 1024)), []

    def work():
        for _ in range(1000):
            call(land)
            if has_run:
                return has_run.append("work")

    # With so long an interval, this thread runs again only when the other lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        (worker := threading.Thread(target=work)).start()
        has_run.append("main")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert has_run == ["main", "work"]


@on_linux
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_call(threads, tmp_path):
    code = f"""
        import signal, threading, time

        def interrupt_once_writing():
            while not os.listdir():
                time.sleep(0.001)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        map = np.zeros((16384, 16384), bool)
        map[0, 0] = True
        field = skerries.distance(map, threads={threads})
        threading.Thread(target=interrupt_once_writing, daemon=True).start()
        try:
            field.save("far.tif")
        except KeyboardInterrupt:
            print(os.listdir(), skerries.islands(dots(2048), threads={threads}).count)
    """
    # Had the call run to its end, the file would be there.
    assert output_of(code, tmp_path) == "[] 1054"


@on_linux
def test_a_forked_child_does_not_hang():
    code = """
        import multiprocessing

        def total(_):
            return skerries.distance(dots(1024), threads=2).values.sum()

        expected = total(0)  # Starts threads that the children will not have.
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map_async(total, range(4)).get(60) == [expected] * 4)
    """
    assert output_of(code) == "True"
