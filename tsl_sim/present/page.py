"""An answer laid out for reading, in no particular format. Every string is plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

from tsl_sim.studies.result import Result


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


def page_of(result: Result) -> Page:
    page: Page = import_module(f"tsl_sim.studies.{result.topic}.page").page(result)
    return page
