"""A chart as a Matplotlib figure, for notebooks and for PNG."""

import io
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

import matplotlib.axis
import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle

from tsl_sim.present.charts.chart import (
    GREY,
    INK,
    Axis,
    Box,
    Chart,
    Colour,
    Dot,
    Label,
    Line,
    Mark,
    Panel,
    Stretch,
    in_rows,
    shares_names,
)
from tsl_sim.present.charts.fonts import families_for, legible

_STYLE = Path(__file__).with_name("style.mplstyle")
_WIDTH = 9  # inches
_LETTERS_AN_INCH = 11.5
_POINTS_A_PIXEL = 0.8
_MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "wedge": "v", "cross": "X"}


class ChartFigure(Figure):
    """A notebook shows it without pyplot."""

    chart: Chart

    def _repr_png_(self) -> bytes:
        return to_png(self)


def figure_of(chart: Chart) -> ChartFigure:
    rows = [row for group in chart.groups for row in in_rows(group, 4 if shares_names(group) else 3)]
    heights = [max(map(_height, row)) for row in rows]
    title, footer = _filled(chart.finding, _WIDTH * 0.82), _filled(chart.footer, _WIDTH * 1.42)
    size = (_WIDTH, sum(heights) + 0.45 + 0.22 * title.count("\n") + 0.13 * footer.count("\n"))
    with matplotlib.style.context(["default", _STYLE, {"font.family": families_for(repr(chart))}]):
        figure = ChartFigure(size, layout="constrained")
        figure.chart = chart
        figure.suptitle(title, x=0.01, ha="left", size=12, weight="bold")
        figure.supxlabel(footer, x=0.01, ha="left", size=7.5, color=_rgba(GREY.tint(0.75)))
        grid = figure.add_gridspec(len(rows), 1, height_ratios=heights)
        for position, row in enumerate(rows):
            part = figure.add_subfigure(grid[position])
            (panels,) = part.subplots(1, len(row), squeeze=False, sharey=shares_names(row))
            for column, (axes, panel) in enumerate(zip(panels, row, strict=True)):
                _draw(axes, panel, (_WIDTH - 2 * shares_names(row)) / len(row))
                if all(panel.keyed.keys() != later.keyed.keys() for later in row[column + 1 :]):
                    _draw_key(axes, panel)
    return figure


def to_png(figure: Figure) -> bytes:
    content = io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]):
        figure.savefig(content, format="png", metadata={"Software": None})  # so that one drawn again is the same file
    return content.getvalue()


def _height(panel: Panel) -> float:
    if not panel.y.names:
        return 3.1
    labels = len({mark.y for mark in panel.marks if isinstance(mark, Label)})
    lines = max(_name(name).count("\n") + 1 for name in panel.y.names)
    return 1.25 + max(len(panel.y.names) * max(0.3, 0.17 * lines), labels * 0.19)


def _filled(text: str, inches: float) -> str:
    return fill(legible(text), int(inches * _LETTERS_AN_INCH))


def _name(name: str) -> str:
    return fill(legible(name), 36, max_lines=3, placeholder="…")


def _rgba(colour: Colour) -> tuple[float, float, float, float]:
    return to_rgba(colour.code, colour.strength)


def _draw(axes: Axes, panel: Panel, inches: float) -> None:
    across, up = panel.extents
    for layer, mark in enumerate(panel.marks):
        for artist in _artists(axes, mark, across):
            artist.set_zorder(2 + layer / len(panel.marks))
    _scale(axes.xaxis, panel.x, across, int(inches * 1.5) + 2, inches)
    _scale(axes.yaxis, panel.y, up, len(panel.y.names) or 6, 3)
    axes.set(xlim=across, ylim=up[::-1] if panel.y.names else up)
    axes.set_title(_filled(panel.title, inches * 0.9))
    axes.grid(not panel.y.names, axis="y")


def _scale(scale: matplotlib.axis.Axis, axis: Axis, extent: Stretch, most: int, inches: float) -> None:
    ticks = axis.ticks(extent, most)
    is_along_the_foot = isinstance(scale, matplotlib.axis.XAxis) and axis.names
    labels = [_filled(label, inches / len(ticks) + 0.1) if is_along_the_foot else _name(label) for _, label in ticks]
    scale.set_ticks([value for value, _ in ticks], labels)
    scale.set_label_text(_filled(axis.label, inches * 0.85))


def _artists(axes: Axes, mark: Mark, across: Stretch) -> Sequence[Artist]:
    if isinstance(mark, Box):
        (left, right), (bottom, top) = mark.x or across, mark.y
        box = axes.add_patch(Rectangle((left, bottom), right - left, top - bottom, facecolor=_rgba(mark.colour)))
        if not mark.text or abs(right - left) / (across[1] - across[0]) < 0.012 * len(mark.text):
            return [box]
        colour, middle = "white" if mark.is_dark else INK.code, ((left + right) / 2, (bottom + top) / 2)
        return [box, axes.text(*middle, legible(mark.text), ha="center", va="center", size=8.5, color=colour)]
    if isinstance(mark, Line):
        xs, ys = zip(*mark.points, strict=True)
        width, dashes = mark.width * _POINTS_A_PIXEL, "--" if mark.is_dashed else "-"
        return axes.plot(xs, ys, color=_rgba(mark.colour), linewidth=width, linestyle=dashes, solid_capstyle="butt")
    if isinstance(mark, Dot):
        return [axes.add_line(_dot(mark))]
    if isinstance(mark, Label):
        shift = {"xytext": (4, 0), "textcoords": "offset points"}
        return [axes.annotate(legible(mark.text), (mark.x, mark.y), va="center", size=8.5, **shift)]  # type: ignore[arg-type]
    rule = axes.axvline(mark.x, color=_rgba(GREY), linewidth=0.9, linestyle="--" if mark.words else "-")
    words = "\n".join(map(legible, mark.words.splitlines()))
    return [
        rule,
        axes.text(mark.x, 1.005, words, transform=axes.get_xaxis_transform(), ha="center", va="bottom", size=8),
    ]


def _dot(dot: Dot) -> Line2D:
    size, colour = dot.size * _POINTS_A_PIXEL, _rgba(dot.colour)
    return Line2D([dot.x], [dot.y], ls="", marker=_MARKERS[dot.shape], ms=size, mew=0, color=colour, clip_on=False)


def _draw_key(axes: Axes, panel: Panel) -> None:
    marks, names = panel.keyed.values(), [_name(name) for name in panel.keyed]
    samples = [_dot(mark) if isinstance(mark, Dot) else Patch(facecolor=_rgba(mark.colour)) for mark in marks]
    if samples and (panel.title or len(samples) > 6):
        axes.legend(samples, names, loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
    elif samples:
        axes.legend(samples, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=min(len(samples), 4), fontsize=9)
