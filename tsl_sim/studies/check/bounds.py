"""What a formula can come to, found by letting play work it out on a table with a row for every case.

Each fact that it reads runs over all its values, independently of the others. That is more than play can reach, so
what holds in no row is sure never to hold.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from math import prod

import numpy as np

from tsl_sim.language import state
from tsl_sim.language.effects import Effect
from tsl_sim.language.facts import BY_NAME
from tsl_sim.language.formulas import Apply, Formula, Node, Over, Read
from tsl_sim.language.ids import spoken
from tsl_sim.language.state import Field, Lifetime, Slot
from tsl_sim.language.walk import effects_in
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.cast import Cast, Person
from tsl_sim.rules.columns import YES, Column, column
from tsl_sim.rules.engine import Engine, Odds, Purpose
from tsl_sim.rules.formulas import value
from tsl_sim.rules.table import Moment, Table, Use
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Foe
from tsl_sim.scenario.scenario import Scenario

_MOST_ROWS = 2**18
_DRAW = Field("fact of the story", "table", Lifetime.ROLL)
_USUAL_TOTALS = 15

Range = tuple[int, int]


class Bounds:
    def __init__(self, scenario: Scenario, effects: Iterable[Effect]) -> None:
        """`effects` are all that could move a track."""
        self.cast, self.effects = Cast(scenario), list(effects)
        stats = [
            scenario.game.lowest_stat,
            scenario.game.highest_stat,
            *(stat for pc in scenario.party for stat in pc.stats.values()),
        ]
        self.stats = min(stats), max(stats)

    def track(self, name: str) -> Range:
        scenario = self.cast.scenario
        track, words = scenario.tracks[name], {effect.word for effect in self.effects if effect.track == name}
        starts = [track.start, *(pc.tracks[name] for pc in scenario.party if name in pc.tracks)]
        low = 0 if words & {"lower", "set"} else min(starts)
        high = track.max if words & {"raise", "set"} else max(starts)
        return low, high

    def of(self, slot: Slot, far: int) -> Range:
        """Its field's bounds, or tighter ones where more is known. `far` stands for no bound at all."""
        cast, field = self.cast, slot.field
        person = cast.by_name.get(slot.who or "")
        if field is cast.tracks.get(field.name):
            return self.track(field.name)
        if field is state.TURNS:
            return 0, cast.scenario.file.max_turns
        if field in (state.THRESHOLD, state.FOES_CONDITIONS):
            threshold = person.foe.threshold if person and person.foe else 0
            return (threshold if field is state.THRESHOLD else 0), threshold
        if field in (state.MARKED, state.STAT, state.EARNED) and not (person and person.pc):
            return 0, 0
        if field.face_to_face and not (person and slot.other in cast.by_name):
            return 0, 0
        if field is state.SHIFT:
            return 0, 0  # the stat itself runs over the whole range
        if field is state.STAT:
            return self.stats
        low, high = cast.bounds_of(field)
        return -far if field.low is None else low, far if field.high is None else high

    def values(self, formula: Formula, me: Person, them: Person) -> tuple[Range | None, dict[Slot, Range]]:
        """The least and the most that it can be, unless there are too many cases; and the ranges of what it read."""
        ranges: dict[Slot, Range] = {}
        while prod(high - low + 1 for low, high in ranges.values()) <= _MOST_ROWS:
            table = _EveryCase(self, ranges, _far(formula.tree) + _USUAL_TOTALS)
            found = value(formula, Moment(table, YES, me, them, use=_use(formula, table, me, them))).array(1)
            if table.ranges.keys() == ranges.keys():
                return (int(found.min()), int(found.max())), ranges
            ranges = table.ranges  # `and` reads its right side only once the left can hold
        return None, ranges

    def why_never(self, formula: Formula, pairs: Iterable[tuple[Person, Person]]) -> str | None:
        """A clause that ends the complaint, if the formula cannot hold between any of these."""
        hints: dict[str, None] = {}
        for me, them in pairs:
            found, ranges = self.values(formula, me, them)
            if found != (0, 0):
                return None
            hints |= dict.fromkeys(filter(None, (self._hint(key, *ends) for key, ends in ranges.items())))
        return f" ({'; '.join(hints)})" if hints else ""

    def _hint(self, slot: Slot, low: int, high: int) -> str | None:
        if slot.field is self.cast.tracks.get(slot.field.name):
            name = spoken(slot.field.name)
            return f"nothing moves {name} from {low}" if low == high else f"{name} stays from {low} to {high}"
        if low == high and slot.field is not state.TURNS:
            return None
        return {
            state.TURNS: f"the scene is cut off after {high} turns",
            state.STRINGS: f"a PC never holds more than {high} Strings on anyone",
            state.CONDITIONS: f"a PC has from {low} to {high} Conditions",
            state.STAT: f"stats run from {low:+} to {high:+}",
        }.get(slot.field)


class AnyScene(Bounds):
    """For moves, which are written for no scene in particular: any PC, facing anyone."""

    def __init__(self, scenario: Scenario) -> None:
        thresholds = {*range(scenario.game.highest_threshold + 1), *(foe.threshold for foe in scenario.foes)}
        foes = tuple(Foe.model_construct(name=f"\0{n}", threshold=n) for n in sorted(thresholds, reverse=True))
        pcs = tuple(PC.model_construct(name=f"\0pc{n}") for n in range(2))
        everything = (scenario.file, *scenario.moves.values(), *rulebook.playbook_moves(scenario.game).values())
        super().__init__(replace(scenario, party=pcs + scenario.party, foes=foes), effects_in(*everything))

    def pairs(self, by_pc: bool) -> list[tuple[Person, Person]]:
        (me, friend, *_), foes = self.cast.party, self.cast.foes
        pairs = [(me, them) for them in (friend, *foes, self.cast.bystander)]
        return pairs if by_pc else pairs + [(foe, them) for foe in foes for them in (me, *foes)]

    def never(self, formula: Formula, by_pc: bool) -> str | None:
        of_the_roll = {read.fact for read in formula.reads() if read.subject == "roll"}
        if _depends_on_the_cast(formula.tree) or ("total" in of_the_roll and len(of_the_roll) > 1):
            return None  # which totals hit depends on the move being made
        return self.why_never(formula, self.pairs(by_pc))

    def extremes(self, formula: Formula) -> Range | None:
        """For a PC's modifier."""
        if _depends_on_the_cast(formula.tree):
            return None
        found = [self.values(formula, me, them)[0] for me, them in self.pairs(by_pc=True)]
        known = [ends for ends in found if ends]
        return (min(ends[0] for ends in known), max(ends[1] for ends in known)) if known == found else None


class _EveryCase(Table, Engine):
    """Its own engine too, since a fact of the story is just one more thing that can go either way."""

    def __init__(self, bounds: Bounds, ranges: dict[Slot, Range], far: int) -> None:
        grid = np.meshgrid(*(np.arange(low, high + 1) for low, high in ranges.values()), indexing="ij")
        super().__init__(bounds.cast, self, Habits(bounds.cast.scenario))
        self.state = {key: Column.measured(axis.ravel()) for key, axis in zip(ranges, grid, strict=True)}
        self.bounds, self.ranges, self.far, self.draws = bounds, dict(ranges), far, count()

    def __getitem__(self, key: Slot) -> Column:
        if key not in self.ranges:
            self.ranges[key] = self.bounds.of(key, self.far)
        return self.state.get(key, column(self.ranges[key][0]))

    def draw(self, purpose: Purpose, outcomes: tuple[int, ...], weights: tuple[float, ...], rows: Column) -> Column:
        raise NotImplementedError("a formula rolls no dice")

    def draw_open(self, purpose: Purpose, odds: Odds, closed: Sequence[Column], rows: Column) -> Column:
        return self[_DRAW.of(None, None, next(self.draws))]


def _use(formula: Formula, table: Table, me: Person, them: Person) -> Use:
    use = Use("", me, them, floors=(1,))
    for read in formula.reads():
        if read == Read("roll", "string_bonus"):
            use.string_bonus = table[state.STRING_BONUS.of()]
        elif read == Read("roll", "doubles"):
            use.doubles = table[_DRAW.of(None, None, read.fact)]
        elif read == Read("roll", "sixes"):
            use.sixes = table[state.FACES.of()]
        elif read.subject == "rolled":
            use.stats[read.fact] = table[state.ROLLED.of(None, None, read.fact)]
        elif read.subject == "roll":
            use.total = table[state.TOTAL.of()]
        elif read.subject == "picked":
            use.picked[read.fact] = table[state.PICKED.of(None, None, read.fact)]
    return use


def _far(node: Node) -> int:
    """Beyond any number that the formula could compare something with."""
    if isinstance(node, Apply):
        sizes = [_far(operand) for operand in node.operands]
        return prod(size or 1 for size in sizes) if node.operator == "*" else sum(sizes)
    if isinstance(node, Over):
        return _far(node.test)
    return abs(node) if isinstance(node, int) else 0


def _depends_on_the_cast(node: Node) -> bool:
    if isinstance(node, Apply):
        return any(map(_depends_on_the_cast, node.operands))
    portable = ("", "me", "them", "roll", "scene", *BY_NAME)
    return isinstance(node, Over) or (isinstance(node, Read) and node.subject not in portable)
