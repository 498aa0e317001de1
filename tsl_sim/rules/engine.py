"""All that the rules ask of an engine. Any draw may change the number of rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tsl_sim.language.log import Entry
from tsl_sim.rules.columns import NO, Column

if TYPE_CHECKING:
    from tsl_sim.rules.table import Table

# What a draw is for. The same trial of two variants gets the same number for the same purpose at the same step.
Purpose = tuple[str, ...]


class Odds(NamedTuple):
    """Relative weights for some options, in one or more cases."""

    cases: tuple[tuple[float, ...], ...]
    case: Column = NO  # that each row is in


class Engine(ABC):
    """What a row draws must depend on that row alone. So ask, or `pass_over`, whatever other rows hold."""

    listening = False  # whether it wants the log

    @abstractmethod
    def draw(self, purpose: Purpose, outcomes: tuple[int, ...], weights: tuple[float, ...], rows: Column) -> Column:
        """One of `outcomes` for each of `rows`, by these relative weights. Other rows get any of them."""

    @abstractmethod
    def draw_open(self, purpose: Purpose, odds: Odds, closed: Sequence[Column], rows: Column) -> Column:
        """The position of an option that is not closed. Each of `rows` has one with some weight."""

    def pass_over(self, purpose: Purpose, rows: Column) -> None:  # noqa: B027
        """In place of a draw that can go only one way in all these rows."""

    def few(self, rows: Column, passes: int) -> "Few | None":
        """These rows, if they are so few that work of about this many passes is better done on them alone."""
        return None

    def note(self, table: "Table", entry: Entry, rows: Column, amount: Column) -> None:
        """Hear that something happened in `rows`, to this amount."""
        raise NotImplementedError


class Few(Protocol):
    """Some rows of a table, with an engine of their own."""

    @property
    def engine(self) -> Engine: ...

    def take(self, whole: Column) -> Column: ...

    def put(self, whole: Column, part: Column) -> Column: ...

    def finish(self) -> None:
        """Hand the rows back to the engine that they came from."""
