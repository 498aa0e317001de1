"""A scenario arranged for play: its people, what each of them reacts to, and where every column starts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tsl_sim.files.text import fold
from tsl_sim.model import rulebook
from tsl_sim.model.advances import Advance
from tsl_sim.model.characters import PC, Foe
from tsl_sim.model.formulas import Formula
from tsl_sim.model.habits import GmHabits, PlayerHabits
from tsl_sim.model.scenario import Scenario
from tsl_sim.model.schedule import Schedule
from tsl_sim.model.steps import CHOSEN_MOVES, Reaction, Rider
from tsl_sim.play.columns import Column, column
from tsl_sim.play.reads import reads_of
from tsl_sim.play.requests import Side

# A column's name: what it holds, then whose it is, such as ("strings", "Ash", "Countess").
Key = tuple[Any, ...]
State = dict[Key, Column]

LIVE: Key = ("live",)
TURNS: Key = ("turns",)
GENERIC_STRINGS: Key = ("generic_strings",)
XP: Key = ("party_xp",)
SPENT: Key = ("strings_spent",)
CLEARED: Key = ("cleared",)


class Part(NamedTuple):
    """A move, or one of its riders or reactions, as a thing that can be limited to once a scene."""

    move: str
    place: str = ""


@dataclass(eq=False)
class Person:
    name: str
    side: Side
    habits: PlayerHabits | GmHabits
    pc: PC | None = None
    foe: Foe | None = None
    moves: tuple[str, ...] = ()  # beyond the basic ones: all that she holds or could come to hold
    needs: dict[str, Formula] = field(default_factory=dict)  # what her playbook requires, by move
    riders: list[tuple[Part, Rider, frozenset[str]]] = field(default_factory=list)
    reactions: dict[str, list[tuple[Part, Reaction]]] = field(default_factory=lambda: defaultdict(list))

    @property
    def is_present(self) -> bool:
        """False for the bystander, of whom no state is kept."""
        return self.pc is not None or self.foe is not None


class Cast:
    def __init__(self, scenario: Scenario, schedule: Schedule | None = None) -> None:
        """In a campaign, PCs may come to know more moves, and foes from other scenes are known but not here."""
        self.scenario, self.moves, self.rulings = scenario, scenario.moves, scenario.rulings
        self.in_campaign = schedule is not None
        self.party = [self._seat(pc, schedule.advances[pc.name] if schedule else ()) for pc in scenario.party]
        self.foes = [Person(foe.name, "gm", scenario.gm, foe=foe) for foe in scenario.foes]
        self.bystander = Person("", "gm", scenario.gm)
        offstage = [Person(foe.name, "gm", scenario.gm, foe=foe) for foe in schedule.foes] if schedule else []
        self.by_name = {person.name: person for person in (*offstage, *self.party, *self.foes)}
        self.by_id = {fold(name): person for name, person in self.by_name.items()}
        self.start = {key: column(int(value)) for key, value in self._starting_values()}
        self.events = {event for person in self.party for event in person.reactions}
        self.plans: dict[Any, Any] = {}  # work that play does once for the whole run
        self.reads = reads_of(scenario)

    def family_of(self, move: str) -> tuple[str, ...]:
        """The move and whatever it counts as."""
        family = [move]
        while (parent := self.moves[family[-1]].counts_as) and parent not in family:
            family.append(parent)
        return tuple(family)

    def track_key(self, person: Person, track: str) -> Key:
        return ("track", None if track in self.scenario.file.tracks else person.name, track)

    def home_of_track(self, track: str) -> str:
        """The move that declares it, whose options its thresholds may pick from."""
        return next((name for name, move in reversed(list(self.moves.items())) if track in move.tracks), "")

    def _seat(self, pc: PC, advances: Sequence[Advance]) -> Person:
        learnable = [move for advance in advances for move in advance.moves]
        moves = tuple(dict.fromkeys((*pc.moves, *learnable, *self._borrowable(pc, learnable))))
        person = Person(pc.name, "players", pc, pc=pc, moves=moves)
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
                    person.reactions[event].append((Part(name, f"reacts {position}"), reaction))
        return person

    def _borrowable(self, pc: PC, learnable: Iterable[str]) -> list[str]:
        def lends(holder: PC) -> bool:
            moves = (*holder.moves, *(learnable if holder is pc else ()))
            return any(effect.word == "borrow_move" for name in moves for effect in self.moves[name].effects())

        partners = [other for other in self.scenario.party if other is not pc and (lends(pc) or lends(other))]
        return [name for other in partners for name in other.moves if not self.moves[name].exclusive]

    def _starting_values(self) -> Iterable[tuple[Key, int]]:
        yield LIVE, 1
        yield GENERIC_STRINGS, self.scenario.gm.generic_strings or 0
        for person in (*self.party, *self.foes, self.bystander):
            for name, track in self.scenario.tracks.items():
                yield self.track_key(person, name), track.start
        sheets: list[PC | Foe] = [*self.scenario.party, *(p.foe for p in self.by_name.values() if p.foe)]
        for sheet in sheets:
            yield from ((("strings", sheet.name, other), count) for other, count in sheet.strings_on.items())
            yield from ((("smitten", sheet.name, other), 1) for other in sheet.smitten_with)
        for foe in self.scenario.foes:
            yield ("standing", foe.name), foe.threshold > 0 and not foe.waiting
            yield ("waiting", foe.name), foe.threshold > 0 and foe.waiting
        for pc in self.scenario.party:
            yield ("standing", pc.name), 1
            yield ("conditions", pc.name), len(pc.conditions)
            yield ("conditions_at_start", pc.name), len(pc.conditions)
            yield ("forward", pc.name, (), None), pc.forward
            yield ("ongoing", pc.name, (), None), pc.ongoing
            yield from ((("marked", pc.name, condition), 1) for condition in pc.conditions)
            yield from ((("locked", pc.name, condition), 1) for condition in pc.locked)
            yield from ((("stat", pc.name, stat), value) for stat, value in pc.stats.items())
            yield from ((("knows", pc.name, move), 1) for move in (*rulebook.basic_moves(), *pc.moves))
            yield from ((self.track_key(self.by_name[pc.name], t), value) for t, value in pc.tracks.items())
