"""Whether a page's numbers and a rerun's say the same."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isclose
from statistics import NormalDist
from typing import Any, Literal

from tsl_sim.errors import InputError
from tsl_sim.studies.estimates import Estimate
from tsl_sim.studies.result import Record

Status = Literal["identical", "within_intervals", "changed"]
Figure = Estimate | bool | int | float | str
Name = tuple[str, ...]

FALSE_ALARMS = 0.001  # at most this share of honest reruns with other dice are called changed
_ABSURD = 1e100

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
    was: Figure
    now: Figure | None
    status: Status


def figures(value: Any, name: Name) -> Iterator[tuple[Name, Figure]]:
    if isinstance(value, Mapping):
        yield from _in_mapping(value, name)
    elif isinstance(value, list):
        seen = Counter[str]()
        for position, row in enumerate(value, 1):
            label = (_label(row) if isinstance(row, Mapping) and "event" not in row else "") or str(position)
            seen[label] += 1
            yield from figures(row, (*name, label if seen[label] == 1 else f"{label} ({seen[label]})"))
    elif isinstance(value, int | float):
        yield name, _checked(value)
    elif isinstance(value, str) and _FINDINGS & set(name[-2:]):
        yield name, value


def _checked(number: float) -> float:
    if not abs(number) < _ABSURD:
        raise InputError("one of its numbers is damaged")
    return number


def _in_mapping(row: Mapping[str, Any], name: Name) -> Iterator[tuple[Name, Figure]]:
    rest = {key: value for key, value in row.items() if key != "seed"}
    if isinstance(intervals := rest.pop("intervals", None), Mapping):  # `solve` keeps them beside their means
        rest |= {key: {"mean": row.get(key), **ends} for key, ends in intervals.items() if isinstance(ends, Mapping)}
    if all(isinstance(rest.get(key), int | float) for key in ("mean", "low", "high")):
        mean, low, high = (_checked(rest.pop(key)) for key in ("mean", "low", "high"))
        yield name, Estimate(mean, low, high)
    for key, value in rest.items():
        if key not in _LABELS or _label(row) != name[-1]:
            yield from figures(value, (*name, key))


def _label(row: Mapping[str, Any]) -> str:
    pairs = [(key, row.get(key)) for key in _LABELS]
    pairs = [pair for key, value in pairs for pair in (value.items() if isinstance(value, dict) else [(key, value)])]
    return ", ".join(
        value if isinstance(value, str) else f"{key} {value}" for key, value in pairs if value or value == 0
    )


def compared(old: Sequence[tuple[str, Record]], new: Sequence[tuple[str, Record]]) -> list[Difference]:
    """Every figure of the `old` studies beside its `new` self. Figures that only the new ones have are ignored."""
    was, now = ({name: f for study, numbers in runs for name, f in figures(numbers, (study,))} for runs in (old, new))
    sampled = [name for name, figure in was.items() if isinstance(figure, Estimate) and figure.error]
    other_dice = any(name in now and not _same(was[name], now[name]) for name in sampled)
    by_dice = {name[0] for name in sampled} | {"replay"} if other_dice else set()
    # One 95% interval in twenty misses by luck, so all of a page's intervals share one small allowance.
    widening = NormalDist().inv_cdf(FALSE_ALARMS / 2 / max(len(sampled), 1)) / NormalDist().inv_cdf(0.025)

    def status(name: Name, one: Figure, other: Figure | None) -> Status:
        if _same(one, other):
            return "identical"
        if isinstance(one, Estimate) and isinstance(other, Estimate) and _agree(one, other, widening):
            return "within_intervals"
        # A rare event may come up in one run and not in the next.
        unseen = other is None and isinstance(one, Estimate) and _agree(one, Estimate.exactly(0), widening)
        by_chance = bool(_BY_CHANCE & set(name)) and (other is None or not isinstance(one, Estimate))
        return "within_intervals" if name[0] in by_dice and (unseen or by_chance) else "changed"

    return [Difference(name, one, now.get(name), status(name, one, now.get(name))) for name, one in was.items()]


def _same(one: Figure, other: Figure | None) -> bool:
    """Up to the last digits, which differ between processors."""
    if isinstance(one, Estimate) and isinstance(other, Estimate):
        return all(map(_same, one.to_dict().values(), other.to_dict().values()))
    if isinstance(one, int | float) and isinstance(other, int | float):
        return isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return one == other


def _agree(one: Estimate, other: Estimate, widening: float) -> bool:
    gap = one - other
    return abs(gap.mean) <= widening * gap.error
