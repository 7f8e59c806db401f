"""Build the static site: run copies of the notebooks, and hand them to Jupyter Book."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from pacbook import paths
from pacbook.copies import Destination, files_in, require_writable
from pacbook.errors import UserError
from pacbook.staging import HANDOVER_FLAG, SITE_FLAG, SITE_MIME
from pacbook.writing import write_whole

CONFIGURATION = ("_toc.yml", "_config.yml")
LIBRARIES = ("numpy", "scipy", "matplotlib", "scikit-learn", "jupyter-book", "sphinx-book-theme")
KEPT_SITES, KEPT_NOTEBOOKS = 4, 60
JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def built_site() -> Path:
    """The folder of an up-to-date site in the cache, built now if there is none."""
    code = [*files_in(paths.PACKAGE.parent / "lib").values()]
    for part in ("explore", "exercises"):
        code += files_in(paths.PACKAGE / part).values()
    code_key = _key([*code, *sorted(paths.PACKAGE.glob("*.py"))], *map(version, LIBRARIES))
    sources = {f"book/{name}": path for name, path in files_in(paths.BOOK).items()}
    sources |= {name: paths.SOURCE / name for name in CONFIGURATION}
    site_code = files_in(paths.PACKAGE / "site").values()
    site = paths.cache() / "sites" / _key([*sources.values(), *site_code], code_key, *sources)
    require_writable(site.parent)
    with FileLock(site.with_suffix(".lock")):
        if not site.is_dir():
            _build(sources, code_key, site)
    os.utime(site)
    return site


def publish(folder: Path) -> None:
    """Copy the site into `folder`, replacing or deleting only files from an earlier copy."""
    destination = Destination(folder)
    files = files_in(built_site())
    if theirs := destination.theirs(files):
        raise UserError(
            f"{folder / theirs[0]} is not as pacbook wrote it, and the site would replace it. "
            "Move it away, or choose another folder with --out."
        )
    destination.remove_all_but(files)
    destination.write(files)


def _build(sources: dict[str, Path], code_key: str, site: Path) -> None:
    executed = paths.cache() / "executed"
    require_writable(executed)
    with tempfile.TemporaryDirectory(dir=paths.cache()) as stage:
        for name, path in sources.items():
            Path(stage, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, Path(stage, name))
        with _jupyter_book(stage) as writer:
            copies = _run_notebooks(code_key, executed)
            print("Writing the pages ...", flush=True)
            _, log = writer.communicate(json.dumps(copies))
        if writer.returncode:
            log = re.sub(r"\x1b\[[\d;]*m", "", log).replace(stage + os.sep, "")
            problems = [line for line in log.splitlines() if re.search("WARNING|ERROR", line)]
            raise UserError("The book did not build:\n" + ("\n".join(problems) or log))
        Path(stage, "_build", "html").rename(site)
    _keep_newest(executed.glob("*.ipynb"), KEPT_NOTEBOOKS)
    _keep_newest(filter(Path.is_dir, site.parent.iterdir()), KEPT_SITES)


@contextmanager
def _jupyter_book(stage: str) -> Iterator[subprocess.Popen[str]]:
    """Jupyter Book at work on the stage. It needs the executed notebooks: see `handover`."""
    with subprocess.Popen(
        [*JUPYTER_BOOK, "build", stage, "--warningiserror", "--keep-going", "--quiet"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
        cwd=stage,
        env=os.environ | {HANDOVER_FLAG: "1"},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _run_notebooks(code_key: str, folder: Path) -> dict[str, str]:
    """The name of each notebook on the stage, and the path of its executed copy."""
    from pacbook.notebooks import in_parallel  # slow to import, and a fresh site needs none of it

    notebooks = paths.notebooks()[::-1]  # the early ones are short, and fill the gaps at the end
    copies = in_parallel(lambda path: _executed(path, code_key, folder), notebooks, "Running")
    names = (path.relative_to(paths.SOURCE).as_posix() for path in notebooks)
    return dict(zip(names, map(str, copies), strict=True))


def _executed(source: Path, code_key: str, folder: Path) -> Path:
    import nbformat

    from pacbook.notebooks import execute

    target = folder / f"{_key([source], code_key)}.ipynb"
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            notebook = nbformat.read(source, as_version=4)
            execute(notebook, source.name, {SITE_FLAG: "1"})
            for cell in filter(_is_presentation, notebook.cells):
                cell.metadata.setdefault("tags", []).append("hide-input")
            write_whole(target, nbformat.writes(notebook))
    os.utime(target)
    return target


def _is_presentation(cell: Any) -> bool:
    """Whether a reader of the page wants only the output: of imports, a picture or a table."""
    if cell.cell_type != "code" or cell.metadata.get("tags"):
        return False
    outputs = [each.get("data", {}) for each in cell.outputs]
    if any(data.get(SITE_MIME, {}).get("picture") for data in outputs):
        return True
    if re.search(r"^(def|class) ", cell.source, re.MULTILINE):
        return False
    is_imports = cell.source.startswith(("from ", "import ")) and not outputs
    return is_imports or any("text/markdown" in data for data in outputs)


def _key(files: Iterable[Path], *more: str) -> str:
    digest = hashlib.sha256("\0".join(more).encode())
    for path in files:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:20]


def _keep_newest(entries: Iterable[Path], number: int) -> None:
    for entry in sorted(entries, key=os.path.getmtime, reverse=True)[number:]:
        if entry.is_dir():
            shutil.rmtree(entry, ignore_errors=True)
        else:
            entry.unlink(missing_ok=True)
        entry.with_suffix(".lock").unlink(missing_ok=True)
