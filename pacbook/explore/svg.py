"""Matplotlib's SVG, cut into pieces that a page can hold inline."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
GROUP_ID = re.compile(r'<g id="[^"]*"')
COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
SPARE_DIGITS = re.compile(r"(?<=\.\d)\d+")
LINE_BREAK = re.compile(r"\s*\n\s*")
# Matplotlib's rule for `*` would reach the whole page. The picture's root carries it instead.
PREAMBLE = re.compile(r"\A.*?</style>\s*</defs>", re.DOTALL)


@contextmanager
def _salted(salt: str) -> Iterator[None]:
    """Like ``rc_context`` for this one setting, without copying all the others for each state."""
    before, matplotlib.rcParams["svg.hashsalt"] = matplotlib.rcParams["svg.hashsalt"], salt
    try:
        yield
    finally:
        matplotlib.rcParams["svg.hashsalt"] = before


def fragments(figure: Figure, artists: Iterable[Artist], salt: str) -> list[str]:
    """The markup of each artist, then that of their clip paths.

    `salt` keeps the ids of one picture apart from those of another on the same page.
    """
    stream = io.StringIO()
    ends = []
    with _salted(salt):
        renderer = RendererSVG(*figure.bbox.size, stream, image_dpi=144, metadata=NO_METADATA)
        for artist in artists:
            ends.append(stream.tell())
            artist.draw(renderer)
        ends.append(stream.tell())
        renderer.finalize()
    text = stream.getvalue().rstrip().removesuffix("</svg>")
    pieces = [text[start:end] for start, end in zip(ends, [*ends[1:], len(text)], strict=True)]
    return [GROUP_ID.sub("<g", piece) for piece in pieces]


def whole(figure: Figure, salt: str) -> str:
    """The markup of everything in the figure, on a clear background."""
    stream = io.StringIO()
    with _salted(salt):
        figure.savefig(stream, format="svg", dpi=144, transparent=True, metadata=NO_METADATA)
    body = PREAMBLE.sub("", stream.getvalue()).rstrip().removesuffix("</svg>")
    return compact(GROUP_ID.sub("<g", body))


def compact(markup: str) -> str:
    """The same picture to a tenth of a point, in about half the bytes."""
    markup = COORDINATES.sub(lambda found: SPARE_DIGITS.sub("", found[0]), markup)
    return LINE_BREAK.sub(" ", markup).replace("> <", "><").strip()


def picture(figure: Figure, alt: str, background: str, layer: str = "") -> str:
    """An inline picture, whose last group is the layer that an explorer swaps."""
    width, height = figure.bbox.size
    return (
        f'<div class="pac-picture"><svg viewBox="0 0 {width:g} {height:g}" role="img" '
        f'aria-label="{escape(alt)}" stroke-linejoin="round">'
        f'{background}<g class="pac-layer">{layer}</g></svg></div>'
    )
