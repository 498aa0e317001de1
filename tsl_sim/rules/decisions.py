"""Everything that the rules leave to someone at the table, and the policy that they ask.

A decision holds columns, and a live column keeps equal rows apart in the exact engines. So a decision is made where it
is asked, in `decide`, and nobody keeps it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula
from tsl_sim.language.habits import SKIP, USE
from tsl_sim.language.state import Field
from tsl_sim.rules.cast import Person
from tsl_sim.rules.columns import NO, Column
from tsl_sim.rules.table import Moment

T = TypeVar("T")

YES_OR_NO = {USE: NO, SKIP: NO}

# The occasions on which a foe may take the initiative.
TO_TEMPT, WHEN_IGNORED, WHEN_HURT = "tempt_chance", "acts_when_ignored", "reacts_when_hurt"


@dataclass(slots=True)
class Decision(Generic[T]):
    """`at.me` decides in `at.rows`, and `at.table` is the state. The answer is the rows that take each option."""

    name: str
    at: Moment
    options: Collection[T]


@dataclass(slots=True)
class Pick(Decision[T]):
    """One option. It is named for the move whose list this is, or `mark` or `clear` for which Condition."""

    options: Mapping[T, Column]  # in written order, each with the rows in which it is closed
    effects: Mapping[T, Sequence[Effect]]  # what an option does, where that is written


@dataclass(slots=True)
class Offer(Pick[str]):
    """Whether to use something optional, named for its move."""

    use_if: Formula | None  # when the move's writer expects her to


@dataclass(slots=True)
class Carry(Pick[str]):
    """Whether her side pays to carry a total across a line that it has in mind, now that it can."""


@dataclass(slots=True)
class Initiative(Decision[str]):
    """Whether a foe does something unprompted. It is named for the occasion."""


@dataclass(slots=True)
class Target(Decision[Person]):
    """Which of her opponents she takes on. Those who are standing are open."""

    options: Sequence[Person]


@dataclass(slots=True)
class Spotlight(Decision[Person]):
    """Which PC takes the next turn, if any does at this step. Those who are standing are open."""

    options: Sequence[Person]
    step: int | None  # how many there have been, or None where every row must take a turn at once


@dataclass(slots=True)
class Lines(Decision[int]):
    """Which floors of a roll she would spend a String over. Any number may be taken."""

    options: tuple[int, ...]


@dataclass(slots=True)
class FreeMoves(Decision[str]):
    """Which of her free moves she has in mind on top of her turn. Any number may be taken."""


class Manner(NamedTuple):
    """What the player settles before the roll, besides the move and its target."""

    string_bonus: bool = False
    stat: str | None = None


class Plan(NamedTuple):
    move: str
    target: Person
    manner: Manner = Manner()


@dataclass(slots=True)
class Act:
    """What she does with her turn. `actions.aims` says where a move is open. Rows with no plan pass."""

    name: str
    at: Moment
    options: Sequence[str]  # every move that she could ever make


class Policy(ABC):
    """Decides for everyone at the table."""

    @abstractmethod
    def choose(self, decision: Decision[T]) -> dict[T, Column]:
        """The rows that take each option. One that no row takes may be left out."""

    @abstractmethod
    def act(self, decision: Act) -> dict[Plan, Column]:
        """The rows that follow each plan."""

    @abstractmethod
    def considers(self, occasion: str) -> bool:
        """Whether a foe ever takes the initiative then. If not, the rules need not work out when she could."""

    @property
    @abstractmethod
    def reads(self) -> frozenset[Field]:
        """Of the fields that are kept only if read, those on which its decisions depend."""


def add_rows(answer: dict[T, Column], more: Mapping[T, Column]) -> None:
    """Join the answer for some other rows to this one."""
    for option, rows in more.items():
        if rows.any():
            answer[option] = answer.get(option, NO) | rows


def decide(decision: Decision[T]) -> dict[T, Column]:
    return decision.at.table.policy.choose(decision)


def pick(name: str, closed: Mapping[T, Column], at: Moment) -> dict[T, Column]:
    return decide(Pick(name, at, closed, {}))


def agrees(move: str, use_if: Formula | None, effects: Sequence[Effect], at: Moment) -> Column:
    """The rows in which `me` takes an offer."""
    return decide(Offer(move, at, YES_OR_NO, {USE: effects}, use_if)).get(USE, NO)


def takes_the_initiative(occasion: str, at: Moment) -> Column:
    """The rows in which `me`, a foe, does."""
    return decide(Initiative(occasion, at, YES_OR_NO)).get(USE, NO)
