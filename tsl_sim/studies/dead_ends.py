"""Phases and arrivals that can never happen, as far as reading the foes can tell."""

from collections.abc import Iterator

from tsl_sim.language.effects import Effect
from tsl_sim.language.walk import effects_in
from tsl_sim.present.wording import counted
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.findings import Finding

_NEED_HER_STANDING = ("escape", "clear_condition", "leave_scene")


def dead_ends(scene: Scenario) -> Iterator[Finding]:
    """These are no errors, since a sweep or a calibration may pass through them."""
    for position, foe in enumerate(scene.foes):
        for level in foe.at:
            if why := _why_not_at(level, foe, scene):
                yield Finding("never_fires", ("foes", position, "at", str(level)), why)
        if foe.on_condition and foe.threshold == 1 and not scene.rulings.defeated_foe_reacts:
            message = (
                f'One Condition Defeats {foe.name}, so "on_condition" never happens. Put it under "at: {{1: ...}}".'
            )
            yield Finding("never_fires", ("foes", position, "on_condition"), message)
        if foe.waiting and foe.threshold and (why := _why_never_brought(foe, scene)):
            yield Finding("never_arrives", ("foes", position, "waiting"), f"{foe.name} never arrives: {why}.")


def is_ahead(level: int, foe: Foe) -> bool:
    """Whether her Conditions have yet to come to this count, and can."""
    return foe.conditions < level <= foe.threshold


def _why_not_at(level: int, foe: Foe, scene: Scenario) -> str | None:
    if level > foe.threshold:
        return (
            f"{foe.name} is Defeated at {counted(foe.threshold, 'Condition')}, so the phase at {level} never happens."
        )
    if not level:
        return f"{foe.name}'s phase at 0 never happens, since a phase comes only as a Condition is marked."
    if not is_ahead(level, foe):
        return None  # it has happened already
    for effect in foe.at[level]:
        if level == foe.threshold and effect.word in _NEED_HER_STANDING and effect.lands_on == "me":
            return f'{foe.name} is already Defeated at {level}, so "{effect.word}" there never happens.'
        if effect.word == "reinforce" and not any(_could_bring(effect, other) for other in scene.foes):
            absent = f"{effect.name} is not a waiting foe" if effect.name else "no foe is waiting"
            return f"{foe.name}'s call at {level} brings nobody, since {absent}."
    return None


def _could_bring(effect: Effect, foe: Foe) -> bool:
    return effect.word == "reinforce" and effect.name in (None, foe.name) and foe.waiting and foe.threshold > 0


def _why_never_brought(foe: Foe, scene: Scenario) -> str | None:
    others = [other for other in scene.foes if other is not foe]
    phases = [(other, level, effects) for other in others for level, effects in other.at.items()]
    to_come = [effects for other, level, effects in phases if is_ahead(level, other)]
    reactions = [other.on_condition for other in others]
    everywhere = effects_in(*to_come, *reactions, scene.file.each_turn, *scene.tracks.values(), *scene.moves.values())
    if any(_could_bring(effect, foe) for effect in everywhere):
        return None
    for other, level, effects in phases:
        if any(_could_bring(effect, foe) for effect in effects_in(effects)):
            fate = 'is already past, so take "waiting" off' if 0 < level <= other.conditions else "never happens"
            return f"{other.name}'s call at {level} {fate}"
    return f'nothing calls. Give another foe "at: {{1: [{{reinforce: {foe.name}}}]}}", or take "waiting" off'
