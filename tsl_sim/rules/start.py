"""Where each slot starts."""

from collections.abc import Iterable, Mapping, Sequence

from tsl_sim.language import state
from tsl_sim.language.state import Field, Slot
from tsl_sim.rules.variants import ByVariant, by_variant
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Npc
from tsl_sim.scenario.idleness import why_idle
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule

Values = Iterable[tuple[Slot, int]]


def gathered(variants: Sequence[Values]) -> dict[Slot, ByVariant[int]]:
    each = [dict(values) for values in variants]
    slots = dict.fromkeys(slot for values in each for slot in values)
    return {slot: by_variant(int(values.get(slot, slot.field.default)) for values in each) for slot in slots}


def on_the_sheets(scenario: Scenario, tracks: Mapping[str, Field]) -> Values:
    """What the PCs bring to their first scene."""
    for pc in scenario.party:
        name = pc.name
        yield state.CONDITIONS.of(name), len(pc.conditions)
        yield state.EARNED.of(name, None, state.ON_HER_SHEET), pc.xp
        yield state.FORWARD.of(name, None, ()), pc.forward
        yield state.ONGOING.of(name, None, ()), pc.ongoing
        if pc.out:
            yield state.ALREADY_OUT.of(name), 1
        yield from ((state.MARKED.of(name, None, condition), 1) for condition in pc.conditions)
        yield from ((state.LOCKED.of(name, None, condition), 1) for condition in pc.locked)
        yield from ((state.STAT.of(name, None, stat), value) for stat, value in pc.stats.items())
        known = (move for move in (*rulebook.basic_moves(), *pc.moves) if move not in scenario.game.without)
        yield from ((state.KNOWS.of(name, None, move), 1) for move in known)
        for track, value in pc.tracks.items():
            yield from ((slot, value) for slot in _slots_of(tracks[track], name, scenario))
            declared = scenario.tracks[track]
            is_a_mark = declared.max == 1  # which records something that has happened already
            if value == declared.max and value in declared.at and value != declared.start and not is_a_mark:
                yield state.AT_ITS_TOP.of(name, None, track), 1
        yield from _ties(pc, state.STRINGS)
        if pc.partner:
            yield state.PARTNER.of(name, pc.partner), 1


def _slots_of(track: Field, holder: str, scenario: Scenario) -> list[Slot]:
    if track.owner == "pair":
        everyone = [pc.name for pc in scenario.party] + [npc.name for npc in scenario.npcs]
        return [track.of(holder, other) for other in everyone if other != holder]
    return [track.of(None if track.owner == "table" else holder)]


def as_the_scene_opens(scenario: Scenario, schedule: Schedule | None) -> Values:
    yield state.GENERIC_STRINGS.of(), scenario.gm.generic_strings or 0
    is_empty_rest = schedule and scenario.rulings.rest_ends_when_nothing_helps and not scenario.file.endings
    yield state.MAX_TURNS.of(), 0 if is_empty_rest and why_idle(scenario) else scenario.file.max_turns
    yield state.IN_ORDER.of(), scenario.players.spotlight == "order"
    known = {npc.name: npc for npc in (*(schedule.npcs if schedule else ()), *scenario.npcs)}
    for npc in known.values():
        yield state.THRESHOLD.of(npc.name), npc.threshold
        yield from _ties(npc, state.FOES_STRINGS)
    for npc in scenario.npcs:
        if npc.conditions:
            yield state.FOES_CONDITIONS.of(npc.name), npc.conditions
        if npc.conditions and schedule and schedule.already_hurt.get(npc.name) == npc.conditions:
            yield state.OLD_WOUNDS.of(npc.name), npc.conditions
    for foe in scenario.foes:
        yield state.STANDING.of(foe.name), foe.threshold > 0 and not foe.waiting
        yield state.WAITING.of(foe.name), foe.threshold > 0 and foe.waiting
        yield state.HOLDS_BACK.of(foe.name), foe.holds_back
        yield state.LASHES_OUT.of(foe.name), not foe.holds_back and "on_condition" not in foe.model_fields_set
        yield state.DAUNTING.of(foe.name), foe.daunting
        if foe.keeps_conditions:
            yield state.KEEPS_CONDITIONS.of(foe.name), 1
    for ally in scenario.allies:
        yield state.STANDING.of(ally.name), ally.threshold > 0
        yield state.KEEPS_CONDITIONS.of(ally.name), 1
    for pc in scenario.party:
        yield state.STANDING.of(pc.name), 1


def _ties(sheet: PC | Npc, strings: Field) -> Values:
    yield from ((strings.of(sheet.name, other), count) for other, count in sheet.strings_on.items())
    yield from ((state.SMITTEN.of(sheet.name, other), 1) for other in sheet.smitten_with)
