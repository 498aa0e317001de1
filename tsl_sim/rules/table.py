"""A batch of scenes in play, and the point of view from which an effect is read."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tsl_sim import limits
from tsl_sim.dice.dice import Dice
from tsl_sim.dice.tiers import Tier
from tsl_sim.errors import InputError, Problem
from tsl_sim.language import log, state
from tsl_sim.language.log import Entry, Line
from tsl_sim.language.state import BONUSES, EARNED, ON_HER_SHEET, XP_SOURCES, Field, Lifetime, Slot
from tsl_sim.language.steps import Option, Rider, Steps
from tsl_sim.rules.cast import Cast, Part, Person, State
from tsl_sim.rules.columns import NO, YES, Column, column, total
from tsl_sim.rules.engine import Engine
from tsl_sim.rules.variants import ByVariant, Group

if TYPE_CHECKING:
    from tsl_sim.rules.decisions import Policy

T = TypeVar("T")

VARIANT = state.VARIANT.of()

Among = Sequence[tuple[Person, Column]]  # people, each with the rows in which she is the one meant
Bonuses = dict[str | None, dict[Slot, None]]  # each PC's slots of forward and ongoing
Taken = dict[tuple[str, ...], Column]  # by list, chooser, the two parties and option


def _bonuses_among(slots: Iterable[Slot]) -> Bonuses:
    bonuses: Bonuses = defaultdict(dict)
    for slot in slots:
        if slot.field in BONUSES:
            bonuses[slot.who][slot] = None
    return bonuses


class Table:
    """`state` holds only the columns that play has written; the rest still have their starting values."""

    def __init__(
        self, cast: Cast, engine: Engine, policy: "Policy", state: State | None = None, bonuses: Bonuses | None = None
    ) -> None:
        self.cast, self.engine, self.policy = cast, engine, policy
        self.state: State = {} if state is None else state
        self.unwritten: Callable[[Slot], Column] = self._start_of
        self._settings: dict[ByVariant[int], Column] = {}
        self.effects_this_turn = 0
        self.read = cast.needs.fields | policy.reads
        self.bonuses = _bonuses_among((*cast.sheets, *self.state)) if bonuses is None else bonuses

    def __getitem__(self, slot: Slot) -> Column:
        found = self.state.get(slot)
        return self.unwritten(slot) if found is None else found

    def __setitem__(self, slot: Slot, value: Column) -> None:
        low, high = self.cast.bounds_of(slot.field)
        if value.low < low or value.high > high:
            self._refuse_if_boundless(slot, value)
            value = value.within(low, high)
        self.state[slot] = value

    def _start_of(self, slot: Slot) -> Column:
        return self.setting(self.cast.starts_of(slot))

    def setting(self, values: ByVariant[int]) -> Column:
        """In each row, its variant's value."""
        if len(values) == 1:
            return column(values[0])
        if values not in self._settings:
            self._settings[values] = self[VARIANT].look_up(values)
        return self._settings[values]

    def with_rows(self, engine: Engine, gather: Callable[[Slot], Column]) -> "Table":
        """A table of some of these rows, which gathers each column when it is first read."""
        part = Table(self.cast, engine, self.policy, bonuses=self.bonuses)
        part.unwritten, part.read, part.effects_this_turn = gather, self.read, self.effects_this_turn
        return part

    def _refuse_if_boundless(self, slot: Slot, value: Column) -> None:
        too_low = slot.field.low is None and (value < -limits.VALUE).any()
        too_high = slot.field.high is None and (value > limits.VALUE).any()
        if too_low or too_high:
            whose = f"{slot.who}'s" if slot.who else "the scene's"
            raise self.error(
                f"{whose} {slot.field.name} passes the limit of {limits.VALUE:,}; "
                'hold back whatever adds to it with an "if", "once: scene" or min()'
            )

    def error(self, message: str) -> InputError:
        return InputError(Problem(message, self.cast.scenario.origin))

    def keeps(self, declared: Field) -> bool:
        if not declared.only_if_read or declared in self.read:
            return True
        return self.cast.schedule is not None and declared.lifetime > Lifetime.SCENE

    def standing(self, person: Person) -> Column:
        return self[person.standing] if person.is_present else YES

    def conditions(self, person: Person) -> Column:
        return self[person.conditions]

    def clearable(self, person: Person) -> Column:
        """How many of her Conditions a move could clear."""
        locked = total(self[state.LOCKED.of(person.name, None, name)] for name in self.cast.game.penalises)
        return (self.conditions(person) - locked).within(0, None)

    def stat(self, person: Person, name: str) -> Column:
        """What moves have added stays within the game's range, even after an Advance."""
        base, shift = self[state.STAT.of(person.name, None, name)], self[state.SHIFT.of(person.name, None, name)]
        return self.within_the_range(base + shift, base) if shift.low or shift.high else base

    def within_the_range(self, stat: Column, base: Column) -> Column:
        """That of the game, or as far beyond it as her sheet goes."""
        game = self.cast.game
        return stat.at_least(base.at_most(game.lowest_stat)).at_most(base.at_least(game.highest_stat))

    def has_move(self, person: Person, move: str) -> Column:
        return self[state.KNOWS.of(person.name, None, move)] | self[state.BORROWED.of(person.name, None, move)]

    def xp(self, person: Person) -> Column:
        """All that she has ever marked, with what her sheet began with."""
        return total(self[EARNED.of(person.name, None, source)] for source in (ON_HER_SHEET, *XP_SOURCES))

    def strings(self, holder: Person, other: Person) -> Column:
        return self[holder.strings_on(other.name)]


