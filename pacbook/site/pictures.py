"""A notebook's figures, and every state of its explorers, drawn by running it."""

import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from pacbook.errors import UserError
from pacbook.notebooks import execute
from pacbook.site import cache
from pacbook.staging import SITE_MIME

KIND, FILE = "pictures", "pictures.json"


def drawn(path: Path) -> list[str]:
    """The markup of each picture, in order. An explorer that fails in any state raises."""
    notebook = code_of(path)

    def draw(folder: Path) -> Path:
        execute(notebook, path, for_site=True)
        forms = (each.get("data", {}) for cell in notebook.cells for each in cell.outputs)
        found = [data[SITE_MIME] for data in forms if SITE_MIME in data]
        markup = [each["html"] for each in found if each.get("picture")]
        (folder / FILE).write_text(json.dumps(markup), encoding="utf-8")
        return folder

    return list(json.loads((cache.cached(KIND, key(notebook), draw) / FILE).read_bytes()))


def is_drawn(path: Path) -> bool:
    """Whether `drawn` would return at once."""
    return cache.entry(KIND, key(code_of(path))).is_dir()


def executed(path: Path) -> Path:
    """A fresh run of an instructor's own notebook, whose stored outputs nothing vouches for."""

    def run(folder: Path) -> Path:
        notebook = _read(path)
        if not any(cell.source.lstrip().startswith("# ") for cell in _prose(notebook)):
            raise UserError(f'{path} has no title. Start a Markdown cell with "# ".')
        execute(notebook, path)
        nbformat.write(notebook, folder / "run.ipynb")
        return folder

    name = cache.digest([path, *cache.code("explore", "exercises")])
    return cache.cached("runs", name, run) / "run.ipynb"


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.reads(path.read_bytes().decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise UserError(f"{path} is not a notebook: {str(error)[:200]}") from error


def _prose(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown"]


def code_of(path: Path) -> NotebookNode:
    """The cells that can draw. A change to the prose or the exercises needs no new run."""
    notebook = _read(path)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", [])
    ]
    return notebook


def key(notebook: NotebookNode) -> str:
    """What the pictures of these cells are cached under."""
    return cache.digest([*(cell.source for cell in notebook.cells), *cache.code("explore")])
