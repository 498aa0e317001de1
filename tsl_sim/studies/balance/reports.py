"""All that is found about one move or one playbook."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import median

from tsl_sim.figures.estimates import Estimate
from tsl_sim.language import metrics
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.verdict import Figures, Verdict
from tsl_sim.studies.result import Record
from tsl_sim.studies.ties import is_tie

LABELS = metrics.LABELS | {"strings_gained": "Strings she gains", "uses": "Times used"}


@dataclass(frozen=True)
class Edit:
    change: str
    worth: float
    score: float
    yaml: str


@dataclass(frozen=True)
class Played:
    """One scene both ways. It has no metrics when she never has cause to use the move."""

    scene: str
    uses: Estimate
    having: dict[str, Estimate]
    lacking: dict[str, Estimate]

    @property
    def differences(self) -> dict[str, Estimate]:
        return {metric: estimate - self.lacking[metric] for metric, estimate in self.having.items()}


@dataclass(frozen=True)
class Build:
    stats: dict[str, int]
    picks: tuple[str, ...]
    value: float  # what her average roll is worth


@dataclass(frozen=True)
class Builds:
    id: str
    name: str
    starting: tuple[Build, ...]  # the best first
    advanced: Build
    loops: tuple[str, ...]

    @property
    def best(self) -> float:
        return self.starting[0].value

    @property
    def middle(self) -> float:
        return median(build.value for build in self.starting)


@dataclass(frozen=True)
class MoveReport:
    figures: Figures
    verdict: Verdict
    reason: str
    rank: int
    stat_bonus: float | None  # the bonus to a stat that would add as much to an ordinary roll
    relatives: Sequence[Figures]
    english: Sequence[str] = ()  # the move, as it was read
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
