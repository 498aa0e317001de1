"""Every legal starting build of a playbook, and its best fully advanced one."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

import numpy as np

from tsl_sim.engines.tape import Values
from tsl_sim.errors import listed
from tsl_sim.language.game import BOOK
from tsl_sim.language.ids import titled
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.advances import OF_EACH_KIND
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.resolving import STARTING_BOOSTS, STARTING_PICKS
from tsl_sim.studies.balance.bench import Bench, Grid, Line
from tsl_sim.studies.balance.cache import cached
from tsl_sim.studies.balance.loops import loops
from tsl_sim.studies.balance.official import Yardstick, counting
from tsl_sim.studies.balance.reports import Build, Builds
from tsl_sim.studies.balance.standard import TINY, standard
from tsl_sim.studies.balance.verdict import Verdict
from tsl_sim.studies.balance.worth import Scales, basic_rolls
from tsl_sim.studies.request import Progress

_LINES_AT_ONCE = 10


def official_playbooks(yardstick: Yardstick, progress: Progress | None = None) -> list[Builds]:
    def work_out() -> list[Builds]:
        names = counting(rulebook.PLAYBOOK_FILES, progress)
        return [builds_of(name, rulebook.playbook(name), yardstick.bench, yardstick) for name in names]

    return cached(Builds, yardstick.bench.settings, work_out)


def builds_of(name: str, playbook: Playbook, bench: Bench, yardstick: Yardstick) -> Builds:
    """A build is worth its stats on the usual mix of basic rolls, plus the score of each move at those stats."""
    kit, optional = _kit(playbook)
    lines = _starting_lines(playbook)
    base, scores = _values(bench, lines, kit), {move: _scores(bench, lines, move) for move in optional}
    starting = [
        Build(_stats(line), picks, round(float(base[i] + sum(scores[move][i] for move in picks)), 9))
        for i, line in enumerate(lines)
        for picks in combinations(optional, min(STARTING_PICKS, len(optional)))
    ]
    starting.sort(key=lambda build: -build.value)
    advanced = _advanced(playbook, tuple(starting[0].stats.values()), bench, yardstick)
    grid = Grid((tuple(advanced.stats.values()),), standard().situations)
    on_scales = [Scales(bench.with_file(bench.file), move, grid) for move in (*kit, *optional)]
    found = [f"{each.title_of(each.name)}: {loop}" for each in on_scales for loop in loops(each)]
    return Builds(name, playbook.name or titled(name), tuple(starting), advanced, tuple(found))


def _kit(playbook: Playbook) -> tuple[list[str], list[str]]:
    kit = list(dict.fromkeys(playbook.feature + playbook.starting))
    return kit, [move for move in dict.fromkeys(playbook.optional) if move not in kit]


def _stats(line: Line) -> dict[str, int]:
    return dict(zip(BOOK.stats, line, strict=True))


def _raised(line: Line, stats: Sequence[str]) -> Line:
    return tuple(min(value + stats.count(stat), max(value, BOOK.highest_stat)) for stat, value in _stats(line).items())


def _starting_lines(playbook: Playbook) -> list[Line]:
    if playbook.stats and not playbook.columns:
        return [tuple(playbook.stats.get(stat, 0) for stat in BOOK.stats)]
    columns = [tuple(column.get(stat, 0) for stat in BOOK.stats) for column in playbook.columns or [{}]]
    return list(
        dict.fromkeys(_raised(each, boosts) for each in columns for boosts in combinations(BOOK.stats, STARTING_BOOSTS))
    )


def _grids(lines: Sequence[Line]) -> Iterator[Grid]:
    for first in range(0, len(lines), _LINES_AT_ONCE):
        yield Grid(tuple(lines[first : first + _LINES_AT_ONCE]), standard().situations)


def _scores(bench: Bench, lines: Sequence[Line], move: str) -> Values:
    return np.concatenate([Scales(bench.with_file(bench.file), move, grid).scores() for grid in _grids(lines)])


def _values(bench: Bench, lines: Sequence[Line], moves: Sequence[str]) -> Values:
    def basic(grid: Grid) -> Values:
        worths = [grid.mean(bench.official.trial((), each, grid).worth(bench.rates)) for each in basic_rolls()]
        return np.asarray(np.average(worths, axis=0, weights=[each.times for each in basic_rolls()]))

    return np.concatenate([basic(grid) for grid in _grids(lines)]) + sum(_scores(bench, lines, move) for move in moves)


def _advanced(playbook: Playbook, start: Line, bench: Bench, yardstick: Yardstick) -> Build:
    """The best starting stats, with all six Advances spent as well as they can be."""
    kit, optional = _kit(playbook)
    boosts = combinations_with_replacement(BOOK.stats, OF_EACH_KIND)
    lines = list(dict.fromkeys(_raised(start, each) for each in boosts))
    on_offer = {
        move
        for name in rulebook.PLAYBOOK_FILES
        for move in _kit(rulebook.playbook(name))[1] + list(rulebook.playbook(name).starting)
    }
    strongest = sorted(yardstick.moves, key=lambda each: -each.score)
    borrowed = [
        each.id for each in strongest if each.id in on_offer - {*kit, *optional} and not bench.move(each.id).exclusive
    ][:OF_EACH_KIND]
    base, scores = _values(bench, lines, kit + borrowed), {move: _scores(bench, lines, move) for move in optional}

    def build(i: int) -> Build:
        picks = sorted(optional, key=lambda move: -scores[move][i])[: STARTING_PICKS + OF_EACH_KIND]
        value = base[i] + sum(scores[move][i] for move in picks)
        return Build(_stats(lines[i]), (*picks, *borrowed), round(float(value), 9))

    return max(map(build, range(len(lines))), key=lambda each: each.value)


def judge_playbook(builds: Builds, official: Sequence[Builds], broken_moves: Sequence[str]) -> tuple[Verdict, str]:
    """Its best starting build, its middling one and its advanced one are each set against the official range."""
    if builds.loops:
        return "broken", builds.loops[0]
    if broken_moves:
        return "broken", f"It holds {listed(broken_moves)}, which must be mended first."
    measures = {
        "best starting build": [each.best for each in (builds, *official)],
        "middling starting build": [each.middle for each in (builds, *official)],
        "fully advanced build": [each.advanced.value for each in (builds, *official)],
    }
    findings: dict[Verdict, str] = {}
    for what, (value, *others) in measures.items():
        low, high = min(others), max(others)
        reason = f"A roll by its {what} is worth {value:.2f}; the official playbooks run from {low:.2f} to {high:.2f}."
        verdict: Verdict = "in_line"
        if value > high + TINY:
            verdict = "broken" if value > high + (high - low) else "strong"
        elif value < low - TINY:
            verdict = "weak"
        findings.setdefault(verdict, reason)
    gravest: tuple[Verdict, ...] = ("broken", "strong", "weak", "in_line")
    return next((verdict, findings[verdict]) for verdict in gravest if verdict in findings)


def stat_faults(playbook: Playbook) -> Iterator[str]:
    def shape(column: dict[str, int]) -> tuple[int, ...]:
        return tuple(sorted((column.get(stat, 0) for stat in BOOK.stats), reverse=True))

    shapes = {shape(column) for name in rulebook.PLAYBOOK_FILES for column in rulebook.playbook(name).columns}
    usual = listed((", ".join(f"{value:+}" for value in each) for each in sorted(shapes)), "or")
    if not playbook.columns:
        yield f'It has no stat "columns". Each official column holds {usual}.'
    for number, column in enumerate(playbook.columns, 1):
        if shape(column) not in shapes:
            own = ", ".join(f"{value:+}" for value in shape(column))
            yield f"Column {number} holds {own}, where each official column holds {usual}."
