"""What stands beside a move's verdict: its kin, its faults, other tables, pairs, and edits."""

from collections.abc import Mapping
from dataclasses import replace

from tsl_sim.errors import listed
from tsl_sim.language.ids import titled
from tsl_sim.present.english import describe
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.bench import Bench
from tsl_sim.studies.balance.edits import edits
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.kin import official_moves, relatives
from tsl_sim.studies.balance.measuring import Best, Measure
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.official import official_reports
from tsl_sim.studies.balance.one_use import held, sure_rolls
from tsl_sim.studies.balance.own_scene import in_her_own_scene
from tsl_sim.studies.balance.pairs import strong_pairs
from tsl_sim.studies.balance.reports import MoveReport, Standing
from tsl_sim.studies.balance.subjects import Subjects
from tsl_sim.studies.balance.tables import across_tables
from tsl_sim.studies.balance.verdict import placing
from tsl_sim.studies.request import Work

_OUT_OF_LINE = ("weak", "strong", "broken")
_FEW = 3  # of more moves than this, only those out of line or near it get their kin and the other tables played


def explained(judged: Judged, report: MoveReport, subjects: Subjects) -> MoveReport:
    """With all that needs no more play."""
    scenario = Bench(judged.by_its_own_name).cast(held(judged.name, *judged.kit)).scenario
    kin = [Standing(name, official_moves()[name].name or titled(name)) for name in relatives(judged)]
    report = replace(report, english=describe(judged.move, scenario), unread=judged.move.unread, relatives=kin)
    if goals := subjects.goals_moved_by(judged.name):
        tracks = listed(map(titled, goals))
        limit = f"That leaves out {tracks}, on which the scene's endings turn: judge those with simulate."
        return replace(report, reason=f"{report.reason} {limit}", caveats=())
    return replace(report, faults=[] if judged.is_narrative else list(sure_rolls(judged)))


def worth_more_play(
    found: Mapping[Judged, tuple[MoveReport, Measure | None]], subjects: Subjects
) -> dict[Judged, Best]:
    """The real stakes of a move that serves a scene's own goal are not played, so more of this would mislead."""
    return {
        each: measured.best
        for each, (_, measured) in found.items()
        if measured and not subjects.goals_moved_by(each.name)
    }


def with_edits(
    reports: Mapping[Judged, MoveReport], bests: Mapping[Judged, Best], method: Method, work: Work
) -> dict[Judged, MoveReport]:
    found = dict(reports)
    for position, (judged, best) in enumerate(bests.items()):
        report = reports[judged]
        if report.verdict == "broken" or (report.verdict in _OUT_OF_LINE and _is_by_its_figures(report, best)):
            mends = edits(judged, report.verdict, best.ways, method, work.part(position, len(bests)))
            found[judged] = replace(report, edits=mends, no_edit_found=not mends)
    return found


def with_more_play(
    reports: Mapping[Judged, MoveReport],
    bests: Mapping[Judged, Best],
    subjects: Subjects,
    scene: Scenario | None,
    method: Method,
    work: Work,
) -> dict[Judged, MoveReport]:
    notable = [
        each for each in bests if len(reports) <= _FEW or reports[each].verdict in _OUT_OF_LINE or reports[each].near
    ]
    kin = official_reports(
        (each.id for judged in notable for each in reports[judged].relatives), method, work.part(0, 3)
    )
    placed = {each: bests[each] for each in notable if _is_by_its_figures(reports[each], bests[each])}
    tables = across_tables(placed, method, work.part(1, 3))
    hand = {judged: best.overall.way for judged, best in bests.items() if not judged.is_everyones}
    pairs = strong_pairs(hand, bool(subjects.playbooks), method, work.part(2, 3))
    found = dict(reports)
    for judged in bests:
        report = reports[judged]
        if scene:
            own = in_her_own_scene(judged, scene, 2 * method.trials, method.seed, Work())
            report = replace(report, in_play=[*report.in_play, *own])
        found[judged] = replace(
            report,
            relatives=[kin[each.id].standing if judged in notable else each for each in report.relatives],
            tables=tables.get(judged),
            pairs=[pair for pair in pairs if judged.name in pair.ids],
        )
    return found


def _is_by_its_figures(report: MoveReport, best: Best) -> bool:
    """And not by a loop, by its text alone, or for want of any."""
    return placing(best.strength, best.lines).verdict == report.verdict and not report.loops
