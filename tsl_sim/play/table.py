"""A batch of scenes in play, and the point of view from which an effect is read."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tsl_sim.model.dice import Dice
from tsl_sim.model.steps import Option
from tsl_sim.play.cast import Cast, Key, Part, Person, State
from tsl_sim.play.columns import NO, YES, Column
from tsl_sim.play.requests import Engine, Event

BONUSES = ("forward", "ongoing")

Among = Sequence[tuple[Person, Column]]  # people, each with the rows in which she is the one meant


class Table:
    """`state` holds only the columns that play has written; the rest still have their starting values."""

    def __init__(self, cast: Cast, engine: Engine, state: State | None = None) -> None:
        self.cast, self.engine = cast, engine
        self.state: State = {} if state is None else state
        self.unwritten: Callable[[Key], Column] = lambda key: cast.start.get(key, NO)
        self.effects_this_turn = 0
        # A foe's Strings have no bound, so they are not kept where nothing would ever read them.
        self.keeps_foes_strings = cast.reads.foes_strings or cast.in_campaign or engine.decides_for == "gm"
        self.bonuses: dict[str, dict[Key, None]] = defaultdict(dict)  # each PC's forward and ongoing columns
        for person in cast.party:
            self.bonuses[person.name] = {(kind, person.name, (), None): None for kind in BONUSES}
        for key in self.state:
            if key[0] in BONUSES:
                self.bonuses[key[1]][key] = None

    def __getitem__(self, key: Key) -> Column:
        found = self.state.get(key)
        return self.unwritten(key) if found is None else found

    def __setitem__(self, key: Key, value: Column) -> None:
        self.state[key] = value

    def standing(self, person: Person) -> Column:
        return self["standing", person.name] if person.is_present else YES

    def conditions(self, person: Person) -> Column:
        return self["conditions", person.name]

    def strings(self, holder: Person, other: Person) -> Column:
        return self["strings", holder.name, other.name]


@dataclass(eq=False)
class Use:
    """One move as it is being made."""

    move: str
    maker: Person
    target: Person
    floors: tuple[int, ...] = ()
    contested: bool = False  # the target is a PC who rolls against her
    total: Column = NO
    reroll_lowest: Column = NO  # what the dice would gain
    rolled: Column = NO
    dice: list[tuple[Dice, Column]] = field(default_factory=list)
    added: dict[str, tuple[Option, Column]] = field(default_factory=dict)  # options from riders
    picked: dict[str, Column] = field(default_factory=dict)  # by anyone
    picked_by_maker: dict[str, Column] = field(default_factory=dict)

    @property
    def hit(self) -> Column:
        return self.total >= self.floors[0] if self.floors else NO


@dataclass(eq=False)
class Receipt:
    """A rider or reaction is used, and a once-a-scene one used up, only where it comes to do something."""

    part: Part
    holder: Person
    limit: Key | None
    rows: Column = NO


@dataclass(eq=False)
class Pending:
    """Something that is about to happen, in the rows where nothing has cancelled it."""

    rows: Column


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
    depth: int = 0

    def where(self, mask: Column) -> "Moment":
        return self.over(self.rows & mask)

    def over(self, rows: Column) -> "Moment":
        return self if rows is self.rows else Moment(self.table, rows, *self[2:])

    def between(self, me: Person, them: Person, rows: Column) -> "Moment":
        return Moment(self.table, rows, me, them, *self[4:])

    def apart(self, work: Callable[["Moment"], object]) -> None:
        """Do work that needs nothing from the move in progress, so that the engine may do it on its rows alone."""
        if self.rows.any():
            with self.table.engine.narrowed(self.table, self.rows) as narrow:
                lead = [(foe, narrow(rows)) for foe, rows in self.lead]
                work(self._replace(rows=narrow(self.rows), lead=lead, use=None, receipt=None, pending=None))

    def note(self, kind: str, detail: str = "", amount: Column = YES) -> None:
        if self.table.engine.listening and self.rows.any():
            event = Event(kind, self.me.name, self.me.side, self.them.name, self.move, detail)
            self.table.engine.note(self.table, event, self.rows, amount)

    def sign(self) -> None:
        """Record that the rider or reaction at work has done something in these rows."""
        if (receipt := self.receipt) is None:
            return
        if receipt.limit:
            self.table[receipt.limit] |= self.rows
        if self.table.engine.listening:
            news = self._replace(me=receipt.holder, move=receipt.part.move, rows=self.rows.unless(receipt.rows))
            news.note("move", "applies")
            receipt.rows |= self.rows
