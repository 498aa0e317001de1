"""Moves side by side: one use of each, and the scenes played with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.metrics import CHANCES
from tsl_sim.present.labels import label_among
from tsl_sim.present.wording import capitalized
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance import in_play
from tsl_sim.studies.balance.bench import Grid
from tsl_sim.studies.balance.ledger import ITEMS
from tsl_sim.studies.balance.official import Yardstick, figures_of
from tsl_sim.studies.balance.reports import LABELS
from tsl_sim.studies.balance.run import assumptions, official_bench
from tsl_sim.studies.balance.standard import TINY, Situation
from tsl_sim.studies.balance.subjects import Subjects, find, subjects_in
from tsl_sim.studies.balance.verdict import Figures, judge
from tsl_sim.studies.balance.worth import Scales
from tsl_sim.studies.compare.names import told_apart
from tsl_sim.studies.compare.request import CompareRequest
from tsl_sim.studies.compare.result import Comparison, Row
from tsl_sim.studies.request import Work

_MISSES_AT = (0, 2)


def compare_moves(request: CompareRequest, work: Work) -> Comparison:
    moves = _moves_named(request.versions)
    if len(moves) < 2:
        raise InputError("give two or more things to compare: scenes, files of moves, or moves by name")
    bench = official_bench(request.rates, request.gm_style)
    trials = None if request.quick else request.trials or in_play.TRIALS
    yardstick = Yardstick.measured(bench, work.progress)
    on_scales = [subjects.scales(bench, name) for subjects, name in moves]
    figures = [figures_of(each) for each in on_scales]
    rows = [*_one_use(figures), *_down_beats(on_scales)]
    if trials:
        rows += _played(on_scales, trials, request.seed, work)
    names = told_apart([each.name for each in figures], [subjects.scenario for subjects, _ in moves])
    return Comparison(
        request=request,
        versions=names,
        rows=rows,
        headlines=("worth", "score"),
        trials=trials,
        assumptions=assumptions(bench),
        moves=[(subjects.scenario, name) for subjects, name in moves],
        verdicts={name: judge(each, yardstick.bands)[0] for name, each in zip(names, figures, strict=True)},
    )


def _moves_named(versions: Sequence[Scenario | str]) -> list[tuple[Subjects, str]]:
    found: list[tuple[Subjects, str]] = []
    file: Subjects | None = None
    for version in versions:
        if file and isinstance(version, str) and (name := _own_move(version, file.scenario)):
            if file.moves:  # the first id to follow a file: it no longer stands for all its moves
                found, file = found[: -len(file.moves)], replace(file, moves=[])
            found.append((file, name))
            continue
        subjects = subjects_in(version)
        if subjects.playbooks and isinstance(version, str):
            raise InputError(f'"{version}" is a playbook; `tsl-sim balance` sets a playbook beside the official ones')
        if isinstance(version, Scenario):
            file = subjects
        elif file:
            file = replace(file, moves=[])
        found += ((subjects, name) for name in subjects.moves)
    return found


def _own_move(typed: str, scenario: Scenario) -> str | None:
    with suppress(InputError):
        if (name := find("move", typed, scenario)) in scenario.file.moves:
            return name
    return None


def _row(metric: str, values: Sequence[Estimate | None], scene: str = "") -> Row:
    return Row(metric, capitalized(label_among(metric, ITEMS | LABELS)), metric in CHANCES, values, scene)


def _one_use(figures: Sequence[Figures]) -> Iterator[Row]:
    yield _row("worth", [Estimate.exactly(each.worth) for each in figures])
    yield _row("score", [Estimate.exactly(each.score) for each in figures])
    for item in ITEMS:
        if any(abs(each.ledger[item]) > TINY for each in figures):
            yield _row(item, [Estimate.exactly(each.ledger[item]) for each in figures])


def _down_beats(on_scales: Sequence[Scales]) -> Iterator[Row]:
    misses = [_misses(scales) for scales in on_scales]
    if any(misses):
        for stat in _MISSES_AT:
            yield Row(f"miss_at_{stat}", f"Down beats at {stat:+}", True, [each.get(stat) for each in misses])


def _misses(scales: Scales) -> dict[int, Estimate]:
    """The chance of a down beat on its roll, or on the roll that it changes, when she is fresh."""
    occasion = scales.main_occasion
    if not (occasion and occasion.move and scales.bench.move(occasion.move).roll):
        return {}
    trial = replace(scales, grid=Grid.at(_MISSES_AT, [Situation()])).having(occasion)
    misses = trial.account("miss_xp", scales.bench.rates)[:, 0]
    return {stat: Estimate.exactly(float(chance)) for stat, chance in zip(_MISSES_AT, misses, strict=True)}


def _played(on_scales: Sequence[Scales], trials: int, seed: int, work: Work) -> Iterator[Row]:
    runs = [
        list(in_play.in_play(scales, None, trials, seed, work.part(i, len(on_scales))))
        for i, scales in enumerate(on_scales)
    ]
    for scene in zip(*runs, strict=False):
        if used := next((each for each in scene if each.having), None):
            yield _row("uses", [each.uses for each in scene], used.scene)
            for metric, without in used.lacking.items():
                yield _row(metric, [each.having.get(metric, without) for each in scene], used.scene)
