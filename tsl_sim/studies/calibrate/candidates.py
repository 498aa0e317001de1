"""The versions that are always tried: each value of the parameter, and the advice in each style."""

from collections.abc import Iterator

from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import with_styles
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.calibrate.parameter import Parameter
from tsl_sim.studies.calibrate.scores import Scorer
from tsl_sim.studies.calibrate.versions import Version


def best_of(versions: dict[int, Version]) -> int:
    return min(versions, key=lambda value: (versions[value].distance, -value))


def candidates_for(parameter: Parameter, scorer: Scorer) -> dict[int, Version]:
    versions: dict[int, Version] = {}
    values = parameter.first_values
    while values:
        versions |= {value: scorer.closely(parameter.at(value)) for value in values}
        values = _worth_trying(versions, parameter.most)
    return dict(sorted(versions.items()))


def _worth_trying(versions: dict[int, Version], most: int) -> list[int]:
    """Halfway into each gap beside the best value, and further up while that still comes nearer."""
    best = best_of(versions)
    below = max((value for value in versions if value < best), default=best)
    above = min((value for value in versions if value > best), default=best)
    values = {(below + best) // 2, (best + above) // 2}
    if above == best and versions[best].distance < versions[below].distance:
        values.add(min(most, 2 * best))
    return sorted(values - versions.keys())


def across_styles(version: Version, scorer: Scorer) -> dict[tuple[str, str], Version]:
    """The scene in each shipped style, by side and name. One side changes at a time."""
    return {
        key: version if _same_habits(scenario, version.scenario) else scorer.roughly(scenario)
        for key, scenario in _restyled(version.scenario)
    }


def _restyled(scenario: Scenario) -> Iterator[tuple[tuple[str, str], Scenario]]:
    for style in rulebook.styles().players:
        yield ("players", style), with_styles(scenario, players=style)
    for style in rulebook.styles().gm:
        yield ("gm", style), with_styles(scenario, gm=style)


def _same_habits(one: Scenario, other: Scenario) -> bool:
    return [dict(each) for each in (one.gm, *one.party)] == [dict(each) for each in (other.gm, *other.party)]
