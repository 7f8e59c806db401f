"""The wheel carries the book, and works from another folder."""

import os
import subprocess
import sys
import zipfile

import pytest

from pacbook import paths


@pytest.mark.slow
def test_the_wheel_stands_alone(tmp_path):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir"]
    subprocess.run([*pip, tmp_path, paths.SOURCE], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        names = set(wheel.namelist())
    assert {"pacbook/_source/_toc.yml", "pacbook/_source/_config.yml"} <= names
    assert {"pacbook/site/static/explorer.js", "pacbook/_source/book/assignments/ps1.toml"} <= names
    assert not [name for name in names if "checkpoints" in name or name.startswith("tests")]

    code = (
        "import pathlib, lib, pacbook.lab as lab; lab.copy_book(pathlib.Path('mine')); "
        "assert 'installed' in lib.__file__ and not lab.paths.IS_CHECKOUT"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert len(list((tmp_path / "mine").rglob("*.ipynb"))) == len(paths.notebooks())

    build = [sys.executable, "-m", "pacbook", "build", "--out", "site"]
    subprocess.run(build, cwd=tmp_path, env=environment, check=True)
    assert len(list((tmp_path / "site" / "book" / "chapters").glob("*.html"))) == 10