@dataclass(eq=False)
class Use:
    """One move as it is being made. It holds the fields that last for a roll."""

    move: str
    maker: Person
    target: Person
    floors: tuple[int, ...] = ()
    contested: bool = False  # the target is a PC who rolls against her
    total: Column = NO
    rerolled: Column = NO  # whether the lowest die has been
    rolled: Column = NO
    dice: list[tuple[Dice, Column]] = field(default_factory=list)
    added: dict[str, tuple[Option, Column]] = field(default_factory=dict)  # options from riders
    picked: dict[str, Column] = field(default_factory=dict)  # by anyone
    picked_by_maker: dict[str, Column] = field(default_factory=dict)
    on_picks: "tuple[OnPicks, ...]" = ()
    stats: dict[str, Column] = field(default_factory=dict)  # where each was rolled, if that matters
    string_bonus: Column = NO  # whether she took it
    is_open: bool = False  # to help from outside the move
    doubles: Column = NO  # this and `sixes` are drawn only if something reads them
    sixes: Column = NO
    sixes_for_a_tier: int = 0  # the fewest that any of its tiers takes
    rivals: tuple[Column, ...] = ()  # the dice that it is rolled against, lowest first

    @property
    def result(self) -> Column:
        """What its tiers are about."""
        return total(self.total > rival for rival in self.rivals) if self.rivals else self.total

    @property
    def is_critical(self) -> Column:
        return self.sixes >= self.sixes_for_a_tier if self.sixes_for_a_tier else NO

    @property
    def hit(self) -> Column:
        return (self.result >= self.floors[0]) | self.is_critical if self.floors else NO

    def total_for(self, floor: int) -> Column:
        """The least that reaches it."""
        if not self.rivals:
            return column(floor)
        return self.rivals[floor - 1] + 1 if 0 < floor <= len(self.rivals) else column(floor * limits.NUMBER)

    def is_in(self, tier: Tier) -> Column:
        if tier.sixes:
            return self.sixes >= tier.sixes
        above = YES if tier.floor is None else self.result >= tier.floor
        return above if tier.ceiling is None else above & (self.result <= tier.ceiling)


