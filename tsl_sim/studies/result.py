"""What the answer to any question can do."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

from tsl_sim.present.page import Page
from tsl_sim.present.page import Record as Record

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from tsl_sim.studies.request import Request


def as_frame(records: list[Record]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame.from_records(records)


class Result(ABC):
    """A finished answer, as plain data. Showing it never simulates.

    Its page and its chart load only when they are asked for, since the libraries that draw them are slow to load.
    """

    request: "Request"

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
    def plot(self) -> "Figure":
        """Draw the answer. A notebook shows the figure; elsewhere call its `savefig`."""
