"""A chart as SVG, laid out for a given width. It needs no library, and its words stay text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from textwrap import wrap
from unicodedata import east_asian_width

from tsl_sim.present.charts.chart import (
    GREY,
    INK,
    Box,
    Chart,
    Colour,
    Dot,
    Label,
    Line,
    Mark,
    Panel,
    Rule,
    Shape,
    in_rows,
    shares_names,
)
from tsl_sim.present.escaping import printable

WIDTH = 760

_TITLE, _TEXT, _SMALL = 15, 12, 10.5  # sizes of type
_LEADING = 1.25
_LETTER = 0.58  # of the size of type. The reader's font is not known, so this is for a wide one
_EDGE, _GAP = 10, 18
_NARROWEST_PANEL, _PLOT_HEIGHT, _ROW_HEIGHT = 190, 160, 25
_MOST_LINES = 3  # of one name
_OUTLINES: dict[Shape, Sequence[tuple[float, float]]] = {
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "triangle": ((0, -1.2), (1.2, 0.9), (-1.2, 0.9)),
    "wedge": ((0, 1.2), (1.2, -0.9), (-1.2, -0.9)),
    "diamond": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    "cross": ((0, -0.4), (1.2, -1.2), (0.4, 0), (1.2, 1.2), (0, 0.4), (-1.2, 1.2), (-0.4, 0), (-1.2, -1.2)),
}


def to_svg(chart: Chart, width: int = WIDTH, has_title: bool = True) -> str:
    """Ink is the current colour, so that a page can turn it light."""
    room = width - 2 * _EDGE
    title = _lines(chart.finding, room, _TITLE * 1.15) if has_title else []
    parts, top = list[str](), _EDGE + _height(title, _TITLE)
    for group in chart.groups:
        names = _room_for_names(group[0], room) if shares_names(group) else _GAP
        rows = in_rows(group, int((room - names) // _NARROWEST_PANEL))
        for row in rows:
            top = _draw_row(row, len(rows[0]), top + _EDGE, room, parts)
    footer = _lines(chart.footer, room, _SMALL)
    height = round(top + _EDGE + _height(footer, _SMALL) + _EDGE)
    # The title and the footer come last, where a rerun looks for them.
    parts += _text(title, _EDGE, _EDGE, _TITLE, weight="bold")
    parts += _text(footer, _EDGE, top + _EDGE, _SMALL, GREY.tint(0.75))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{escape(chart.alt_text)}" color="{INK.code}" font-family="system-ui, sans-serif">'
    )
    return "\n".join([opening, '<rect class="paper" width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])


@dataclass
class _Plot:
    """Where a panel's marks go."""

    panel: Panel
    left: float
    right: float
    top: float = 0
    bottom: float = 0

    def __post_init__(self) -> None:
        self.across, self.up = self.panel.extents
        # Each label must end by the edge, and none may take over half of the room.
        start, room = self.left, self.right - self.left
        for mark in self.panel.marks:
            if isinstance(mark, Label) and (share := _share(mark.x, self.across)) > 0:
                self.right = min(self.right, start + max((room - _width(mark.text, _SMALL) - 4) / share, room / 2))

    def x(self, value: float) -> float:
        return self.left + (self.right - self.left) * _share(value, self.across)

    def y(self, value: float) -> float:
        share = _share(value, self.up)
        return self.top + (self.bottom - self.top) * (share if self.panel.y.names else 1 - share)


def _share(value: float, extent: tuple[float, float]) -> float:
    return min(max((value - extent[0]) / (extent[1] - extent[0]), 0), 1)


