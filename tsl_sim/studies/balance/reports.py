"""All that is found about one move or one playbook."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from tsl_sim.language.game import BOOK
from tsl_sim.language.moves import Move
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.bench import Grid, penalties_on
from tsl_sim.studies.balance.caveats import caveats
from tsl_sim.studies.balance.edits import Edit
from tsl_sim.studies.balance.faults import false_choices, sure_rolls
from tsl_sim.studies.balance.in_play import Played, is_tie
from tsl_sim.studies.balance.official import Yardstick
from tsl_sim.studies.balance.playbooks import Builds
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.balance.verdict import Figures, Verdict, judge
from tsl_sim.studies.balance.worth import TINY, Scales, rounded
from tsl_sim.studies.result import Record


@dataclass(frozen=True)
class MoveReport:
    figures: Figures
    verdict: Verdict
    reason: str
    rank: int
    stat_bonus: float | None  # the bonus to a stat that would add as much to an ordinary roll
    relatives: Sequence[Figures]
    reading: tuple[Move, Scenario] | None = None  # the move, and the setting in which to put it into words
    beside: Figures | None = None  # the official move that it displaces or counts as
    measured_on: str | None = None  # for a rider or reaction, the occasion that its ledger shows
    ledger: Sequence[Record] = ()
    caveats: Sequence[str] = ()
    faults: Sequence[str] = ()
    edits: Sequence[Edit] = ()
    in_play: Sequence[Played] = ()

    def record(self) -> Record:
        move = self.figures
        head = {"id": move.id, "name": move.name, "verdict": self.verdict, "score": move.score, "worth": move.worth}
        return head | {"rank": self.rank, "stat_bonus": self.stat_bonus, "chance": move.chance}

    def to_dict(self) -> Record:
        return self.record() | {
            "reason": self.reason,
            "loops": list(self.figures.loops),
            "displaces": self.figures.displaces,
            "relatives": [each.id for each in self.relatives],
            "per_use": self.figures.ledger,
            "ledger": list(self.ledger),
            "caveats": list(self.caveats),
            "faults": list(self.faults),
            "edits": [asdict(edit) for edit in self.edits],
            "in_play": list(self.played_records()),
        }

    def played_records(self) -> Iterator[Record]:
        for played in self.in_play:
            yield {"scene": played.scene, "metric": "uses", "without": 0.0, **played.uses.to_dict(), "tie": None}
            for metric, difference in played.differences.items():
                row = {"scene": played.scene, "metric": metric, "without": played.lacking[metric].mean}
                yield row | difference.to_dict() | {"tie": is_tie(difference)}


def placed(figures: Figures, yardstick: Yardstick) -> MoveReport:
    """The verdict and the standing, which need nothing but the figures."""
    bonus = figures.score / yardstick.stat_step if yardstick.stat_step > TINY else None
    verdict, reason = judge(figures, yardstick.bands)
    return MoveReport(figures, verdict, reason, yardstick.rank(figures), bonus, yardstick.relatives(figures))


def examined(scales: Scales, figures: Figures, yardstick: Yardstick) -> MoveReport:
    like, occasion = scales.displaces or scales.move.counts_as, scales.main_occasion
    measured_on = None
    if occasion and not scales.action:
        measured_on = occasion.event or scales.in_words(occasion)
    return replace(
        placed(figures, yardstick),
        beside=next((each for each in yardstick.moves if each.id == like), None),
        reading=(scales.move, scales.bench.cast(scales.held(scales.name)).scenario),
        measured_on=measured_on,
        ledger=list(_ledger_by_stat(scales)),
        caveats=caveats(scales, figures, yardstick),
        faults=[*false_choices(scales), *sure_rolls(scales)],
    )


def _ledger_by_stat(scales: Scales) -> Iterator[Record]:
    if (occasion := scales.main_occasion) is None:
        return
    cast = scales.bench.cast(scales.held(scales.name, occasion.move))
    swapped = [value - min(scales.grid.lines[0]) for value in scales.grid.lines[0]]
    lines = tuple(tuple(stat + more for more in swapped) for stat in BOOK.legal_stats)
    for condition in (None, *([] if occasion.by_friend else penalties_on(occasion.move, cast)[:1])):
        situations = (each.model_copy(update={"penalised": bool(condition)}) for each in standard().situations)
        ledger = replace(scales, grid=Grid(lines, tuple(situations))).ledger(occasion)
        for i, stat in enumerate(BOOK.legal_stats):
            yield {"stat": stat, "condition": condition} | {
                item: rounded(amounts[i]) for item, amounts in ledger.items()
            }


@dataclass(frozen=True)
class PlaybookReport:
    builds: Builds
    verdict: Verdict
    reason: str
    faults: Sequence[str] = ()

    def record(self) -> Record:
        builds = self.builds
        return {
            "id": builds.id,
            "name": builds.name,
            "verdict": self.verdict,
            "worst": builds.starting[-1].value,
            "middle": builds.middle,
            "best": builds.best,
            "advanced": builds.advanced.value,
        }

    def to_dict(self) -> Record:
        return self.record() | {
            "reason": self.reason,
            "loops": list(self.builds.loops),
            "faults": list(self.faults),
            "builds": [asdict(build) for build in self.builds.starting],
            "advanced_build": asdict(self.builds.advanced),
        }


def playbook_of_move(name: str) -> str | None:
    """The first official playbook that prints it."""
    return next((each for each in rulebook.PLAYBOOK_FILES if name in rulebook.moves_of(each)), None)
