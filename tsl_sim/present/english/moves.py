"""Whole moves and playbooks in words. "You" holds the move and "they" are the other party."""

from collections.abc import Iterator, Mapping

from tsl_sim.dice.tiers import lowest_first
from tsl_sim.errors import listed
from tsl_sim.language import events
from tsl_sim.language.events import EVENTS
from tsl_sim.language.formulas import Formula, Read
from tsl_sim.language.game import BOOK
from tsl_sim.language.ids import spoken, titled
from tsl_sim.language.moves import Move, Track
from tsl_sim.language.steps import CHOSEN_MOVES, Gated, Option, Reaction, Rider, Steps
from tsl_sim.language.walk import effects_in
from tsl_sim.present.english.effects import Narrator, quoted, sentence
from tsl_sim.present.english.formulas import mark, number
from tsl_sim.present.english.people import EITHER, LEAD_FOE, MAKING, YOU, Voice
from tsl_sim.present.wording import percent
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.scenario import Scenario

_ONCE = {
    "scene": "once a scene",
    "session": "once a session",
    "person_a_scene": "once a scene for each person",
    "person": "once ever for each person",
}
_TARGETS = {"foe": "a foe", "ally": "a fellow PC", "anyone": "anyone", "self": "no one else"}
_RESETS = {"scene": " It resets each scene.", "session": " It resets each session.", "never": ""}
# These name the other party, so that "they" in what follows is never a riddle.
_FACING_A_FOE = {name for name, event in EVENTS.items() if event.them == events.LEAD_FOE}


def describe(move: Move | str, scenario: Scenario) -> list[str]:
    """A move, or the one with this id, as a player would read it: one rule an entry, and nothing assumed."""
    move = scenario.moves[move] if isinstance(move, str) else move
    return list(_lines(move, Narrator(scenario, move)))


def assumed(identifier: str, scenario: Scenario) -> list[str]:
    """What a simulation of the move takes for granted: habits, and how often the story allows things."""
    move = scenario.moves[identifier]
    list(_lines(move, narrator := Narrator(scenario, move)))  # it meets the habits on its way
    lines = list(narrator.habits)
    if isinstance(move.prefer, Mapping):
        weights = (f"{quoted([option])} {weight:g}" for option, weight in move.prefer.items())
        lines.append(f"Habit: options are picked by these weights: {', '.join(weights)}.")
    elif move.prefer:
        lines.append(f"Habit: pick {', then '.join(quoted([option]) for option in move.prefer)}.")
    if move.chosen_moves:
        lines.append(f"Habit: the moves chosen are {narrator.titles(move.chosen_moves, 'and')}.")
    if move.stated_chance is not None:
        when = "{} of the time" if move.chance is not None else "in {} of scenes"
        lines.append(f"Assumed: the story allows it {when.format(percent(scenario.fiction[identifier], 0))}.")
    lines += (f'Assumed: "{spoken(f)}" is true {percent(scenario.fiction[f], 0)} of the time.' for f in move.fiction)
    return lines


def describe_playbook(playbook: Playbook, scenario: Scenario) -> list[str]:
    narrator, lines = Narrator(scenario), [playbook.text] if playbook.text else []
    for column in playbook.columns:
        lines.append(
            "Stat column: " + ", ".join(f"{stat.title()} {column.get(stat, 0):+}" for stat in BOOK.stats) + "."
        )
    groups = {"Feature": playbook.feature, "Start with": playbook.starting, "Choose from": playbook.optional}
    lines += (f"{label}: {narrator.titles(moves, 'and')}." for label, moves in groups.items() if moves)
    if playbook.moves_need:
        lines.append(f"Apart from the feature, these work only while {narrator.claim(playbook.moves_need, Voice())}.")
    return lines


