"""A simulated scene in a report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import isclose
from typing import Any

from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.chapter import Chapter, Keys, Name, NamedStyles
from tsl_sim.studies.simulate.result import Simulation


class SimulateChapter(Chapter[Simulation]):
    heading = "How the scene goes"
    keys = Keys(
        rows={"party": ("name",), "moves": ("move", "counts", "side", "detail"), "tables": ("table",)},
        findings=("method",),
        by_chance=("distributions", "trials", "detail_trials", "across_tables"),
        if_seen=("moves",),
        given_seen=("endings.*.turns", "endings.*.conditions_taken"),
    )

    def styles(self, result: Simulation) -> NamedStyles:
        return NamedStyles(result.request.players_style, result.request.gm_style)

    def contradictions(self, figures: Mapping[Name, Any]) -> Iterator[Name]:
        """An ending's chance is also a metric, and a distribution has its metric's mean."""
        distributions = defaultdict[str, dict[Name, Any]](dict)
        for name, figure in figures.items():
            match name:
                case ("endings", ending, "chance") if figure != figures.get(("metrics", ending)):
                    yield from (name, ("metrics", ending))
                case ("distributions", metric, _):
                    distributions[metric][name] = figure
        for metric, chances in distributions.items():
            if not _adds_up(chances, figures.get(("metrics", metric))):
                yield from (("metrics", metric), *chances)


def _adds_up(chances: Mapping[Name, Any], estimate: object) -> bool:
    try:
        mean = sum(int(name[-1]) * chance for name, chance in chances.items())
        is_whole = isclose(sum(chances.values()), 1)
    except (ValueError, TypeError, OverflowError):
        return False
    return is_whole and isinstance(estimate, Estimate) and isclose(mean, estimate.mean, abs_tol=1e-12)
