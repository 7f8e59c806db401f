"""The book's notebooks, and what their explorers did while the site's pictures were drawn."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from pacbook import paths
from pacbook.notebooks import execute
from pacbook.site import cache, pictures
from pacbook.site.edition import whole_book

BOOK = whole_book()
# Between them these have every kind of control. The quick tests draw no others.
QUICK = ("welcome", "03-vc-dimension", "05-mistake-bounds")
AUDIT = Path(__file__).with_name("audit.py")
START_AUDIT = f"import runpy; _audit = runpy.run_path({str(AUDIT)!r}); _audit['watch']()"
END_AUDIT = "_audit['report'](globals())"

each_notebook = pytest.mark.parametrize("path", paths.notebooks(), ids=lambda path: path.stem)


def quick_or_exhaustive(name, values, quick=QUICK):
    """Parametrises a costly test over pages or notebooks, most of them only under --all."""
    marks = [() if Path(value).stem in quick else pytest.mark.exhaustive for value in values]
    pairs = zip(values, marks, strict=True)
    return pytest.mark.parametrize(
        name, [pytest.param(value, marks=mark, id=Path(value).stem) for value, mark in pairs]
    )


each_drawn_notebook = quick_or_exhaustive("path", paths.notebooks())


def read(path):
    return nbformat.read(path, as_version=4)


def name_of(path):
    return path.relative_to(paths.SOURCE).with_suffix("").as_posix()


def in_thread(work, *arguments):
    """Playwright keeps an event loop running in the main thread, which a kernel's client needs."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def audit_of(path):
    """The report of `audit`. The same run puts the notebook's pictures in the cache."""

    def make(folder):
        def audited(notebook, path, **options):
            first, last = map(nbformat.v4.new_code_cell, (START_AUDIT, END_AUDIT))
            notebook.cells = [first, *notebook.cells, last]
            execute(notebook, path, **options)
            (folder / "audit.json").write_text(last.outputs[0].text)

        with patch.object(pictures, "execute", audited):
            pictures.drawn(path)
        if not (folder / "audit.json").exists():  # they were in the cache already
            audited(pictures.code_of(path), path, for_site=True)
        return folder

    folder = in_thread(cache.cached, "audits", _audit_key(path), make)
    return json.loads((folder / "audit.json").read_text())


def keep_audit(path, report):
    """Put the report of some other run in the cache, with the pictures that it drew."""

    def writer(name, content):
        def make(folder):
            (folder / name).write_text(json.dumps(content))
            return folder

        return make

    drawn = writer(pictures.FILE, report.pop("pictures"))
    cache.cached(pictures.KIND, pictures.key(pictures.code_of(path)), drawn)
    cache.cached("audits", _audit_key(path), writer("audit.json", report))


def is_audited(path):
    return cache.entry("audits", _audit_key(path)).is_dir()


def _audit_key(path):
    return cache.digest([pictures.key(pictures.code_of(path)), AUDIT])


def explorer_count(path):
    return sum(cell.source.count("@explorer(") for cell in read(path).cells)
