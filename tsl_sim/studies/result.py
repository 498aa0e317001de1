"""What the answer to any question can do."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from tsl_sim.present.page import Page
from tsl_sim.present.page import Record as Record

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from tsl_sim.studies.calls import Call
    from tsl_sim.studies.request import Request


def as_frame(records: list[Record]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame.from_records(records)


class Result(ABC):
    """A finished answer, as plain data. Showing it never simulates.

    Its page and its chart load only when they are asked for, since the libraries that draw them are slow to load.
    """

    request: "Request"

    topic: ClassVar[str]  # TO CONVERT: goes, with `_call` and the two import_module defaults
    _call: "Call | None" = None

    @abstractmethod
    def to_dict(self) -> Record:
        """Everything in the answer, as `--format json` prints it."""

    @abstractmethod
    def records(self) -> list[Record]:
        """The main table, tidy and unrounded, as `--format csv` prints it."""

    def page(self) -> Page:
        """The answer in words and tables, in no particular format."""
        page: Page = import_module(f"tsl_sim.studies.{self.topic}.page").page(self)
        return page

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

    def plot(self) -> "Figure":
        """Draw the answer. A notebook shows the figure; elsewhere call its `savefig`."""
        figure: Figure = import_module(f"tsl_sim.studies.{self.topic}.chart").chart(self)
        return figure
