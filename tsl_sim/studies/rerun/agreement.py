"""Whether a page's numbers and a rerun's say the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isclose, sqrt
from statistics import NormalDist
from typing import Any, Literal

from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.rerun.first_release import always_gave
from tsl_sim.studies.result import Record

Status = Literal["identical", "within_intervals", "changed"]
Figure = Estimate | bool | int | float | str
Name = tuple[str, ...]

FALSE_ALARMS = 0.001  # at most this share of honest reruns with other dice are called changed
_ABSURD = 1e100
_DUST = 1e-12
_PRECISE = 0.1  # an error under this share of its mean rests on enough scenes to be steady itself
_WIDER = 4  # how far a steady error may differ with other dice
_TOO_MANY_TO_EDIT = 5

# The keys that say which row of a list this is.
_LABELS = (
    *("id", "version", "session", "position", "scene", "pc", "advance", "threshold", "lever", "setting", "style"),
    *("key", "settings", "move", "counts", "side", "detail", "stat", "condition", "modifier", "label", "metric"),
)
# Text is free to be reworded, except under these keys.
_FINDINGS = {"verdict", "verdicts", "method", "fraction", "event", "who"}
# What follows the dice but has no interval of its own to be judged by.
_BY_CHANCE = {
    *("distributions", "usual", "without", "trials", "detail_trials"),
    *("early_session", "median_session", "late_session", "at_least", "cut_off", "difference_cut_off"),
    *("difference", "difference_low", "difference_high", "tie", "swings", "captured", "rules"),
    *("levers", "plan", "styles", "meets", "borderline", "holds_across_styles", "replay"),
}


@dataclass(frozen=True)
class Difference:
    name: Name  # the study, then the way to the figure in its JSON
    was: Figure | None
    now: Figure | None
    status: Status | Literal["added"]  # by a later version than the page's


def figures(value: Any, name: Name, every_word: bool) -> Iterator[tuple[Name, Figure]]:
    if isinstance(value, Mapping):
        yield from _in_mapping(value, name, every_word)
    elif isinstance(value, list):
        seen = Counter[str]()
        for position, row in enumerate(value, 1):
            label = (_label(row) if isinstance(row, Mapping) and "event" not in row else "") or str(position)
            seen[label] += 1
            yield from figures(row, (*name, label if seen[label] == 1 else f"{label} ({seen[label]})"), every_word)
    elif isinstance(value, int | float):
        yield name, _checked(value)
    elif isinstance(value, str) and (every_word or _FINDINGS & set(name[-2:])):
        yield name, value


def _checked(number: float) -> float:
    if not abs(number) < _ABSURD:
        raise InputError("one of its numbers is damaged")
    return number


def _in_mapping(row: Mapping[str, Any], name: Name, every_word: bool) -> Iterator[tuple[Name, Figure]]:
    rest = {key: value for key, value in row.items() if every_word or key != "seed"}
    if isinstance(intervals := rest.pop("intervals", None), Mapping):  # `solve` keeps them beside their means
        rest |= {key: {"mean": row.get(key), **ends} for key, ends in intervals.items() if isinstance(ends, Mapping)}
    if all(isinstance(rest.get(key), int | float) for key in ("mean", "low", "high")):
        mean, low, high = (_checked(rest.pop(key)) for key in ("mean", "low", "high"))
        yield name, Estimate(mean, low, high)
    for key, value in rest.items():
        if key not in _LABELS or _label(row) != name[-1]:
            yield from figures(value, (*name, key), every_word)


def _label(row: Mapping[str, Any]) -> str:
    pairs = [(key, row.get(key)) for key in _LABELS]
    pairs = [pair for key, value in pairs for pair in (value.items() if isinstance(value, dict) else [(key, value)])]
    return ", ".join(
        value if isinstance(value, str) else f"{key} {value}" for key, value in pairs if value or value == 0
    )


def compared(
    old: Sequence[tuple[str, Record]], new: Sequence[tuple[str, Record]], same_versions: bool = False
) -> list[Difference]:
    """Every figure of the `old` studies beside its `new` self, then those that only the new ones have."""
    was, now = (
        {name: f for study, numbers in runs for name, f in figures(numbers, (study,), same_versions)}
        for runs in (old, new)
    )
    rerolled = set() if same_versions else _rerolled(was, now)
    sampled = sum(isinstance(figure, Estimate) and figure.error > 0 for figure in now.values())
    # One 95% interval in twenty misses by luck, so all of a page's intervals share one small allowance.
    widening = NormalDist().inv_cdf(FALSE_ALARMS / 2 / max(sampled, 1)) / NormalDist().inv_cdf(0.025)
    at_odds = set(_contradictions(was))
    on_the_page = {name[:length] for name in was for length in range(1, len(name) + 1)}

    def status(name: Name) -> Status | Literal["added"]:
        one, other = was.get(name), now.get(name)
        if _same(one, other):
            return "identical"
        if same_versions or name in at_odds:
            return "changed"
        if one is None:
            gap = next((name[:n] for n in range(1, len(name)) if name[:n] not in on_the_page), name)
            if not always_gave(gap):
                return "added"
        has_other_dice = any(name[:length] in rerolled for length in range(1, len(name)))
        return "within_intervals" if has_other_dice and _could_be(name, one, other, widening) else "changed"

    return [Difference(name, was.get(name), now.get(name), status(name)) for name in was | now]


def _rerolled(was: Mapping[Name, Figure], now: Mapping[Name, Figure]) -> set[Name]:
    """The studies, or parts of one, whose dice fell differently: most of their means differ, not just an edited few."""
    telling, differing = Counter[Name](), Counter[Name]()
    for name, other in now.items():
        one = was.get(name)
        # A whole number, such as a chance of 0, is the same with any dice.
        if isinstance(one, Estimate) and isinstance(other, Estimate) and other.error and other.mean % 1:
            parts = [name[:length] for length in range(1, len(name))]
            telling.update(parts)
            differing.update([] if _same(one.mean, other.mean) else parts)
    parts = [part for part, count in differing.items() if count > telling[part] / 2]
    found = {part for part in parts if len(part) == 1 or differing[part] >= _TOO_MANY_TO_EDIT}
    # A told scene has no means to go by.
    told = [_same(was.get(name), now.get(name)) for name in {*was, *now} if name[:2] == ("replay", "events")]
    if told.count(False) > len(told) / 10:
        found.add(("replay",))
    return found


def _could_be(name: Name, one: Figure | None, other: Figure | None, widening: float) -> bool:
    """Whether other dice could explain the page's figure."""
    if isinstance(one, Estimate) and isinstance(other, Estimate):
        return _agree(one, other, widening)
    if _BY_CHANCE & set(name):
        return True
    # A rare event, and what it cost, may come up in one run and not in the next.
    lone = other if one is None else one
    if not isinstance(lone, Estimate) or None not in (one, other) or "metrics" in name:
        return False
    is_a_cost = "endings" in name and name[-1] != "chance"
    return lone.error > lone.mean * _PRECISE if is_a_cost else abs(lone.mean) <= widening * lone.error


