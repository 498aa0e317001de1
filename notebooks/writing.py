"""What the notebooks write with: prose, tables and charts made from results, and checks on what the prose claims."""

import os
import re
from collections.abc import Iterable, Sequence
from inspect import cleandoc
from itertools import pairwise
from math import ceil, floor
from typing import Any

import pandas as pd
from IPython.display import Image, Markdown, display

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.figure import ChartFigure, to_png
from tsl_sim.present.markdown import section_markdown
from tsl_sim.present.page import Listing, Table
from tsl_sim.present.wording import percent as percent
from tsl_sim.present.wording import provenance, with_error

SEED = 1
_FEWEST_TRIALS = 20


def trials(full: int) -> int:
    """Tests set TSL_SIM_TRIALS_SHARE to play fewer scenes."""
    return max(round(full * float(os.environ.get("TSL_SIM_TRIALS_SHARE", 1))), _FEWEST_TRIALS)


def claim(holds: object) -> None:
    """For a verdict. The tests play sessions that are too short to judge by, so only a build checks it."""
    assert holds or "TSL_SIM_TRIALS_SHARE" in os.environ


class Answer:
    """Holds a place at the top of a notebook for what its last cell finds."""

    def __init__(self) -> None:
        self._place = display(Markdown("Run every cell to see the answer here."), display_id=True)

    def say(self, text: str) -> None:
        self._place.update(_prose(text))


def _prose(text: str) -> Markdown:
    """A paragraph or a list. Wrapped lines are joined, or one that began with ">99%" would read as a quotation."""
    return Markdown(re.sub(r"\n(?!- ) *", " ", cleandoc(text)))


def say(text: str) -> None:
    display(_prose(text))


def table(columns: Sequence[object], rows: Iterable[Sequence[object]], note: str = "", labels: int = 1) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    display(Markdown(section_markdown(Table("", [str(column) for column in columns], cells, note, labels))))


def listing(yaml: str) -> None:
    display(Markdown(section_markdown(Listing("", yaml))))


def show(figure: ChartFigure) -> None:
    display(Image(to_png(figure), alt=figure.chart.alt_text, width=round(figure.get_figwidth() * 90)))


def footer(habits: str, played: int | None = None) -> str:
    """For a chart; `played` is its number of trials, if it was sampled."""
    return f"Assumed habits: {habits}; {provenance(played, SEED)}"


def amount(estimate: Estimate) -> str:
    return with_error(estimate)


def chance(estimate: Estimate) -> str:
    """A sampled chance that would round to 0% or 100% is given by the far end of its interval."""
    if estimate.error and estimate.mean < 0.0005:
        return f"under {ceil(estimate.high * 1000) / 10}%"
    if estimate.error and estimate.mean >= 0.9995:
        return f"over {floor(estimate.low * 1000) / 10}%"
    return with_error(estimate, is_chance=True)


def estimates(frame: pd.DataFrame, by: str) -> dict[Any, Estimate]:
    """The rows of a result's frame, by one of its columns."""
    return {row[by]: Estimate(row["mean"], row["low"], row["high"]) for row in frame.to_dict("records")}


def divided(estimate: Estimate, among: float) -> Estimate:
    return Estimate(estimate.mean / among, estimate.low / among, estimate.high / among)


def rising(*steps: Estimate) -> bool:
    """Whether each is above the last by more than sampling error."""
    return all((after - before).low > 0 for before, after in pairwise(steps))


def agrees(estimate: Estimate, expected: float) -> bool:
    """Within rounding if it is exact, and otherwise within about four standard errors."""
    return abs(estimate.mean - expected) <= 2 * estimate.error + 1e-6
