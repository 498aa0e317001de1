"""What foes may do between the PCs' moves, if the GM chooses: tempt a PC, or act because they were left alone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tsl_sim.language import log, state
from tsl_sim.language.game import TEMPT
from tsl_sim.rules.cast import Person
from tsl_sim.rules.columns import NO, Column, any_of
from tsl_sim.rules.decisions import TO_TEMPT, WHEN_IGNORED, Plan, takes_the_initiative
from tsl_sim.rules.moves import make
from tsl_sim.rules.picks import gm_move
from tsl_sim.rules.strings import POOL
from tsl_sim.rules.table import Moment


class Ignoring(NamedTuple):
    """A PC's turn, with the rows in which her move was aimed at each foe."""

    turn: Moment
    engaged: Mapping[Person, Column]


def tempt(at: Moment) -> None:
    """`me`, a foe with a String to spend, may offer the PC XP."""
    can_pay = (at.table.strings(at.me, at.them) > 0) | (at.table[POOL] > 0)
    rows = takes_the_initiative(TO_TEMPT, at.where(can_pay))
    if rows.any():
        make(TEMPT, at.over(rows))


def ignored_in(turn: Moment, plans: Mapping[Plan, Column]) -> list[Ignoring]:
    foes = turn.table.cast.foes
    engaged = {foe: any_of(rows for plan, rows in plans.items() if plan.target is foe) for foe in foes}
    return [Ignoring(turn, engaged)] if foes else []


def let_the_ignored_act(turns: Sequence[Ignoring], live: Column) -> Column:
    """At most one foe makes a GM move against the PC who has just acted. Gives the rows in which one does."""
    acted = NO
    for turn, engaged in turns:
        table, pc = turn.table, turn.me
        table.effects_this_turn = 0
        open_to_it = turn.rows & live & table.standing(pc)
        for foe, busy in engaged.items():
            free = table.standing(foe).unless(busy | table[state.HOLDS_BACK.of(foe.name)])
            at = turn.between(foe, pc, open_to_it & free)
            at = at.over(takes_the_initiative(WHEN_IGNORED, at))
            at.note(log.LEFT_ALONE)
            gm_move(at._replace(lead=[(foe, at.rows)]))
            open_to_it, acted = open_to_it.unless(at.rows), acted | at.rows
    return acted
