"""A scenario cut down to what play can reach, without its notes, so that it can be shown to others."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tsl_sim.files.text import fold
from tsl_sim.language.effects import Effect
from tsl_sim.language.facts import fact_called
from tsl_sim.language.formulas import Formula
from tsl_sim.language.habits import WHICH_CONDITION, Habit, Habits
from tsl_sim.language.moves import Move
from tsl_sim.language.values import Described
from tsl_sim.language.walk import found_in, walk
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Ally, Foe, Npc, Playbook
from tsl_sim.scenario.resolving import playbook_of, resolve
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.scenario.scenes import Ending
from tsl_sim.scenario.schedule import schedule_of

D = TypeVar("D", bound=Described)

_SHELVES = ("moves", "playbooks", "tracks", "fiction")  # what a file defines, as opposed to what it plays
_NOTES = ("about", "text", "trigger")
_NOT_REFERENCES = (*_NOTES, "name", "also_called", "pronouns", "style", "word", "choices", "prefer")
_COUNTERS = ("track", "tracks", "fiction", "only")
_OPTIONS = ("from_", "repeat", "must_pick", "cannot_pick", "twice")

Mention = tuple[str, str]  # "name", "counter" (a track or a fact), "option" or "character"; then its id


@dataclass(frozen=True)
class Needs:
    """What an answer takes from a file."""

    scene: bool = True
    campaign: bool = True
    advances: bool = False  # even if the file has no campaign
    named: frozenset[str] = frozenset()  # moves, playbooks, tracks and facts that it uses even if play does not
    whole: frozenset[str] = frozenset()  # playbooks with every move that they offer
    quoted: frozenset[str] = frozenset()  # moves whose words it shows
    labelled: frozenset[str] = frozenset()  # endings whose words it shows
    typed: frozenset[str] = frozenset()  # the words of its call, folded, which may be a move's other names

    def __or__(self, other: "Needs") -> "Needs":
        return Needs(**{key: value | getattr(other, key) for key, value in vars(self).items()})


def trimmed(scenario: Scenario, needs: Needs) -> Scenario:
    file, reach = scenario.file, _Reach(scenario, needs)
    moves = reach.moves.keys()
    # Where the campaign is left out, a move may still name the track of one of its scenes.
    tracks = file.tracks if reach.played.campaign else file.tracks_of_scenes | file.tracks
    shelves: dict[str, Any] = {
        "moves": {name: _move(name, move, needs) for name, move in file.moves.items() if name in moves},
        "playbooks": {name: _offering(each, moves) for name, each in file.playbooks.items() if name in reach.playbooks},
        "tracks": {name: track for name, track in tracks.items() if ("counter", name) in reach.seen},
        "fiction": {
            fact: chance for fact, chance in file.fiction.items() if fact in moves or ("counter", fact) in reach.seen
        },
    }
    played = _pruned(reach.played, reach, needs.labelled)
    kept = _changed(played, **{key: shelf for key, shelf in shelves.items() if shelf})
    if not needs.scene:
        kept = _changed(kept, **_stand_ins(file, reach.seen))
    notes = scenario.notes if needs.scene else ()
    return replace(resolve(kept, scenario.name, scenario.paths), notes=notes, source=scenario.source)


def house_rules(scenario: Scenario) -> Scenario:
    """What holds for any party: its game, its rulings, its versions of the basic moves, and all that those name."""
    return trimmed(scenario, Needs(scene=False, campaign=False))


def names_in_play(scenario: Scenario) -> frozenset[str]:
    """The moves, playbooks, tracks and facts that playing it can reach."""
    return frozenset(name for kind, name in _Reach(scenario, Needs()).seen if kind in ("name", "counter"))


def without_wording(scenario: Scenario) -> dict[str, Any]:
    """The file without the descriptions that no study reads."""
    file = scenario.file
    shelves: dict[str, Any] = {
        key: {name: _changed(each, *_NOTES, "also_called") for name, each in getattr(file, key).items()}
        for key in file.model_fields_set & {"moves", "playbooks", "endings"}
    }
    return dict(_changed(file, "about", **shelves).written())


class _Reach:
    """Everything that the scene, the basic moves and the needs mention, and all that those mention in turn."""

    def __init__(self, scenario: Scenario, needs: Needs) -> None:
        self._scenario, self._file = scenario, scenario.file
        self.played = _played(scenario, needs)
        self.seen: set[Mention] = set()
        self.moves: dict[str, Move] = {}
        self.playbooks: set[str] = set()
        self._follow(_mentions(self.played))
        self._follow(("name", name) for name in rulebook.basic_moves())
        self._follow(_mentions(self._file.game))
        self._follow((kind, name) for name in needs.named for kind in ("name", "counter"))
        for name in needs.whole:
            self._follow(("name", each) for each in (name, *playbook_of(name, self._file).moves))
            self._follow(_mentions(playbook_of(name, self._file).picks))
        if needs.scene:
            self._follow(("name", name) for pc in scenario.party for name in pc.moves)
        if needs.advances or (needs.scene and needs.campaign and self._file.campaign):
            schedule = schedule_of(scenario)
            sheets = [sheet for plan in schedule.advances.values() for sheet in plan]
            for name, playbook in self._file.playbooks.items():
                if set(playbook.feature) & set(schedule.campaign.any_moves):  # which is why nobody takes that move
                    self._follow([("name", name)])
            self._follow(("name", name) for sheet in sheets for name in (*sheet.moves, sheet.playbook or ""))
        for name, move in self._file.moves.items():
            if any(("option", option) in self.seen for option in move.all_options.keys() - self.options()):
                self._follow([("name", name)])

    def options(self) -> set[str]:
        """Those on offer. Habits may also name the options of a basic move that the file replaces."""
        moves = (*self.moves.values(), *rulebook.basic_moves().values())
        return {option for move in moves for option in move.all_options}

    def lost_options(self, decision: str) -> set[str]:
        """Those that only a rider which is left out would add to this move."""
        riders = [rider for move in self._file.moves.values() for rider in move.modifies if decision in rider.move]
        kept = [rider for move in self.moves.values() for rider in move.modifies if decision in rider.move]
        offered = {option for part in (self.moves[decision], *kept) for option in part.options}
        return {option for rider in riders for option in rider.options} - offered

    def _follow(self, mentions: Iterable[Mention]) -> None:
        waiting = list(mentions)
        while waiting:
            if (mention := waiting.pop()) not in self.seen:
                self.seen.add(mention)
                waiting += self._visit(*mention)

    def _visit(self, kind: str, name: str) -> Iterator[Mention]:
        file = self._file
        if kind == "counter":
            yield from _mentions(self._scenario.tracks.get(name))
            # Of several moves that declare it, the last has its way.
            homes = [each for each, move in file.moves.items() if name in _declared_by(each, move)]
            if homes and name not in file.tracks:
                yield "name", homes[-1]
        if kind == "name" and name in file.playbooks:
            self.playbooks.add(name)
            yield from _mentions(file.playbooks[name].moves_need)
        if kind == "name" and (move := file.moves.get(name) or self._official(name)):
            self.moves[name] = move
            yield from _mentions(move)

    def _official(self, name: str) -> Move | None:
        # Only homebrew can be reached through a move that the scenario has not read already.
        return self._scenario.moves.get(name) or (
            rulebook.playbook_moves(self._scenario.game).get(name) if self._file.moves else None
        )


def _declared_by(name: str, move: Move) -> list[str]:
    return [*move.tracks, *move.fiction, *([] if move.stated_chance is None else [name])]


def _played(scenario: Scenario, needs: Needs) -> ScenarioFile:
    """The parts of the file that are played, without its shelves."""
    file = _changed(scenario.file, *_SHELVES)
    if not needs.scene:
        return _changed(file, *file.model_fields_set - {"name", "format", "game", "rulings"})
    if file.learned:  # a log may name players who are not in this party
        spotlight = file.learned.weights_of(pc.name for pc in file.party)
        file = _changed(file, learned=_changed(file.learned, spotlight=spotlight))
    if needs.campaign:
        return file
    if file.party:
        file = _changed(
            file, party=tuple(_changed(pc, "advances", "advances_taken", "next_playbook") for pc in file.party)
        )
    scenes = file.campaign.scenes if file.campaign else ()
    offstage = {npc.name for npc in found_in(Npc, scenes)} - {npc.name for npc in scenario.npcs}
    mentioned = {fold(name) for _, name in _mentions(_changed(scenario.file, "campaign"))}
    return file if mentioned & set(map(fold, offstage)) else _changed(file, "campaign")


def _mentions(description: object) -> Iterator[Mention]:
    """Any word outside the descriptions may be a reference, so a new kind of reference is never missed."""
    for part in walk(description, skipping=_NOT_REFERENCES):
        value = part.value
        if isinstance(value, Formula):
            for read in value.reads():
                yield "option" if read.subject == "picked" else "counter", read.fact
                yield "character", read.subject
                if (fact := fact_called(read.subject, read.fact)) and fact.of_a_move:
                    yield "name", fact.move_in(read.fact)
        elif isinstance(value, Effect) and value.name:
            yield "character", fold(value.name)
        elif isinstance(value, dict) and part.field not in (
            "options",
            "endings",
            "metrics",
            "stats",
            "rename",
            "conditions",
        ):
            for key in value:
                yield from _meanings(key, part.field)
        else:
            yield from _meanings(value, part.field)


def _meanings(word: object, field: str) -> Iterator[Mention]:
    if not isinstance(word, str):
        return
    if field in _COUNTERS:
        yield "counter", word
    if field in ("only", *_OPTIONS):
        yield "option", word
    if field not in ("track", "tracks", "fiction", *_OPTIONS):
        yield "name", word


def _changed(description: D, *dropped: str, **changes: Any) -> D:
    keys = {key: getattr(description, key) for key in description.model_fields_set.difference(dropped)}
    return type(description).model_construct(**keys | changes)


def _move(name: str, move: Move, needs: Needs) -> Move:
    if name in needs.quoted:
        return move
    move = _changed(move, unread=("...",)) if move.unread else move  # that there was some, but not her words
    typed = tuple(each for each in move.also_called if fold(each) in needs.typed)
    return _changed(move, *_NOTES, also_called=typed) if typed else _changed(move, *_NOTES, "also_called")


def _offering(playbook: Playbook, moves: Collection[str]) -> Playbook:
    lists = playbook.model_fields_set & {"feature", "starting", "optional", "picks"}
    offered = {key: tuple(name for name in getattr(playbook, key) if name in moves) for key in lists}
    return _changed(playbook, *_NOTES, **offered)


def _pruned(value: Any, reach: _Reach, labelled: Collection[str]) -> Any:
    """Without notes, and without habits for what is left out."""
    if isinstance(value, tuple):
        return tuple(_pruned(each, reach, labelled) for each in value)
    if isinstance(value, dict):
        return {
            name: each if isinstance(each, Ending) and name in labelled else _pruned(each, reach, labelled)
            for name, each in value.items()
        }
    if not isinstance(value, Described):
        return value
    keys = {key: _pruned(getattr(value, key), reach, labelled) for key in value.model_fields_set.difference(_NOTES)}
    if isinstance(value, Habits) and value.choices:
        keys["choices"] = {
            decision: habit if decision in WHICH_CONDITION else _without(habit, reach.lost_options(decision))
            for decision, habit in value.choices.items()
            if decision in (*WHICH_CONDITION, *reach.moves)
        }
    return type(value).model_construct(**keys)


def _without(habit: Habit, options: Collection[str]) -> Habit:
    if isinstance(habit, Mapping):
        return {option: weight for option, weight in habit.items() if option not in options}
    return tuple(option for option in habit if option not in options)


def _stand_ins(file: ScenarioFile, seen: Collection[Mention]) -> dict[str, Any]:
    """Bare names for the characters whom a move names."""
    everyone: list[PC | Npc] = [*found_in(PC, file), *found_in(Npc, file)]
    named = {each.name: type(each) for each in everyone if ("character", fold(each.name)) in seen}
    sides = {
        key: tuple(kind.model_construct(name=name) for name in named if named[name] is kind)
        for key, kind in (("party", PC), ("foes", Foe), ("allies", Ally))
    }
    return {key: side for key, side in sides.items() if side}
