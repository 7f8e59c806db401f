"""A plugin for --all: the kernel in which nbval runs a chapter draws the site's pictures too.

That spares a second run of its experiments. The QUICK notebooks are still drawn as a build draws
them, and so is any chapter that nbval did not run whole.
"""

import json

import pytest

from tests.support.book import END_AUDIT, QUICK, START_AUDIT, is_audited, keep_audit

cells_left = {}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    path, notebook = item.path, item.parent
    is_first = path.suffix == ".ipynb" and item.cell_num == 0
    if is_first and path.stem not in QUICK and not is_audited(path):
        cells_left[path] = sum(cell.cell_type == "code" for cell in notebook.nb.cells)
        _printed_by(notebook.kernel, f"{START_AUDIT}; _audit['draw_for_the_site_too']()")
    result = yield  # a cell that fails is not counted
    if path in cells_left:
        cells_left[path] -= 1
        if not cells_left[path]:
            keep_audit(path, json.loads(_printed_by(notebook.kernel, END_AUDIT)))
    return result


def _printed_by(kernel, code):
    messages = []
    reply = kernel.kc.execute_interactive(code, output_hook=messages.append, timeout=900)["content"]
    assert reply["status"] == "ok", "\n".join(reply["traceback"])
    return "".join(m["content"]["text"] for m in messages if m["content"].get("name") == "stdout")