def _draw_row(row: Sequence[Panel], columns: int, top: float, room: float, parts: list[str]) -> float:
    """Gives where it ends."""
    shared = _room_for_names(row[0], room) if shares_names(row) else 0
    cell = (room - shared + _GAP) / columns
    plots, headed = [], top
    for column, panel in enumerate(row):
        start = _EDGE + shared + column * cell
        plots.append(plot := _Plot(panel, start + (0 if shared else _room_for_names(panel, cell)), start + cell - _GAP))
        plot.right -= _GAP / 2 * (not panel.x.names)  # for the last tick's label
        start = _EDGE if len(row) == 1 else start
        has_its_key = not column or panel.keyed.keys() != row[column - 1].keyed.keys()
        headed = max(
            headed, _draw_heading(panel, start, top, _EDGE + shared + (column + 1) * cell - _GAP, has_its_key, parts)
        )
    headed += max(_height(_rule_lines(plot), _SMALL) for plot in plots)
    height = max(_plot_height(plot.panel, shared or _room_for_names(plot.panel, cell)) for plot in plots)
    ends = []
    for column, plot in enumerate(plots):
        plot.top, plot.bottom = headed + 6, headed + 6 + height
        if not (shared and column):
            parts += _side(plot, shared or _room_for_names(plot.panel, cell))
        parts += (part for mark in plot.panel.marks for part in _mark(mark, plot))
        ends.append(_draw_foot(plot, cell - _GAP if len(row) > 1 else room, parts))
    return max(ends)


def _room_for_names(panel: Panel, room: float) -> float:
    names = panel.y.names or [label for _, label in panel.y.ticks(panel.extents[1], 5)]
    return min(max((_width(name, _TEXT) for name in names), default=0), room * 0.36) + 8


def _name_lines(name: str, room: float) -> list[str]:
    return _lines(name, room - 7, _TEXT, _MOST_LINES)


def _plot_height(panel: Panel, room: float) -> float:
    if not panel.y.names:
        return _PLOT_HEIGHT
    keys = len({mark.y for mark in panel.marks if isinstance(mark, Label)}) / len(panel.y.names)
    tallest = max(_height(_name_lines(name, room), _TEXT) + 4 for name in panel.y.names)
    return len(panel.y.names) * max(tallest, _ROW_HEIGHT, keys * _SMALL * 1.5)


def _draw_heading(panel: Panel, left: float, top: float, right: float, has_its_key: bool, parts: list[str]) -> float:
    title = _lines(panel.title or panel.y.label, right - left, _TEXT * 1.12)
    parts += _text(title, left, top, _TEXT, weight="600")
    top, x = top + _height(title, _TEXT), left
    for words, mark in panel.keyed.items() if has_its_key else ():
        lines = _lines(words, right - left - 16, _SMALL, 1)
        width = 16 + _width("".join(lines), _SMALL)
        top, x = (top + 16, left) if x > left and x + width > right else (top, x)
        shape: Shape = mark.shape if isinstance(mark, Dot) else "square"
        parts += [_dot(x + 5, top + 9, shape, 9, mark.colour), *_text(lines, x + 14, top + 2, _SMALL)]
        x += width + 8
    return top + 18 * (x > left)


def _rule_lines(plot: _Plot) -> list[str]:
    return max((mark.words.splitlines() for mark in plot.panel.marks if isinstance(mark, Rule)), key=len, default=[])


def _side(plot: _Plot, room: float) -> Iterator[str]:
    axis = plot.panel.y
    for value, label in axis.ticks(plot.up, len(axis.names) or 5):
        lines = _name_lines(label, room)
        yield from _text(lines, plot.left - 6, plot.y(value) - _height(lines, _TEXT) / 2, _TEXT, anchor="end")
        if not axis.names:
            yield _stroke([(plot.left, plot.y(value)), (plot.right, plot.y(value))], INK.tint(0.13))


