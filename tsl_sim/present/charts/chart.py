"""A chart as plain data, in no particular format. Every string is plain text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10
from typing import Literal, NamedTuple

from tsl_sim.present.escaping import printable

Shape = Literal["circle", "square", "triangle", "diamond", "wedge", "cross"]
Stretch = tuple[float, float]

SHAPES: tuple[Shape, ...] = ("circle", "square", "triangle", "diamond", "wedge", "cross")

_MARGIN = 0.06
_FINEST = 1e-12  # step between ticks


class Colour(NamedTuple):
    code: str
    strength: float = 1.0  # a tint lets the paper through, so that it is faint on dark paper too

    def tint(self, strength: float) -> "Colour":
        return self._replace(strength=strength)


# The hues are from the Okabe-Ito palette, which colour-blind readers can tell apart.
BLUE, ORANGE, RED, GREEN, SKY, PINK = map(Colour, ("#0072b2", "#e69f00", "#d55e00", "#009e73", "#56b4e9", "#cc79a7"))
INK = Colour("#222222")
GREY, PALE_BLUE = INK.tint(0.65), BLUE.tint(0.33)
SHADES = (BLUE, ORANGE, INK, PALE_BLUE)  # for bars that must also differ in grey
HUES = (BLUE, ORANGE, INK, SKY, RED, GREEN, PINK)


@dataclass(frozen=True)
class Box:
    x: Stretch | None  # None is the whole width
    y: Stretch
    colour: Colour
    text: str = ""  # in its middle, if there is room
    key: str = ""

    @property
    def is_dark(self) -> bool:
        return self.colour.code in (BLUE.code, INK.code) and self.colour.strength > 0.7


@dataclass(frozen=True)
class Line:
    points: Sequence[tuple[float, float]]
    colour: Colour = INK
    width: float = 1.2
    is_dashed: bool = False


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    colour: Colour
    shape: Shape = "circle"
    size: float = 7
    key: str = ""


@dataclass(frozen=True)
class Rule:
    """From the top of a panel to its foot. One with words is dashed."""

    x: float
    words: str = ""


@dataclass(frozen=True)
class Label:
    """To the right of a point."""

    x: float
    y: float
    text: str


Mark = Box | Line | Dot | Rule | Label


@dataclass(frozen=True)
class Axis:
    label: str = ""
    names: Sequence[str] = ()  # of the places 0, 1, 2 and on, which run down the page or to the right
    low: float | None = None
    high: float | None = None
    is_chance: bool = False
    is_whole: bool = False

    def extent(self, values: Sequence[float]) -> Stretch:
        if self.names:
            return -0.5, len(self.names) - 0.5
        known = [each for each in (*values, self.low, self.high) if each is not None and isfinite(each)]
        low, high = min(known, default=0), max(known, default=0)
        margin = (high - low) * _MARGIN or (0.05 if self.is_chance else 1)
        start = low - margin * bool(low) if self.low is None else self.low
        end = high + margin if self.high is None else self.high
        is_within_certainty = self.is_chance and start < 1 and high <= 1
        return start, min(end, 1) if is_within_certainty else end

    def ticks(self, extent: Stretch, most: int) -> list[tuple[float, str]]:
        if self.names:
            return [(place, self.names[place]) for place in range(0, len(self.names), ceil(len(self.names) / most))]
        low, high = extent
        least = max((high - low) / most, 1 if self.is_whole else _FINEST)
        power = floor(log10(least))
        step = next(each * 10.0**power for each in (1, 2, 5, 10) if each * 10.0**power >= least)
        values = [count * step for count in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
        if len(values) < 2 and least > (1 if self.is_whole else _FINEST):
            return self.ticks(extent, most + 1)
        decimals = max(0, -floor(log10(step) + 1e-9) - 2 * self.is_chance)
        return [(value, f"{value:z,.{decimals}{'%' if self.is_chance else 'f'}}") for value in values]


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""

    @property
    def extents(self) -> tuple[Stretch, Stretch]:
        points = [point for mark in self.marks for point in _corners(mark)]
        across, up = ([each[side] for each in points] for side in (0, 1))
        return self.x.extent([x for x in across if x is not None]), self.y.extent([y for y in up if y is not None])

    @property
    def keyed(self) -> dict[str, Box | Dot]:
        """The first mark of each kind that the key explains."""
        found: dict[str, Box | Dot] = {}
        for mark in self.marks:
            if isinstance(mark, Box | Dot) and mark.key:
                found.setdefault(mark.key, mark)
        return found

    @property
    def in_words(self) -> str:
        words = " against ".join(filter(None, (self.title or self.y.label, self.x.label)))
        return f"{words} (key: {', '.join(self.keyed)})" if words and self.keyed else words


@dataclass(frozen=True)
class Chart:
    finding: str
    footer: str
    groups: Sequence[Sequence[Panel]]  # those of a group stand side by side, as far as there is room

    @property
    def alt_text(self) -> str:
        """Its finding, then what each panel shows."""
        panels = dict.fromkeys(filter(None, (panel.in_words for group in self.groups for panel in group)))
        shows = f" It shows {'; '.join(panels)}." if panels else ""
        return " ".join(printable(f"Chart: {self.finding.rstrip('.')}.{shows}").split())


def in_rows(panels: Sequence[Panel], most: int) -> list[Sequence[Panel]]:
    """As evenly filled as they can be."""
    each = ceil(len(panels) / ceil(len(panels) / max(most, 1)))
    return [panels[start : start + each] for start in range(0, len(panels), each)]


def shares_names(row: Sequence[Panel]) -> bool:
    """Then only the first panel prints them."""
    return bool(row[0].y.names) and all(panel.y.names == row[0].y.names for panel in row)


def _corners(mark: Mark) -> Iterator[tuple[float | None, float | None]]:
    if isinstance(mark, Box):
        yield from zip(mark.x or (None, None), mark.y, strict=True)
    elif isinstance(mark, Line):
        yield from mark.points
    else:
        yield mark.x, None if isinstance(mark, Rule) else mark.y
