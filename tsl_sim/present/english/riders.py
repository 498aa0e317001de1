"""Riders and reactions in words. Where one concerns another's move or event, that person is "they"."""

import re
from collections.abc import Iterator

from tsl_sim.errors import listed
from tsl_sim.language import events
from tsl_sim.language.english import ONE_OF
from tsl_sim.language.events import EVENTS
from tsl_sim.language.formulas import Formula
from tsl_sim.language.steps import BEST, CHOSEN_MOVES, Gated, Reaction, Rider
from tsl_sim.present.english.effects import Narrator, chooser_called, quoted, sentence
from tsl_sim.present.english.people import LEAD_FOE, MAKING, THEY, YOU, Someone, Voice
from tsl_sim.present.english.steps import edges, gate, outcomes, stats

# These name the other party, so that "they" in what follows is never a riddle.
_FACING_A_FOE = {name for name, event in EVENTS.items() if event.them == events.LEAD_FOE}
_WATCHING = Voice(roller=THEY)


def describe_rider(rider: Rider, narrator: Narrator) -> str:
    voice = MAKING if rider.whose == "me" else _WATCHING
    named = [
        "one of the moves that you chose for this" if name == CHOSEN_MOVES else narrator.titles([name])
        for name in rider.move
    ]
    lead = _one(rider.whose, voice).does(f"make {listed(named, 'or')}" if named else "roll")
    lead += f", aimed at {_one(rider.against, voice).object}" if rider.against else ""
    parts = [f"As the price, {narrator.price(rider.pay, voice)}."] if rider.pay else []
    parts += [f"First, {narrator.said(rider.before, voice)}"] if rider.before else []
    if changes := [*_to_the_roll(rider, narrator, voice), *_to_the_picks(rider, narrator, voice)]:
        parts.append(sentence(listed(changes)))
    parts += outcomes(rider, narrator, voice, ", instead of the usual result" if rider.instead else ", as well")
    does = " ".join(parts) or "Nothing changes."
    return f"{_opening(lead, rider, narrator, voice)}: {does[0].lower()}{does[1:]}"


def _one(word: str, voice: Voice) -> Someone:
    return Someone.called(ONE_OF[word]) if word in ONE_OF else voice.person(word)


def _to_the_roll(rider: Rider, narrator: Narrator, voice: Voice) -> Iterator[str]:
    maker = voice.roller
    told = "" if maker == YOU else f"{maker.subject} "
    if rider.roll:
        yield maker.does(f"may roll {stats(rider.roll, narrator, voice)} instead")
    if rider.must_roll:
        yield maker.does(f"must roll {stats(rider.must_roll, narrator, voice)} instead")
    if rider.cannot_roll:
        names = (f"{maker.possessive} best stat" if name == BEST else f"+{name.title()}" for name in rider.cannot_roll)
        yield maker.does(f"may not roll {listed(names, 'or')}")
    if rider.dice:
        yield f"{told}roll {rider.dice.notation} ({rider.dice.reading}) instead"
    yield from (f"{told}{edge}" for edge in edges(rider, narrator, voice))
    if rider.penalty is not None:
        yield f"a Condition's penalty is {-rider.penalty}, not {-narrator.scenario.game.penalty}"
    if rider.string_bonus:
        size = _size(rider.string_bonus, narrator, voice)
        yield f"that gives {size} in place of a String" if rider.pay else f"a String spent before the roll gives {size}"
    if rider.string_worth:
        spender = _one(rider.spent_by, voice).does("spend")
        yield f"a String that {spender} on the total gives {_size(rider.string_worth, narrator, voice)}"


def _size(formula: Formula, narrator: Narrator, voice: Voice) -> str:
    if isinstance(formula.tree, int):
        return f"{formula.tree:+}" if formula.tree else "nothing"
    return f"+({narrator.number(formula, voice)})"


def _to_the_picks(rider: Rider, narrator: Narrator, voice: Voice) -> Iterator[str]:
    maker = voice.roller
    if rider.options:
        yield f"its options gain {quoted(rider.options, 'and')}"
    for person, change in ((maker, rider.picks), (voice.target, rider.their_picks)):
        if change and isinstance(change.tree, int):
            yield person.does(f"pick {abs(change.tree)} {'fewer' if change.tree < 0 else 'more'}")
        elif change:
            yield f"the number of {person.possessive} picks changes by ({narrator.number(change, voice)})"
    if rider.must_pick:
        yield f"{maker.possessive} picks must go first to {quoted(rider.must_pick, 'and')}"
    if rider.cannot_pick:
        yield maker.does(f"may not pick {quoted(rider.cannot_pick)}")
    if rider.twice:
        yield maker.does(f"may pick {quoted(rider.twice)} twice")
    if rider.chooser:
        yield f"one of {maker.possessive} picks is chosen by {chooser_called(rider.chooser, voice)}"
    if rider.instead and not rider.tiers:
        yield "if it has no roll, its usual effects do not happen"


def describe_reaction(reaction: Reaction, narrator: Narrator) -> str:
    is_hers = reaction.whose == "me"
    voice = Voice(YOU, LEAD_FOE) if is_hers and set(reaction.to) <= _FACING_A_FOE else Voice()
    whens = (EVENTS[event].when for event in reaction.to)
    lead = listed(whens if is_hers else (_to_another(when, _one(reaction.whose, voice)) for when in whens), "or")
    lead += f" ({narrator.titles(reaction.only)} only)" if reaction.only else ""
    return f"{_opening(lead, reaction, narrator, voice)}: {narrator.said(reaction.do, voice)}"


def _to_another(when: str, person: Someone) -> str:
    if when.startswith("you "):
        return person.does(when.removeprefix("you "))
    words = re.sub(r"\byou(rs?)?\b", lambda found: person.possessive if found[1] else person.object, when)
    return words if words != when else f"{when}, for {person.object}"


def _opening(lead: str, gated: Gated, narrator: Narrator, voice: Voice) -> str:
    narrator.habit(f"when {lead}, it is used", gated.use_if, voice)
    move = narrator.move
    if move and not move.is_action and move.stated_chance is not None:
        lead += " and the trigger is met"
    clauses = [f"When {lead}", *gate(gated, narrator, voice)]
    if gated.use_if or (isinstance(gated, Rider) and gated.pay):
        clauses.append("if you choose")
    return ", ".join(clauses)
