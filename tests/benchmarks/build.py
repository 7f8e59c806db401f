"""What the book costs: a cold build, a build with nothing changed, and each notebook's run.

Run from the root of the checkout, on Linux: python -m tests.benchmarks.build
"""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from pacbook import paths
from pacbook.notebooks import execute
from tests.support.book import name_of, read

PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pacbook", "build", "--out", f"{folder}/site"]
        options = {"env": os.environ | {"PACBOOK_CACHE": f"{folder}/cache"}, "check": True}
        cold, warm = (
            seconds(subprocess.run, command, capture_output=True, **options) for _ in "12"
        )
        print(f"A cold build: {cold:.0f} s. With nothing changed: {warm:.1f} s.\n")
        print("| Notebook | Run All (s) | Peak (MB) | Page, gzipped (KB) |\n|---|--:|--:|--:|")
        for path in paths.notebooks():
            notebook = read(path)
            notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
            taken = seconds(execute, notebook, path)
            page = gzip.compress(Path(folder, "site", f"{name_of(path)}.html").read_bytes())
            peak = notebook.cells[-1].outputs[0].text.strip()
            print(f"| {path.stem} | {taken:.0f} | {peak} | {len(page) // 1000} |")


if __name__ == "__main__":
    main()