def _lines(move: Move, narrator: Narrator) -> Iterator[str]:
    if move.trigger:
        yield f"Trigger: {sentence(move.trigger)}"
    if move.text:
        yield sentence(move.text)
    if move.is_action:
        yield from _action(move, narrator)
    for rider in move.modifies:
        yield _rider(rider, narrator)
    for reaction in move.reacts:
        yield _reaction(reaction, narrator)
    for name, track in move.tracks.items():
        yield from describe_track(name, track, narrator, Voice())
    yield from _options(move, narrator)
    if move.narrative:
        yield "It acts on the story alone."
    if move.exclusive:
        yield "Other playbooks cannot take it."


def _gate(gated: Gated, narrator: Narrator, voice: Voice) -> list[str]:
    once = [_ONCE[gated.once]] if gated.once else []
    return once + ([f"only if {narrator.claim(gated.if_, voice)}"] if gated.if_ else [])


def _action(move: Move, narrator: Narrator) -> Iterator[str]:
    narrator.habit("it is made", move.use_if, MAKING)
    if terms := " ".join(_terms(move, narrator)):
        yield terms
    if move.before:
        yield f"First, {narrator.said(move.before, MAKING)}"
    if move.roll:
        yield _roll(move)
    if move.do:
        yield sentence(narrator.said(move.do, MAKING))
    yield from _outcomes(move, narrator, "")


def _terms(move: Move, narrator: Narrator) -> Iterator[str]:
    """When it can be made, and on whom."""
    aim = [] if move.target == "self" else [f"aim it at {_TARGETS[move.target]}"]
    if facts := aim + _gate(move, narrator, MAKING):
        yield sentence(", ".join(facts))
    if move.free:
        yield "It does not use up your turn."
    if move.counts_as:
        yield f"It counts as {narrator.titles([move.counts_as])}."
    if move.contested:
        yield "Aimed at a PC, both of you roll it and take your picks in turn."


def _roll(move: Move) -> str:
    dice = f" {move.dice.notation} ({move.dice.reading})" if move.dice else ""
    stats = "with no stat" if [stat.tree for stat in move.roll] == [0] else _stats(move.roll)
    words = ", ".join([f"Roll{dice} {stats}", *_edges(move)])
    if move.string_bonus:
        return f"{words}. You may first spend a String on them for {move.string_bonus:+}."
    return f"{words}."


def _stats(formulas: tuple[Formula, ...]) -> str:
    def added(formula: Formula) -> str:
        tree = formula.tree
        if isinstance(tree, Read) and tree.subject in ("", "me") and tree.fact in BOOK.stats:
            return f"+{tree.fact.title()}"
        return f"{tree:+}" if isinstance(tree, int) else f"+({number(tree, MAKING)})"

    return listed(map(added, formulas), "or")


def _edges(steps: Steps) -> Iterator[str]:
    if (bonus := steps.bonus.tree) != 0:
        yield f"take {bonus:+}" if isinstance(bonus, int) else f"add {number(bonus, MAKING)}"
    if steps.advantage:
        yield "roll one more die and drop the lowest"
    if steps.disadvantage:
        yield "roll one more die and drop the highest"


def _outcomes(steps: Steps, narrator: Narrator, how: str) -> Iterator[str]:
    if steps.after_dice:
        yield f"After the dice: {narrator.said(steps.after_dice, MAKING)}"
    for tier in reversed(lowest_first(steps.tiers)):
        replaces = isinstance(steps, Move) and narrator.scenario.rulings.own_miss_replaces_gm_move
        keeps_it = any(effect.word == "gm_move" for effect in effects_in(steps.tiers[tier]))
        but = "" if keeps_it else ", but this replaces the GM's move"
        own_miss = f" (you still mark XP{but})" if replaces and tier.floor is None else ""
        yield f"On {tier.label}{how}{own_miss}: {narrator.said(steps.tiers[tier], MAKING)}"
    if steps.after:
        yield f"Afterwards, whatever the result, {narrator.said(steps.after, MAKING)}"


