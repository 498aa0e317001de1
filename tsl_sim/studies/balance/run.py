"""Is this move or playbook fair, and if not, what would mend it?"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from tsl_sim.errors import InputError, listed, unknown
from tsl_sim.language.ids import spoken
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import Source, load, with_styles
from tsl_sim.scenario.resolving import playbook_of
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.bench import Bench
from tsl_sim.studies.balance.edits import edits
from tsl_sim.studies.balance.faults import combinations
from tsl_sim.studies.balance.in_play import TRIALS, in_play, is_playable
from tsl_sim.studies.balance.official import Yardstick, counting
from tsl_sim.studies.balance.playbooks import Builds, builds_of, judge_playbook, official_playbooks, stat_faults
from tsl_sim.studies.balance.reports import MoveReport, PlaybookReport, examined, placed, playbook_of_move
from tsl_sim.studies.balance.standard import exchange_rates, standard
from tsl_sim.studies.balance.subjects import Subjects, find, subjects_in
from tsl_sim.studies.balance.verdict import figures_of
from tsl_sim.studies.balance.worth import Scales, basic_rolls
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.request import Progress, Request, Study, check_run, checked_seed
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Balance(ChartedResult):
    topic = "balance"

    _subjects: Subjects
    _yardstick: Yardstick
    _moves: Sequence[MoveReport]
    _playbooks: Sequence[PlaybookReport]
    _official_playbooks: Sequence[Builds]
    trials: int | None  # of each scene played; None when none was
    seed: int | None

    @property
    def verdicts(self) -> dict[str, str]:
        """Each move's verdict, by its id."""
        return {report.figures.id: report.verdict for report in self._moves}

    @property
    def assumptions(self) -> list[str]:
        return assumptions(self._yardstick.bench)

    @property
    def ledger(self) -> "pd.DataFrame":
        """What one use gives and costs at each stat, with and without the Condition that penalises it."""
        return as_frame([{"id": report.figures.id} | row for report in self._moves for row in report.ledger])

    @property
    def in_play(self) -> "pd.DataFrame":
        """The difference that each move makes to each scene."""
        return as_frame([{"id": each.figures.id} | row for each in self._moves for row in each.played_records()])

    @property
    def playbooks(self) -> "pd.DataFrame":
        """What a roll is worth to each playbook's worst, middling, best and fully advanced builds."""
        return as_frame([report.record() for report in self._playbooks])

    def records(self) -> list[Record]:
        own = self._subjects.scenario.file.moves
        return [
            each.record()
            | {"playbook": None if each.figures.id in own else playbook_of_move(each.figures.id)}
            | each.figures.ledger
            for each in self._moves
        ] or [report.record() for report in self._playbooks]

    def to_dict(self) -> Record:
        return {
            "name": self._subjects.scenario.name,
            "moves": [report.to_dict() for report in self._moves],
            "playbooks": [report.to_dict() for report in self._playbooks],
            "bands": asdict(self._yardstick.bands),
            "official_moves": len(self._yardstick.moves),
            "rates": asdict(self._yardstick.bench.rates),
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }


def assumptions(bench: Bench) -> list[str]:
    rates = ", ".join(f"{name} {rate:.2g}" for name, rate in asdict(bench.rates).items())
    stats = " and ".join(f"{stat:+}" for stat in standard().stats)
    return [
        f"Worth is counted in Conditions that a PC takes. The other rates are assumed or derived: {rates}.",
        f"A move is weighed at {stats}, in {len(standard().situations)} standard situations, with each side picking "
        f'what serves it best. Down beats follow the "{bench.gm_style or next(iter(rulebook.styles().gm))}" GM style.',
        "How often each official move's trigger holds is this project's guess, not a rule.",
        "The game is about drama, and a verdict covers mechanics only.",
    ]


def official_bench(rates: Mapping[str, float | str] | None, gm_style: str | None) -> Bench:
    style = with_styles(load({}), gm=gm_style).gm.style if gm_style else None
    return Bench(exchange_rates(rates), gm_style=style)


