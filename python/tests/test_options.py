"""Each option is declared once, in the jobs. This holds Python's types, and the messages, to that."""

import inspect
import re
import typing
from pathlib import Path

import pytest

import skerries
from skerries import _native

SHARED = {
    "islands": skerries.MapOptions,
    "bridges": skerries.CostOptions,
    "distance": skerries.MapOptions,
    "travel": skerries.TravelOptions,
    "importance": skerries.CostOptions,
    "circuit": skerries.CostOptions,
    "forage": skerries.FileOptions,
}
SOURCES = list((Path(__file__).parents[2] / "crates").glob("*/src/**/*.rs"))


@pytest.mark.parametrize("question", SHARED)
def test_the_keywords_are_the_declared_options(question):
    function = getattr(skerries, question)
    own = {
        name: one
        for name, one in inspect.signature(function).parameters.items()
        if one.kind == one.KEYWORD_ONLY
    }
    types = {
        name: typing.get_type_hints(SHARED[question])[name] for name in SHARED[question].__optional_keys__
    }
    is_bool = {name: one.annotation == "bool" for name, one in own.items()} | {
        name: hint is bool for name, hint in types.items()
    }
    declared = {name: (help, is_switch) for name, help, is_switch in _native.declared(question)}
    if question == "bridges":
        del (
            is_bool["kind"],
            declared["nearest"],
            declared["network"],
            declared["adjacent"],
            is_bool["corridors"],
        )
    is_bool.pop("nearest", None)  # It asks for a raster, as the command's flag names a file.
    is_bool.pop("out", None)  # It stands for the command's -o.
    is_bool.pop("matrix", None)  # The same for a table.
    is_bool.pop("min_volume", None)  # It is another name of min_area.
    assert is_bool == {name: is_switch for name, (_, is_switch) in declared.items()}
    for name, (help, _) in declared.items():
        assert f"{name}: {help}" in function.__doc__
        if name in own and own[name].default not in (None, False, inspect.Parameter.empty):
            assert f"[default: {own[name].default}]" in help


def test_every_question_is_checked_and_passes_its_own_keywords_on():
    functions = {name for name in skerries.__all__ if inspect.isfunction(getattr(skerries, name))}
    assert set(SHARED) == functions - {"router"}
    for function in (getattr(skerries, question) for question in SHARED):
        own = [one for one in inspect.signature(function).parameters.values() if one.kind == one.KEYWORD_ONLY]
        needed = {skerries.travel: {"start": (0, 1)}, skerries.importance: {"dispersal": 1}}.get(function, {})
        for one in own:
            is_file = one.name in ("at", "short_circuits") or (
                one.name == "measure" and function is skerries.islands
            )
            error, words = (OSError, "nonsense") if is_file else (ValueError, one.name)
            with pytest.raises(TypeError if one.name == "out" else error, match=words):
                function([[9, 0, 1]], **{**needed, one.name: "nonsense"})


def test_cures_name_only_declared_options():
    declared = {name for question in SHARED for name, _, _ in _native.declared(question)}
    declared |= {"corridors", *inspect.signature(skerries.Result.save).parameters}
    named = {
        name
        for path in SOURCES
        for name in re.findall(r'\.setting(?:_to)?\(\s*"(\w+)"', path.read_text("utf-8"))
    }
    assert len(named) > 15 and named <= declared


def test_only_the_command_names_flags():
    flags = "|".join(
        name.replace("_", "-") for question in SHARED for name, _, _ in _native.declared(question)
    )
    for path in (path for path in SOURCES if "skerries-cli" not in path.parts):
        code = re.sub(r"//.*", "", path.read_text("utf-8"))
        assert not re.findall(rf"--(?:from|{flags})\b", code), path


@pytest.mark.parametrize(
    ("options", "spelling"),
    [
        ({"min_area": "1ha"}, "give min_area= as"),
        ({"ids": True, "by_class": True}, "by_class=True and ids=True"),
        ({"kind": "network", "within": 3}, 'kind="network" and within='),
        ({"gap": "edge", "cost": [[1, 1, 1]]}, 'gap="edge" or cost='),
    ],
)
def test_a_cure_is_spelled_as_python(options, spelling):
    with pytest.raises(ValueError, match=spelling):
        skerries.bridges([[1, 0, 1]], **options)


def test_a_value_that_is_quoted_in_an_error_moves_no_cursor():
    with pytest.raises(ValueError, match="invalid value") as raised:
        skerries.islands([[1]], wrap="ro\x1b[2J\rws")
    assert str(raised.value).isprintable()
