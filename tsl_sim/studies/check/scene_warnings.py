"""Warnings about a scene, from reading it."""

from collections.abc import Iterator, Mapping

from tsl_sim.files.documents import Place
from tsl_sim.language import state
from tsl_sim.language.ids import spoken
from tsl_sim.language.walk import effects_in
from tsl_sim.rules.formulas import viewpoints
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.check.bounds import Bounds
from tsl_sim.studies.check.findings import Finding


def in_scenes(scenario: Scenario, scenes: Mapping[Place, Scenario]) -> Iterator[Finding]:
    highest = scenario.game.highest_threshold
    for place, scene in ({(): scenario} | dict(scenes)).items():
        for position, foe in enumerate(scene.foes):
            if foe.threshold > highest and not (place and foe in scenario.foes):
                message = f"{foe.name}'s threshold of {foe.threshold} is above the book's highest, {highest}."
                yield Finding("high_threshold", (*place, "foes", position, "threshold"), message)
        yield from _in_vain(place, scene, scenario)
    for place, scene in scenes.items():
        bounds = Bounds(scene, effects_in(scenario.file, *scene.moves.values()))
        for name, ending in scene.file.endings.items():
            if (why := bounds.why_never(ending.if_, viewpoints(ending.if_, bounds.cast))) is not None:
                message = f'The ending "{spoken(name)}" cannot be reached: "{ending.if_}" can never hold{why}.'
                yield Finding("unreachable_ending", (*place, "endings", name), message)


def _in_vain(place: Place, scene: Scenario, scenario: Scenario) -> Iterator[Finding]:
    """What a scene says to no effect. These are no errors, since a sweep or a calibration may pass through them."""
    for position, foe in enumerate(scene.foes):
        if (last := max(foe.at, default=0)) > foe.threshold and not (place and foe in scenario.foes):
            message = f"{foe.name} is Defeated at {foe.threshold} Conditions, so nothing happens at {last}."
            yield Finding("never_fires", (*place, "foes", position, "at"), message)
    is_played = bool(place) or not (scenario.file.campaign and scenario.file.campaign.scenes)
    opening = [each for move in scene.moves.values() for each in move.reacts if "scene_starts" in each.to]
    are_called = any(state.WAITING in effect.record.writes for effect in effects_in(*opening))
    if is_played and scene.foes and all(foe.waiting for foe in scene.foes) and not are_called:
        message = 'Every foe is waiting, so the scene is over before it starts. Take "waiting" off one.'
        yield Finding("no_opposition", (*place, "foes"), message)
    for position, pc in enumerate(() if place else scene.party):
        # A list that the whole party shares may name one of them, for the others' sake.
        own = "actions" in scene.file.party[position].model_fields_set or len(scene.party) == 1
        for action in pc.actions if own else ():
            if action.target == pc.name:
                message = f"{pc.name} never takes the action {spoken(action.move)}, since its target is herself."
                yield Finding("never_fires", ("party", position, "actions"), message)
