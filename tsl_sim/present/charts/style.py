"""The one look that every chart has, and a chart as an image."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from tsl_sim.present.escaping import printable
from tsl_sim.scenario.scenario import Scenario

# The hues are from the Okabe-Ito palette, which colour-blind readers can tell apart.
BLUE, ORANGE, RED, GREEN = "#0072B2", "#E69F00", "#D55E00", "#009E73"
PALE_BLUE, GREY, INK = "#A9CFE8", "#555555", "#222222"
SHADES = (BLUE, ORANGE, INK, PALE_BLUE)  # for bars that must also differ in grey

_STYLE = Path(__file__).with_name("style.mplstyle")
_LETTERS_AN_INCH = 9.5
# Without dates, a chart drawn again is the same file.
_METADATA: dict[str, dict[str, Any]] = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}}


class Chart(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return image(self, "png")


@contextmanager
def drawing(finding: str, footer: str, size: tuple[float, float] = (8, 4.2)) -> Iterator[Figure]:
    """A figure to draw on, with the finding as its title."""
    with matplotlib.style.context(["default", _STYLE]):
        figure = Chart(size, layout="constrained")
        letters = int(size[0] * _LETTERS_AN_INCH)
        figure.suptitle(fill(printable(finding), letters), x=0.01, ha="left", size=12, weight="bold")
        figure.supxlabel(fill(printable(footer), letters * 7 // 4), x=0.01, ha="left", size=7.5, color=GREY)
        yield figure


def styles_of(scenario: Scenario) -> str:
    """The habits behind a chart, for its footer."""
    file = scenario.file
    players = ", ".join(dict.fromkeys(pc.style or "" for pc in scenario.party))
    own = [written and written.model_fields_set - {"style"} for written in (file.players, file.gm)]
    names = [
        "as in the file" if changed else name for changed, name in zip(own, (players, scenario.gm.style), strict=True)
    ]
    return f"Assumed habits: players {names[0]}, GM {names[1]}"


def reword(figure: Figure, words: Callable[[str], str]) -> None:
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        labels = [label.get_text() for label in axis.get_ticklabels()]
        if list(map(words, labels)) != labels:  # these are written afresh at each drawing
            axis.set_ticks(axis.get_ticklocs(), list(map(words, labels)))
    for text in figure.findobj(Text):
        text.set_text(words(text.get_text()))


def alt_text(figure: Figure) -> str:
    """The chart in words: its finding, then what each panel shows."""
    panels = dict.fromkeys(filter(None, map(_panel_in_words, figure.axes)))
    words = f"Chart: {figure.get_suptitle().rstrip('.')}."
    if panels:
        words += f" It shows {'; '.join(panels)}."
    return " ".join(words.split())


def _panel_in_words(axes: Axes) -> str:
    words = " against ".join(filter(None, (axes.get_title("left") or axes.get_ylabel(), axes.get_xlabel())))
    if words and (legend := axes.get_legend()):
        words += f" (key: {', '.join(text.get_text() for text in legend.get_texts())})"
    return words


def image(figure: Figure, kind: str) -> bytes:
    content = io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(content, format=kind, metadata=_METADATA[kind])
    return content.getvalue()
