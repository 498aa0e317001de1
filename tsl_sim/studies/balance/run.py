"""Weighing moves and playbooks against the official ones."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from tsl_sim.errors import InputError, listed, unknown
from tsl_sim.language.ids import spoken
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import Source, load, with_styles
from tsl_sim.scenario.resolving import playbook_of
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.bench import Bench
from tsl_sim.studies.balance.chapter import BalanceChapter
from tsl_sim.studies.balance.edits import edits
from tsl_sim.studies.balance.evidence import examined, placed
from tsl_sim.studies.balance.faults import combinations
from tsl_sim.studies.balance.in_play import TRIALS, in_play, is_playable
from tsl_sim.studies.balance.official import Yardstick, counting, figures_of
from tsl_sim.studies.balance.playbooks import builds_of, judge_playbook, official_playbooks, stat_faults
from tsl_sim.studies.balance.reports import Builds, MoveReport, PlaybookReport
from tsl_sim.studies.balance.request import BalanceRequest, plain_rates
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.standard import exchange_rates, standard
from tsl_sim.studies.balance.subjects import Subjects, find, read_subject, subjects_in
from tsl_sim.studies.balance.worth import Scales, basic_rolls
from tsl_sim.studies.request import Progress, Study, Work, checked_seed


def assumptions(bench: Bench) -> list[str]:
    rates = ", ".join(f"{name} {rate:.2g}" for name, rate in asdict(bench.rates).items())
    stats = " and ".join(f"{stat:+}" for stat in standard().stats)
    return [
        f"Worth is counted in Conditions that a PC takes. The other rates are assumed or derived: {rates}.",
        f"A move is weighed at {stats}, in {len(standard().situations)} standard situations, with each side picking "
        f'what serves it best. Down beats follow the "{bench.gm_style or rulebook.styles().default_gm}" GM style.',
        "How often each official move's trigger holds is this project's guess, not a rule.",
        "The game is about drama, and a verdict covers mechanics only.",
    ]


def official_bench(rates: Mapping[str, float | str] | None, gm_style: str | None) -> Bench:
    style = with_styles(load({}), gm=gm_style).gm.style if gm_style else None
    return Bench(exchange_rates(rates), gm_style=style)


def own_scene(subjects: Subjects, gm_style: str | None) -> Scenario | None:
    return with_styles(subjects.scenario, gm=gm_style) if is_playable(subjects.scenario) else None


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
    request = BalanceRequest(
        subject=None if file is None else read_subject(file),
        moves=moves if isinstance(moves, str) else tuple(moves),
        displaces=displaces,
        rates=plain_rates(rates),
        gm_style=gm_style,
        quick=quick,
        trials=trials,
        seed=checked_seed(seed),
    )
    return run(request, Work(progress=progress))


def run(request: BalanceRequest, work: Work) -> Balance:
    bench, progress = official_bench(request.rates, request.gm_style), work.progress
    subjects = subjects_in(request.subject, [request.moves] if isinstance(request.moves, str) else request.moves)
    displaces = request.displaces and _a_basic_roll(request.displaces)
    yardstick = Yardstick.measured(bench, progress)
    if subjects.in_depth:
        reports = [
            _move(name, displaces, subjects, yardstick, request, work.part(i, len(subjects.moves)))
            for i, name in enumerate(counting(subjects.moves, progress))
        ]
    else:
        reports = [placed(each, yardstick) for each in yardstick.moves if each.id in subjects.moves]
    wanted = [] if request.subject is None and request.quick else subjects.playbooks
    official = official_playbooks(yardstick, progress) if wanted else []
    playbooks = [_playbook(name, subjects, yardstick, official, reports) for name in counting(wanted, progress)]
    was_played = any(report.in_play for report in reports)
    return Balance(
        request=request,
        scenario=subjects.scenario,
        in_depth=subjects.in_depth,
        move_reports=reports,
        playbook_reports=playbooks,
        official_moves=yardstick.moves,
        official_playbooks=official,
        bands=yardstick.bands,
        rates=bench.rates,
        trials=(request.trials or TRIALS) if was_played else None,
        assumptions=assumptions(bench),
    )


def _move(
    name: str, displaces: str | None, subjects: Subjects, yardstick: Yardstick, request: BalanceRequest, work: Work
) -> MoveReport:
    scales = subjects.scales(yardstick.bench, name, displaces)
    if displaces and not scales.action:
        raise InputError(f"{scales.title_of(name)} is not a move to make, so it cannot displace one")
    report = examined(scales, figures_of(scales), yardstick)
    if goals := subjects.goals_moved_by(name):
        return _apart_from(goals, report)
    if request.quick:
        return report
    scene = own_scene(subjects, request.gm_style)
    return _with_extras(report, scales, yardstick, scene, request.trials or TRIALS, request.seed, work)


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
    report: MoveReport, scales: Scales, yardstick: Yardstick, scene: Scenario | None, trials: int, seed: int, work: Work
) -> MoveReport:
    return replace(
        report,
        faults=[*report.faults, *combinations(scales, yardstick)],
        edits=edits(scales, report.figures, yardstick.bands),
        in_play=list(in_play(scales, scene, trials, seed, work)),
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


STUDY = Study(BalanceRequest, run, balance, BalanceChapter())
