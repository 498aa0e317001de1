"""Building a roll: its modifier, its dice, and what can still change the total."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tsl_sim.dice.dice import Dice
from tsl_sim.dice.notation import USUAL_DICE, read_dice
from tsl_sim.language import log, state
from tsl_sim.language.steps import Rider, Steps
from tsl_sim.rules.columns import NO, Column, any_of, column
from tsl_sim.rules.effects import Landing, handles
from tsl_sim.rules.formulas import value
from tsl_sim.rules.resources import take_bonuses
from tsl_sim.rules.table import Moment, Use


class Layer(NamedTuple):
    """The move itself, or a rider over the rows in which it applies."""

    steps: Steps
    at: Moment


def modifier(layers: Sequence[Layer], family: tuple[str, ...], stat: str | None) -> Column:
    (move, at), *riders = layers
    best = at.table[state.STAT.of(at.me.name, None, stat)] if stat else _best(move, at)
    for rider, here in riders:
        if rider.roll:
            better = here.where((offered := _best(rider, here)) > best)
            best = better.rows.choose(offered, best)
            better.sign()
    for steps, here in layers:
        if (bonus := value(steps.bonus, here)).low or bonus.high:
            best += bonus if here is at else here.rows * bonus
            here.where(bonus.nonzero()).sign()
    return best + take_bonuses(family, at) - _penalty(layers, family)


def _best(steps: Steps, at: Moment) -> Column:
    best, *others = (value(stat, at) for stat in steps.roll)
    for other in others:
        best = best.at_least(other)
    return best


def _penalty(layers: Sequence[Layer], family: tuple[str, ...]) -> Column:
    at = layers[0].at
    game = at.table.cast.game
    hampering = {name: at.table[state.MARKED.of(at.me.name, None, name)] for name in game.hampering(family)}
    marked = any_of(hampering.values())
    size = column(game.penalty)
    for rider, here in layers:
        if isinstance(rider, Rider) and rider.penalty is not None and marked.high:
            # Of two riders that lighten it, the lighter holds.
            changed = here.where(size.equals(game.penalty) | (size > rider.penalty))
            size = changed.rows.choose(rider.penalty, size)
            changed.where(marked).sign()
    if at.table.engine.listening:
        for name, rows in hampering.items():
            at.where(rows).note(log.PENALTY, name, size)
    return marked * size


def dice_for(layers: Sequence[Layer]) -> list[tuple[Dice, Column]]:
    """The dice of each group of rows. A later rider's dice win; advantage and disadvantage cancel out."""
    (move, at), *riders = layers
    groups = [(move.dice or read_dice(USUAL_DICE), at.rows)]
    for rider, here in riders:
        if rider.dice:
            groups = [*((dice, rows.unless(here.rows)) for dice, rows in groups), (rider.dice, here.rows)]
        if rider.dice or rider.advantage or rider.disadvantage:
            here.sign()
    better = any_of(here.rows for steps, here in layers if steps.advantage)
    worse = any_of(here.rows for steps, here in layers if steps.disadvantage)
    up, down = better.unless(worse), worse.unless(better)
    split = []
    for dice, rows in groups:
        split += [(dice.with_advantage(), rows & up)] if up.any() else []
        split += [(dice.with_disadvantage(), rows & down)] if down.any() else []
        split.append((dice, rows.unless(up | down)))
    return [(dice, rows) for dice, rows in split if rows.any()]


def roll(use: Use, at: Moment, may_reroll_lowest: bool) -> None:
    """Roll in the moment's rows, in place of any dice rolled before."""
    engine = at.table.engine
    for dice, group in use.dice:
        rows, change = group & at.rows, NO
        if may_reroll_lowest:
            positions, ways, totals, changes = _with_rerolls(dice)
            position = engine.draw(positions, ways, rows)
            rolled, change = position.look_up(totals), position.look_up(changes)
        else:
            rolled = engine.draw(dice.totals, dice.ways, rows)
        only_roll = len(use.dice) == 1 and use.rolled is NO
        use.rolled = rolled if only_roll else rows.choose(rolled, use.rolled)
        use.reroll_lowest = rows.choose(change, use.reroll_lowest)
    at.note(log.DICE, amount=use.rolled)


@cache
def _with_rerolls(dice: Dice) -> tuple[tuple[int, ...], tuple[int, ...], np.ndarray, np.ndarray]:
    joint = dice.lowest_die_rerolls()
    totals, rerolled = np.array(list(joint)).T
    return tuple(range(len(joint))), tuple(joint.values()), totals, rerolled - totals


@handles("reroll")
def _reroll(landing: Landing) -> None:
    at = landing.at
    if use := at.use:
        before = use.rolled
        at.note(log.REROLL)
        if landing.effect.dice == "all":
            roll(use, at, use.reroll_lowest is not NO)
        else:
            use.rolled += at.rows * use.reroll_lowest
            use.reroll_lowest *= ~at.rows  # the lowest die is rerolled at most once
            at.note(log.DICE, amount=use.rolled)
        use.total += use.rolled - before


@handles("add_to_total")
def _add_to_total(landing: Landing) -> None:
    if use := landing.at.use:
        use.total += landing.at.rows * landing.amount


@handles("upgrade")
def _upgrade(landing: Landing) -> None:
    for at in landing.times():
        if use := at.use:
            before = use.total
            for floor in reversed(use.floors):
                use.total = (at.rows & (before < floor)).choose(floor, use.total)
            at.note(log.UPGRADE)
