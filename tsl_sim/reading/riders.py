"""A rule that changes other moves, as one rider or several."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from tsl_sim.dice.tiers import Tier
from tsl_sim.language.words import WORDS
from tsl_sim.reading.effects import Writer, Written
from tsl_sim.reading.expressions import Expression, within
from tsl_sim.reading.openings import group_or_person
from tsl_sim.reading.own_words import beats
from tsl_sim.reading.parts import (
    after_the_dice,
    as_an_extra_pick,
    gates,
    has_a_change,
    is_a_priced_bonus,
    is_denied,
    stops_something,
)
from tsl_sim.reading.people import YOU, Voice
from tsl_sim.reading.rules import Rule, changes_a_total
from tsl_sim.reading.steps import Branch, Change, Deed, Offer, Slot, Step, Test, Unread, give_up, says_something, walk
from tsl_sim.reading.text import UnreadableError


@dataclass
class _Rider:
    tests: list[Test] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)  # if it is for only some of its rule's
    keys: dict[str, Any] = field(default_factory=dict)
    slots: dict[str, list[Step]] = field(default_factory=lambda: defaultdict(list))


class Riders:
    """A change that has a test or a price of its own is a rider of its own."""

    def __init__(self, rule: Rule, writer: Writer, voice: Voice, is_as_said: bool) -> None:
        self.rule, self.writer, self.voice, self.is_as_said = rule, writer, voice, is_as_said
        self.riders = [_Rider()]

    def written(self) -> list[Written]:
        for outcome in self.rule.outcomes:
            for step in outcome.steps:
                try:
                    self._place(self._if_the_dice_allow(step), outcome.slot, self.riders[0])
                except UnreadableError as error:
                    give_up([step], error)
            tier = outcome.slot.when if outcome.slot and outcome.slot.replaces else None
            is_whole = not any(kind == "unread" for step in outcome.steps for _, kind, _ in step.span.sentence.marks)
            if isinstance(tier, Tier) and is_whole and not any(map(changes_a_total, outcome.steps)):
                self.riders[0].keys["instead"] = True
                self.riders[0].slots[tier.label] += []
        return [keys for rider in self.riders if (keys := self._keys_of(rider)) or self.is_as_said]

    def _if_the_dice_allow(self, step: Step) -> Step:
        test = self.rule.opening.of_the_dice
        if test is None or not says_something([step]):
            return step
        if has_a_change(late := after_the_dice(step)):
            raise UnreadableError("this cannot depend on the dice or on the stat that is rolled")
        return Branch(step.span, Test(step.span, test), [late])

    def _place(self, step: Step, slot: Slot | None, rider: _Rider) -> None:
        when = slot.when if slot else None
        if self.is_as_said:
            return self._change(step, rider) if isinstance(step, Change) else self._add(step, when or "after", rider)
        if is_denied(step) or stops_something(step):
            raise UnreadableError("part of another move cannot be taken away in these words")
        if when is not None or is_a_priced_bonus(step):
            step = as_an_extra_pick(step if when == "before" else after_the_dice(step))
        if when == beats().miss and self.rule.opening.moves and not self.writer.options:
            _pick_from_its_list(step)
        if changes_a_total(step) or self._changes_the_rollers_total(step):
            return self._add(_only_on(when, step) if isinstance(when, Tier) else step, "after_dice", rider)
        if has_a_change(step):
            if isinstance(when, Tier):
                raise UnreadableError("by the time that the result is known, it is too late for this")
            return self._with_terms(step, rider)
        if self.rule.instead and not isinstance(when, Tier) and not any(map(has_a_change, self.rule.steps)):
            raise UnreadableError("it does not say in place of what")
        if (
            when is None
            and isinstance(step, Branch)
            and not self.rule.opening.of_the_dice
            and step is self.rule.steps[0]
            and len(self.rule.steps) == 1
        ):
            return self._with_terms(step, rider) if not step.otherwise else self._add(step, "after", rider)
        return self._add(step, when or _unstated_time(step), rider)

    def _changes_the_rollers_total(self, step: Step) -> bool:
        deeds = [each for each in walk([step]) if isinstance(each, Deed) and each.word.place == "after_dice"]
        return any(deed.whom and self.voice.meant(deed.whom) == self.voice.roller for deed in deeds)

    def _add(self, step: Step, when: Tier | str, rider: _Rider) -> None:
        rider.slots[when.label if isinstance(when, Tier) else when].append(step)

    def _with_terms(self, step: Step, rider: _Rider) -> None:
        if isinstance(step, Change):
            return self._change(step, rider)
        if any(isinstance(each, Unread) for each in walk([step])):
            raise UnreadableError("it goes with something that was not understood")
        own = _Rider(list(rider.tests), rider.moves, slots=defaultdict(list, {"pay": list(rider.slots["pay"])}))
        if isinstance(step, Branch) and step.test.claim:
            own.tests.append(step.test)
            inside = step.then
            if step.otherwise:
                opposite = replace(step.test, claim=step.test.claim.negated())
                self._with_terms(Branch(step.span, opposite, step.otherwise), rider)
        elif isinstance(step, Offer) and step.who in (None, YOU):
            own, inside = (own, step.gain) if says_something(step.price) else (rider, step.gain)
            own.slots["pay"] += step.price
        else:
            raise UnreadableError("a roll cannot be changed in that way")
        for each in inside:
            self._place(each, None, own)
        self.riders += [own] * (own is not rider)
        return None

    def _change(self, change: Change, rider: _Rider) -> None:
        keys, voice = dict(change.keys), self.voice
        rider = self._for_its_moves(change, rider)
        is_the_makers = change.who is None or voice.meant(change.who) == voice.roller
        if "picks" in keys and not is_the_makers:
            keys["their_picks"] = keys.pop("picks")
        elif not is_the_makers and not (change.who == YOU and keys.keys() == {"bonus"}):
            raise UnreadableError("only the one who makes the move rolls")
        if keys.keys() & {"picks", "their_picks"} and not (self.rule.opening.moves or self.is_as_said):
            raise UnreadableError("it does not say which move this changes")
        if "must_roll" in keys:
            del keys["roll"]
        elif "roll" in keys and not change.is_optional:
            change.span.is_mechanics('she is taken to roll it only when it is better; otherwise say "must roll"')
        if "spent_by" in keys:
            keys["spent_by"] = group_or_person(keys["spent_by"])
        if keys.keys() & rider.keys.keys():
            raise UnreadableError("it changes the same thing twice")
        rider.keys |= {key: self.writer.value(value, voice) for key, value in keys.items()}

    def _for_its_moves(self, change: Change, rider: _Rider) -> _Rider:
        own, all_of_them = set(change.moves), set(self.rule.opening.moves or change.moves)
        if not own <= all_of_them:
            raise UnreadableError('that is another move; for a later roll, say "+1 forward"')
        if not own or own == all_of_them:
            return rider
        if says_something(rider.slots["pay"]):
            raise UnreadableError("give each move a sentence of its own")
        self.riders.append(_Rider(list(rider.tests), change.moves))
        return self.riders[-1]

    def _keys_of(self, rider: _Rider) -> Written:
        opening, writer, voice = self.rule.opening, self.writer, self.voice
        effects = {when: writer.effects(steps, voice) for when, steps in rider.slots.items()}
        keeps_empty_tiers = self.is_as_said or "instead" in rider.keys
        effects = {
            when: each for when, each in effects.items() if each or (keeps_empty_tiers and when[-1] in "+-0123456789")
        }
        if not (rider.keys or effects.keys() - {"pay"}) and not self.is_as_said:
            return {}
        moves = rider.moves or opening.moves or []
        keys: Written = {"move": moves[0] if len(moves) == 1 else moves} if moves else {}
        keys |= {"whose": opening.whose} if opening.whose != "me" else {}
        keys |= {"against": writer.value(opening.against, voice)} if opening.against else {}
        own = {key: value[0] if key == "roll" and len(value) == 1 else value for key, value in rider.keys.items()}
        return keys | gates(replace(self.rule, tests=self.rule.tests + rider.tests), writer, voice) | own | effects


def _pick_from_its_list(step: Step) -> None:
    for deed in (each for each in walk([step]) if isinstance(each, Deed) and each.word.name == "choose"):
        deed.word = WORDS["extra_pick"]


def _only_on(tier: Tier, step: Step) -> Branch:
    claim = Expression("roll.miss") if tier == beats().miss else within(Expression("roll.total"), tier)
    for deed in (each for each in walk([step]) if isinstance(each, Deed) and each.word.name == "upgrade"):
        if isinstance(deed.amount, Expression) and tier in (beats().miss, beats().mixed):  # "treat it as a 10+"
            deed.amount = 2 if tier == beats().miss else 1
            step = step.then[0] if isinstance(step, Branch) and step.test.span is deed.span else step
    return Branch(step.span, Test(step.span, claim), [step])


def _unstated_time(step: Step) -> Tier | str:
    if any(isinstance(each, Deed) and each.word.name == "extra_pick" for each in walk([step])):
        step.span.is_mechanics('this is taken to need a hit; otherwise add "even on a 6-"')
        return beats().hit
    if says_something([step]) and not isinstance(step, Unread):
        step.span.is_mechanics("this is taken to happen after the move, whatever the result")
    return "after"
