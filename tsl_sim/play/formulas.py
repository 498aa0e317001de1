"""The value of a formula in every row."""

import operator
from collections.abc import Callable

from tsl_sim.model.formulas import Apply, Formula, Node, Over, Read
from tsl_sim.model.terms import CONDITIONS, STATS
from tsl_sim.play.cast import TURNS, Cast, Person
from tsl_sim.play.choices import happens
from tsl_sim.play.columns import NO, YES, Column, column, total
from tsl_sim.play.people import members
from tsl_sim.play.table import Moment

_HUGE = 10**6  # products stop here, far beyond any roll, so that no formula can overflow

_OPERATORS: dict[str, Callable[..., Column]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: (left * right).at_most(_HUGE).at_least(-_HUGE),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": Column.equals,
    "!=": lambda left, right: ~left.equals(right),
    "min": Column.at_most,
    "max": Column.at_least,
    "not": lambda operand: ~operand.nonzero(),
    "or": lambda left, right: left.nonzero() | right.nonzero(),
}


def value(formula: Formula, moment: Moment) -> Column:
    return _value(formula.tree, moment)


def holds(formula: Formula | None, moment: Moment) -> Column:
    """Those of the moment's rows in which the formula is true."""
    if formula is None or not moment.rows.any():
        return moment.rows
    return moment.rows & _value(formula.tree, moment).nonzero()


def viewpoints(formula: Formula, cast: Cast) -> list[tuple[Person, Person]]:
    """Each `me` and `them` for a formula that belongs to nobody, leaving out those that it cannot tell apart."""
    between_two = any(read.fact in ("strings", "smitten") for read in formula.reads())
    if between_two or any(read.subject == "them" for read in formula.reads(within_groups=False)):
        return [(pc, other) for pc in cast.party for other in (*cast.party, *cast.foes) if other is not pc]
    if any(read.subject in ("me", "") for read in formula.reads()):
        return [(pc, cast.bystander) for pc in cast.party]
    return [(cast.party[0], cast.bystander)]


def _value(node: Node, moment: Moment) -> Column:
    match node:
        case int():
            return column(node)
        case Read():
            return _read(node, moment)
        case Apply("and", (left, right)):
            so_far = _value(left, moment).nonzero()
            rest = moment.where(so_far)  # so that a fact of the fiction is drawn only where it matters
            return so_far & _value(right, rest).nonzero() if rest.rows.any() else NO
        case Apply():
            return _OPERATORS[node.operator](*(_value(operand, moment) for operand in node.operands))
        case Over():
            return _over(node, moment)


def _over(node: Over, moment: Moment) -> Column:
    exceptions = node.function == "all"
    found = NO
    for person in members(node.group, moment):
        test = _value(node.test, moment._replace(them=person)).nonzero()
        found += (~test if exceptions else test).unless(moment.table["waiting", person.name])
    return found if node.function == "count" else found.equals(0) if exceptions else found > 0


def _read(read: Read, moment: Moment) -> Column:
    table, use, me = moment.table, moment.use, moment.me
    match read.subject:
        case "me" | "":
            return _fact(read.fact, me, moment.them, moment)
        case "them":
            return _fact(read.fact, moment.them, me, moment)
        case "party" | "foes":
            group = table.cast.party if read.subject == "party" else table.cast.foes
            return total(_fact(read.fact, person, me, moment) for person in group)
        case "roll":
            if use is None or not use.floors:
                return NO
            return use.total if read.fact == "total" else use.hit if read.fact == "hit" else ~use.hit
        case "picked":
            return use.picked.get(read.fact, NO) if use else NO
        case "fiction":
            return happens(table.cast.scenario.fiction[read.fact], moment)
        case "scene":
            return table[TURNS if read.fact == "turns" else ("track", None, read.fact)]
        case _:
            named = table.cast.by_id[read.subject]
            return _fact(read.fact, named, moment.them if named is me else me, moment)


def _fact(fact: str, person: Person, other: Person, moment: Moment) -> Column:
    table = moment.table
    match fact:
        case "conditions":
            return table.conditions(person)
        case "strings" | "smitten":
            return table[fact, person.name, other.name]
        case "forward":
            return total(table[key] for key in table.bonuses[person.name] if key[0] == "forward")
        case "out":
            return ~(table.standing(person) | table["waiting", person.name])
        case "threshold":
            return column(person.foe.threshold if person.foe else 0)
        case "is_pc" | "is_npc":
            return YES if (person.pc is not None) == (fact == "is_pc") else NO
    if fact in CONDITIONS or fact in STATS:
        return table["marked" if fact in CONDITIONS else "stat", person.name, fact]
    return table[table.cast.track_key(person, fact)]
