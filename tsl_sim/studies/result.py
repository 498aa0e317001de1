"""What the answer to any question can do."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from tsl_sim.studies.calls import Call

Record = dict[str, Any]


def as_frame(records: list[Record]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame.from_records(records)


class Result(ABC):
    """An answer as data. Showing it is left to `present`, which is looked up only when asked for."""

    topic: ClassVar[str]  # names its modules in present/pages and present/charts
    _call: "Call | None" = None  # what made it, if a report can make it again

    @abstractmethod
    def to_dict(self) -> Record:
        """Everything in the answer, as `--format json` prints it."""

    @abstractmethod
    def records(self) -> list[Record]:
        """The main table, tidy and unrounded, as `--format csv` prints it."""

    @property
    def frame(self) -> "pd.DataFrame":
        """The main table."""
        return as_frame(self.records())

    def to_markdown(self) -> str:
        """The answer in words and tables, as `--format markdown` prints it."""
        return str(import_module("tsl_sim.present.formats").render(self, "markdown"))

    def __repr__(self) -> str:
        return str(import_module("tsl_sim.present.formats").render(self, "table"))

    def _repr_html_(self) -> str:
        return str(import_module("tsl_sim.present.html").fragment(self))


class ChartedResult(Result):
    """An answer that also has a picture."""

    def plot(self) -> "Figure":
        """Draw the answer. A notebook shows the figure; elsewhere call its `savefig`."""
        figure: Figure = import_module(f"tsl_sim.studies.{self.topic}.chart").chart(self)
        return figure
