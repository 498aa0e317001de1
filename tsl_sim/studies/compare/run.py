"""Versions of a move, whole scenes or campaigns, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from tsl_sim.errors import InputError, Problem
from tsl_sim.figures.estimates import Estimate, as_columns
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.metrics import AMOUNTS, CHANCES
from tsl_sim.scenario.loading import Source, is_a_file, load, with_styles
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.studies.assumptions import assumptions as scene_assumptions
from tsl_sim.studies.balance import in_play
from tsl_sim.studies.balance.bench import Bench, Grid
from tsl_sim.studies.balance.ledger import ITEMS
from tsl_sim.studies.balance.official import Yardstick, counting
from tsl_sim.studies.balance.run import assumptions, official_bench
from tsl_sim.studies.balance.standard import Situation
from tsl_sim.studies.balance.subjects import Subjects, find, subjects_in
from tsl_sim.studies.balance.verdict import figures_of, judge
from tsl_sim.studies.balance.worth import TINY, Scales
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.campaign.run import CAMPAIGN_TRIALS, campaign
from tsl_sim.studies.evaluate import TRIALS, measure
from tsl_sim.studies.request import Progress, Request, Study, check_run, checked_seed
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.version import versions

_MISSES_AT = (0, 2)


class Measure(NamedTuple):
    """One figure for every version. `scene` is empty for a figure of one use, or of the scenes being compared."""

    scene: str
    metric: str
    values: Sequence[Estimate | None]
    of_campaigns: bool = False

    def differences(self) -> list[Estimate | None]:
        """From the first version."""
        first, *others = self.values
        return [None, *(each and first and each - first for each in others)]


@dataclass(frozen=True, repr=False)
class Comparison(ChartedResult):
    topic = "compare"

    versions: Sequence[str]
    verdicts: Mapping[str, str]  # empty when scenes are compared
    trials: int | None  # None when every figure is exact
    seed: int | None
    assumptions: Sequence[str]
    _measures: Sequence[Measure]
    _paths: Sequence[Path]
    sessions: Sequence[int] = ()  # of each version, when campaigns are compared

    def records(self) -> list[Record]:
        return [
            {"version": version, "scene": row.scene or None, "metric": row.metric, **value.to_dict()}
            | as_columns("difference", gap)
            | {"tie": in_play.is_tie(gap) if gap and not gap.cut_off else None}
            for row in self._measures
            for version, value, gap in zip(self.versions, row.values, row.differences(), strict=True)
            if value
        ]

    def to_dict(self) -> Record:
        return {
            "compared": list(self.versions),
            "sessions": list(self.sessions),
            "verdicts": dict(self.verdicts),
            "figures": self.records(),
            "trials": self.trials,
            "seed": self.seed,
            "assumptions": list(self.assumptions),
            "versions": versions(),
        }


@repeatable
def compare(
    *versions: Source,
    rates: Mapping[str, float | str] | None = None,
    gm_style: str | None = None,
    quick: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Set each version beside the first.

    Two or more playable scenes are compared as scenes, and campaigns as campaigns. Anything else is compared as
    moves: a file stands for all its moves, unless ids in it follow, and an official move is given by name. `quick`
    leaves out playing moves.
    """
    check_run(trials)
    seed = checked_seed(seed)
    if len(versions) > 1 and all(map(is_a_file, versions)):
        scenes = [load(each) for each in versions]
        if all(each.file.campaign or in_play.is_playable(each) for each in scenes):
            scenes = [with_styles(each, gm=gm_style) for each in scenes]
            if any(each.file.campaign for each in scenes):
                return _campaigns(scenes, trials or CAMPAIGN_TRIALS, seed, progress)
            return _scenes(scenes, trials or TRIALS, seed, progress)
    if len(moves := _moves_named(versions)) < 2:
        raise InputError("give two or more things to compare: scenes, files of moves, or moves by name")
    return _moves(moves, official_bench(rates, gm_style), None if quick else trials or in_play.TRIALS, seed, progress)


def _told_apart(names: Sequence[str], scenarios: Sequence[Scenario]) -> list[str]:
    """Versions often share a name; then their files, or else their places, tell them apart."""
    files = [each.source.stem if each.source else "" for each in scenarios]
    labels = [
        f"{name} ({file})" if names.count(name) > 1 and file else name for name, file in zip(names, files, strict=True)
    ]
    return [f"{name} ({i + 1})" if labels.count(labels[i]) > 1 else labels[i] for i, name in enumerate(names)]


def _scenes(scenes: Sequence[Scenario], trials: int, seed: int, progress: Progress | None) -> Comparison:
    measured = [measure(scene, trials, seed + i) for i, scene in enumerate(counting(scenes, progress))]
    metrics = dict.fromkeys([*(name for scene in scenes for name in scene.file.endings), *CHANCES, *AMOUNTS])
    rows = [Measure("", metric, [each.metrics.get(metric) for each in measured]) for metric in metrics]
    names = _told_apart([each.name for each in scenes], scenes)
    assumed = _pooled(names, [scene_assumptions(each) for each in scenes])
    run: tuple[int | None, int | None] = (trials, seed) if any(each.trials for each in measured) else (None, None)
    return Comparison(names, {}, *run, assumed, rows, [path for scene in scenes for path in scene.paths])


