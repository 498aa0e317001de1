"""What a study says of itself so that a report can hold its answer and a rerun can check it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from tsl_sim.studies.result import Record, Result

if TYPE_CHECKING:
    from tsl_sim.scenario.scenario import Scenario
    from tsl_sim.scenario.trimming import Needs

R = TypeVar("R", bound=Result)

Name = tuple[str, ...]  # the way to a figure in the JSON: keys, and the labels of rows


@dataclass(frozen=True, kw_only=True)
class Keys:
    """What a study's JSON means to a rerun with other dice. Any other number must be equal, and text is free.

    A path such as "cells.*.method" covers all that lies under it, and * is any one key or row. An estimate needs no
    mention: a `mean` with a `low` and a `high` is judged by its interval.
    """

    rows: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # for a list's key, the keys that label its rows
    findings: tuple[str, ...] = ()  # text that may not be reworded
    by_chance: tuple[str, ...] = ()  # what follows the dice, but has no interval to be judged by
    paired: tuple[str, ...] = ()  # differences taken on the same dice, which the first release gave less closely
    if_seen: tuple[str, ...] = ()  # estimates of rare events, given only if the event came up
    given_seen: tuple[str, ...] = ()  # estimates over just the scenes in which a rare event came up
    one_draw: tuple[str, ...] = ()  # a single scene, whose details show whether the dice fell the same


class NamedStyles(NamedTuple):
    players: str | None = None
    gm: str | None = None


class Chapter(Generic[R]):
    """The defaults suit a study that plays one scene with its file's own habits."""

    heading = "The figures"
    keys = Keys()
    uses_styles = True  # so a page embeds the styles of play, as they stand

    def gist(self, result: R) -> list[str]:
        """What it adds to the verdict of a page that is mainly about another study."""
        return []

    def needs(self, result: R, scenario: "Scenario") -> "Needs":
        """What the answer takes from one of its files. A page holds that and nothing else."""
        from tsl_sim.scenario.trimming import Needs

        return Needs(campaign=False)

    def styles(self, result: R) -> NamedStyles:
        """Those that took the place of its files' own habits, which a page then leaves out."""
        return NamedStyles()

    def titled(self, result: R, scenario: "Scenario") -> "Scenario":
        """With no title and no file name but those that the answer shows."""
        return replace(scenario, source=None)

    def flags(self, result: R) -> Record:
        """As JSON, and with no more in them than the answer needs."""
        return result.request.written_flags()

    def after_trimming(self, result: R) -> R | None:
        """The answer to its request, whose files have lost more than wording. None if it must be run again.

        What is left out can show in an answer, as a move that never came up or as half of a combination.
        """
        return None

    def comparable(self, numbers: Mapping[str, Any]) -> Mapping[str, Any]:
        """Its JSON with each mean beside its interval. That may be a stranger's, and of any shape."""
        return numbers

    def contradictions(self, figures: Mapping[Name, Any]) -> Iterable[Name]:
        """The figures of a page that others on it belie."""
        return ()
