"""Finding the `favours` under which players make each basic move as often as a log shows."""

from collections import Counter
from collections.abc import Mapping
from math import exp, log
from statistics import fmean

from tsl_sim.figures.estimates import chance_of
from tsl_sim.language.habits import TYPICAL
from tsl_sim.language.log import Tally
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.learned import TYPICAL_ROLLS
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.evaluate import evaluate
from tsl_sim.studies.learn.result import MoveShare

_TRIALS, _SEED = 4_000, 0  # so that one log always gives one file
_ROUNDS = 8
_NEAR_ENOUGH = 0.004
_MOST = 20  # times the usual weight, either way


def mixed_moves(scene: Scenario) -> list[str]:
    """Those that typical players draw among, and roll."""
    actions = rulebook.styles(scene.game).players[TYPICAL].actions
    return [each.move for each in actions if each.weight and scene.moves[each.move].roll]


def fitted_mix(counts: Counter[str | None], scene: Scenario) -> list[MoveShare]:
    """A move is not always open, and some rolls are not drawn by weight, so the weights are found by playing."""
    moves = mixed_moves(scene)
    logged = sum(counts[move] for move in moves)
    if not logged:
        return []
    favours = dict.fromkeys(moves, 1.0)
    typical = played = _mix_with(favours, scene)
    wanted = {move: (counts[move] + TYPICAL_ROLLS * typical[move]) / (logged + TYPICAL_ROLLS) for move in moves}
    for _ in range(_ROUNDS):
        if all(abs(played[move] - wanted[move]) < _NEAR_ENOUGH for move in moves):
            break
        favours = _scaled({move: favours[move] * (wanted[move] + 1e-4) / (played[move] + 1e-4) for move in moves})
        played = _mix_with(favours, scene)
    return [
        MoveShare(
            move, counts[move], chance_of(counts[move], logged), typical[move], wanted[move], played[move], favour
        )
        for move, favour in favours.items()
    ]


def _scaled(favours: Mapping[str, float]) -> dict[str, float]:
    """Only their ratios matter, so they are centred on 1."""
    middle = exp(fmean(map(log, favours.values())))
    return {move: float(f"{min(max(each / middle, 1 / _MOST), _MOST):.3g}") for move, each in favours.items()}


def _mix_with(favours: Mapping[str, float], scene: Scenario) -> dict[str, float]:
    variant = Patch.set(("players",), {"style": TYPICAL, "favours": favours}).apply(scene)
    (measured,) = evaluate([variant], _TRIALS, _SEED, details=True, exact_if_cheap=False)
    uses = {move: measured.totals.sums[Tally("move", "players", move)] for move in favours}
    return {move: times / (sum(uses.values()) or 1) for move, times in uses.items()}
