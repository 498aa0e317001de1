"""What the answer to any question can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.present.page import Record as Record

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from tsl_sim.language.rewording import Rewording
    from tsl_sim.studies.request import Request


T = TypeVar("T")


def as_frame(records: list[Record]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame.from_records(records)


def _reworded(show: Callable[["Result"], T]) -> Callable[["Result"], T]:
    return wraps(show)(lambda result: result.in_her_words(show(result)))


class Result(ABC):
    """A finished answer, as plain data. Showing it never simulates.

    Its page and its chart load only when they are asked for, so that a quick command stays quick.
    """

    request: "Request"

    def __init_subclass__(cls) -> None:
        """Whatever a study shows is put in a hack's own words here, so that none can forget to."""
        for name in vars(cls).keys() & {"to_dict", "records", "page", "chart"}:
            setattr(cls, name, _reworded(vars(cls)[name]))

    def in_her_words(self, shown: T) -> T:
        """A page, a chart or plain data."""
        if not self._rewording:
            return shown
        from tsl_sim.present.own_words import reworded

        return reworded(shown, self._rewording)

    @cached_property
    def _rewording(self) -> "Rewording | None":
        """That of the first file that it is about which has a game of its own."""
        from_files = (getattr(each, "scenario", each) for each in self.request.subjects)
        scenario: Any = next((each for each in from_files if getattr(getattr(each, "file", None), "game", None)), None)
        if scenario is None:
            return None
        from tsl_sim.present.own_words import rewording_for

        return rewording_for(scenario)

    @abstractmethod
    def to_dict(self) -> Record:
        """Everything in the answer, as `--format json` prints it."""

    @abstractmethod
    def records(self) -> list[Record]:
        """The main table, tidy and unrounded, as `--format csv` prints it."""

    @abstractmethod
    def page(self) -> Page:
        """The answer in words and tables, in no particular format."""

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that it came from, which no output may replace."""
        return self.request.paths

    @property
    def frame(self) -> "pd.DataFrame":
        """The main table."""
        return as_frame(self.records())

    def to_markdown(self) -> str:
        """The answer as `--format markdown` prints it."""
        from tsl_sim.present.markdown import to_markdown

        return to_markdown(self.page())

    def __repr__(self) -> str:
        from tsl_sim.present.terminal import to_terminal

        return to_terminal(self.page(), None)

    def _repr_html_(self) -> str:
        from tsl_sim.present.html import fragment

        return fragment(self.page())


class ChartedResult(Result):
    """An answer that also has a picture."""

    @abstractmethod
    def chart(self) -> Chart:
        """The picture, in no particular format."""

    def plot(self) -> "Figure":
        """Draw the answer. A notebook shows the figure; elsewhere call its `savefig`."""
        from tsl_sim.present.charts.figure import figure_of

        return figure_of(self.chart())