def own_scene(subjects: Subjects, gm_style: str | None) -> Scenario | None:
    return with_styles(subjects.scenario, gm=gm_style) if is_playable(subjects.scenario) else None


@repeatable
def balance(
    file: Source | None = None,
    *,
    moves: Sequence[str] | str = (),
    displaces: str | None = None,
    rates: Mapping[str, float | str] | None = None,
    gm_style: str | None = None,
    quick: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Judge the moves and playbooks of a file against the official ones.

    `file` is a path, a shipped example's name, a dict shaped like the file, or an official move's or playbook's
    name. Without it, every official move and playbook is listed. `moves` narrows it to these. `displaces` names
    the basic move that everyone would otherwise roll. `rates` changes exchange rates, such as `{"xp": 1}`.
    `quick` leaves out scenes, edits and combinations, and from the official list, playbooks.
    """
    check_run(trials)
    seed, bench = checked_seed(seed), official_bench(rates, gm_style)
    subjects = subjects_in(file, [moves] if isinstance(moves, str) else moves)
    displaces = displaces and _a_basic_roll(displaces)
    yardstick = Yardstick.measured(bench, progress)
    if subjects.in_depth:
        reports = []
        for name in counting(subjects.moves, progress):
            scales = subjects.scales(bench, name, displaces)
            if displaces and not scales.action:
                raise InputError(f"{scales.title_of(name)} is not a move to make, so it cannot displace one")
            report = examined(scales, figures_of(scales), yardstick)
            if goals := subjects.goals_moved_by(name):
                report = _apart_from(goals, report)
            elif not quick:
                report = _with_extras(report, scales, yardstick, own_scene(subjects, gm_style), trials or TRIALS, seed)
            reports.append(report)
    else:
        reports = [placed(each, yardstick) for each in yardstick.moves if each.id in subjects.moves]
    wanted = subjects.playbooks if file is not None or not quick else []
    official = official_playbooks(yardstick, progress) if wanted else []
    playbooks = [_playbook(name, subjects, yardstick, official, reports) for name in counting(wanted, progress)]
    if not any(report.in_play for report in reports):
        return Balance(subjects, yardstick, reports, playbooks, official, trials=None, seed=None)
    return Balance(subjects, yardstick, reports, playbooks, official, trials or TRIALS, seed)


def _a_basic_roll(typed: str) -> str:
    if (name := find("move", typed)) not in (rolls := [each.move for each in basic_rolls()]):
        raise InputError(unknown("basic roll", typed, rolls))
    return name


def _apart_from(goals: Sequence[str], report: MoveReport) -> MoveReport:
    """Its real stakes are unpriced, so faults and edits would mislead, and the scene cannot end without it."""
    tracks = listed(spoken(track).title() for track in goals)
    limit = f"That leaves out {tracks}, on which the scene's endings turn: judge those with simulate."
    return replace(report, reason=f"{report.reason} {limit}", faults=(), caveats=())


def _with_extras(
    report: MoveReport, scales: Scales, yardstick: Yardstick, scene: Scenario | None, trials: int, seed: int
) -> MoveReport:
    return replace(
        report,
        faults=[*report.faults, *combinations(scales, yardstick)],
        edits=edits(scales, report.figures, yardstick.bands),
        in_play=list(in_play(scales, scene, trials, seed)),
    )


def _playbook(
    name: str, subjects: Subjects, yardstick: Yardstick, official: Sequence[Builds], moves: Sequence[MoveReport]
) -> PlaybookReport:
    file = subjects.scenario.file
    playbook = playbook_of(name, file)
    if name in file.playbooks:
        builds = builds_of(name, playbook, subjects.bench(yardstick.bench), yardstick)
    else:
        builds = next(each for each in official if each.id == name)
    broken = [each.figures.name for each in moves if each.verdict == "broken" and each.figures.id in playbook.moves]
    return PlaybookReport(builds, *judge_playbook(builds, official, broken), list(stat_faults(playbook)))


STUDY = Study(Request, lambda request, work: balance(), balance)  # TO CONVERT
