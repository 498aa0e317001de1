"""The tier bounds and modifiers that bring other dice closest to given odds.

Closeness is the sum, over the bounds, of the difference in the chance of rolling under that bound.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, count, pairwise
from math import inf

from tsl_sim.dice.dice import Dice
from tsl_sim.dice.tiers import Tier
from tsl_sim.errors import InputError

# Differences are rounded to this many places, so that rounding error never breaks a tie.
PLACES = 12


def closest_tiers(dice: Dice, wanted: Sequence[Fraction]) -> tuple[Tier, ...]:
    """Tiers for `dice`, each of which can come up, with chances closest to those `wanted`."""
    if len(dice.totals) < len(wanted):
        raise InputError(f"{dice.notation} has too few different totals to fill {len(wanted)} tiers")
    under = _chances_under(dice)
    # By the position of the latest floor: the least difference so far, and the floors that give it.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for target in _targets(wanted):
        leaders = accumulate((best.get(at, (inf, ())) for at in count(min(best))), min)
        best = {
            at: (round(gap + abs(under[at] - target), PLACES), (*floors, dice.totals[at]))
            for at, (gap, floors) in zip(range(min(best) + 1, len(dice.totals)), leaders, strict=False)
        }
    _, floors = min(best.values())
    return tuple(Tier(floor, None if top is None else top - 1) for floor, top in pairwise((None, *floors, None)))


def closest_modifier(dice: Dice, tiers: Sequence[Tier], wanted: Sequence[Fraction]) -> int:
    """The modifier that brings `dice` closest to the chances `wanted`; the smallest, if several tie."""
    under = _chances_under(dice)
    bounds = list(zip([tier.floor for tier in tiers if tier.floor is not None], _targets(wanted), strict=True))

    def difference(modifier: int) -> tuple[float, int]:
        gaps = (abs(under[bisect_left(dice.totals, floor - modifier)] - target) for floor, target in bounds)
        return round(sum(gaps), PLACES), abs(modifier)

    span = dice.totals[-1] - dice.totals[0]
    return min(range(-span, span + 1), key=difference)


def _chances_under(dice: Dice) -> list[float]:
    """The chance of rolling under each total, and lastly under any higher one."""
    all_ways = sum(dice.ways)
    return [ways / all_ways for ways in accumulate(dice.ways, initial=0)]


def _targets(wanted: Sequence[Fraction]) -> list[float]:
    return [float(chance) for chance in accumulate(wanted[:-1])]
