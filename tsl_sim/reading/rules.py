"""Sorting a move's sentences into rules: one action, and any riders, reactions and levels of a track."""

from dataclasses import dataclass, field, replace

from tsl_sim.dice.tiers import Tier
from tsl_sim.language.events import MY_TURN, WOULD_MARK_CONDITION
from tsl_sim.language.words import WORDS
from tsl_sim.reading.branches import IF_DONE
from tsl_sim.reading.effects import is_a_price
from tsl_sim.reading.openings import Opening
from tsl_sim.reading.own_words import stat_called
from tsl_sim.reading.scanning import Setting
from tsl_sim.reading.sentences import Statement
from tsl_sim.reading.sequels import joins_on
from tsl_sim.reading.steps import (
    Branch,
    Change,
    Choice,
    Deed,
    Offer,
    Outcome,
    Slot,
    Step,
    Story,
    Test,
    Unread,
    give_up,
    says_something,
    walk,
)
from tsl_sim.reading.text import Span


@dataclass(eq=False)
class Rule:
    opening: Opening
    outcomes: list[Outcome] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)
    once: str | None = None
    instead: Span | None = None
    is_lost: bool = False  # nothing in it can be placed

    @property
    def steps(self) -> list[Step]:
        return [step for outcome in self.outcomes for step in outcome.steps]

    @property
    def is_a_rider(self) -> bool:
        return self.opening.moves is not None

    @property
    def has_a_roll(self) -> bool:
        return any(map(is_a_roll, walk(self.steps)))

    @property
    def slot(self) -> Slot | None:
        return self.outcomes[-1].slot if self.outcomes else None

    @property
    def is_in_a_tier(self) -> bool:
        return self.slot is not None and isinstance(self.slot.when, Tier)


def making(move: str, span: Span) -> Outcome:
    return Outcome(None, [Deed(span, WORDS["make"], keys={"move": move})])


def is_a_roll(step: Step) -> bool:
    return isinstance(step, Change) and bool(step.keys.keys() & {"roll", "dice"})


def changes_a_total(step: Step) -> bool:
    return any(isinstance(each, Deed) and each.word.place == "after_dice" and not each.whom for each in walk([step]))


def spends_a_track(steps: list[Step]) -> bool:
    offers = (step for step in walk(steps) if isinstance(step, Offer))
    return any(is_a_price(paid) and "track" in paid.keys for each in offers for paid in each.inside[:1])  # type: ignore[attr-defined]


