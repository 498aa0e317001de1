"""All that the rules ask of an engine. Any request may change the number of rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, NamedTuple

from tsl_sim.play.columns import Column

if TYPE_CHECKING:
    from tsl_sim.play.table import Table

Side = Literal["players", "gm"]


class Tally(NamedTuple):
    """What a count is kept under: one character's events of a kind, or one side's uses of a move."""

    kind: str
    who: str = ""
    move: str = ""
    detail: str = ""


class Event(NamedTuple):
    """Something that happened to `who`, for an engine to count or to tell."""

    kind: str
    who: str = ""
    side: Side = "players"
    other: str = ""
    move: str = ""
    detail: str = ""

    def tallies(self) -> tuple[Tally, ...]:
        if self.kind in ("dice", "modifier", "penalty", "total"):
            return ()
        if self.kind in ("move", "tier", "pick"):
            return (Tally(self.kind, self.side, self.move, self.detail),)
        return (Tally(self.kind, self.who, detail="" if self.who else self.detail),)


class Engine(ABC):
    listening = False  # whether it wants to hear of events
    decides_for: Side | None = None  # the side whose habits it replaces with its own decisions
    listed_moves_only = False  # whether those decisions keep to the moves in her `actions`
    fills_gaps = False  # whether it decides, for either side, wherever there is no habit

    @abstractmethod
    def draw(self, outcomes: tuple[int, ...], weights: tuple[float, ...], rows: Column) -> Column:
        """One of `outcomes` for each of `rows`, by these relative weights. Other rows get any of them."""

    @abstractmethod
    def draw_open(self, weights: tuple[float, ...], closed: Sequence[Column], rows: Column) -> Column:
        """The position of an option that is not closed, by these weights. Each of `rows` has one."""

    def decide(self, closed: Sequence[Column], rows: Column, side: Side) -> Column:
        """The position of an option that is not closed, picked on behalf of `side`."""
        raise NotImplementedError

    @contextmanager
    def narrowed(self, table: "Table", rows: Column) -> Iterator[Callable[[Column], Column]]:
        """For a while the table may hold just `rows`. Yields what converts a column from outside."""
        yield lambda column: column

    def note(self, table: "Table", event: Event, rows: Column, amount: Column) -> None:
        """Hear that `event` happened in `rows`, to this amount."""
        raise NotImplementedError