def _rider(rider: Rider, narrator: Narrator) -> str:
    named = [
        "one of the moves that you chose for this" if name == CHOSEN_MOVES else narrator.titles([name])
        for name in rider.move
    ]
    lead = f"you make {listed(named, 'or')}" if named else "you roll"
    parts = [f"First, {narrator.said(rider.before, MAKING)}"] if rider.before else []
    if changes := list(_changes(rider)):
        parts.append(sentence(listed(changes)))
    parts += _outcomes(rider, narrator, ", instead of the usual result" if rider.instead else ", as well")
    does = " ".join(parts) or "Nothing changes."
    return f"{_opening(lead, rider, narrator, MAKING)}: {does[0].lower()}{does[1:]}"


def _changes(rider: Rider) -> Iterator[str]:
    if rider.roll:
        yield f"you may roll {_stats(rider.roll)} instead"
    if rider.dice:
        yield f"roll {rider.dice.notation} ({rider.dice.reading}) instead"
    yield from _edges(rider)
    if rider.penalty is not None:
        yield f"a Condition's penalty is {-rider.penalty}, not {-BOOK.penalty}"
    if rider.options:
        yield f"its options gain {quoted(rider.options, 'and')}"
    if rider.instead and not rider.tiers:
        yield "if it has no roll, its usual effects do not happen"


def _reaction(reaction: Reaction, narrator: Narrator) -> str:
    voice = Voice(YOU, LEAD_FOE) if set(reaction.to) <= _FACING_A_FOE else Voice()
    lead = listed((EVENTS[event].when for event in reaction.to), "or")
    lead += f" ({narrator.titles(reaction.only)} only)" if reaction.only else ""
    return f"{_opening(lead, reaction, narrator, voice)}: {narrator.said(reaction.do, voice)}"


def _opening(lead: str, gated: Gated, narrator: Narrator, voice: Voice) -> str:
    narrator.habit(f"when {lead}, it is used", gated.use_if, voice)
    move = narrator.move
    if move and not move.is_action and move.stated_chance is not None:
        lead += " and the trigger is met"
    clauses = [f"When {lead}", *_gate(gated, narrator, voice)]
    if gated.use_if:
        clauses.append("if you choose")
    return ", ".join(clauses)


def describe_track(name: str, track: Track, narrator: Narrator, voice: Voice) -> Iterator[str]:
    if name not in narrator.marks:
        yield f"{titled(name)} runs from 0 to {track.max} and starts at {track.start}.{_RESETS[track.reset]}"
    elif track.start or track.reset != "never":
        when = "" if track.reset == "never" else f" each {track.reset}"
        yield f"You start{when} {'with' if track.start else 'without'} {mark(name)}."
    for level, effects in sorted(track.at.items()):
        event = f"{titled(name)} {'rises' if level else 'falls'} to {level}"
        event = f"you {'gain' if level else 'lose'} {mark(name)}" if name in narrator.marks else event
        yield f"When {event}: {narrator.said(effects, voice)}"


def _options(move: Move, narrator: Narrator) -> Iterator[str]:
    list(_each_option(move.all_options, narrator.pickers, narrator))  # an option may offer picks of its own
    yield from _each_option(move.all_options, narrator.pickers, narrator)
    for name, pickers in list(narrator.lists.items()):
        if (home := narrator.find(name)) and not home.is_action and name != "down_beat":
            yield from _each_option(home.options, dict.fromkeys(home.options, pickers), narrator)


def _each_option(options: Mapping[str, Option], pickers: Mapping[str, set[Voice]], narrator: Narrator) -> Iterator[str]:
    for name, option in options.items():
        voices = pickers.get(name, set())
        voice = next(iter(voices)) if len(voices) == 1 else EITHER
        gate = f", open if {narrator.claim(option.if_, voice)}" if option.if_ else ""
        does = f": {narrator.said(option.do, voice)}" if option.do else " (story only)."
        yield f"Option {quoted([name])}{gate}{does}"