class Rules:
    def __init__(self, is_as_said: bool) -> None:
        self.is_as_said = is_as_said  # it is the product's own English
        self.action: Rule | None = None
        self.others: list[Rule] = []
        self.current: Rule | None = None
        self._waiting_limit: tuple[str, Span] | None = None

    @property
    def setting(self) -> Setting:
        rule = self.current
        return Setting(rule is not None, rule is not None and (rule.has_a_roll or rule.is_a_rider))

    @property
    def every(self) -> list[Rule]:
        return [*filter(None, [self.action]), *self.others]

    def add(self, said: Statement, opens_a_paragraph: bool) -> None:
        is_empty = not (says_something(said.steps) or any(each.slot for each in said.outcomes) or _gates(said))
        if is_empty and not said.opening and not said.asides.target:
            self._add_an_aside(said)
            return
        rule = self.current = self._rule_for(said)
        if rule.is_lost or self._hangs_on_what_is_unread(rule, said):
            rule.is_lost = True
            give_up(said.steps, "what sets it off was not read")
            return
        self._limit(rule, said.asides.once or self._waiting_limit)
        self._waiting_limit = None
        self._add_outcomes(rule, said, opens_a_paragraph)

    def _hangs_on_what_is_unread(self, rule: Rule, said: Statement) -> bool:
        """With no trigger and nothing read so far, the unread words may be what sets it off."""
        has_no_trigger = rule is self.action and not rule.opening.story and not self.is_as_said
        steps = [step for step in (*rule.steps, *said.steps) if says_something([step])]
        begins_unread = bool(steps) and isinstance(steps[0], Unread)
        is_an_effect = any(not isinstance(step, Unread) for step in steps) and not any(map(is_a_roll, walk(steps)))
        return has_no_trigger and begins_unread and is_an_effect

    def _add_an_aside(self, said: Statement) -> None:
        if self.current:
            self._limit(self.current, said.asides.once)
        else:
            self._waiting_limit = said.asides.once or self._waiting_limit
        if said.asides.instead and self.current and self.current.is_in_a_tier and self.current.slot:
            self.current.slot.replaces = True
        elif said.asides.instead:
            said.asides.instead.is_story()
        for branch in (step for step in walk(said.steps) if isinstance(step, Branch)):
            if self.current and self.current.outcomes and not self._is_an_else(branch):
                self.current.outcomes[-1].steps.append(branch)

    def _is_an_else(self, branch: Branch) -> bool:
        assert self.current
        return branch.test.special != IF_DONE and joins_on(branch, self.current.steps, self.is_as_said)

    def finish(self) -> None:
        if self._waiting_limit:
            self._waiting_limit[1].is_story("it limits nothing that is played")

    def _limit(self, rule: Rule, limit: tuple[str, Span] | None) -> None:
        if limit and (rule.once or rule.opening.once) not in (None, limit[0]):
            limit[1].is_unread("a rule can have only one limit")
        elif limit:
            rule.once = limit[0]

    def _new(self, opening: Opening) -> Rule:
        self.others.append(rule := Rule(opening))
        return rule

    def _lost(self, said: Statement, why: str) -> Rule:
        if says_something(said.steps):
            said.sentence.span().is_unread(why)
        return Rule(said.opening or Opening(said.sentence.span()), is_lost=True)

    def _the_action(self, said: Statement) -> Rule:
        self.action = self.action or Rule(Opening(said.sentence.span(0, 0)))
        return self.action

    def _rule_for(self, said: Statement) -> Rule:
        opening, current = said.opening, self.current
        if opening and said.asides.moves and opening.is_story:
            opening.moves = said.asides.moves
        if opening is None:
            return self._rule_without_an_opening(said)
        if opening.moves == [] and said.asides.moves:
            opening.moves = said.asides.moves
        rolls = [step for step in walk(said.steps) if isinstance(step, Change) and is_a_roll(step)]
        makes_a_roll = any(not step.is_a_swap and not step.is_optional for step in rolls) and not said.asides.instead
        if makes_a_roll and (opening.may_be_story or (opening.is_unread and opening.is_story)):
            opening.moves, opening.story = None, opening.story or opening.lead
        elif opening.is_unread:
            return self._lost(said, "what sets this off was not understood")
        elif opening.may_be_story:
            opening.span.is_mechanics("this is taken to mean the basic move")
        follows_a_tier = bool(current and current.is_in_a_tier and not said.sentence.opens_a_line)
        if follows_a_tier and current is self.action and not _is_about_a_track(said):
            return self._lost(
                said, 'it is not clear whether this needs that result; begin a new line, or say "forward"'
            )
        if opening.is_story and not rolls and _only_changes_a_roll(said.steps):
            opening.moves = []
        return self._story_rule(said, opening) if opening.is_story else self._new(opening)

    def _story_rule(self, said: Statement, opening: Opening) -> Rule:
        if self.action is None or not says_something(self.action.steps):
            if self.action is None or says_something(said.steps) or not self.action.opening.story:
                self._the_action(said).opening = opening
            return self._the_action(said)
        if any(map(is_a_roll, walk(said.steps))):
            return self._lost(said, "a move has one roll; give this one a title of its own")
        if not said.sentence.opens_a_line and not _is_about_a_track(said):
            return self._lost(said, 'it is not clear when this happens; begin it with "If", or on a new line')
        return self._on_her_turn(opening)

    def _on_her_turn(self, opening: Opening) -> Rule:
        return self._new(replace(opening, events=[MY_TURN.name], is_a_second_trigger=True))

    def _rule_without_an_opening(self, said: Statement) -> Rule:
        current, steps, bare = self.current, said.steps, Opening(said.sentence.span(0, 0))
        has_a_tier = any(each.slot and isinstance(each.slot.when, Tier) for each in said.outcomes)
        if current is None and not self.is_as_said and not said.asides.once:
            _as_standing_bonuses(said)
            steps = said.steps
        if self.is_as_said and current and not (said.asides.target):
            return current
        if any(_spares_a_condition(step) for step in walk(steps)):
            return self._new(replace(bare, events=[WOULD_MARK_CONDITION.name]))
        if said.asides.moves and (said.asides.tests or not (current and current.opening.moves == said.asides.moves)):
            return self._new(replace(bare, moves=said.asides.moves))
        if has_a_tier:
            holders = [rule for rule in (current, self.action) if rule and (rule.is_a_rider or rule.has_a_roll)]
            return holders[0] if holders and not (current and current.is_lost) else current or self._the_action(said)
        is_open = bool(current and not says_something(current.steps) and not current.is_lost)
        is_in_a_rider = bool(current and current.is_a_rider)
        if _only_changes_a_roll(steps) and not is_in_a_rider and not self._is_of_its_own_roll(steps):
            return self._new(replace(bare, moves=[]))
        if current is None or is_open:
            return current or self._the_action(said)
        if spends_a_track(steps) and (current is self.action or said.sentence.opens_a_line or _earns_it(current)):
            return self._on_her_turn(bare)
        if said.asides.once and says_something(current.steps):
            return self._with_a_limit_of_its_own(said, current)
        return current

    def _is_of_its_own_roll(self, steps: list[Step]) -> bool:
        rule = self.current
        return bool(rule and rule is self.action and rule.has_a_roll and not spends_a_track(steps))

    def _with_a_limit_of_its_own(self, said: Statement, current: Rule) -> Rule:
        if said.sentence.opens_a_line and self.action is None:
            return self._the_action(said)
        if current is self.action:
            return self._lost(said, "a limit can only cover a whole rule; put it first")
        return self._new(current.opening)

    def _add_outcomes(self, rule: Rule, said: Statement, opens_a_paragraph: bool) -> None:
        asides, guards = said.asides, _gates(said)
        if said.opening and said.opening.tier:
            rule.outcomes.append(Outcome(Slot(said.opening.span, said.opening.tier), []))
        is_at_its_start = not says_something(rule.steps)
        rule.tests += asides.tests
        if is_at_its_start:
            rule.tests += guards
        if asides.once and rule is self.action and not is_at_its_start and not said.opening:
            said.sentence.span().is_unread("a limit can only cover a whole rule; put it first")
            rule.once = None
            return
        for outcome in said.outcomes[len(guards) :]:
            outcome.slot = outcome.slot or self._slot_for(rule, said, opens_a_paragraph)
            if (
                outcome.slot
                and asides.instead
                and outcome is said.outcomes[-1]
                and not any(map(is_a_roll, walk(outcome.steps)))
            ):
                outcome.slot.replaces = True
            earlier = [step for each in rule.outcomes if each.slot is outcome.slot for step in each.steps]
            steps = [
                step for step in outcome.steps if not joins_on(step, _before(step, earlier, rule), self.is_as_said)
            ]
            for guard in () if is_at_its_start else guards:
                steps = [Branch(said.sentence.span(), guard, steps)]
            rule.outcomes.append(Outcome(outcome.slot, steps))
        if asides.instead:
            rule.instead = asides.instead
            for step in walk(said.steps):
                if isinstance(step, Change):
                    step.is_a_swap = True
        if said.opening and said.steps and _is_a_tangled_trigger(said.steps[0]):
            said.sentence.span().is_unread("it is not clear where its trigger ends")
            rule.outcomes, rule.is_lost = [], True

    def _slot_for(self, rule: Rule, said: Statement, opens_a_paragraph: bool) -> Slot | None:
        if said.asides.timing and not (said.opening and said.opening.tier):
            return Slot(said.sentence.span(), said.asides.timing)
        slot = rule.slot
        if slot and not isinstance(slot.when, Tier) and any(isinstance(step, Change) for step in walk(said.steps)):
            return None
        if slot and slot.when == "pay":
            return None
        is_bare = bool(rule.outcomes) and not rule.outcomes[-1].steps
        if rule.is_in_a_tier and opens_a_paragraph and not is_bare and not self.is_as_said:
            said.sentence.span().is_mechanics("this is taken to happen whatever the result")
            return Slot(said.sentence.span(), "after")
        return slot


