"""Lining up a move's tiers, so that what they share runs once for all their rows."""

from collections.abc import Sequence
from typing import NamedTuple

from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula
from tsl_sim.language.references import ONE


class Shared(NamedTuple):
    """An effect that several tiers have at the same point, perhaps with different counts."""

    effect: Effect
    counts: dict[int, Formula]  # by the tier's position


def align(tiers: Sequence[Sequence[Effect]]) -> list[Shared]:
    """One list that keeps every tier's order."""
    waiting = [list(tier) for tier in tiers]
    steps = []
    while any(waiting):
        lead = max(waiting, key=len)[0]
        sharing = [i for i, effects in enumerate(waiting) if effects and _alike(effects[0], lead)]
        steps.append(Shared(lead, {i: waiting[i].pop(0).count for i in sharing}))
    return steps


def _alike(one: Effect, other: Effect) -> bool:
    if isinstance(one.count.tree, int) and isinstance(other.count.tree, int):
        return dict(one) | {"count": ONE} == dict(other) | {"count": ONE}
    return dict(one) == dict(other)
