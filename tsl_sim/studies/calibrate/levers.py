"""What a GM can change besides the threshold, to make a fight harder or easier."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from tsl_sim import limits
from tsl_sim.errors import listed
from tsl_sim.files.documents import Place
from tsl_sim.language.campaign_metrics import IN_TIME
from tsl_sim.language.game import GET_CLOSE
from tsl_sim.rules.decisions import WHEN_HURT, WHEN_IGNORED
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.studies.calibrate.parameter import ADVANCE_COST, Threshold, a_break_after, where_a_break_would_help

_MINIONS = (1, 2, 4, 6)
_STRINGS = (1, 2)
_REACTIONS = {"gm_move": "a GM move", "inflict_condition": "a Condition"}


@dataclass(frozen=True)
class Lever:
    kind: str  # a plan has one lever of a kind at most
    setting: str | int | bool
    text: str
    patch: Patch
    harder: bool = True


def levers_for(parameter: Threshold, aims: Collection[str] = ()) -> list[Lever]:
    """Every lever that would change this scene, the mildest of each kind first. `aims` are the metrics aimed at."""
    sooner = _sooner_advances(parameter.scenario) if IN_TIME.keys() & set(aims) else ()
    return [*_harder(parameter), *_easier(parameter), *sooner]


def _harder(parameter: Threshold) -> Iterator[Lever]:
    scenario, name = parameter.scene, parameter.name
    foe = parameter.foe.written()
    reactions, held = foe.get("on_condition", []), foe.get("strings_on", {})
    if not foe.get("daunting") and GET_CLOSE not in scenario.game.without:
        yield Lever(
            "daunting", True, f"PCs must Defy Disaster to get close to {name}", parameter.for_the_foe(daunting=True)
        )
    for effect, answer in _REACTIONS.items():
        if effect not in reactions:
            text = f"{name} {'also ' if reactions else ''}answers each Condition with {answer}"
            yield Lever("on_condition", effect, text, parameter.for_the_foe(on_condition=[*reactions, effect]))
    for more in _STRINGS:
        strings = held | {pc.name: min(limits.NUMBER, held.get(pc.name, 0) + more) for pc in scenario.party}
        text = f"{name} starts with {more} {'more ' if held else ''}{'Strings' if more > 1 else 'String'} on each PC"
        yield Lever("strings_on", more, text, parameter.for_the_foe(strings_on=strings))
    for more in _MINIONS:
        if len(scenario.foes) + more <= limits.FOES:
            text = f"{more} minions of threshold 1 fight first" if more > 1 else "1 minion of threshold 1 fights first"
            yield Lever("minions", more, text, _minions(more, parameter))
    if scenario.gm.style != "harsh":
        yield Lever("gm", "harsh", 'the GM plays in the "harsh" style', _gm_style(parameter, "harsh"))


def _easier(parameter: Threshold) -> Iterator[Lever]:
    scenario, name = parameter.scene, parameter.name
    foe, lever = parameter.foe.written(), partial(Lever, harder=False)
    if foe.get("daunting"):
        yield lever(
            "daunting", False, f"PCs need no roll to get close to {name}", parameter.for_the_foe(daunting=False)
        )
    if foe.get("on_condition"):
        yield lever(
            "on_condition", "none", f"{name} does not react to Conditions", parameter.for_the_foe(on_condition=[])
        )
    if foe.get("strings_on"):
        yield lever("strings_on", 0, f"{name} starts with no Strings", parameter.for_the_foe(strings_on={}))
    others = [other for other in scenario.foes if other.name != name and not other.is_down]
    minions = [other for other in others if not (other.waiting or other.at)]  # a phase is no minion
    if minions and not parameter.foe.waiting:
        who = "every other foe" if minions == others else listed(minion.name for minion in minions)
        verb = "fall" if minions != others and len(minions) > 1 else "falls"
        yield lever("minions", 0, f"{who} {verb} without a roll", _without(minions, parameter.spot.place))
    if scenario.gm.style != "gentle":
        yield lever("gm", "gentle", 'the GM plays in the "gentle" style', _gm_style(parameter, "gentle"))


def _sooner_advances(scenario: Scenario) -> Iterator[Lever]:
    schedule = schedule_of(scenario)
    if (position := where_a_break_would_help(schedule)) is not None:
        text = f'the End of Session questions are asked at a break after "{schedule.scenes[position].name}"'
        yield Lever("break_after", position + 1, text, a_break_after(position), harder=False)
    cost = schedule.advance_cost
    for less in range(cost - 1, max(0, cost - 3), -1):
        patch = Patch.set(("campaign", ADVANCE_COST), less)
        yield Lever(ADVANCE_COST, less, f"an Advance costs {less} XP", patch, harder=False)


def _gm_style(parameter: Threshold, style: str) -> Patch:
    """Her pool stays, and her foes stay as active as they were, which the style alone would undo."""
    scene = parameter.scene
    written = scene.file.gm.written() if scene.file.gm else {}
    pool = {key: value for key, value in written.items() if key == "generic_strings"}
    activity = {key: getattr(scene.gm, key) for key in (WHEN_IGNORED, WHEN_HURT) if getattr(scene.gm, key)}
    return Patch.set((*parameter.spot.place, "gm"), {"style": style} | pool | activity)


def _minions(how_many: int, parameter: Threshold) -> Patch:
    scene, foes = parameter.scene, (*parameter.spot.place, "foes")
    taken = {each.name.casefold() for group in (scene.party, scene.npcs, parameter.scenario.npcs) for each in group}
    names = (name for number in count(1) if (name := f"Minion {number}").casefold() not in taken)
    minions = ({"name": name, "threshold": 1} for name in islice(names, how_many))
    return sum((Patch.insert((*foes, position), minion) for position, minion in enumerate(minions)), Patch())


def _without(minions: Iterable[Foe], scene: Place) -> Patch:
    """They stay in the file with threshold 0, since Strings and habits may name them."""
    patch = Patch()
    for minion in minions:
        patch += Patch.set((*scene, "foes", minion.name, "threshold"), 0)
        if minion.conditions:
            patch += Patch.set((*scene, "foes", minion.name, "conditions"), 0)
    return patch
