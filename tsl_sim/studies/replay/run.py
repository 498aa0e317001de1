"""Playing many scenes, and keeping the log of one."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tsl_sim.engines.replay import Metrics, Told, tell
from tsl_sim.language import log
from tsl_sim.scenario.loading import Source, load, load_scene
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.replay.chapter import ReplayChapter
from tsl_sim.studies.replay.request import AMONG, RANKS, ReplayRequest
from tsl_sim.studies.replay.result import Replay, Step
from tsl_sim.studies.request import Study, Work, checked_seed


def replay(
    file: Source,
    *,
    kind: str = "typical",
    seed: int | None = None,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
) -> Replay:
    """Tell one scene: a typical, lucky or disastrous one out of a thousand, or a random one."""
    request = ReplayRequest(
        scenario=load(file, party), kind=kind, seed=checked_seed(seed), players_style=players_style, gm_style=gm_style
    )
    return run(request, Work())


def run(request: ReplayRequest, work: Work) -> Replay:
    scene = load_scene(request.scenario, request.players_style, request.gm_style)
    told = tell(scene, request.seed, AMONG, partial(_choose, request.kind))
    steps = list(_steps(told))
    return Replay(request=request, scene=scene, steps=steps, metrics=told.metrics, assumptions=assumptions(scene))


def _steps(told: Told) -> Iterator[Step]:
    turn = 0
    for entry, amount in told.log:
        turn += entry.line == log.TURN
        if not entry.line.aside:
            yield Step(turn, entry, amount)


def _choose(kind: str, metrics: Metrics) -> int:
    rank = RANKS[kind]
    if rank is None:
        return 0
    ranked = np.lexsort((metrics["turns"], metrics["conditions_taken"], metrics["pcs_out"], -metrics["success"]))
    if kind != "typical":
        return int(ranked[int(rank * AMONG)])
    # The middle of that ranking may be long or short, so go by nearness to every median instead.
    counts = (metrics[name] for name in ("success", "pcs_out", "conditions_taken", "turns"))
    return int(np.argmin(np.sum([abs(count - np.median(count)) / (count.std() or 1) for count in counts], axis=0)))


STUDY = Study(ReplayRequest, run, replay, ReplayChapter())
