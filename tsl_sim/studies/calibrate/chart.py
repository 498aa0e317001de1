"""Length, cost and risk at each threshold, against the targets."""

from math import isfinite

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.charts.chart import (
    BLUE,
    GREEN,
    PALE_BLUE,
    RED,
    Axis,
    Box,
    Chart,
    Dot,
    Line,
    Panel,
)
from tsl_sim.present.charts.marks import curve, styles_of
from tsl_sim.present.wording import provenance
from tsl_sim.studies.calibrate.page import cut_offs, headline, label
from tsl_sim.studies.calibrate.result import Calibration

_LEAST_CHANCE_AXIS = 0.05  # so that a negligible risk looks negligible


def chart(result: Calibration) -> Chart:
    trials = max(version.measured.trials or 0 for version in result.candidates.values()) or None
    key = "The diamond is the best fit, the shaded band is the target, and pale bars hold 8 scenes in 10"
    key += "; whiskers are 95% intervals" if trials else ""
    footer = " ".join([*cut_offs(result), f"{key}. {styles_of(result.scene)}; {provenance(trials, result.seed)}"])
    return Chart(headline(result).removesuffix("."), footer, [[_panel(result, each) for each in result.key_metrics]])


def _panel(result: Calibration, metric: str) -> Panel:
    is_chance = metric not in result.amounts
    estimates: dict[float, Estimate] = {value: each.metrics[metric] for value, each in result.candidates.items()}
    usual = {} if is_chance else {value: each.measured.usual(metric) for value, each in result.candidates.items()}
    bands = [target.band for target in result.targets if target.metric == metric]
    ends = [end for each in (*usual.values(), *bands) for end in each if isfinite(end)]
    ends += (end for each in estimates.values() for end in (each.low, each.high))
    low, high = min(0, *ends), 1.08 * max(_LEAST_CHANCE_AXIS if is_chance else 1, *ends)
    scale = Axis(low=0 if is_chance else low, high=min(high, 1) if is_chance else high, is_chance=is_chance)
    marks = [
        *(Box(None, (max(start, low), min(end, high)), GREEN.tint(0.17)) for start, end in bands),
        *(Line([(value, end) for end in stretch], PALE_BLUE, 9) for value, stretch in usual.items()),
        *curve(estimates, BLUE),
        Dot(result.recommended, result.best.metrics[metric].mean, RED, "diamond", 11),
    ]
    title = label(result, metric) + ", at least" * any(each.at_least for each in estimates.values())
    return Panel(Axis(result.parameter.heading, is_whole=True), scale, marks, title)
