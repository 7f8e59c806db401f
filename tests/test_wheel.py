"""The wheel carries the book, and works from another folder."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from pacbook import paths
from pacbook.site import pictures
from tests.support.book import in_thread


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_wheel_stands_alone(tmp_path):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir"]
    subprocess.run([*pip, tmp_path, paths.SOURCE], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        names = set(wheel.namelist())
    assert {"pacbook/_source/_toc.yml", "pacbook/_source/_config.yml"} <= names
    assert {"pacbook/site/static/explorer.js", "pacbook/_source/book/assignments/ps1.toml"} <= names
    assert not [name for name in names if "checkpoints" in name or name.startswith("tests")]

    def python(*words):
        # A cache of its own, or the checkout's would answer for the wheel.
        places = {"PYTHONPATH": f"{tmp_path}/installed", "PACBOOK_CACHE": f"{tmp_path}/cache"}
        subprocess.run([sys.executable, *words], cwd=tmp_path, env=os.environ | places, check=True)

    python(
        "-c",
        "import pathlib, lib, pacbook.lab as lab; lab.copy_book(pathlib.Path('mine')); "
        "assert 'installed' in lib.__file__ and not lab.paths.IS_CHECKOUT",
    )
    assert len(list((tmp_path / "mine").rglob("*.ipynb"))) == len(paths.notebooks())

    (tmp_path / "edition.toml").write_text("chapters = [1]")
    python("-m", "pacbook", "build", "--edition", "edition.toml", "--out", "site")
    assert b'class="pac-explorer"' in (tmp_path / "site/book/chapters/01-pac.html").read_bytes()
    # The other tests get this chapter's pictures from nbval's kernel. A real build gives the same.
    built = [json.loads(path.read_bytes()) for path in tmp_path.glob("cache/pictures/*/*.json")]
    assert in_thread(pictures.drawn, paths.notebooks()[1]) in built

    python("-m", "pacbook", "assign", "ps1", "--out", "week")
    key = (tmp_path / "week/key/common.ipynb").read_text(encoding="utf-8")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.ipynb").write_text(key.replace('id = \\"\\"', 'id = \\"s1\\"'), "utf-8")
    python("-m", "pacbook", "grade", "week", "in")
    assert "\ns1," in (tmp_path / "week/grades.csv").read_text(encoding="utf-8")
