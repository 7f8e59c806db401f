"""A copy of the project that stops at some chapter, and a build of it from an empty cache."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from pacbook import paths
from pacbook.site.build import CONFIGURATION


def abridge(folder, last_chapter=None):
    """Copy the project into `folder`, without the later chapters or the links to them."""
    for name in ("lib", "pacbook", "book"):
        shutil.copytree(paths.SOURCE / name, folder / name)
    for name in CONFIGURATION:
        shutil.copy(paths.SOURCE / name, folder)

    chapters = sorted(folder.glob("book/chapters/*.ipynb"))
    dropped = [] if last_chapter is None else chapters[last_chapter:]
    for chapter in dropped:
        chapter.unlink()
        chapter.with_suffix(".md").unlink()
    pages = [*folder.glob("book/**/*.md"), *folder.glob("book/**/*.ipynb")]
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for chapter in dropped:
            text = re.sub(rf"\[([^][]*)\]\([\w./]*{re.escape(chapter.name)}\)", r"\1", text)
        page.write_text(text, encoding="utf-8")

    contents = yaml.safe_load((folder / "_toc.yml").read_text(encoding="utf-8"))
    stems = {chapter.stem for chapter in dropped}
    for part in contents["parts"]:
        part["chapters"] = [c for c in part["chapters"] if Path(c["file"]).name not in stems]
    contents["parts"] = [part for part in contents["parts"] if part["chapters"]]
    (folder / "_toc.yml").write_text(yaml.safe_dump(contents), encoding="utf-8")
    return folder


def start_build(folder):
    """Start `pacbook build` on such a copy. It writes to `folder`/site."""
    return subprocess.Popen(
        [sys.executable, "-m", "pacbook", "build", "--out", "site"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder), "PACBOOK_CACHE": str(folder / "cache")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    )


def build(folder):
    process = start_build(folder)
    _, log = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, stderr=log)
