"""A study's JSON as a flat list of named figures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.chapter import Keys, Name
from tsl_sim.studies.rerun.result import Figure

_ABSURD = 1e100
_ENDS = ("mean", "low", "high")


def is_under(name: Name, paths: Iterable[str]) -> bool:
    for path in paths:
        steps = path.split(".")
        if len(steps) <= len(name) and all(step in ("*", key) for step, key in zip(steps, name, strict=False)):
            return True
    return False


def figures_in(numbers: Mapping[str, Any], keys: Keys, every_word: bool) -> dict[Name, Figure]:
    """Without `every_word`, no seeds and no text but findings: other versions have their own."""
    return dict(_Walk(keys, every_word).figures(numbers, ()))


@dataclass(frozen=True)
class _Walk:
    keys: Keys
    every_word: bool

    def figures(self, value: Any, name: Name) -> Iterator[tuple[Name, Figure]]:
        if isinstance(value, Mapping):
            yield from self._in_mapping(dict(value), name)
        elif isinstance(value, list):
            yield from self._in_list(value, name)
        elif isinstance(value, int | float):
            yield name, _checked(value)
        elif isinstance(value, str) and (self.every_word or is_under(name, self.keys.findings)):
            yield name, value

    def _in_mapping(self, row: dict[str, Any], name: Name) -> Iterator[tuple[Name, Figure]]:
        if not self.every_word:
            row.pop("seed", None)
        if all(isinstance(row.get(key), int | float) for key in _ENDS):
            mean, low, high = (_checked(row.pop(key)) for key in _ENDS)
            yield name, Estimate(mean, low, high)
        for key, value in row.items():
            yield from self.figures(value, (*name, key))

    def _in_list(self, rows: list[Any], name: Name) -> Iterator[tuple[Name, Figure]]:
        labels, seen = self.keys.rows.get(name[-1], ()), Counter[str]()
        for position, row in enumerate(rows, 1):
            label, rest = str(position), row
            if labels and isinstance(row, Mapping):
                label = _label(row, labels) or label
                rest = {key: value for key, value in row.items() if key not in labels}
            seen[label] += 1
            yield from self.figures(rest, (*name, label if seen[label] == 1 else f"{label} ({seen[label]})"))


def _label(row: Mapping[str, Any], labels: Iterable[str]) -> str:
    pairs: dict[str, Any] = {}
    for key in labels:
        value = row.get(key)
        pairs |= value if isinstance(value, dict) else {key: value}
    given = [(key, value) for key, value in pairs.items() if value or value == 0]
    return ", ".join(value if isinstance(value, str) else f"{key} {value}" for key, value in given)


def _checked(number: float) -> float:
    if not abs(number) < _ABSURD:
        raise InputError("one of its numbers is damaged")
    return number
