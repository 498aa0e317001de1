"""A move's figures, the bands that the official moves set, and the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import Literal

from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.standard import TINY

Verdict = Literal["narrative", "weak", "in_line", "strong", "broken"]

_STRONGEST_SHARE = 0.1


@dataclass(frozen=True)
class Figures:
    """All that a verdict rests on. Every number is exact, and counted in Conditions."""

    id: str
    name: str
    worth: float  # of one use
    score: float  # what holding it adds to her average roll
    chance: float  # of its trigger
    ledger: dict[str, float]
    loops: tuple[str, ...]
    narrative: bool
    helps: bool
    hurts: bool
    displaces: str | None

    @property
    def only_hurts(self) -> bool:
        return self.hurts and not self.helps


@dataclass(frozen=True)
class Bands:
    weak: float  # a worth: the least of any official move that offers something
    strong: float  # a score: the mean of the strongest tenth of the official moves
    broken: float  # a score: the two strongest official moves together

    @staticmethod
    def set_by(official: Sequence[Figures]) -> "Bands":
        scores = sorted(each.score for each in official)
        return Bands(
            weak=min([0.0, *(each.worth for each in official if each.helps)]),
            strong=fmean(scores[-ceil(len(scores) * _STRONGEST_SHARE) :]),
            broken=sum(scores[-2:]),
        )


def judge(move: Figures, bands: Bands) -> tuple[Verdict, str]:
    """The verdict and its reason."""
    adds = f"It adds {move.score:.2f} to an average roll"
    if move.displaces:
        adds = f"A use is worth {move.score:.2f} more than the move that it displaces"
    if move.loops:
        return "broken", move.loops[0]
    if move.narrative:
        return "narrative", "Its own text changes no state, so its worth lies in the story."
    if move.score > bands.broken + TINY:
        return "broken", f"{adds}, more than the two strongest official moves together ({bands.broken:.2f})."
    if move.score > bands.strong + TINY:
        return "strong", f"{adds}, where the strongest tenth of official moves average {bands.strong:.2f}."
    if weakness := _weakness(move, bands):
        return "weak", weakness
    if move.displaces:
        return "in_line", f"A use is worth {move.score:+z.2f} beside the move that it displaces, which is a usual gap."
    if move.score > 0.005:
        return "in_line", f"{adds}; strong starts at {bands.strong:.2f}."
    return (
        "in_line",
        f"One use is worth {move.worth:z.2f}, within the official range, and it does not outdo the basic moves.",
    )


def _weakness(move: Figures, bands: Bands) -> str | None:
    if move.displaces and move.score < -bands.strong - TINY:
        return f"A use is worth {-move.score:.2f} less than the move that it displaces; the line is {bands.strong:.2f}."
    # A hazard is meant to hurt, and so is a new Stagger.
    meant_to_hurt = move.displaces and (move.displaces != move.id or not rulebook.basic_moves()[move.id].roll)
    if move.only_hurts and not meant_to_hurt:
        return "It only hurts. That suits a drawback, but nobody would choose it."
    if move.hurts and not move.displaces and move.worth < bands.weak - TINY:
        return (
            f"One use is worth {move.worth:.2f}, less than any official move that offers something ({bands.weak:.2f})."
        )
    return None
