"""An answer laid out for reading, in no particular format. Every string is plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

Record = dict[str, Any]


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    labels: int = 1  # this many leading columns hold words and align left


@dataclass(frozen=True)
class Bullets:
    title: str
    items: Sequence[str]


@dataclass(frozen=True)
class Listing:
    """YAML to copy, shown exactly as it is."""

    title: str
    text: str


Section = Table | Bullets | Listing


@dataclass(frozen=True)
class Page:
    title: str
    answer: Sequence[str]  # the conclusion, a paragraph an entry
    sections: Sequence[Section] = ()
    brief: "Page | None" = None  # what a terminal shows in its place, unless the details are asked for


class Shown(Protocol):
    """What can be printed in every format."""

    def page(self) -> Page: ...

    def to_dict(self) -> Record: ...

    def records(self) -> list[Record]: ...
