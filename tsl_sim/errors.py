"""The error that bad input raises, and the wording that every such message shares."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count

from tsl_sim import limits

LONGEST_LIST = 24
FEW = 8
_LONGEST_WORD = 80  # that is quoted whole, or compared for spelling

_suggested = ContextVar[Iterator[int] | None]("suggested", default=None)


@dataclass(frozen=True)
class Problem:
    """One mistake, and where it stands if it came from a file."""

    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        said = f"{place}: {self.message}" if place else self.message
        return said.replace("\n", "\\n")  # one line each, whatever text it quotes


class InputError(ValueError):
    """The input cannot be used. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[: limits.MISTAKES]]
        if more := len(self.problems) - len(lines):
            lines.append(f"and {more:,} more")
        return "\n".join(lines)


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def how_to_install(extra: str) -> str:
    """By folder, since the project's name on a package index could be anyone's."""
    return f'in the folder that holds tsl-sim\'s pyproject.toml, run: pip install ".[{extra}]"'


@contextmanager
def few_suggestions() -> Iterator[None]:
    """Within this, only as many mistakes as get listed are given a likely fix, which is slow to find."""
    token = _suggested.set(_suggested.get() or count())
    try:
        yield
    finally:
        _suggested.reset(token)


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """Say that `word` is not a known `kind`, with the likeliest fix or else the choices."""
    typed = str(word)[:_LONGEST_WORD]
    complaint = f'unknown {kind} "{typed}{"" if typed == str(word) else "..."}"'
    if (suggested := _suggested.get()) and next(suggested) >= limits.MISTAKES:
        return complaint
    choices = {choice.casefold(): choice for choice in known}
    if close := get_close_matches(typed.casefold(), choices, n=1):
        return f'{complaint}; did you mean "{choices[close[0]]}"?'
    if 0 < len(choices) <= LONGEST_LIST:
        return f"{complaint}; choose from {', '.join(choices.values())}"
    return f"{complaint}; some choices are {', '.join(list(choices.values())[:FEW])}" if choices else complaint
