"""One passage as a move's keys, with an account of every clause."""

from dataclasses import dataclass, replace
from typing import Any

from tsl_sim.files.text import fold
from tsl_sim.language.events import EVENTS
from tsl_sim.language.layout import in_reading_order
from tsl_sim.language.words import Good
from tsl_sim.reading.drafts import Draft
from tsl_sim.reading.effects import EVEN, Written, compact, letters
from tsl_sim.reading.expressions import Expression, OfTheStory
from tsl_sim.reading.habits import Habits
from tsl_sim.reading.own_words import stat_called
from tsl_sim.reading.parts import Action, reaction
from tsl_sim.reading.passages import Passage
from tsl_sim.reading.people import MAKING, NOT_PICKER, PICKER, THEY, YOU, Person, Voice
from tsl_sim.reading.riders import Riders
from tsl_sim.reading.rules import Rule, is_a_roll, making
from tsl_sim.reading.steps import Deed, Option, Step, give_up, says_something, walk
from tsl_sim.reading.text import Clause, UnreadableError
from tsl_sim.reading.values import Names

_USUAL_TOP = 4
_ONLY_FOR_A_PC = ("clear_condition", "mark_xp", "forward", "ongoing")
_LONGEST_NAME = 6  # words


@dataclass(frozen=True)
class ReadMove:
    id: str
    keys: Written
    clauses: tuple[Clause, ...]
    words: tuple[str, ...]  # her own lines
    line: int

    @property
    def unread(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.kind == "unread"]


def read_move(identifier: str, passage: Passage, names: Names) -> ReadMove:
    draft = Draft(identifier, passage, names)
    keys = _Move(identifier, draft).written()
    clauses = tuple(clause for sentence in draft.sentences for clause in sentence.clauses())
    words = tuple(f"- {line.text}" if line.marker else line.text for line in passage.lines)
    if unread := [clause.text for clause in clauses if clause.kind == "unread"]:
        keys["unread"] = unread
    if not keys.keys() & {"roll", "do", "modifies", "reacts", "tracks", "options"} and not draft.is_as_said:
        keys = {key: keys[key] for key in ("unread", "exclusive") if key in keys}
        keys |= {"text": " ".join(line.text for line in passage.lines)} | ({} if unread else {"narrative": True})
    named = {"name": passage.title} if passage.title else {}
    return ReadMove(identifier, in_reading_order(named | keys), clauses, words, passage.line)


