"""The visible part of a page, read back as sentences, table rows and charts."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

NUMBER = re.compile(r"[<>]?(?<![\w.])[-+]?\d{1,15}(?:,\d{3})*(?:\.\d{1,15})?%?")

_BLOCKS = ("title", "h1", "h2", "h3", "p", "li", "pre", "summary", "tr", "footer", "nav")
_SOFTWARE = re.compile(r"(tsl-sim|NumPy) \d[\w.+]*")
_SVG = "data:image/svg+xml;base64,"
_NO_PICTURE = "data:,"


@dataclass(frozen=True)
class Passage:
    chapter: str
    text: str
    key: str  # what stays the same when only its figures change
    figures: str  # the part of the text that holds them
    table: str = ""  # the headings of the table that it is a row of


class Edit(NamedTuple):
    chapter: str
    was: str | None  # on the page
    now: str | None


@dataclass
class Face:
    markup: str  # without the drawings
    passages: list[Passage] = field(default_factory=list)
    chapters: set[str] = field(default_factory=set)
    charts: dict[str, str] = field(default_factory=dict)  # by chapter
    miscaptioned: list[str] = field(default_factory=list)  # chapters whose chart lacks the title that the page gives it


def besides(passages: Iterable[Passage], others: Iterable[Passage]) -> list[Passage]:
    """Those that `others` lacks."""
    return list((Counter(passages) - Counter(others)).elements())


def value_of(shown: str) -> float:
    return float(shown.strip("<>%").replace(",", ""))


def rounds_to(number: float, shown: str) -> bool:
    step = 10.0 ** -len(shown.rstrip("%").partition(".")[2])
    slack = step if shown[0] in "<>" else step / 2
    return abs(number * (100 if shown.endswith("%") else 1) - value_of(shown)) <= slack * (1 + 1e-6)


def read_face(html: str) -> Face:
    reader = _Reader(Face(re.sub(re.escape(_SVG) + "[A-Za-z0-9+/=]*", "", html)))
    reader.feed(html)
    reader.close()
    reader.end_block()
    return reader.face


class _Reader(HTMLParser):
    def __init__(self, face: Face) -> None:
        super().__init__()
        self.face = face
        self._chapter, self._heading, self._table, self._group, self._text = "verdict", "", "", "", ""
        self._cells: list[tuple[str, bool]] = []  # each with whether it holds a figure
        self._is_figure = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in (*_BLOCKS, "section", "style"):
            self.end_block()
        if tag == "section":
            self._chapter, self._heading = attributes.get("id", ""), ""
            self.face.chapters.add(self._chapter)
        elif tag in ("td", "th"):
            self._is_figure = attributes.get("class") == "figure"
        elif tag == "img":
            self._chart(attributes.get("alt", ""), attributes.get("src", ""))

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        if tag == "style":
            self._text = ""
        elif tag in ("td", "th"):
            self._cells.append((self._text.strip(), self._is_figure))
            self._text = ""
        elif tag == "thead":
            self._table = " | ".join([self._heading, *(text for text, _ in self._cells)])
            self._cells, self._heading = [], ""  # a heading belongs to one table
        elif tag == "tr" and self.lasttag != "th":
            self._row()
        elif tag in _BLOCKS:
            if tag == "h3":
                self._heading = self._text
            self.end_block()

    def end_block(self) -> None:
        self._sentences(self._text)
        self._text = ""

    def _sentences(self, text: str) -> None:
        for sentence in filter(None, map(str.strip, re.split(r"\n|(?<=[.;]) ", text))):
            figures = _SOFTWARE.sub("", sentence)
            self.face.passages.append(Passage(self._chapter, sentence, NUMBER.sub("#", figures), figures))

    def _row(self) -> None:
        cells, self._cells = self._cells, []
        if cells and cells[0][0]:
            self._group = cells[0][0]  # a row with an empty first cell belongs to the one above
        text = " | ".join([self._group, *(cell for cell, _ in cells[1:])])
        if any(is_figure for _, is_figure in cells):
            label = " | ".join([self._group, *(cell for cell, is_figure in cells[1:] if not is_figure)])
            figures = " | ".join(cell for cell, is_figure in cells if is_figure)
        else:
            label, figures = NUMBER.sub("#", text), text
        self.face.passages.append(Passage(self._chapter, text, f"{self._table} {label}", figures, self._table))

    def _chart(self, alt: str, address: str) -> None:
        self.face.charts[self._chapter] = address
        self._sentences(alt)
        if address == _NO_PICTURE:
            return
        drawing = ""
        with suppress(ValueError):
            drawing = b64decode(address.removeprefix(_SVG)).decode()
        # The title and the footer come last. In the first release's charts, each text is in a comment.
        texts = re.findall("<text [^>]*>([^<]*)", drawing) or re.findall("<!-- (.*?) -->", drawing)
        words = " ".join(" ".join(map(unescape, texts)).split())
        title = alt.removeprefix("Chart: ").partition(" It shows ")[0]
        letters = re.findall(r"\w", title)[:200]
        start = re.search(r"\W*".join(letters), words)
        if start is None:
            self.face.miscaptioned.append(self._chapter)
        else:
            self._sentences(words[start.start() :])