@dataclass(eq=False)
class Receipt:
    """A rider or reaction is used, and a once-a-scene one used up, only where it comes to do something."""

    part: Part
    holder: Person
    limit: Slot | None
    rows: Column = NO


class OnPicks(NamedTuple):
    """A rider that changes the picks of the move being made."""

    rider: Rider
    rows: Column
    receipt: Receipt
    them: Person  # as the rider reads it


@dataclass(eq=False)
class Pending:
    """Something that is about to happen, in the rows where nothing has cancelled it."""

    rows: Column


@dataclass(eq=False)
class Answers:
    """What the story has said so far in one move, or in one person's reactions to an event."""

    asked: dict[str, Column] = field(default_factory=dict)  # by fact
    true: dict[str, Column] = field(default_factory=dict)
    of_a_reaction: bool = False

    def keep_only(self, facts: Container[str]) -> None:
        """So that rows which differ only in the others can merge."""
        self.asked = {fact: rows for fact, rows in self.asked.items() if fact in facts}
        self.true = {fact: rows for fact, rows in self.true.items() if fact in facts}


class Moment(NamedTuple):
    table: Table
    rows: Column
    me: Person
    them: Person
    roller: Person | None = None
    lead: Among = ()  # who makes the GM's moves
    move: str = ""  # whose options and habit a pick goes by
    use: Use | None = None
    receipt: Receipt | None = None
    pending: Pending | None = None
    taken: Taken | None = None  # the picks made so far in one move with its riders, or in one reaction
    answers: Answers | None = None
    about: tuple[str, ...] | None = None  # in a reaction, what its event concerns
    beneath: tuple[Use, ...] = ()  # rolls whose totals wait for this move to finish
    depth: int = 0

    def afresh(self) -> "Moment":
        """A new occasion, on which no fact of the story is settled yet."""
        return self._replace(answers=Answers()) if self.table.cast.fiction else self

    def remembering(self) -> "Moment":
        """The occasion that is under way, or else a new one."""
        return self if self.answers else self.afresh()

    def where(self, mask: Column) -> "Moment":
        return self.over(self.rows & mask)

    def over(self, rows: Column) -> "Moment":
        return self if rows is self.rows else Moment(self.table, rows, *self[2:])

    def between(self, me: Person, them: Person, rows: Column) -> "Moment":
        return Moment(self.table, rows, me, them, *self[4:])

    def among(self, groups: Iterable[Group[T]]) -> Iterator[tuple[T, "Moment"]]:
        """Each value, over the rows of the variants that have it."""
        for value, members in groups:
            at = self.where(self.table.setting(members))
            if at.rows.any():
                yield value, at

    def note(self, line: Line, detail: str = "", amount: Column = YES) -> None:
        if self.table.engine.listening and self.rows.any():
            entry = Entry(line, self.me.name, self.me.side, self.them.name, self.move, detail)
            self.table.engine.note(self.table, entry, self.rows, amount)

    def comes_up(self, *names: object) -> None:
        if self.table.engine.listening:
            self.note(log.COMES_UP, log.part_called(*names))

    def sign(self) -> None:
        """Record that the rider or reaction at work has done something in these rows."""
        if (receipt := self.receipt) is None:
            return
        if receipt.limit:
            self.table[receipt.limit] |= self.rows
        if self.table.engine.listening:
            news = self._replace(me=receipt.holder, move=receipt.part.move, rows=self.rows.unless(receipt.rows))
            news.note(log.MOVE, "applies")
            if receipt.part.move in self.table.cast.homebrew:
                news.comes_up(*receipt.part)
            receipt.rows |= self.rows


class Layer(NamedTuple):
    """The move itself, or a rider over the rows in which it applies."""

    steps: Steps
    at: Moment


def riders_among(layers: Sequence[Layer]) -> list[tuple[Rider, Moment]]:
    return [(steps, at) for steps, at in layers[1:] if isinstance(steps, Rider)]