class _Move:
    def __init__(self, identifier: str, draft: Draft) -> None:
        self.id, self.draft, self.writer = identifier, draft, draft.writer
        self.is_as_said = draft.is_as_said
        self.keys: dict[str, Any] = {}
        self.habits = Habits(self.keys, self.writer, draft.names)
        self.tracks = draft.declared.tracks
        self.people: set[Person] = set()  # whom the action and the options concern

    def written(self) -> Written:
        rules = self.draft.rules
        steps = walk(step for rule in rules.every for step in rule.steps)
        self.writer.stated = [step.word for step in steps if isinstance(step, Deed)]
        for rule in rules.every:
            try:
                self._add(rule)
            except UnreadableError as error:
                rule.opening.span.is_unread(error)
                give_up(rule.steps, error)
                for test in rule.tests:
                    test.span.is_unread(error)
        self._add_the_options()
        self._aim()
        self._add_the_tracks()
        self.keys |= self.draft.declared.keys
        if self.keys.get("free") is False or not self.keys.keys() & {"roll", "do"}:
            self.keys.pop("free", None)
        if self.writer.facts:
            self.keys["fiction"] = dict.fromkeys(self.writer.facts, f"{EVEN:.0%}")
        for sentence in self.draft.habits:
            self.habits.read(sentence)
        options = self.keys.pop("options", None)
        return {key: _compacted(key, value) for key, value in self.keys.items()} | _options(options)

    def _voice(self, rule: Rule) -> Voice:
        opening, vocabulary = rule.opening, self.draft.names.vocabulary
        side = opening.side
        if rule is self.draft.rules.action:
            side = self._side(rule)
        elif opening.moves and side != "ally":
            side = "ally" if set(opening.moves) <= vocabulary.for_friends else "foe"
        is_hers = opening.whose == "me" and (rule.is_a_rider or rule is self.draft.rules.action)
        voice = MAKING if is_hers else Voice(roller=THEY) if rule.is_a_rider else Voice()
        can_stop_it = bool(opening.events) and all(EVENTS[name].cancellable for name in opening.events)
        return replace(voice, side=side, can_stop_it=can_stop_it, trigger=opening.story)

    def _side(self, rule: Rule) -> str | None:
        if rule.opening.side in ("ally", "foe") or self.is_as_said:
            return rule.opening.side
        steps = [*rule.steps, *(step for option in self.writer.options for step in option.steps)]
        deeds = [step for step in walk(steps) if isinstance(step, Deed)]
        named = [each.side for deed in deeds for each in (deed.who, deed.whom, deed.other) if each and each.side]
        if named and not rule.opening.side:
            return named[0]
        theirs = [deed for deed in deeds if (deed.whom or deed.who) == THEY and deed.word.role == "deed"]
        if any(deed.word.name in _ONLY_FOR_A_PC for deed in theirs) and all(map(_is_a_kindness, theirs)) and not named:
            rule.opening.span.is_story("this is taken to be aimed at a fellow PC, since it only helps them")
            return "ally"
        return rule.opening.side

    def _add(self, rule: Rule) -> None:
        if rule.is_lost:
            return
        opening, voice = rule.opening, self._voice(rule)
        self._note_its_story(rule)
        if rule is self.draft.rules.action:
            self.keys |= Action(rule, self.writer, voice, self.is_as_said).written()
            self.people = set(self.writer.people)
            return
        if rule.is_a_rider:
            key, parts = "modifies", Riders(rule, self.writer, voice, self.is_as_said).written()
        else:
            self._make_its_roll_the_action(rule)
            key, parts = "reacts", list(filter(None, [reaction(rule, self.writer, voice, self.is_as_said)]))
        if not (parts or opening.is_a_second_trigger or self.is_as_said) and not says_something(rule.steps):
            opening.span.sentence.span().is_unread("it does not say what happens then, in the game's terms")
        for part in parts:
            self._add_a_part(key, part, rule, voice)

    def _add_a_part(self, key: str, part: Written, rule: Rule, voice: Voice) -> None:
        opening = rule.opening
        if opening.level:
            if rule.once or opening.once or rule.tests or opening.tests:
                raise UnreadableError("what a track sets off cannot have a limit or a test")
            self.tracks[opening.level[0]].setdefault("at", {})[opening.level[1]] = part["do"]
            if '"' in opening.span.text:
                self.tracks[opening.level[0]]["max"] = 1
            return
        if opening.is_chosen:
            part |= {} if "pay" in part else {"use_if": "always"}
            self.habits.leads.setdefault(letters(opening.lead), []).append((part, voice))
        if opening.has_a_chance:
            self.keys["chance"] = f"{EVEN:.0%}"
        self.keys.setdefault(key, []).append(part)

    def _note_its_story(self, rule: Rule) -> None:
        """A move has one `trigger`. The story that any other rule waits for is a fact with a chance."""
        opening = rule.opening
        if opening.is_a_second_trigger and not opening.story and says_something(rule.steps):
            rule.steps[0].span.is_mechanics("this is taken to be open to her on each of her turns")
        if not opening.story or not says_something(rule.steps):
            return
        action = self.draft.rules.action
        is_alone = sum(says_something(each.steps) for each in self.draft.rules.every) == 1
        if rule is action or is_alone:
            self.keys["trigger"] = f"{opening.story[0].upper()}{opening.story[1:]}."
        else:
            fact = "_".join(fold(opening.story).split("_")[:_LONGEST_NAME])
            opening.tests.append(Expression(OfTheStory(fact)))
            when = "on half of her turns" if opening.is_a_second_trigger else "half the time"
            opening.span.is_mechanics(f"the story decides this; it is assumed to hold {when}")

    def _make_its_roll_the_action(self, rule: Rule) -> None:
        if not any(map(is_a_roll, walk(rule.steps))):
            return
        if self.keys.keys() & {"roll", "do"}:
            raise UnreadableError("a move has one roll; give this one a title of its own")
        own = Rule(replace(rule.opening, tests=[], once=None), rule.outcomes)
        self.keys |= Action(own, self.writer, replace(MAKING, side=rule.opening.side), False).written()
        self.keys |= {"target": "anyone", "use_if": "never"}
        rule.outcomes = [making(self.id, rule.opening.span)]

    def _aim(self) -> None:
        rule = self.draft.rules.action
        if rule is None or not self.keys.keys() & {"roll", "do"} or "target" in self.keys:
            return
        side = self._side(rule)
        is_at_someone = THEY in self.people or side == "foe"
        target = self.draft.target or ("ally" if side == "ally" else "foe" if is_at_someone else "self")
        self.keys |= {"target": target} if target != "foe" else {}
        self.keys |= {"free": True} if "do" in self.keys and not self.is_as_said else {}

    def _add_the_options(self) -> None:
        """An option may offer picks of its own, so who picks what is known only after a first pass."""
        writer = self.writer
        added = {name: rider for rider in self.keys.get("modifies", ()) for name in rider.get("options", ())}
        for rider in added.values():
            rider["options"] = {}
        before = set(writer.people)

        def is_due(option: Option) -> bool:
            return bool(writer.pickers[option] or option.name in added or self.is_as_said)

        for option in list(writer.options) if self.is_as_said else ():
            self._option(option, rehearsal=True)
        written: dict[Option, object] = {}
        while due := [each for each in writer.options if is_due(each) and each not in written]:
            written |= {option: self._option(option, is_added=option.name in added) for option in due}
        for option in writer.options:
            if option in written:
                added.get(option.name, self.keys).setdefault("options", {})[option.name] = written[option]
            else:
                give_up(option.steps, "nothing says who picks this option")
        self.people |= writer.people - before
        writer.settle_the_picks([each for each in writer.options if each.name in self.keys.get("options", ())])

    def _option(self, option: Option, is_added: bool = False, rehearsal: bool = False) -> object:
        voices = self.writer.pickers[option]
        voice = next(iter(voices)) if len(voices) == 1 else self._either(option, voices, is_added)
        if rehearsal:
            self.writer.effects([step for step in walk(option.steps) if _is_a_pick(step)], voice) if voices else None
            return None
        if not self.is_as_said and voice.me != YOU:
            _orders_about_them_are_yours(option, voice)
        effects = self.writer.effects(option.steps, voice)
        try:
            terms = {"if": option.test and self.writer.value(option.test, voice), "once": option.once}
        except UnreadableError as error:
            give_up(option.steps, error)
            return []
        terms = {key: value for key, value in terms.items() if value}
        return terms | {"do": effects} if terms else effects

    def _either(self, option: Option, voices: set[Voice], is_added: bool) -> Voice:
        """Of a list that both sides pick from, an order is to whoever picks; "you" is still you."""
        if self.is_as_said:
            return Voice(PICKER, NOT_PICKER)
        side = next((voice.side for voice in voices), None)
        deeds = [step for step in walk(option.steps) if isinstance(step, Deed)]
        names_people = any(deed.who or NOT_PICKER in (deed.other, deed.whom) for deed in deeds)
        return (
            Voice(PICKER, NOT_PICKER, YOU, THEY, side) if names_people and not is_added else replace(MAKING, side=side)
        )

    def _add_the_tracks(self) -> None:
        vocabulary = self.draft.names.vocabulary
        for name, deeds in self.writer.tracks.items():
            is_elsewhere = vocabulary.tracks.get(name, self.id) != self.id
            if deeds and not stat_called(name) and not is_elsewhere:
                self._complete(self.tracks[name], name, deeds)
            if is_elsewhere or stat_called(name):
                continue
            if not deeds and name in self.draft.marks:
                self.tracks[name].setdefault("max", 1)
        for track in self.tracks.values():
            if (highest := max([track.get("start", 0), *track.get("at", ())])) > track.get("max", _USUAL_TOP):
                track["max"] = highest
        if self.tracks:
            self.keys["tracks"] = dict(self.tracks)

    def _complete(self, track: Written, name: str, deeds: list[Deed]) -> None:
        if "max" in track:
            return
        gains = [deed.amount for deed in deeds if deed.word.name != "lower" and isinstance(deed.amount, int)]
        if name in self.draft.marks:
            track["max"] = 1
        elif name == self.draft.names.hold and gains and not track.get("at"):
            track["max"] = max(*gains, track.get("start", 0), 1)
        elif "start" in track and not gains:
            track["max"] = track["start"]
        else:
            track["max"] = max([*filter(None, track.get("at", ())), 0]) or max([*gains, _USUAL_TOP])
            deeds[0].span.is_mechanics(f"no top is given for this track, so it is taken to be {track['max']}")


