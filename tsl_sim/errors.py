"""The error that bad input raises, and the wording that every such message shares."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

LONGEST_LIST = 24
FEW = 8


@dataclass(frozen=True)
class Problem:
    """One mistake, and where it stands if it came from a file."""

    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message


class InputError(ValueError):
    """The input cannot be used. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """Say that `word` is not a known `kind`, with the likeliest fix or else the choices."""
    choices = {choice.casefold(): choice for choice in known}
    complaint = f'unknown {kind} "{word}"'
    if close := get_close_matches(str(word).casefold(), choices, n=1):
        return f'{complaint}; did you mean "{choices[close[0]]}"?'
    if 0 < len(choices) <= LONGEST_LIST:
        return f"{complaint}; choose from {', '.join(choices.values())}"
    return f"{complaint}; some choices are {', '.join(list(choices.values())[:FEW])}" if choices else complaint
