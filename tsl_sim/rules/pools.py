"""Which dice each row rolls."""

from collections.abc import Iterator, Sequence

from tsl_sim.dice.dice import Dice, dice_of
from tsl_sim.errors import InputError
from tsl_sim.language.dice import MODIFIER, MoveDice
from tsl_sim.rules.columns import NO, Column, any_of
from tsl_sim.rules.formulas import value
from tsl_sim.rules.table import Layer, Moment

Groups = list[tuple[Dice, Column]]


def dice_for(layers: Sequence[Layer], stat: Column, added: Column) -> tuple[Groups, Column]:
    """The dice of each group of rows, and what is left to add once a pool has taken its share."""
    groups: Groups = []
    for dice, at in _stated(layers):
        if not dice.sized:
            groups.append((dice.usual, at.rows))
            continue
        taken = NO if not dice.takes_over else added if dice.takes_over == MODIFIER else stat
        groups += _sized(dice, taken, at)
        added -= at.rows * taken
    if against := _of_the_move(layers[0]).usual.against:  # whatever a rider has her roll
        groups = [(dice_of(dice.pools, dice.bonus, against), rows) for dice, rows in groups]
    return _with_an_edge(groups, layers), added


def _of_the_move(layer: Layer) -> MoveDice:
    return layer.steps.dice or layer.at.table.cast.game.dice


def _stated(layers: Sequence[Layer]) -> list[tuple[MoveDice, Moment]]:
    """A later rider's dice win."""
    stated = [(_of_the_move(layers[0]), layers[0].at)]
    for rider, here in layers[1:]:
        if rider.dice:
            stated = [*((dice, at.over(at.rows.unless(here.rows))) for dice, at in stated), (rider.dice, here)]
        if rider.dice or rider.advantage or rider.disadvantage:
            here.sign()
    return stated


def _sized(dice: MoveDice, taken: Column, at: Moment) -> Iterator[tuple[Dice, Column]]:
    size = NO
    for amount, rows in _by_value(taken, at.rows):
        if formula := dice.size(amount):
            size = rows.choose(value(formula, at.over(rows)), size)
    for count, rows in _by_value(size.at_least(0), at.rows):
        try:
            yield dice.of_size(count), rows
        except InputError as error:
            raise at.table.error(f"{error}; hold its size back with min()") from None


def _by_value(values: Column, rows: Column) -> Iterator[tuple[int, Column]]:
    """Lowest first. Bounds can be far wider than the values, so only those that occur are tried."""
    while rows.any():
        lowest = Column.measured(rows.choose(values, values.high).array(1)).low
        here = rows & values.equals(lowest)
        yield lowest, here
        rows = rows.unless(here)


def _with_an_edge(groups: Groups, layers: Sequence[Layer]) -> Groups:
    """Advantage and disadvantage cancel out."""
    better = any_of(here.rows for steps, here in layers if steps.advantage)
    worse = any_of(here.rows for steps, here in layers if steps.disadvantage)
    up, down = better.unless(worse), worse.unless(better)
    split = []
    for dice, rows in groups:
        split += [(dice.with_advantage(), rows & up)] if up.any() else []
        split += [(dice.with_disadvantage(), rows & down)] if down.any() else []
        split.append((dice, rows.unless(up | down)))
    return [(dice, rows) for dice, rows in split if rows.any()]
