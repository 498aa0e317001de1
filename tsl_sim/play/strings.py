"""Gaining and spending Strings, String Advances, and being Smitten."""

from tsl_sim.model.terms import STRING_ADVANCE_AT, STRING_ADVANCE_XP
from tsl_sim.play.cast import GENERIC_STRINGS, SPENT
from tsl_sim.play.columns import column
from tsl_sim.play.conditions import sway
from tsl_sim.play.reactions import react, they_react
from tsl_sim.play.resources import mark_xp
from tsl_sim.play.running import Landing, handles
from tsl_sim.play.table import Moment


@handles("gain_string", "give_string")
def _gain(landing: Landing) -> None:
    table, holder, other = landing.at.table, landing.at.me, landing.at.them
    key = ("strings", holder.name, other.name)
    for at in landing.times() if holder is not other else ():
        at.note("gain_string")
        if holder.pc and other.is_present:
            table[key] += at.rows
            _advance(at.where(table[key] >= STRING_ADVANCE_AT))
        elif holder.foe and other.is_present and table.keeps_foes_strings:
            table[key] += at.rows
        react("i_gain_string", at)
        they_react("they_gain_string", at)


def _advance(at: Moment) -> None:
    key, most = ("strings", at.me.name, at.them.name), STRING_ADVANCE_AT - 1
    advancing = at.rows.any()
    at.table[key] = (at.table[key] - at.rows * most).within(0, most)
    if advancing:
        at.note("string_advance")
        mark_xp(at, column(STRING_ADVANCE_XP), "string_advance")
        react("string_advance", at)
        sway("string_advance", at)


def spend(at: Moment, purpose: str = "") -> None:
    """`me` spends a String that she holds on `them` in all these rows."""
    _lose(at)
    if at.me.pc:
        at.table[SPENT] += at.rows
    at.note("spend_string", purpose)


def spend_generic(at: Moment, purpose: str = "") -> None:
    at.table[GENERIC_STRINGS] = (at.table[GENERIC_STRINGS] - at.rows).within(0, None)
    at.note("spend_generic", purpose)


def _lose(at: Moment) -> None:
    key = ("strings", at.me.name, at.them.name)
    at.table[key] = (at.table[key] - at.rows).within(0, None)


@handles("spend_string", "remove_string")
def _spend_or_remove(landing: Landing) -> None:
    for at in landing.times():
        own = at.where(at.table.strings(at.me, at.them) > 0)
        if landing.effect.word == "remove_string":
            _lose(own)
            own.note("lose_string")
            continue
        spend(own)
        if at.me.foe and at.them.pc:
            spend_generic(at.where((at.table[GENERIC_STRINGS] > 0).unless(own.rows)))


@handles("become_smitten")
def _become_smitten(landing: Landing) -> None:
    table, key = landing.at.table, ("smitten", landing.at.me.name, landing.at.them.name)
    at = landing.at.over(landing.at.rows.unless(table[key]))
    if at.me.is_present and at.them.is_present:
        table[key] |= at.rows
    at.note("smitten")
    react("i_become_smitten", at)
    they_react("they_become_smitten", at)


@handles("end_smitten")
def _end_smitten(landing: Landing) -> None:
    table, key = landing.at.table, ("smitten", landing.at.me.name, landing.at.them.name)
    landing.at.where(table[key]).note("end_smitten")
    table[key] = table[key].unless(landing.at.rows)
