"""What `learn` found."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tsl_sim.figures.estimates import Estimate
from tsl_sim.files.documents import to_yaml
from tsl_sim.language.habits import TYPICAL
from tsl_sim.present.page import Page
from tsl_sim.studies.learn.request import LearnRequest
from tsl_sim.studies.result import Record, Result


class MoveShare(NamedTuple):
    """Among the rolls of the basic moves that players mix."""

    move: str
    rolls: int
    logged: Estimate
    typical: float
    wanted: float  # the log's, shrunk toward the typical one
    fitted: float  # as play then comes out
    favour: float


class PcShare(NamedTuple):
    pc: str
    rolls: int
    even: float  # the rolls that an even share would have given her
    weight: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Learning(Result):
    """Has `habits`, the keys to include."""

    request: LearnRequest
    mix: Sequence[MoveShare]
    shares: Sequence[PcShare]
    is_uneven: bool  # beyond chance
    minutes_a_roll: float | None

    @property
    def session_lengths(self) -> list[int]:
        return list(map(len, self.request.log.sessions))

    @property
    def habits(self) -> Record:
        """In the shape of a file."""
        learned: Record = {"rolls": sum(each.rolls for each in self.mix)}
        if self.is_uneven:
            learned["spotlight"] = {each.pc: each.weight for each in self.shares}
        learned["rolls_a_session"] = round(fmean(self.session_lengths), 1)
        players = {"style": TYPICAL, "favours": {each.move: each.favour for each in self.mix}}
        pace = {"minutes_a_roll": self.minutes_a_roll} if self.minutes_a_roll else {}
        return ({"players": players} if self.mix else {}) | {"learned": learned} | pace

    def to_yaml(self) -> str:
        return "# The habits of one table, fitted to its logs. Name this file under a scenario's include.\n" + to_yaml(
            self.habits
        )

    def records(self) -> list[Record]:
        return [
            {"move": each.move, "rolls": each.rolls, **each.logged.to_dict()}
            | {"typical": each.typical, "fitted": each.fitted, "favour": each.favour}
            for each in self.mix
        ]

    def to_dict(self) -> Record:
        """The `habits`; the `rolls`, `sessions`, `moves` and `pcs` found; what was `skipped`, and the rolls
        `outside_the_mix`.
        """
        remarks = self.request.log.remarks
        return {
            "habits": self.habits,
            "rolls": sum(self.session_lengths),
            "sessions": self.session_lengths,
            "moves": self.records(),
            "pcs": [each._asdict() for each in self.shares],
            **{
                key: [
                    {"file": each.file, "lines": list(each.numbers), "reason": each.reason}
                    for each in remarks
                    if each.is_skipped == is_skipped
                ]
                for key, is_skipped in (("skipped", True), ("outside_the_mix", False))
            },
        }

    def page(self) -> Page:
        from tsl_sim.studies.learn.page import page

        return page(self)
