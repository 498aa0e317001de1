"""The faces behind a total, and the dice that it is rolled against.

Faces are drawn given the total, so a scene that looks at them rolls the same totals as one that does not.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from tsl_sim.dice.dice import Dice
from tsl_sim.dice.faces import Throw, lowest_rerolled, rivals_of, throws_of
from tsl_sim.rules.columns import NO, Column
from tsl_sim.rules.engine import Odds
from tsl_sim.rules.table import Moment, Use


class _Chances(NamedTuple):
    changes: tuple[Throw, ...]  # each with what it adds to the total
    ways: tuple[tuple[int, ...], ...]  # of each, case by case


def show_the_faces(use: Use, dice: Dice, at: Moment) -> None:
    _draw("faces", _by_total(dice), use.rolled - dice.totals[0], use, at)


def reroll_one_face(use: Use, dice: Dice, at: Moment) -> None:
    case = ((use.rolled - dice.totals[0]) * _sixes_in(dice) + use.sixes) * 2 + use.doubles
    _draw("lowest die", _by_throw(dice), case, use, at)


def roll_the_rivals(use: Use, dice: Dice, at: Moment) -> None:
    hands = rivals_of(dice)
    drawn = at.table.engine.draw(("rivals",), tuple(range(len(hands))), tuple(hands.values()), at.rows)
    faces = [drawn.look_up(each) for each in zip(*hands, strict=True)]
    use.rivals = tuple(map(at.rows.choose, faces, use.rivals or faces))


def _draw(purpose: str, chances: _Chances, case: Column, use: Use, at: Moment) -> None:
    odds = Odds(chances.ways, (at.rows * case).within(0, len(chances.ways) - 1))
    drawn = at.table.engine.draw_open((purpose,), odds, [NO] * len(chances.changes), at.rows)
    added, doubles, sixes = (drawn.look_up([*map(int, each)]) for each in zip(*chances.changes, strict=True))
    use.rolled += at.rows * added
    use.doubles, use.sixes = at.rows.choose(doubles, use.doubles), at.rows.choose(sixes, use.sixes)


def _sixes_in(dice: Dice) -> int:
    """How many different numbers of them there can be."""
    return sum(pool.size for pool in dice.pools) + 1


@cache
def _by_total(dice: Dice) -> _Chances:
    lowest = dice.totals[0]
    joint = {(throw.total - lowest, throw._replace(total=0)): ways for throw, ways in throws_of(dice).items()}
    return _tabled(joint)


@cache
def _by_throw(dice: Dice) -> _Chances:
    def case(throw: Throw) -> int:
        return ((throw.total - dice.totals[0]) * _sixes_in(dice) + throw.sixes) * 2 + throw.doubles

    dice.lowest_die_rerolls()  # for its refusals
    rerolls = lowest_rerolled(dice).items()
    return _tabled({(case(old), new._replace(total=new.total - old.total)): ways for (old, new), ways in rerolls})


def _tabled(joint: Mapping[tuple[int, Throw], int]) -> _Chances:
    changes, cases = tuple(sorted({change for _, change in joint})), range(max(case for case, _ in joint) + 1)
    return _Chances(changes, tuple(tuple(joint.get((case, change), 0) for change in changes) for case in cases))