def _draw_foot(plot: _Plot, room: float, parts: list[str]) -> float:
    axis, width = plot.panel.x, plot.right - plot.left
    ticks = axis.ticks(plot.across, max(2, int(width // (36 if axis.names or axis.is_whole else 46))))
    parts.append(_stroke([(plot.left, plot.bottom), (plot.right, plot.bottom)], GREY))
    labels = [_lines(label, width / len(ticks), _SMALL, 2) if axis.names else [label] for _, label in ticks]
    for (value, _), lines in zip(ticks, labels, strict=True):
        parts.append(_stroke([(plot.x(value), plot.bottom), (plot.x(value), plot.bottom + 4)], GREY))
        parts += _text(lines, plot.x(value), plot.bottom + 5, _SMALL, anchor="middle")
    top = plot.bottom + 7 + _height(max(labels, key=len, default=[]), _SMALL)
    label = _lines(axis.label, min(room, width + _GAP), _TEXT)
    parts += _text(label, (plot.left + plot.right) / 2, top, _TEXT, anchor="middle")
    return top + _height(label, _TEXT)


def _mark(mark: Mark, plot: _Plot) -> Iterator[str]:
    if isinstance(mark, Box):
        yield from _box(mark, plot)
    elif isinstance(mark, Line):
        yield _stroke([(plot.x(x), plot.y(y)) for x, y in mark.points], mark.colour, mark.width, mark.is_dashed)
    elif isinstance(mark, Dot):
        yield _dot(plot.x(mark.x), plot.y(mark.y), mark.shape, mark.size, mark.colour)
    elif isinstance(mark, Label):
        yield from _text([mark.text], plot.x(mark.x) + 4, plot.y(mark.y) - _SMALL * _LEADING / 2, _SMALL)
    else:
        x, lines = plot.x(mark.x), mark.words.splitlines()
        yield _stroke([(x, plot.top), (x, plot.bottom)], GREY, is_dashed=bool(lines))
        half = max((_width(line, _SMALL) for line in lines), default=0) / 2
        middle = min(x, plot.right + _GAP / 2 - half)
        yield from _text(lines, middle, plot.top - _height(lines, _SMALL) - 1, _SMALL, anchor="middle")


def _box(box: Box, plot: _Plot) -> Iterator[str]:
    left, right = sorted(map(plot.x, box.x or plot.across))
    top, bottom = sorted(map(plot.y, box.y))
    size = f'width="{right - left:.1f}" height="{bottom - top:.1f}"'
    yield f'<rect x="{left:.1f}" y="{top:.1f}" {size} {_paint("fill", box.colour)}/>'
    if box.text and _width(box.text, _SMALL) <= right - left:
        # A solid box looks the same on any paper, so its words must too.
        colour = Colour("#fff") if box.is_dark else Colour("#000") if box.colour.strength == 1 else INK
        middle = (top + bottom - _SMALL * _LEADING) / 2
        yield from _text([box.text], (left + right) / 2, middle, _SMALL, colour, anchor="middle")


def _dot(x: float, y: float, shape: Shape, size: float, colour: Colour) -> str:
    if shape == "circle":
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{size / 2}" {_paint("fill", colour)}/>'
    corners = [(x + across * size / 2, y + down * size / 2) for across, down in _OUTLINES[shape]]
    return f'<polygon points="{_points(corners)}" {_paint("fill", colour)}/>'


def _stroke(points: Sequence[tuple[float, float]], colour: Colour, width: float = 1, is_dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="4 3"' * is_dashed
    return (
        f'<polyline points="{_points(points)}" fill="none" {_paint("stroke", colour)} stroke-width="{width}"{dashes}/>'
    )


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _paint(part: str, colour: Colour) -> str:
    tint = f' {part}-opacity="{colour.strength:.2f}"' * (colour.strength < 1)
    return f'{part}="{"currentColor" if colour.code == INK.code else colour.code}"{tint}'


def _text(
    lines: Sequence[str],
    x: float,
    top: float,
    size: float,
    colour: Colour = INK,
    anchor: str = "start",
    weight: str = "normal",
) -> Iterator[str]:
    style = f'font-size="{size}" font-weight="{weight}" text-anchor="{anchor}" {_paint("fill", colour)}'
    for number, line in enumerate(lines):
        y = top + size * (number * _LEADING + 0.97)
        yield f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(printable(line))}</text>'


def _width(text: str, size: float) -> float:
    return size * sum(1 if east_asian_width(letter) in "WF" else _LETTER for letter in text)


def _height(lines: Sequence[str], size: float) -> float:
    return len(lines) * size * _LEADING


def _lines(text: str, room: float, size: float, most: int | None = None) -> list[str]:
    letters = len(text) * room / _width(text, size) if text else 0
    return wrap(printable(text), max(int(letters + 0.01), 2), max_lines=most, placeholder="…")
