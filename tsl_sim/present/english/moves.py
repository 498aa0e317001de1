"""Whole moves and playbooks in words. "You" holds the move and "they" are the other party."""

from collections.abc import Iterator, Mapping

from tsl_sim.language.english import AIMED_AT, ONCE
from tsl_sim.language.ids import spoken, titled
from tsl_sim.language.moves import Move, Track
from tsl_sim.language.steps import Option
from tsl_sim.present.english.effects import Narrator, quoted, sentence
from tsl_sim.present.english.formulas import mark
from tsl_sim.present.english.people import EITHER, MAKING, Voice
from tsl_sim.present.english.riders import describe_reaction, describe_rider
from tsl_sim.present.english.steps import edges, gate, outcomes, stats
from tsl_sim.present.wording import percent
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.scenario import Scenario

_RESETS = {"scene": " It resets each scene.", "session": " It resets each session.", "never": ""}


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
    narrator, lines = Narrator(scenario), [f"Text: {playbook.text}"] if playbook.text else []
    for column in playbook.columns:
        lines.append(
            "Stat column: " + ", ".join(f"{stat.title()} {column.get(stat, 0):+}" for stat in scenario.game.stats) + "."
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
        yield f"Text: {sentence(move.text)}"
    yield from (f"Not read: {sentence(clause)}" for clause in move.unread)
    if move.is_action:
        yield from _action(move, narrator)
    for rider in move.modifies:
        yield describe_rider(rider, narrator)
    for reaction in move.reacts:
        yield describe_reaction(reaction, narrator)
    for name, track in move.tracks.items():
        yield from describe_track(name, track, narrator, Voice())
    yield from _options(move, narrator)
    if move.narrative:
        yield "It acts on the story alone."
    if move.exclusive:
        yield "Other playbooks cannot take it."


def _action(move: Move, narrator: Narrator) -> Iterator[str]:
    narrator.habit("it is made", move.use_if, MAKING)
    yield " ".join(_terms(move, narrator))
    if move.before:
        yield f"First, {narrator.said(move.before, MAKING)}"
    if move.roll:
        yield _roll(move, narrator)
    if move.do:
        words = narrator.said(move.do, MAKING)
        yield f"Next, {words}" if move.before else sentence(words)
    yield from outcomes(move, narrator, MAKING)


def _terms(move: Move, narrator: Narrator) -> Iterator[str]:
    """When it can be made, and on whom."""
    yield sentence(", ".join([f"aim it at {AIMED_AT[move.target]}", *gate(move, narrator, MAKING)]))
    if move.free:
        yield "It does not use up your turn."
    elif not move.roll:
        yield "It uses up your turn."
    if move.counts_as:
        yield f"It counts as {narrator.titles([move.counts_as])}."
    if move.contested:
        yield "Aimed at a PC, both of you roll it and take your picks in turn."


def _roll(move: Move, narrator: Narrator) -> str:
    dice = f" {move.dice.notation} ({move.dice.reading})" if move.dice else ""
    added = "with no stat" if [stat.tree for stat in move.roll] == [0] else stats(move.roll, narrator, MAKING)
    words = ", ".join([f"Roll{dice} {added}", *edges(move, narrator, MAKING)])
    if move.string_bonus:
        return f"{words}. You may first spend a String on them for {move.string_bonus:+}."
    return f"{words}."


def describe_track(name: str, track: Track, narrator: Narrator, voice: Voice) -> Iterator[str]:
    if name not in narrator.marks:
        title = f"{titled(name)}, which you keep for each person," if track.per_person else titled(name)
        yield f"{title} runs from 0 to {track.max} and starts at {track.start}.{_RESETS[track.reset]}"
    elif track.start or track.reset != "never":
        when = "" if track.reset == "never" else f" each {track.reset}"
        yield f"You start{when} {'with' if track.start else 'without'} {mark(name)}."
    for level, effects in sorted(track.at.items()):
        whom = " with someone" if track.per_person else ""
        event = f"{titled(name)}{whom} {'rises' if level else 'falls'} to {level}"
        event = f"you {'gain' if level else 'lose'} {mark(name)}" if name in narrator.marks else event
        yield f"When {event}: {narrator.said(effects, voice)}"


def _options(move: Move, narrator: Narrator) -> Iterator[str]:
    list(_each_option(move.all_options, narrator.pickers, narrator))  # an option may offer picks of its own
    yield from _each_option(move.all_options, narrator.pickers, narrator)
    for name, pickers in list(narrator.lists.items()):
        if (home := narrator.find(name)) and not home.is_action and name != "down_beat":
            whose = f" of {narrator.titles([name])}"
            yield from _each_option(home.options, dict.fromkeys(home.options, pickers), narrator, whose)


def _each_option(
    options: Mapping[str, Option], pickers: Mapping[str, set[Voice]], narrator: Narrator, whose: str = ""
) -> Iterator[str]:
    for name, option in options.items():
        voices = pickers.get(name, set())
        voice = next(iter(voices)) if len(voices) == 1 else EITHER
        terms = f", {ONCE[option.once]}" if option.once else ""
        terms += f", open if {narrator.claim(option.if_, voice)}" if option.if_ else ""
        does = f": {narrator.said(option.do, voice)}" if option.do else " (story only)."
        yield f"Option {quoted([name])}{whose}{terms}{does}"
