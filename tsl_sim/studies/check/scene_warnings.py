"""Warnings about a scene, from reading it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from tsl_sim.files.documents import Place
from tsl_sim.language import state
from tsl_sim.language.ids import spoken
from tsl_sim.language.walk import effects_in
from tsl_sim.present.english.games import whose_highest
from tsl_sim.rules.formulas import viewpoints
from tsl_sim.scenario.idleness import why_idle
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.check.bounds import Bounds
from tsl_sim.studies.dead_ends import dead_ends
from tsl_sim.studies.findings import Finding


def in_scenes(scenario: Scenario, scenes: Mapping[Place, Scenario]) -> Iterator[Finding]:
    highest, whose = scenario.game.highest_threshold, whose_highest(scenario.game)
    for place, scene in ({(): scenario} | dict(scenes)).items():
        for position, foe in enumerate(scene.foes):
            if foe.threshold > highest and not (place and foe in scenario.foes):
                message = f"{foe.name}'s threshold of {foe.threshold} is above {whose} highest, {highest}."
                yield Finding("high_threshold", (*place, "foes", position, "threshold"), message)
        yield from _in_vain(place, scene, scenario)
    yield from _dead_ends(scenario, scenes or {(): scenario})
    for place, scene in scenes.items():
        if why := why_idle(scene):
            yield Finding("nothing_to_do", place or ("players",), why)
        bounds = Bounds(scene, effects_in(scenario.file, *scene.moves.values()))
        for name, ending in scene.file.endings.items():
            if (why := bounds.why_never(ending.if_, viewpoints(ending.if_, bounds.cast))) is not None:
                message = f'The ending "{spoken(name)}" cannot be reached: "{ending.if_}" can never hold{why}.'
                yield Finding("unreachable_ending", (*place, "endings", name), message)


def _dead_ends(scenario: Scenario, scenes: Mapping[Place, Scenario]) -> Iterator[Finding]:
    """What a recurring foe's entry says may serve another scene, so it counts only if it fails in all of hers."""
    recurring = {foe.name for foe in scenario.foes} if scenario.file.campaign else set()
    found = {place: list(dead_ends(_healed(scene, recurring))) for place, scene in scenes.items()}
    said = set()
    for place, scene in scenes.items():
        for finding in found[place]:
            name = scene.foes[int(finding.place[1])].name
            if name in recurring and finding.kind != "never_arrives":
                hers = [where for where, each in scenes.items() if name in (foe.name for foe in each.foes)]
                always = all(finding.message in (other.message for other in found[where]) for where in hers)
                if finding.message in said or not always:
                    continue
                said.add(finding.message)
            yield finding._replace(place=(*place, *finding.place))


def _healed(scene: Scenario, recurring: Collection[str]) -> Scenario:
    """After a campaign's first scene, all of a recurring foe's phases lie ahead again."""
    foes = (foe.model_copy(update={"conditions": 0}) if foe.name in recurring else foe for foe in scene.foes)
    return replace(scene, foes=tuple(foes))


def _in_vain(place: Place, scene: Scenario, scenario: Scenario) -> Iterator[Finding]:
    """What a scene says to no effect. These are no errors, since a sweep or a calibration may pass through them."""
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
