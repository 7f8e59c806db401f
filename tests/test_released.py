"""What was written against a release still works. Its stored files are in course/."""

import inspect
import json
from importlib import import_module
from itertools import chain
from pathlib import Path

import nbformat
import pytest

from pacbook import exercise_names, paths
from pacbook.cli import _parser
from pacbook.notebooks import execute

DATA = Path(__file__).parent / "data"
CHAPTERS = json.loads((DATA / "released" / "chapters.json").read_bytes())
READING = "--id-column a --name-column b --email-column c --encoding cp1250"
COMMANDS = [
    "read --port 1 --no-browser",
    "lab mine --port 1 --no-browser",
    "lab --originals",
    "build --out site",
    "pdf --out book.pdf",
    "refresh 02 03",
    "exercises --chapter 2",
    "exercises finite-bound --seed 3 --solution",
    f"roster class.csv {READING}",
    f"assign ps2 --roster r --out d --no-self-check --install-from ./w --revise {READING}",
    "grade d a b --gradebook g --column c --out-of 5 --roster r --match 1=f --show-key --again "
    f"--jobs 2 --no-sandbox {READING}",
    "export gradescope d --out f",
    "export nbgrader d",
]


def listed(path):
    return {name: rest for name, *rest in map(str.split, path.read_text().splitlines())}


def public_names():
    modules = map(import_module, ("lib", "pacbook.explore", "pacbook.exercises"))
    values = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    return {
        name: list(inspect.signature(value).parameters) if callable(value) else []
        for name, value in values.items()
    }


def test_every_public_name_is_listed_deliberately():
    assert set(public_names()) == set(listed(DATA / "public_names.txt"))


@pytest.mark.parametrize("folder", [DATA, DATA / "released"], ids=["now", "released"])
def test_public_names_keep_their_arguments(folder):
    """A name may gain arguments at the end. It may lose nothing."""
    now, promised = public_names(), listed(folder / "public_names.txt")
    assert {name: now[name][: len(arguments)] for name, arguments in promised.items()} == promised


@pytest.mark.parametrize("command", COMMANDS)
def test_released_commands_are_understood(command):
    assert callable(_parser().parse_args(command.split()).run)


@pytest.mark.parametrize("name", CHAPTERS)
def test_exercises_and_theorems_keep_their_numbers(name):
    released = CHAPTERS[name]
    now = exercise_names(paths.chapter_of(name))
    assert now[: len(released["exercises"])] == released["exercises"]
    text = (paths.BOOK / "chapters" / f"{name}.md").read_text(encoding="utf-8")
    for theorem in released["theorems"].values():
        assert f"**{theorem}" in text


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_readers_copy_of_each_released_chapter_runs(tmp_path):
    """They share a kernel for its imports, and each starts with no names."""
    chapters = {
        name: [nbformat.v4.new_code_cell(source) for source in ["%reset -f", *released["cells"]]]
        for name, released in CHAPTERS.items()
    }
    everything = nbformat.v4.new_notebook(cells=[*chain(*chapters.values())])
    execute(everything, tmp_path / "released.ipynb")
    for name, cells in chapters.items():
        outputs = [output for cell in cells for output in cell.outputs]
        assert not [output for output in outputs if output.get("name") == "stderr"], name
        assert sum("image/png" in output.get("data", {}) for output in outputs) >= 2, name
