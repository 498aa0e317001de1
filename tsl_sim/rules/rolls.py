"""Building a roll: its modifier, its total, and what can still change the total."""

from collections.abc import Sequence
from functools import cache

from tsl_sim.dice.dice import Dice
from tsl_sim.language import log, state
from tsl_sim.rules.columns import NO, Column
from tsl_sim.rules.effects import Landing, handles
from tsl_sim.rules.engine import Odds
from tsl_sim.rules.faces import reroll_one_face, roll_the_rivals, show_the_faces
from tsl_sim.rules.formulas import value
from tsl_sim.rules.penalties import take_penalty
from tsl_sim.rules.resources import take_bonuses
from tsl_sim.rules.table import Layer, Moment, Use


def modifier(layers: Sequence[Layer], family: tuple[str, ...]) -> Column:
    """All that is added besides the stat."""
    at, added = layers[0].at, NO
    for steps, here in layers:
        if (bonus := value(steps.bonus, here)).low or bonus.high:
            added += bonus if here is at else here.rows * bonus
            here.where(bonus.nonzero()).sign()
    return added + take_bonuses(family, at) - take_penalty(layers, family)


def roll(use: Use, at: Moment) -> None:
    """Roll in the moment's rows, in place of any dice rolled before."""
    engine = at.table.engine
    for dice, group in use.dice:
        rows = group & at.rows
        rolled = engine.draw(("dice",), dice.totals, dice.ways, rows)
        only_roll = len(use.dice) == 1 and use.rolled is NO
        use.rolled = rolled if only_roll else rows.choose(rolled, use.rolled)
        if at.table.keeps(state.FACES):
            show_the_faces(use, dice, at.over(rows))
    if use.dice and (dice := use.dice[0][0]).against:
        roll_the_rivals(use, dice, at)
    use.rerolled = use.rerolled.unless(at.rows)


def _reroll_the_lowest(use: Use, at: Moment) -> None:
    """It is done at most once."""
    for dice, group in use.dice:
        rows = (group & at.rows).unless(use.rerolled)
        if rows.any():
            (reroll_one_face if at.table.keeps(state.FACES) else _change_the_total)(use, dice, at.over(rows))
    use.rerolled |= at.rows


def _change_the_total(use: Use, dice: Dice, at: Moment) -> None:
    """Only the total was drawn, so the change is drawn given that total."""
    changes, ways = _changes_by_total(dice)
    odds = Odds(ways, (at.rows * (use.rolled - dice.totals[0])).within(0, len(ways) - 1))
    drawn = at.table.engine.draw_open(("lowest die",), odds, [NO] * len(changes), at.rows)
    use.rolled += at.rows * drawn.look_up(changes)


@cache
def _changes_by_total(dice: Dice) -> tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]:
    """Each change that rerolling the lowest die can make, and its ways for each total from the lowest up."""
    joint = dice.lowest_die_rerolls()
    changes = tuple(sorted({after - before for before, after in joint}))
    totals = range(dice.totals[0], dice.totals[-1] + 1)
    return changes, tuple(tuple(joint.get((total, total + change), 0) for change in changes) for total in totals)


def _roll_meant(landing: Landing) -> Use | None:
    """The roll being made; or, where the effect says whose, hers if it can still change."""
    at = landing.at
    if not landing.effect.who:
        return at.use
    return next((use for use in (at.use, *at.beneath) if use and use.is_open and use.maker is at.me), None)


def _as_its_maker(use: Use, at: Moment) -> Moment:
    return at if at.me is use.maker else at.between(use.maker, use.target, at.rows)


@handles("reroll")
def _reroll(landing: Landing) -> None:
    if use := _roll_meant(landing):
        at, before = _as_its_maker(use, landing.at), use.rolled
        at.note(log.REROLL)
        (roll if landing.effect.dice == "all" else _reroll_the_lowest)(use, at)
        at.note(log.DICE, amount=use.rolled)
        use.total += use.rolled - before


@handles("add_to_total")
def _add_to_total(landing: Landing) -> None:
    if use := _roll_meant(landing):
        use.total += landing.at.rows * landing.amount
        _as_its_maker(use, landing.at).note(log.ADDS, amount=landing.amount)


@handles("upgrade")
def _upgrade(landing: Landing) -> None:
    for at in landing.times():
        if use := _roll_meant(landing):
            before = use.total
            for floor in reversed(use.floors):
                use.total = (at.rows & (before < use.total_for(floor))).choose(use.total_for(floor), use.total)
            _as_its_maker(use, at).note(log.UPGRADE)