def _campaigns(files: Sequence[Scenario], trials: int, seed: int, progress: Progress | None) -> Comparison:
    if lone := next((each for each in files if not each.file.campaign), None):
        message = (
            f'"{lone.name}" is one scene, so it has no figures to set beside a campaign\'s; '
            'add "campaign: {sessions: 1}" to play it as a session'
        )
        raise InputError(Problem(message, lone.origin))
    sessions = [schedule_of(each).campaign.sessions for each in files]
    played = [campaign(each, trials=trials, seed=seed + i) for i, each in enumerate(counting(files, progress))]
    rows = [Measure("", name, [each.metrics[name] for each in played], of_campaigns=True) for name in CAMPAIGN_METRICS]
    names = _told_apart([each.name for each in files], files)
    assumed = _pooled(names, [each.assumptions for each in played])
    paths = [path for each in files for path in each.paths]
    return Comparison(names, {}, trials, seed, assumed, rows, paths, sessions)


def _pooled(names: Sequence[str], each_own: Sequence[Sequence[str]]) -> list[str]:
    """What all versions assume, and then the rest by name."""
    shared = [line for line in each_own[0] if all(line in lines for lines in each_own)]
    own = [
        f"{name}: {line}" for name, lines in zip(names, each_own, strict=True) for line in lines if line not in shared
    ]
    return shared + own


def _moves_named(versions: Sequence[Source]) -> list[tuple[Subjects, str]]:
    found: list[tuple[Subjects, str]] = []
    file: Subjects | None = None
    for version in versions:
        if file and not is_a_file(version) and (name := _own_move(str(version), file.scenario)):
            if file.moves:  # the first id to follow a file: it no longer stands for all its moves
                found, file = found[: -len(file.moves)], replace(file, moves=[])
            found.append((file, name))
            continue
        subjects = subjects_in(version)
        if subjects.playbooks and not is_a_file(version):
            raise InputError(f'"{version}" is a playbook; `tsl-sim balance` sets a playbook beside the official ones')
        if is_a_file(version):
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


def _moves(
    moves: Sequence[tuple[Subjects, str]], bench: Bench, trials: int | None, seed: int, progress: Progress | None
) -> Comparison:
    yardstick = Yardstick.measured(bench, progress)
    on_scales = [subjects.scales(bench, name) for subjects, name in moves]
    figures = [figures_of(each) for each in on_scales]
    columns = [
        {"worth": each.worth, "score": each.score} | each.ledger | _misses(scales)
        for each, scales in zip(figures, on_scales, strict=True)
    ]
    rows = [
        Measure("", key, [Estimate.exactly(each[key]) if key in each else None for each in columns])
        for key in dict.fromkeys(key for each in columns for key in each)
        if key not in ITEMS or any(abs(each[key]) > TINY for each in columns)
    ]
    rows += _played(on_scales, trials, seed, progress) if trials else ()
    scenarios = [subjects.scenario for subjects, _ in moves]
    names = _told_apart([each.name for each in figures], scenarios)
    verdicts = {name: judge(each, yardstick.bands)[0] for name, each in zip(names, figures, strict=True)}
    paths = [path for each in scenarios for path in each.paths]
    return Comparison(names, verdicts, trials, seed if trials else None, assumptions(bench), rows, paths)


def _misses(scales: Scales) -> dict[str, float]:
    """The chance of a down beat on its roll, or on the roll that it changes, when she is fresh."""
    occasion = scales.main_occasion
    if not (occasion and occasion.move and scales.bench.move(occasion.move).roll):
        return {}
    trial = replace(scales, grid=Grid.at(_MISSES_AT, [Situation()])).having(occasion)
    misses = trial.account("miss_xp", scales.bench.rates)[:, 0]
    return {f"miss_at_{stat}": float(chance) for stat, chance in zip(_MISSES_AT, misses, strict=True)}


def _played(on_scales: Sequence[Scales], trials: int, seed: int, progress: Progress | None) -> Iterator[Measure]:
    runs = [
        list(in_play.in_play(scales, None, trials, seed + 2 * i))
        for i, scales in enumerate(counting(on_scales, progress))
    ]
    for scene in zip(*runs, strict=False):
        if used := next((each for each in scene if each.having), None):
            yield Measure(used.scene, "uses", [each.uses for each in scene])
            for metric, without in used.lacking.items():
                yield Measure(used.scene, metric, [each.having.get(metric, without) for each in scene])


STUDY = Study(Request, lambda request, work: compare(), compare)  # TO CONVERT
