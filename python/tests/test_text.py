"""Text grids, through the command and through Python."""

import subprocess
import sys

import pytest

import skerries


@pytest.mark.filterwarnings("ignore:.*the grid's size")
@pytest.mark.parametrize(("header", "word", "land"), [(True, "yes", 2), (False, "no", 4)])
def test_header_settles_a_line_that_could_be_a_size(tmp_path, header, word, land):
    path = tmp_path / "map.txt"
    path.write_text("2 2\n1 0\n0 1\n")
    with pytest.raises(ValueError, match="header"):
        skerries.islands(path)
    assert skerries.islands(path, header=header).land_cells == land

    command = [sys.executable, "-m", "skerries", "islands", path, "--json", "--header", word]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert f'"land_cells":{land}' in done.stdout.replace(" ", "")
    assert ("the grid's size" in done.stderr) == header