def _contradictions(page: Mapping[Name, Figure]) -> Iterator[Name]:
    """The figures that others on the same page belie."""
    spreads = defaultdict[Name, dict[Name, Any]](dict)
    for name, figure in page.items():
        if isinstance(figure, Estimate) and not figure.low - _DUST <= figure.mean <= figure.high + _DUST:
            yield name
        if name[:2] == ("simulate", "endings") and name[-1] == "chance":
            if not _same(figure, page.get(twin := ("simulate", "metrics", name[2]))):
                yield from (name, twin)
        elif name[:2] == ("simulate", "distributions") and len(name) == 4:
            spreads["simulate", "metrics", name[2]][name] = figure
    for metric, spread in spreads.items():
        if not _adds_up(spread, page.get(metric)):
            yield from (metric, *spread)


def _adds_up(spread: Mapping[Name, Any], estimate: Figure | None) -> bool:
    try:
        mean = sum(int(name[-1]) * chance for name, chance in spread.items())
        return isinstance(estimate, Estimate) and _same(sum(spread.values()), 1) and _same(mean, estimate.mean)
    except (ValueError, TypeError, OverflowError):
        return False


def _same(one: Figure | None, other: Figure | None) -> bool:
    """Up to the last digits, which differ between processors."""
    if isinstance(one, Estimate) and isinstance(other, Estimate):
        return all(map(_same, one.to_dict().values(), other.to_dict().values()))
    if isinstance(one, int | float) and isinstance(other, int | float):
        return isclose(one, other, rel_tol=1e-9, abs_tol=_DUST)
    return one == other


def _agree(page: Estimate, rerun: Estimate, widening: float) -> bool:
    """An honest page played as many scenes as the rerun, so the rerun's error stands for both."""
    is_precise = rerun.error < abs(rerun.mean) * _PRECISE
    if is_precise and not rerun.error / _WIDER <= page.error <= rerun.error * _WIDER:
        return False
    return abs(page.mean - rerun.mean) <= widening * sqrt(2) * rerun.error
