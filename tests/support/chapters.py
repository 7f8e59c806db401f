"""A chapter run in this process, so that a test can repeat its experiments differently."""

import contextlib
import io
from types import SimpleNamespace
from unittest.mock import patch

from pacbook import paths
from tests.support.book import read


def after_running(number):
    """The chapter's variables, after its last cell. Other tests render its figures."""
    (path,) = (paths.BOOK / "chapters").glob(f"{number}-*.ipynb")
    names = {}
    with contextlib.redirect_stdout(io.StringIO()), patch("matplotlib.figure.Figure.savefig"):
        for cell in read(path).cells:
            if cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", []):
                exec(cell.source, names)
    return SimpleNamespace(**names)
