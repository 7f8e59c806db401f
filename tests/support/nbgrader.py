"""Real nbgrader, in an environment of its own, since it would add menus to readers' JupyterLab."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from filelock import FileLock

from pacbook import paths, startup
from pacbook.site.cache import digest

VERSION = "0.9.6"
# It sees our packages, so pip fetches only what nbgrader adds. It skips the import that we skip.
SHARED = f"""{sysconfig.get_path("purelib")}
import runpy; runpy.run_path({startup.__file__!r})["skip_slow_import"]()
"""


def environment(stock):
    """The one that PACBOOK_NBGRADER_ENV names, or else a cached one. A stock one shares nothing."""
    if named := os.environ.get("PACBOOK_NBGRADER_ENV"):
        return Path(named)
    shared = "" if stock else SHARED
    key = digest([shared, paths.SOURCE / "requirements.txt"])
    folder = paths.cache() / f"nbgrader-{VERSION}-{key}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "complete").exists():
            venv.create(folder, clear=True)
            own = sysconfig.get_path("purelib", "venv", {"base": folder})
            Path(own, "shared.pth").write_text(shared, encoding="utf-8")
            install = [sys.executable, "-m", "pip", "--python", folder, "install", "-q"]
            subprocess.run([*install, "--no-compile", f"nbgrader=={VERSION}"], check=True)
            (folder / "complete").touch()
    return folder


def program(folder, name):
    return folder / ("Scripts" if os.name == "nt" else "bin") / name


class NbgraderCourse:
    """A course folder whose notebooks run in a kernel that has pacbook."""

    def __init__(self, root, stock=False):
        self.root, self.nbgrader = root, program(environment(stock), "nbgrader")
        kernel = root / "jupyter" / "kernels" / "python3"
        kernel.mkdir(parents=True)
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": argv, "display_name": "Python 3", "language": "python"}
        (kernel / "kernel.json").write_text(json.dumps(spec))
        (root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'course'\n")

    def run(self, *words):
        variables = {**os.environ, "JUPYTER_PATH": str(self.root / "jupyter")}
        variables["PATH"] = f"{self.nbgrader.parent}{os.pathsep}{variables['PATH']}"  # for alembic
        done = subprocess.run(
            [self.nbgrader, *words], cwd=self.root, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def hand_in(self, student, assignment, content):
        path = self.root / "submitted" / student / assignment / f"{assignment}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
