"""What the faces show besides their total: a pair, and how many sixes. These are counted hand by hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from tsl_sim.dice.counting import MOST_HANDS, MOST_REROLLS, Hand, hand_count, whole_hands
from tsl_sim.dice.dice import Dice
from tsl_sim.dice.pools import Pool
from tsl_sim.errors import InputError


class Throw(NamedTuple):
    total: int
    doubles: bool  # among the dice that are kept; if only one is, among all of them
    sixes: int  # dice that show their highest face, leaving out any that are dropped for being high


@lru_cache(maxsize=64)
def throws_of(dice: Dice) -> dict[Throw, int]:
    """The ways of each."""
    if any(pool.rerolls_lowest for pool in dice.pools):
        raise InputError(f'cannot look at the faces of {dice.notation}; leave out "rol" and use the effect "reroll"')
    found = Counter[Throw]()
    for hands, ways in _every_hand(dice):
        found[_throw(dice, hands)] += ways
    return dict(found)


@lru_cache(maxsize=64)
def lowest_rerolled(dice: Dice) -> dict[tuple[Throw, Throw], int]:
    """The ways of each throw, with what it becomes once its lowest kept die is rerolled."""
    kinds = {die: die.ways() for pool in dice.pools for die, _ in pool.dice}
    if prod(map(hand_count, dice.pools)) * max(map(len, kinds.values())) > MOST_REROLLS:
        raise _too_many(dice)
    scale, found = prod(sum(ways.values()) for ways in kinds.values()), Counter[tuple[Throw, Throw]]()
    for hands, ways in _every_hand(dice):
        kept = ((at, place) for at, pool in enumerate(dice.pools) for place in _kept(pool))
        # Of two dice that tie for lowest, a player rerolls the one with more to gain.
        at, place = min(kept, key=lambda each: (hands[each[0]][each[1]][0], -hands[each[0]][each[1]][1].mean()))
        before, die = _throw(dice, hands), hands[at][place][1]
        for face, new_ways in kinds[die].items():
            changed = (*hands[:at], (*hands[at][:place], (face, die), *hands[at][place + 1 :]), *hands[at + 1 :])
            found[before, _throw(dice, changed)] += ways * new_ways * scale // sum(kinds[die].values())
    return dict(found)


@lru_cache(maxsize=64)
def rivals_of(dice: Dice) -> dict[tuple[int, ...], int]:
    """The ways of each hand that it is rolled against, with the faces in ascending order."""
    found = Counter[tuple[int, ...]]()
    for hand, ways in whole_hands(dice.against) if dice.against else [((), 1)]:
        found[tuple(face for face, _ in hand)] += ways
    return dict(sorted(found.items()))


def _every_hand(dice: Dice) -> Iterator[tuple[tuple[Hand, ...], int]]:
    if prod(map(hand_count, dice.pools)) > MOST_HANDS:
        raise _too_many(dice)
    for each in product(*map(whole_hands, dice.pools)):
        yield tuple(hand for hand, _ in each), prod(ways for _, ways in each)


def _too_many(dice: Dice) -> InputError:
    limit = "the limit is about the size of 15d6, 7d10 or 2d100"
    return InputError(f"{dice.notation} has too many dice to look for pairs or sixes: {limit}")


def _kept(pool: Pool) -> range:
    return range(pool.drop_lowest, pool.size - pool.drop_highest)


def _throw(dice: Dice, hands: Sequence[Hand]) -> Throw:
    pairs = list(zip(dice.pools, hands, strict=True))
    kept = [(pool.sign, hand[place][0]) for pool, hand in pairs for place in _kept(pool)]
    compared = [face for _, face in kept] if len(kept) > 1 else [face for face, _ in hands[0]]
    counted = (each for pool, hand in pairs if pool.sign > 0 for each in hand[: pool.size - pool.drop_highest])
    return Throw(
        total=dice.bonus + sum(sign * face for sign, face in kept),
        doubles=len(set(compared)) < len(compared) and len(hands[0][0][1].faces) > 1,
        sixes=sum(face == die.faces[-1] and len(die.faces) > 1 for face, die in counted),
    )
