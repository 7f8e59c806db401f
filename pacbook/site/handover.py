"""Lets Sphinx start, and read the guide, while the notebooks are still running.

At its first notebook, Sphinx waits for the build to name the executed copies on standard input.
"""

import json
import os
import sys
from functools import cache
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from pacbook.staging import HANDOVER_FLAG


def connect(app: Sphinx) -> None:
    if os.environ.get(HANDOVER_FLAG) == "1":  # a plain `jupyter-book build` must not wait
        app.connect("env-before-read-docs", _read_notebooks_last)
        app.connect("source-read", _use_executed_copy)


def _is_notebook(env: BuildEnvironment, docname: str) -> bool:
    return Path(env.doc2path(docname)).suffix == ".ipynb"


def _read_notebooks_last(_app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    docnames.sort(key=lambda docname: _is_notebook(env, docname))


def _use_executed_copy(app: Sphinx, docname: str, source: list[str]) -> None:
    if _is_notebook(app.env, docname) and (copy := _executed_copies().get(f"{docname}.ipynb")):
        source[0] = Path(copy).read_text(encoding="utf-8")


@cache
def _executed_copies() -> dict[str, str]:
    message = sys.stdin.read()
    if not message:
        sys.exit("The build ended before its notebooks had run.")
    return dict(json.loads(message))
