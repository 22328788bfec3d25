"""How the command ends on a signal, and at the limit on a file's size."""

import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from support import COMMAND

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

ENDINGS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGXCPU"]


def signalled(folder, number, inherited):
    """The status of a command that gets the signal while it waits for its map, with an output begun."""
    line = ["sh", "-c", 'ulimit -c 0; exec "$@"', "sh", *COMMAND, "islands", "-", "-o", "ids.txt"]
    with subprocess.Popen(
        line, cwd=folder, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, inherited)
    ) as command:
        while not os.listdir(folder):
            assert command.poll() is None
            time.sleep(0.01)
        command.send_signal(number)
        if inherited == signal.SIG_IGN:
            time.sleep(0.1)  # A handler would have ended it by now.
            command.communicate(b"1 0 1\n")
        return command.wait(60)


@pytest.mark.parametrize("name", ENDINGS)
def test_it_tidies_up_and_ends_by_the_same_signal(tmp_path, name):
    number = getattr(signal, name)
    assert (signalled(tmp_path, number, signal.SIG_DFL), os.listdir(tmp_path)) == (-number, [])


@pytest.mark.parametrize("name", ENDINGS)
def test_an_ignored_signal_stays_ignored(tmp_path, name):
    assert signalled(tmp_path, getattr(signal, name), signal.SIG_IGN) == 0
    assert (tmp_path / "ids.txt").read_text() == "1 0 2\n"


@pytest.mark.parametrize("output", ["ids.npy", "ids.tif", "ids.txt", "ids.csv", "ids.png"])
def test_a_file_past_the_limit_is_an_error(tmp_path, output):
    np.save(tmp_path / "map.npy", np.random.default_rng(0).random((200, 200)) < 0.4)
    line = ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh", *COMMAND, "islands", "map.npy", "-o", output]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, os.listdir(tmp_path)) == (2, ["map.npy"])
    assert output in done.stderr
