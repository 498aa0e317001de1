"""How things stand in a scene that is picked up from the middle."""

from tsl_sim.errors import listed
from tsl_sim.present.wording import counted
from tsl_sim.scenario.scenario import Scenario


def is_midway(scenario: Scenario) -> bool:
    return any(pc.out for pc in scenario.party) or any(foe.conditions for foe in scenario.foes)


def picked_up(scenario: Scenario) -> list[str]:
    """What to say ahead of any figure, so that nobody takes it for the whole scene's."""
    if not is_midway(scenario):
        return []
    facts = [f"{pc.name} is already out" for pc in scenario.party if pc.out]
    for foe in scenario.foes:
        if foe.conditions and foe.is_down:
            facts.append(f"{foe.name} is already Defeated")
        elif foe.conditions:
            facts.append(f"{foe.name} has {foe.conditions} of {counted(foe.threshold, 'Condition')}")
    return [f"Picked up midway: {listed(facts)}. The figures count only what happens from here."]
