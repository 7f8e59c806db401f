"""Real builds of a book that is cut down to its welcome page."""

import subprocess

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from pacbook.site.build import JUPYTER_BOOK
from tests.support.abridged import abridge, build, start_build
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def book(tmp_path):
    return abridge(tmp_path / "größe 1", last_chapter=0)


def write_welcome(book, code, text=""):
    notebook = new_notebook(cells=[new_markdown_cell(f"# Welcome\n\n{text}"), new_code_cell(code)])
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, book / "book" / "welcome.ipynb")


def at_work_in(folder):
    processes = psutil.process_iter(["cwd"])
    return [each for each in processes if (each.info["cwd"] or "").startswith(str(folder))]


def test_a_page_shows_the_new_run_even_when_sphinx_has_to_wait_for_it(book):
    write_welcome(book, "import time; time.sleep(15); print('ε =', 1234 * 5678)")
    run = build(book)
    assert run.returncode == 0, run.stderr
    assert "ε = 7006652" in (book / "site" / "book" / "welcome.html").read_text(encoding="utf-8")


def test_a_failing_notebook_is_named_and_leaves_nothing_behind(book):
    write_welcome(book, "1 / 0")
    run = build(book)
    assert run.returncode == 1
    assert "welcome.ipynb stopped with ZeroDivisionError" in run.stderr
    assert not at_work_in(book)
    assert {path.name for path in (book / "cache").iterdir()} == {"executed", "sites"}
    assert not [path for path in (book / "cache" / "sites").iterdir() if path.is_dir()]


def test_a_broken_link_stops_the_build_and_is_named(book):
    write_welcome(book, "1", text="[nowhere](no-such-page.md)")
    run = build(book)
    assert run.returncode == 1
    assert "The book did not build" in run.stderr and "no-such-page" in run.stderr


def test_the_cause_is_given_when_sphinx_stops_before_the_notebooks_do(book):
    write_welcome(book, "import time; time.sleep(8)")
    (book / "_toc.yml").write_text("format: jb-book\n")
    run = build(book)
    assert run.returncode == 1
    assert "The book did not build" in run.stderr and "'root' key not found" in run.stderr


def test_sphinx_does_not_outlive_a_build_that_is_killed(book):
    write_welcome(book, "1")
    with start_build(book) as process:
        wait_until(lambda: at_work_in(book / "cache"))
        process.kill()
    wait_until(lambda: not at_work_in(book / "cache"))
    assert not list(book.glob("cache/*/_build/html/book/welcome.html"))


def test_jupyter_book_on_its_own_uses_the_stored_outputs(book):
    command = [*JUPYTER_BOOK, "build", ".", "--quiet"]
    subprocess.run(command, cwd=book, stdin=subprocess.DEVNULL, check=True)
    assert (book / "_build" / "html" / "book" / "welcome.html").exists()
