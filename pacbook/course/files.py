"""Reading text as people save it, and writing text that stays text."""

import codecs
import contextlib
import csv
import hashlib
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pacbook.course.limits import MB
from pacbook.errors import UserError
from pacbook.writing import write_whole

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_warnings_given: ContextVar[set[str]] = ContextVar("warnings_given")
BOM = "\ufeff"


def warn(message: str) -> None:
    given = _warnings_given.get(set())
    if message not in given:
        given.add(message)
        print(message, file=sys.stderr)


@contextlib.contextmanager
def each_warning_once() -> Iterator[None]:
    """For a command that reads the same file more than once."""
    token = _warnings_given.set(set())
    try:
        yield
    finally:
        _warnings_given.reset(token)


def read_limited(path: Path, most: int) -> bytes:
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    if path.is_dir():
        raise UserError(f"{path} is a folder; name a file.")
    with path.open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise UserError(f"{path} is larger than the limit of {most // MB} MB.")
    return data


def encoding_of(data: bytes) -> str:
    """The codec that reads `data`, and writes it back unchanged with its byte-order mark."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    with contextlib.suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"

    from charset_normalizer import from_bytes

    # A few accented names are too little evidence to choose among the Latin code pages, so the
    # commonest wins unless it reads as noise.
    for candidates in (["cp1252"], ["mac_roman"], None):
        guess = from_bytes(data, cp_isolation=candidates, threshold=0.1 if candidates else 0.2)
        if best := guess.best():
            return best.encoding
    return "latin-1"


def decode(data: bytes) -> str:
    """Text in any encoding and with any line endings, as clean text."""
    text = data.decode(encoding_of(data), errors="replace").lstrip(BOM)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_json(path: Path, value: Any, private: bool = False) -> None:
    write_whole(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n", private)


def file_stem(text: str) -> str:
    """A name for `text` that is one ordinary file on every system, and differs for each text."""
    stem = "".join(c if c.isalnum() else quote(c, safe="@+") for c in text)
    if stem.startswith((".", "-")) or _WINDOWS_DEVICE.match(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    if len(stem.encode()) > 150:
        stem = f"{stem[:30]}~{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return stem


def csv_text(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    """CSV in which no cell can be taken for a spreadsheet formula."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(
        [f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_START) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `csv_text` puts before a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_START) else cell


def number_text(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
