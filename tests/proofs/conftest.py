"""A chapter's variables in this process, so that a test can repeat its experiments differently."""

import ast
import inspect
import re
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from pacbook import paths
from pacbook.site.python.worker.dependencies import Program
from tests.support.book import read


@pytest.fixture
def after_running(request):
    """Gives, for a chapter's number, those of its variables that the test mentions after a dot.

    As on a page, only the statements that they depend on are run. nbval runs all the others.
    """
    mentioned = set(re.findall(r"\w\.([a-zA-Z]\w*)", inspect.getsource(request.function)))

    def variables(number):
        (path,) = (paths.BOOK / "chapters").glob(f"{number}-*.ipynb")
        program, names = Program(), {}
        for index, cell in enumerate(read(path).cells):
            if cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", []):
                program.add(index, cell.source)
        needed = [step.node for step in program.before(program.add(-1, ", ".join(mentioned)))]
        with patch("matplotlib.figure.Figure.savefig"):
            exec(compile(ast.Module(needed, []), path.name, "exec"), names)
        return SimpleNamespace(**{name: names[name] for name in mentioned & names.keys()})

    return variables
