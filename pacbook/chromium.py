"""Finding a Chromium or Chrome on this machine, and printing with it."""

import io
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from pypdf import PdfReader

from pacbook.errors import UserError

PRINT_SECONDS = 900
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PROGRAMS = [
    "chromium-headless-shell",  # the same engine with no windows to set up, which is quicker
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]


def find_chromium() -> str | None:
    """The program that PACBOOK_BROWSER names, or else the first of the usual ones."""
    chosen = os.environ.get("PACBOOK_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else PROGRAMS)), None)


def printed(browser: str, document: str) -> bytes:
    """An HTML document as a PDF."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, result = Path(folder, "source.html"), Path(folder, "result.pdf")
        source.write_text(document, encoding="utf-8")
        command = [
            browser,
            "--headless",
            *QUIET_FLAGS,
            *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
            f"--user-data-dir={Path(folder, 'profile')}",
            "--virtual-time-budget=60000",  # lets MathJax finish
            "--no-pdf-header-footer",
            "--generate-pdf-document-outline",
            f"--print-to-pdf={result}",
            source.as_uri(),
        ]
        try:
            run = subprocess.run(command, capture_output=True, timeout=PRINT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise UserError(f"{browser} did not finish in {PRINT_SECONDS} seconds.") from error
        if not result.exists():
            said = run.stderr.decode(errors="replace")[-500:].strip()
            raise UserError(f"{browser} wrote no PDF. It said: {said}")
        return result.read_bytes()


def page_numbers(pdf: bytes) -> dict[str, int]:
    """The page, counted from 1, of each element that the document links to, by its id."""
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }
