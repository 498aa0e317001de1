"""A scenario arranged for play: its people, what each of them reacts to, and the fields of its tracks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tsl_sim.files.text import fold
from tsl_sim.language import state
from tsl_sim.language.events import EVENTS, Event
from tsl_sim.language.formulas import Formula
from tsl_sim.language.log import Side
from tsl_sim.language.state import Field, Lifetime, Slot
from tsl_sim.language.steps import CHOSEN_MOVES, Reaction, Rider
from tsl_sim.language.walk import effects_of
from tsl_sim.rules.columns import Column, column
from tsl_sim.rules.needs import needs_of
from tsl_sim.rules.tiers import Shared, align
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.advances import Advance
from tsl_sim.scenario.characters import PC, Foe
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule

State = dict[Slot, Column]

_RESETS = {"scene": Lifetime.SCENE, "session": Lifetime.SESSION, "never": Lifetime.CAMPAIGN}


class Part(NamedTuple):
    """A move, or one of its riders or reactions, as a thing that can be limited to once a scene."""

    move: str
    place: str = ""


@dataclass(eq=False)
class Person:
    name: str
    side: Side
    pc: PC | None = None
    foe: Foe | None = None
    moves: tuple[str, ...] = ()  # beyond the basic ones: all that she holds or could come to hold
    needs: dict[str, Formula] = field(default_factory=dict)  # what her playbook requires, by move
    riders: list[tuple[Part, Rider, frozenset[str]]] = field(default_factory=list)
    reactions: dict[Event, list[tuple[Part, Reaction]]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self.is_present = self.pc is not None or self.foe is not None  # no state is kept of the bystander
        self.standing = state.STANDING.of(self.name)
        self.conditions = (state.CONDITIONS if self.pc else state.FOES_CONDITIONS).of(self.name)

    def strings_on(self, other: str) -> Slot:
        return (state.STRINGS if self.pc else state.FOES_STRINGS).of(self.name, other)


class Cast:
    def __init__(self, scenario: Scenario, schedule: Schedule | None = None) -> None:
        """In a campaign, PCs may come to know more moves, and foes from other scenes are known but not here."""
        self.scenario, self.game = scenario, scenario.game
        self.moves, self.rulings = scenario.moves, scenario.rulings
        self.schedule = schedule
        self.party = [self._seat(pc, schedule.advances[pc.name] if schedule else ()) for pc in scenario.party]
        self.foes = [Person(foe.name, "gm", foe=foe) for foe in scenario.foes]
        self.bystander = Person("", "gm")
        offstage = [Person(foe.name, "gm", foe=foe) for foe in schedule.foes] if schedule else []
        self.by_name = {person.name: person for person in (*offstage, *self.party, *self.foes)}
        self.by_id = {fold(name): person for name, person in self.by_name.items()}
        self.events = {event for person in self.party for event in person.reactions}
        self.tracks = {
            name: state.track_field(name, name in scenario.file.tracks, track.start, track.max, _RESETS[track.reset])
            for name, track in scenario.tracks.items()
        }
        self.needs = needs_of(scenario)
        self.sheets = {slot: column(int(value)) for slot, value in self._on_the_sheets()}
        self.start = self.sheets | {slot: column(int(value)) for slot, value in self._as_the_scene_opens()}
        self._bounds: dict[Field, tuple[int, int]] = {}
        self._aligned: dict[str, list[Shared]] = {}

    def start_of(self, slot: Slot) -> Column:
        found = self.start.get(slot)
        return column(slot.field.default) if found is None else found

    def bounds_of(self, declared: Field) -> tuple[int, int]:
        if declared not in self._bounds:
            self._bounds[declared] = declared.bounds(self.game)
        return self._bounds[declared]

    def family_of(self, move: str) -> tuple[str, ...]:
        """The move and whatever it counts as."""
        family = [move]
        while (parent := self.moves[family[-1]].counts_as) and parent not in family:
            family.append(parent)
        return tuple(family)

    def aligned_tiers(self, move: str) -> list[Shared]:
        if move not in self._aligned:
            self._aligned[move] = align(list(self.moves[move].tiers.values()))
        return self._aligned[move]

    def track_of(self, person: Person, track: str) -> Slot:
        declared = self.tracks[track]
        return declared.of(None if declared.owner == "table" else person.name)

    def home_of_track(self, track: str) -> str:
        """The move that declares it, whose options its thresholds may pick from."""
        return next((name for name, move in reversed(list(self.moves.items())) if track in move.tracks), "")

    def _seat(self, pc: PC, advances: Sequence[Advance]) -> Person:
        learnable = [move for advance in advances for move in advance.moves]
        moves = tuple(dict.fromkeys((*pc.moves, *learnable, *self._borrowable(pc, learnable))))
        person = Person(pc.name, "players", pc=pc, moves=moves)
        for held in dict.fromkeys([pc.playbook, *(advance.playbook for advance in advances)]):
            if held and (playbook := self.scenario.playbooks[held]).moves_need:
                person.needs |= dict.fromkeys(playbook.starting + playbook.optional, playbook.moves_need)
        for name in dict.fromkeys((*rulebook.basic_moves(), *moves)):
            move = self.moves[name]
            chosen = pc.chosen_moves.get(name, move.chosen_moves)
            for position, rider in enumerate(move.modifies):
                modified = frozenset(rider.move) | frozenset(chosen if CHOSEN_MOVES in rider.move else ())
                person.riders.append((Part(name, f"modifies {position}"), rider, modified))
            for position, reaction in enumerate(move.reacts):
                for event in reaction.to:
                    person.reactions[EVENTS[event]].append((Part(name, f"reacts {position}"), reaction))
        return person

    def _borrowable(self, pc: PC, learnable: Iterable[str]) -> list[str]:
        def lends(holder: PC) -> bool:
            moves = (*holder.moves, *(learnable if holder is pc else ()))
            return any(state.BORROWED in effect.record.writes for m in moves for effect in effects_of(self.moves[m]))

        partners = [other for other in self.scenario.party if other is not pc and (lends(pc) or lends(other))]
        return [name for other in partners for name in other.moves if not self.moves[name].exclusive]

    def _on_the_sheets(self) -> Iterable[tuple[Slot, int]]:
        """What the PCs bring to their first scene."""
        for pc in self.scenario.party:
            person, name = self.by_name[pc.name], pc.name
            yield person.conditions, len(pc.conditions)
            yield state.EARNED.of(name, None, state.ON_HER_SHEET), pc.xp
            yield state.FORWARD.of(name, None, ()), pc.forward
            yield state.ONGOING.of(name, None, ()), pc.ongoing
            yield from ((state.MARKED.of(name, None, condition), 1) for condition in pc.conditions)
            yield from ((state.LOCKED.of(name, None, condition), 1) for condition in pc.locked)
            yield from ((state.STAT.of(name, None, stat), value) for stat, value in pc.stats.items())
            yield from ((state.KNOWS.of(name, None, move), 1) for move in (*rulebook.basic_moves(), *pc.moves))
            yield from ((self.track_of(person, track), value) for track, value in pc.tracks.items())
            yield from _ties(person, pc)

    def _as_the_scene_opens(self) -> Iterable[tuple[Slot, int]]:
        yield state.GENERIC_STRINGS.of(), self.scenario.gm.generic_strings or 0
        for person in self.by_name.values():
            if person.foe:
                yield state.THRESHOLD.of(person.name), person.foe.threshold
                yield from _ties(person, person.foe)
        for foe in self.scenario.foes:
            yield state.STANDING.of(foe.name), foe.threshold > 0 and not foe.waiting
            yield state.WAITING.of(foe.name), foe.threshold > 0 and foe.waiting
        for person in self.party:
            yield person.standing, 1


def _ties(person: Person, sheet: PC | Foe) -> Iterable[tuple[Slot, int]]:
    yield from ((person.strings_on(other), count) for other, count in sheet.strings_on.items())
    yield from ((state.SMITTEN.of(person.name, other), 1) for other in sheet.smitten_with)
