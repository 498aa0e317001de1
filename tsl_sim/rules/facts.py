"""The value of each fact that a formula can read."""

from collections.abc import Callable
from itertools import pairwise

from tsl_sim.language import state
from tsl_sim.language.facts import COMPANIONS, About, Fact, fact_called
from tsl_sim.language.formulas import Read
from tsl_sim.rules.cast import Person
from tsl_sim.rules.chance import is_true
from tsl_sim.rules.columns import NO, Column, any_of, column, total
from tsl_sim.rules.people import partner_of, people
from tsl_sim.rules.table import Moment

# It takes the moment, a person, the other party to her Strings and the like, and for a fact of a move that move.
Reader = Callable[..., Column]
READERS: dict[tuple[About, str], Reader] = {}


def gives(about: About, name: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        READERS[about, name] = reader
        return reader

    return register


def fact(read: Read, at: Moment) -> Column:
    cast, me = at.table.cast, at.me
    record = fact_called(read.subject, read.fact, cast.tracks)
    match read.subject:
        case "me" | "" | "roll" | "scene":
            return _of(record, read.fact, at, me, at.them)
        case "them":
            return _of(record, read.fact, at, at.them, me)
        case "party" | "foes":
            group = cast.party if read.subject == "party" else cast.foes
            return total(_of(record, read.fact, at, person, me) for person in group)
        case "picked":
            return at.use.picked.get(read.fact, NO) if at.use else NO
        case "rolled":
            return at.use.stats.get(read.fact, NO) if at.use else NO
        case "fiction":
            return is_true(read.fact, at)
        case word if word in COMPANIONS and word not in cast.by_id:
            among = partner_of(me, at) if word == "partner" else people(word, at)
            return total(rows * _of(record, read.fact, at, person, me) for person, rows in among)
        case _:
            named = cast.by_id[read.subject]
            return _of(record, read.fact, at, named, at.them if named is me else me)


def _of(record: Fact | None, name: str, at: Moment, person: Person, other: Person) -> Column:
    if record and record.of_a_move:
        return READERS[record.about, record.name](at, person, other, record.move_in(name))
    if record:
        return READERS[record.about, name](at, person, other)
    table, game = at.table, at.table.cast.game
    if name in game.penalises:
        return table[state.MARKED.of(person.name, None, name)]
    if name in game.stats:
        return table.stat(person, name)
    return table[table.cast.track_of(person, name, other)]


@gives("character", "conditions")
def _conditions(at: Moment, person: Person, other: Person) -> Column:
    return at.table.conditions(person)


@gives("character", "clearable")
def _clearable(at: Moment, person: Person, other: Person) -> Column:
    return at.table.clearable(person)


@gives("character", "strings")
def _strings(at: Moment, person: Person, other: Person) -> Column:
    return at.table.strings(person, other)


@gives("character", "smitten")
def _smitten(at: Moment, person: Person, other: Person) -> Column:
    return at.table[state.SMITTEN.of(person.name, other.name)]


@gives("character", "forward")
def _forward(at: Moment, person: Person, other: Person) -> Column:
    return total(at.table[slot] for slot in at.table.bonuses[person.name] if slot.field is state.FORWARD)


@gives("character", "xp")
def _xp(at: Moment, person: Person, other: Person) -> Column:
    table = at.table
    return table.xp(person) - table[state.ADVANCES.of(person.name)] * table.setting(table.cast.advance_cost)


@gives("character", "out")
def _out(at: Moment, person: Person, other: Person) -> Column:
    return ~(at.table.standing(person) | at.table[state.WAITING.of(person.name)])


@gives("character", "threshold")
def _threshold(at: Moment, person: Person, other: Person) -> Column:
    return at.table[state.THRESHOLD.of(person.name)]


@gives("character", "is_pc")
def _is_pc(at: Moment, person: Person, other: Person) -> Column:
    return column(person.pc is not None)


@gives("character", "is_npc")
def _is_npc(at: Moment, person: Person, other: Person) -> Column:
    return column(person.pc is None)


@gives("character", "is_partner")
def _is_partner(at: Moment, person: Person, other: Person) -> Column:
    return any_of(rows for partner, rows in partner_of(other, at) if partner is person)


@gives("character", "knows")
def _knows(at: Moment, person: Person, other: Person, move: str) -> Column:
    return at.table.has_move(person, move)


@gives("character", "last_made")
def _last_made(at: Moment, person: Person, other: Person, move: str) -> Column:
    return at.table[state.LAST_MADE.of(person.name, None, move)]


@gives("roll", "string_bonus")
def _string_bonus(at: Moment, person: Person, other: Person) -> Column:
    return at.use.string_bonus if at.use else NO


@gives("roll", "total")
def _total(at: Moment, person: Person, other: Person) -> Column:
    return at.use.result if at.use and at.use.floors else NO


@gives("roll", "doubles")
def _doubles(at: Moment, person: Person, other: Person) -> Column:
    if at.use and at.use.rivals:
        return any_of(lower.equals(higher) for lower, higher in pairwise(at.use.rivals))
    return at.use.doubles if at.use else NO


@gives("roll", "sixes")
def _sixes(at: Moment, person: Person, other: Person) -> Column:
    return at.use.sixes if at.use else NO


@gives("roll", "hit")
def _hit(at: Moment, person: Person, other: Person) -> Column:
    return at.use.hit if at.use else NO


@gives("roll", "miss")
def _miss(at: Moment, person: Person, other: Person) -> Column:
    return ~at.use.hit if at.use and at.use.floors else NO


@gives("scene", "turns")
def _turns(at: Moment, person: Person, other: Person) -> Column:
    return at.table[state.TURNS.of()]
