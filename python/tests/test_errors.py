"""Bad input gets a plain exception, and a doubtful question a warning."""

import contextlib
import pickle
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import skerries

MAP = np.array([[1, 0, 9], [0, 0, 1]])


@pytest.mark.parametrize(
    ("map", "error", "message"),
    [
        ([1, 0], ValueError, "2 dimensions and a volume 3, and this has 1"),
        (np.ones((2, 2, 2, 2)), ValueError, "2 dimensions and a volume 3, and this has 4"),
        ([[1, 0], [1]], ValueError, "rows differ in length"),
        (MAP * 1j, TypeError, "real numbers, not complex128"),
        ([["a"]], TypeError, "real numbers"),
        (None, TypeError, "cannot be of type NoneType"),
        (sparse.csr_array(MAP), TypeError, "give a dense array"),
        (np.zeros((1, 2**22 + 1), bool), ValueError, "at most 4194304"),
        ("missing.tif", FileNotFoundError, "missing.tif: there is no such file"),
    ],
)
def test_a_bad_map(map, error, message):
    with pytest.raises(error, match=message):
        skerries.islands(map)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"connectivity": 2}, ValueError, "must be 4 or 8"),
        ({"conectivity": 8}, TypeError, "unexpected keyword argument 'conectivity'"),
        ({"metric": "taxicab"}, ValueError, "choose one of euclidean"),
        ({"cell_size": (1, -1)}, ValueError, "must be positive"),
        ({"land": slice(1, 3)}, TypeError, "land cannot be of type slice"),
        ({"land": MAP > 0}, TypeError, "land cannot be a grid"),
        ({"invert": "no"}, ValueError, "True or False"),
        ({"max": "1km"}, ValueError, "not metres"),
        ({"band": 2}, ValueError, "only band 1"),
        ({"threads": 0}, ValueError, "1 or more"),
        ({"max_memory": 1}, MemoryError, "needs at least"),
    ],
)
def test_a_bad_option_fails_at_the_call(options, error, message):
    with pytest.raises(error, match=message):
        skerries.distance(MAP, **options)


numbers = st.integers(-2, 9) | st.integers() | st.floats()
values = numbers | st.tuples(numbers, numbers) | st.text("0123456789.,-:ekmhaxyid", max_size=6)


@given(st.sampled_from([*skerries.MapOptions.__annotations__, "max", "start", "size"]), values)
def test_no_option_causes_a_panic(name, value):
    for ask in (skerries.islands, skerries.bridges, skerries.distance, skerries.forage):
        with (
            contextlib.suppress(ValueError, TypeError, MemoryError, FileNotFoundError),
            warnings.catch_warnings(),
        ):
            warnings.simplefilter("ignore", skerries.SkerriesWarning)
            result = ask(MAP, **{name: value})
            assert result.summary and result.table


def test_what_a_result_cannot_give():
    with pytest.raises(AttributeError, match="nearest=True"):
        _ = skerries.distance(MAP).nearest
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(skerries.distance(MAP))


def test_a_warning_points_at_the_caller():
    with pytest.warns(skerries.SkerriesWarning, match="look like island ids") as caught:
        assert skerries.islands([[5, 0, 7]]).count == 2
    assert [warning.filename for warning in caught] == [__file__]
