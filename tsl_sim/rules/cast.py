"""A scenario arranged for play: its people, what each of them reacts to, and the fields of its tracks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from tsl_sim.files.text import fold
from tsl_sim.language import state
from tsl_sim.language.effects import Effects
from tsl_sim.language.events import EVENTS, Event
from tsl_sim.language.formulas import Formula
from tsl_sim.language.ids import titled
from tsl_sim.language.log import Side
from tsl_sim.language.moves import Track
from tsl_sim.language.state import Field, Lifetime, Slot
from tsl_sim.language.steps import CHOSEN_MOVES, Reaction, Rider
from tsl_sim.language.walk import effects_of
from tsl_sim.rules.columns import Column
from tsl_sim.rules.needs import needs_of
from tsl_sim.rules.start import as_the_scene_opens, gathered, on_the_sheets
from tsl_sim.rules.tiers import Shared, align
from tsl_sim.rules.variants import ByVariant, Group, by_variant, grouped, interleaved, moves_within_reach
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Ally, Foe, Npc
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule

State = dict[Slot, Column]

_RESETS = {"scene": Lifetime.SCENE, "session": Lifetime.SESSION, "never": Lifetime.CAMPAIGN}


class Part(NamedTuple):
    """A move, or one of its riders or reactions, as a thing that can be limited to once a scene."""

    move: str
    place: str = ""


class Riding(NamedTuple):
    """A rider, as the one whose moves it may change has it."""

    holder: "Person"
    part: Part
    rider: Rider
    modified: frozenset[str]


@dataclass(eq=False)
class Person:
    name: str
    side: Side
    pc: PC | None = None  # this and `npc` are as the first variant has them
    npc: Npc | None = None
    moves: tuple[str, ...] = ()  # beyond the basic ones: all that she holds or could come to hold
    needs: dict[str, Formula] = field(default_factory=dict)  # what her playbook requires, by move
    riders: list[Riding] = field(default_factory=list)
    reactions: dict[Event, list[tuple[Part, Reaction]]] = field(default_factory=lambda: defaultdict(list))
    # Other PCs' reactions to what happens to her. Each of these events is a key of `reactions` too.
    watchers: dict[Event, list[tuple["Person", Part, Reaction]]] = field(default_factory=dict)
    answers: list[Group[tuple[Effects, dict[int, Effects]]]] = field(default_factory=list)  # `on_condition` and `at`
    won_over_by: dict[str, ByVariant[float]] = field(default_factory=dict)
    supports: ByVariant[float] = (0,)

    def __post_init__(self) -> None:
        self.foe = self.npc if isinstance(self.npc, Foe) else None
        self.is_friendly = self.pc is not None or isinstance(self.npc, Ally)
        self.is_present = self.pc is not None or self.npc is not None  # no state is kept of the bystander
        self.standing = state.STANDING.of(self.name)
        self.conditions = (state.CONDITIONS if self.pc else state.FOES_CONDITIONS).of(self.name)

    def strings_on(self, other: str) -> Slot:
        return (state.STRINGS if self.pc else state.FOES_STRINGS).of(self.name, other)


class Cast:
    """One or more variants that `variants.batches` has found fit to share a batch."""

    def __init__(self, *variants: Scenario, schedules: Sequence[Schedule] = ()) -> None:
        """In a campaign, PCs may come to know more moves, and foes from other scenes are known but not here."""
        self.scenario = first = variants[0]  # for whatever they all have in common
        self.schedule = schedules[0] if schedules else None
        self.advance_cost = by_variant([each.advance_cost for each in schedules] or [0])
        self.game, self.rulings = first.game, first.rulings
        self.moves = {name: move for each in variants for name, move in each.moves.items()}
        self.homebrew = {name for each in variants for name in each.file.moves}
        self.track_rules = {name: track for each in variants for name, track in each.tracks.items()}
        self.tracks = {
            name: state.track_field(name, _owner_of(name, track, first), track.start, track.max, _RESETS[track.reset])
            for name, track in self.track_rules.items()
        }
        facts = dict.fromkeys(fact for each in variants for fact in each.fiction)
        self.fiction = {fact: by_variant(each.fiction.get(fact, 0) for each in variants) for fact in facts}
        self.needs = needs_of(variants)
        both = list(zip_longest(variants, schedules))
        self._gather_people(variants, [moves_within_reach(*each) for each in both])
        self.sheets = gathered([on_the_sheets(each, self.tracks) for each in variants])
        self.start = self.sheets | gathered([as_the_scene_opens(*each) for each in both])
        self._bounds: dict[Field, tuple[int, int]] = {}
        self._clears: dict[str, bool] = {}
        self._aligned: dict[str, list[Shared]] = {}

    def _gather_people(self, variants: Sequence[Scenario], reach: Sequence[Mapping[str, Sequence[str]]]) -> None:
        self.party = [self._seat(pc, interleaved(each[pc.name] for each in reach)) for pc in self.scenario.party]
        self.foes = [_opponent(versions) for versions in zip(*(each.foes for each in variants), strict=True)]
        self.allies = [_friend(versions) for versions in zip(*(each.allies for each in variants), strict=True)]
        self.npcs = [*self.foes, *self.allies]
        self.bystander = Person("", "gm")
        offstage = [Person(npc.name, "gm", npc=npc) for npc in self.schedule.npcs] if self.schedule else []
        self.by_name = {person.name: person for person in (*offstage, *self.party, *self.npcs)}
        self.by_id = {fold(name): person for name, person in self.by_name.items()}
        for holder in self.party:
            self._hand_out_parts(holder)
        for person in (*self.party, *self.foes):
            person.riders.sort(key=lambda riding: riding.rider.whose != "me")
        self.events = {event for person in self.party for event in person.reactions}

    def starts_of(self, slot: Slot) -> ByVariant[int]:
        return self.start.get(slot) or (slot.field.default,)

    def title_of(self, move: str) -> str:
        return self.moves[move].name or titled(move)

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

    def clears_conditions(self, move: str) -> bool:
        if move not in self._clears:
            self._clears[move] = any(state.CLEARED in effect.record.writes for effect in effects_of(self.moves[move]))
        return self._clears[move]

    def aligned_tiers(self, move: str) -> list[Shared]:
        if move not in self._aligned:
            self._aligned[move] = align(list(self.moves[move].tiers.values()))
        return self._aligned[move]

    def track_of(self, person: Person, track: str, other: Person | None = None) -> Slot:
        declared = self.tracks[track]
        if declared.owner == "pair":
            return declared.of(person.name, (other or self.bystander).name)
        return declared.of(None if declared.owner == "table" else person.name)

    def home_of_track(self, track: str) -> str:
        """The move that declares it, whose options its thresholds may pick from."""
        return next((name for name, move in reversed(list(self.moves.items())) if track in move.tracks), "")

    def _seat(self, pc: PC, moves: tuple[str, ...]) -> Person:
        advances = self.schedule.advances[pc.name] if self.schedule else ()
        person = Person(pc.name, "players", pc=pc, moves=moves)
        for held in dict.fromkeys([pc.playbook, *(advance.playbook for advance in advances)]):
            if held and (playbook := self.scenario.playbooks[held]).moves_need:
                person.needs |= dict.fromkeys(playbook.starting + playbook.optional, playbook.moves_need)
        return person

    def _hand_out_parts(self, holder: Person) -> None:
        """Each of her riders and reactions goes to whomever it may concern."""
        others = [person for person in (*self.party, *self.foes) if person is not holder]
        choices = holder.pc.chosen_moves if holder.pc else {}
        for name in dict.fromkeys((*rulebook.basic_moves(), *holder.moves)):
            move = self.moves[name]
            chosen = choices.get(name, move.chosen_moves)
            for position, rider in enumerate(move.modifies):
                modified = frozenset(rider.move) | frozenset(chosen if CHOSEN_MOVES in rider.move else ())
                for maker in [holder] if rider.whose == "me" else others:
                    maker.riders.append(Riding(holder, Part(name, f"modifies {position}"), rider, modified))
            for position, reaction in enumerate(move.reacts):
                for event in reaction.to:
                    self._listen(holder, EVENTS[event], Part(name, f"reacts {position}"), reaction)

    def _listen(self, holder: Person, event: Event, part: Part, reaction: Reaction) -> None:
        if reaction.whose == "me":
            holder.reactions[event].append((part, reaction))
            return
        for friend in self.party:
            if friend is not holder:
                friend.reactions.setdefault(event, [])
                friend.watchers.setdefault(event, []).append((holder, part, reaction))


def _owner_of(name: str, track: Track, scenario: Scenario) -> state.Owner:
    return "table" if name in scenario.file.tracks else "pair" if track.per_person else "person"


def _friend(versions: Sequence[Ally]) -> Person:
    return Person(versions[0].name, "gm", npc=versions[0], supports=by_variant(ally.supports for ally in versions))


def _opponent(versions: Sequence[Foe]) -> Person:
    causes = dict.fromkeys(cause for foe in versions for cause in foe.won_over_by)
    return Person(
        versions[0].name,
        "gm",
        npc=versions[0],
        answers=[group for group in grouped((foe.on_condition, foe.at) for foe in versions) if any(group.value)],
        won_over_by={cause: by_variant(foe.won_over_by.get(cause, 0) for foe in versions) for cause in causes},
    )
