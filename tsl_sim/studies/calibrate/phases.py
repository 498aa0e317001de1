"""What the answer must say of phases: those that the advice moves or loses, and whatever never comes up."""

from collections.abc import Iterator

from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.dead_ends import dead_ends
from tsl_sim.studies.unseen import FIRST_LOOK, SECOND_LOOK, never_comes_up

_LOOKS_A_TRIAL = 10  # so that a quick calibration stays quick


def moved_phases(scene: Scenario, advised: Scenario) -> Iterator[str]:
    thresholds = {foe.name: foe.threshold for foe in advised.foes}
    for foe in scene.foes:
        if foe.threshold in foe.at and thresholds[foe.name] != foe.threshold:
            yield (
                f"The phase that comes as {foe.name} falls moves with the threshold: "
                f'under "at", change {foe.threshold} to {thresholds[foe.name]}.'
            )


def warnings_about(scene: Scenario, advised: Scenario, trials: int) -> list[str]:
    """What never comes up in the scene as advised, and whether the advice is to blame."""
    most = min(SECOND_LOOK, max(FIRST_LOOK, trials * _LOOKS_A_TRIAL))
    already = {finding.message for finding in dead_ends(scene)}
    warnings = []
    for finding in never_comes_up(advised, most=most).findings:
        is_new = finding.evidence == "reading" and finding.message not in already
        warnings.append(f"Lost with this advice: {finding.message}" if is_new else finding.message)
    return warnings