def _is_a_pick(step: Step) -> bool:
    return isinstance(step, Deed) and step.word.role == "pick"


def _is_a_kindness(deed: Deed) -> bool:
    return deed.word.good == Good.MORE and not (isinstance(deed.amount, int) and deed.amount < 0)


def _orders_about_them_are_yours(option: Option, voice: Voice) -> None:
    """In a list that they pick from, "mark a Condition" is theirs to do, but "take a String on them" is yours."""
    for deed in (step for step in walk(option.steps) if isinstance(step, Deed) and step.who is None):
        objects = [voice.meant(each) for each in (deed.other, deed.whom, deed.keys.get("against")) if each]
        if voice.me in objects:
            deed.who = YOU
        elif YOU not in objects and not deed.has_an_s and voice.me == THEY:
            deed.span.is_mechanics("this is taken to be done by them, since they pick it")


def _compacted(key: str, value: Any) -> Any:
    if key == "modifies":
        return [{name: _compacted(name, each) for name, each in rider.items()} for rider in value]
    if key == "options":
        return _options(value)["options"]
    return value if key in ("prefer", "fiction") else compact(value)


def _options(options: Written | None) -> Written:
    """Their names may be those of effects."""
    return {"options": {name: compact(option) for name, option in options.items()}} if options else {}
