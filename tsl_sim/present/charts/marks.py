"""The marks that most charts are made of, and what most footers say."""

from collections.abc import Iterator, Mapping

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import Box, Colour, Dot, Label, Line, Mark, Shape, Stretch
from tsl_sim.scenario.scenario import Scenario

_BAR = 0.66  # of the room between two places


def around(place: float, width: float = _BAR) -> Stretch:
    return place - width / 2, place + width / 2


def whisker(place: float, estimate: Estimate, is_upright: bool = False) -> Iterator[Line]:
    if estimate.error:
        yield Line([(place, end) if is_upright else (end, place) for end in (estimate.low, estimate.high)])


def bar(
    place: float, estimate: Estimate, colour: Colour, label: str = "", width: float = _BAR, key: str = ""
) -> Iterator[Mark]:
    """To the right of its name, with its interval."""
    yield Box((0, estimate.mean), around(place, width), colour, key=key)
    yield from whisker(place, estimate)
    if label:
        yield Label(max(estimate.high, 0), place, label)


def curve(
    points: Mapping[float, Estimate], colour: Colour, shape: Shape = "circle", key: str = "", is_dashed: bool = False
) -> Iterator[Mark]:
    yield Line([(x, each.mean) for x, each in points.items()], colour, 2, is_dashed)
    size = 7 if len(points) <= 24 else 3
    for x, each in points.items():
        yield Dot(x, each.mean, colour, shape, size, key)
        yield from whisker(x, each, is_upright=True)


def styles_of(scenario: Scenario) -> str:
    """The habits behind a chart, for its footer."""
    file = scenario.file
    players = ", ".join(dict.fromkeys(pc.style or "" for pc in scenario.party))
    own = [written and written.model_fields_set - {"style"} for written in (file.players, file.gm)]
    names = [
        "as in the file" if changed else name for changed, name in zip(own, (players, scenario.gm.style), strict=True)
    ]
    return f"Assumed habits: players {names[0]}, GM {names[1]}"
