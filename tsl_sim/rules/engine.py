"""All that the rules ask of an engine. Any draw may change the number of rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tsl_sim.language.log import Entry
from tsl_sim.rules.columns import Column

if TYPE_CHECKING:
    from tsl_sim.rules.table import Table


class Engine(ABC):
    listening = False  # whether it wants the log

    @abstractmethod
    def draw(self, outcomes: tuple[int, ...], weights: tuple[float, ...], rows: Column) -> Column:
        """One of `outcomes` for each of `rows`, by these relative weights. Other rows get any of them."""

    @abstractmethod
    def draw_open(self, weights: tuple[float, ...], closed: Sequence[Column], rows: Column) -> Column:
        """The position of an option that is not closed, by these weights. Each of `rows` has one."""

    @contextmanager
    def narrowed(self, table: "Table", rows: Column) -> Iterator[Callable[[Column], Column]]:
        """For a while the table may hold just `rows`. Yields what converts a column from outside."""
        yield lambda column: column

    def note(self, table: "Table", entry: Entry, rows: Column, amount: Column) -> None:
        """Hear that something happened in `rows`, to this amount."""
        raise NotImplementedError