def _as_standing_bonuses(said: Statement) -> None:
    """With nothing to set it off, "take +1 ongoing" always holds."""
    lists = [each.steps for each in said.outcomes] + [
        each.then for each in walk(said.steps) if isinstance(each, Branch)
    ]
    for steps in lists:
        for position, deed in enumerate(steps):
            if isinstance(deed, Deed) and deed.word.name == "ongoing" and "scene" not in deed.span.text:
                moves = deed.keys.get("for", [])
                if "against" not in deed.keys and not any(map(stat_called, moves)):
                    steps[position] = Change(deed.span, {"bonus": deed.amount}, deed.who)
                    said.asides.moves += moves


def _before(step: Step, in_its_slot: list[Step], rule: Rule) -> list[Step]:
    """What it may go on from. An "if" may look back past the start of its result."""
    return rule.steps if isinstance(step, Branch) and (step.test.special or not rule.is_in_a_tier) else in_its_slot


def _gates(said: Statement) -> list[Test]:
    """A test with nothing of its own after it covers the rest."""
    steps = said.outcomes[0].steps if said.outcomes and not said.outcomes[0].slot else []
    is_bare = len(steps) == 1 and isinstance(steps[0], Branch) and not steps[0].inside
    return [steps[0].test] if is_bare and isinstance(steps[0], Branch) else []


def _only_changes_a_roll(steps: list[Step]) -> bool:
    def is_a_change(step: Step) -> bool:
        return isinstance(step, Change) and (not is_a_roll(step) or step.is_a_swap)

    makes_a_roll = any(is_a_roll(step) and not is_a_change(step) for step in walk(steps))
    return not makes_a_roll and any(is_a_change(step) or changes_a_total(step) for step in walk(steps))


def _is_about_a_track(said: Statement) -> bool:
    deeds = [step for step in walk(said.steps) if isinstance(step, Deed)]
    has_a_level = bool(said.opening and said.opening.level)
    return has_a_level or spends_a_track(said.steps) or (bool(deeds) and "track" in deeds[0].keys)


def _spares_a_condition(step: Step) -> bool:
    """As in "ignore a Condition that you would mark", which says by itself when it applies."""
    return isinstance(step, Deed) and step.word.name == "cancel" and " would " in step.span.text


def _earns_it(rule: Rule) -> bool:
    return any(isinstance(step, Deed) and step.word.name == "raise" for step in walk(rule.steps))


def _is_a_tangled_trigger(first: Step) -> bool:
    """In "When you cheat, lie, or mark a Condition", nobody is offered a choice."""
    lead = first.alternatives[0][0] if isinstance(first, Choice) else None
    return isinstance(lead, Story) and lead.who is None
