"""Judging moves and playbooks by playing them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tsl_sim.errors import InputError, unknown
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import Source, with_styles
from tsl_sim.scenario.resolving import playbook_of
from tsl_sim.scenario.settings.given import Given
from tsl_sim.studies.balance.builds import builds_of, moves_to_play
from tsl_sim.studies.balance.chapter import BalanceChapter
from tsl_sim.studies.balance.evidence import explained, with_edits, with_more_play, worth_more_play
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.judging import judge
from tsl_sim.studies.balance.measuring import Shortlists, shortlisted
from tsl_sim.studies.balance.method import Method, Methods, playing
from tsl_sim.studies.balance.official import official_reports
from tsl_sim.studies.balance.playbook_reports import Builds, PlaybookReport
from tsl_sim.studies.balance.playbooks import judge_playbook, official_playbooks, stat_faults
from tsl_sim.studies.balance.reports import MoveReport
from tsl_sim.studies.balance.request import USUAL_SEED, BalanceRequest
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.subjects import Subjects, find, is_playable, read_subjects, subjects_in
from tsl_sim.studies.balance.ways import Way
from tsl_sim.studies.request import Progress, Study, Work


def balance(
    file: Source | None = None,
    *,
    moves: Sequence[str] | str = (),
    displaces: str | None = None,
    settings: Given = (),
    gm_style: str | None = None,
    quick: bool = False,
    edits: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Judge the moves and playbooks of a file, by playing sessions with and without them.

    `file` is a path, a shipped example's name, a dict shaped like the file, or an official move's or playbook's
    name. Without it, every official move and playbook is listed. `moves` narrows it to these. `displaces` names
    the basic move that everyone would otherwise roll. `quick` leaves out edits, pairs, the other tables and her
    own scene, and from the official list, playbooks. `edits` puts the edits back.
    """
    request = BalanceRequest(
        subject=next(iter(read_subjects([] if file is None else [file], settings)), None),
        moves=moves if isinstance(moves, str) else tuple(moves),
        displaces=displaces,
        gm_style=gm_style,
        quick=quick,
        edits=edits,
        trials=trials,
        seed=USUAL_SEED if seed is None else int(seed),
    )
    return run(request, Work(progress=progress))


def run(request: BalanceRequest, work: Work) -> Balance:
    subjects = subjects_in(request.subject, [request.moves] if isinstance(request.moves, str) else request.moves)
    displaces = request.displaces and _a_basic_roll(request.displaces)
    is_a_survey = not subjects.in_depth and len(subjects.playbooks) > 1
    names = [] if is_a_survey and request.quick else subjects.playbooks
    with playing(request.gm_style, request.trials, request.seed) as methods:
        library, shortlists = subjects.library(methods.gm_style), dict[Judged, Sequence[Way]]()
        moves = [subjects.judged(name, methods.gm_style, displaces) for name in subjects.moves if subjects.in_depth]
        # Each draft of a lone house rule is set against the same game, whose yardsticks are then known already.
        method = methods.under(moves[0].library if len(moves) == 1 and not names else library, work.part(0, 4))
        if subjects.in_depth:
            reports, shortlists = _by_game(moves, subjects, request, methods, work.part(1, 4))
        else:
            reports = list(official_reports(subjects.moves, method, work.part(1, 4)).values())
        official = official_playbooks(method, work.part(2, 4)) if names else []
        part = work.part(3, 4)
        playbooks = [
            playbook_report(name, subjects, reports, shortlists, official, method, part.part(position, len(names)))
            for position, name in enumerate(names)
        ]
        return Balance(
            request=request,
            scenario=subjects.scenario,
            in_depth=subjects.in_depth,
            move_reports=reports,
            playbook_reports=playbooks,
            official_playbooks=official,
            lines=method.lines,
            trials=method.trials,
            assumptions=method.assumptions,
        )


def _a_basic_roll(typed: str) -> str:
    rolls = [name for name, move in rulebook.basic_moves().items() if move.roll]
    if (name := find("move", typed)) not in rolls:
        raise InputError(unknown("basic roll", typed, rolls))
    return name


def _by_game(
    moves: Sequence[Judged], subjects: Subjects, request: BalanceRequest, methods: Methods, work: Work
) -> tuple[list[MoveReport], dict[Judged, Sequence[Way]]]:
    """A house rule is judged under the rest of her game, and any other move under the whole of it."""
    groups: dict[str, list[Judged]] = defaultdict(list)
    for judged in moves:
        groups[judged.library.key].append(judged)
    reports, shortlists = dict[str, MoveReport](), dict[Judged, Sequence[Way]]()
    for position, alike in enumerate(groups.values()):
        part = work.part(position, len(groups))
        found, ways = _moves(alike, subjects, request, methods.under(alike[0].library, Work()), part)
        reports |= {report.id: report for report in found}
        shortlists |= ways
    return [reports[judged.name] for judged in moves], shortlists


def _moves(
    moves: Sequence[Judged], subjects: Subjects, request: BalanceRequest, method: Method, work: Work
) -> tuple[list[MoveReport], Shortlists]:
    parts = 8 if request.edits or not request.quick else 2
    shortlists = shortlisted([judged for judged in moves if not judged.is_narrative], method, work.part(0, parts))
    found = judge(moves, method, work.part(1, parts), shortlists)
    reports = {judged: explained(judged, report, subjects) for judged, (report, _) in found.items()}
    bests = worth_more_play(found, subjects)
    if not request.quick:
        scene = with_styles(subjects.scenario, gm=request.gm_style) if is_playable(subjects.scenario) else None
        reports = with_more_play(reports, bests, subjects, scene, method, work.part(2, 4))
    if request.edits or not request.quick:
        reports = with_edits(reports, bests, method, work.part(3, 4))
    return list(reports.values()), shortlists


def playbook_report(
    name: str,
    subjects: Subjects,
    moves: Sequence[MoveReport],
    shortlists: Shortlists,
    official: Sequence[Builds],
    method: Method,
    work: Work,
) -> PlaybookReport:
    """`moves` and `shortlists` hold what is already known of its moves."""
    file, library = subjects.scenario.file, subjects.library(method.house.gm_style)
    playbook = playbook_of(name, file)
    if name in file.playbooks:
        known = {judged: ways for judged, ways in shortlists.items() if not judged.is_everyones}
        names = {judged.name for judged in known}
        others = [judged for judged in moves_to_play(name, library) if judged.name not in names]
        known |= shortlisted(others, method, work.part(0, 2))
        builds = builds_of(name, library, known, method, work.part(1, 2))
    else:
        builds = next(each for each in official if each.id == name)
    own = [each for each in moves if each.id in playbook.moves]
    pairs = list({pair.ids: pair for each in own for pair in each.pairs}.values())
    return replace(judge_playbook(builds, official, own), faults=list(stat_faults(playbook, library.game)), pairs=pairs)


STUDY = Study(BalanceRequest, run, balance, BalanceChapter())
