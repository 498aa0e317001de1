"""Answers and mistakes as the page shows them. It has buttons where a terminal has flags, and shows no YAML."""

import re
from collections.abc import Iterable
from dataclasses import asdict

from tsl_sim import limits
from tsl_sim.errors import InputError
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.charts.svg import to_svg
from tsl_sim.present.escaping import printable
from tsl_sim.present.page import Bullets, Page, Record, Section, Table
from tsl_sim.present.wording import capitalized

_WIDTHS = {"narrow": 330, "wide": 640}
_MOST_SECTIONS = 300  # a told scene has one for each roll
_FLAGS = "details|dialect|exact|feel|format|gm-style|kind|like|output|players-style|scene|target|tiers|trials|tune"
_OF_THE_TERMINAL = re.compile(rf"[ (]--(?:{_FLAGS})\b|^--(?:{_FLAGS}) |`tsl-sim ")


def without_commands(text: str) -> str:
    """Less each clause that points to a flag or a command."""
    if not _OF_THE_TERMINAL.search(text):
        return text
    sentences = []
    for sentence in re.split(r"(?<=\.) ", text):
        clauses = [each for each in sentence.removesuffix(".").split("; ") if not _OF_THE_TERMINAL.search(each)]
        sentences += ["; ".join(clauses) + "." * sentence.endswith(".")] * bool(clauses)
    return " ".join(sentences)


def shown(page: Page, chart: Chart | None = None) -> Record:
    charts = {name: to_svg(chart, width, has_title=False) for name, width in _WIDTHS.items()} if chart else None
    sections = [record for section in page.sections if (record := _section(section))]
    if more := len(sections[_MOST_SECTIONS:]):
        sections[_MOST_SECTIONS:] = [{"title": "", "items": [f"The report has {more:,} more parts."]}]
    return {"answer": _lines(page.answer), "sections": sections, "charts": charts, "offers": []}


def _section(section: Section) -> Record | None:
    title = printable(without_commands(section.title))
    if isinstance(section, Table):
        return asdict(section) | {"title": title, "note": without_commands(section.note)}
    return {"title": title, "items": _lines(section.items)} if isinstance(section, Bullets) and section.items else None


def _lines(texts: Iterable[str]) -> list[str]:
    return [printable(line) for text in texts if (line := without_commands(text))]


def mistakes_in(error: InputError) -> list[Record]:
    return [{"message": _as_a_sentence(each.message), "line": each.line} for each in error.problems[: limits.MISTAKES]]


def _as_a_sentence(message: str) -> str:
    """A file's name at its start keeps its spelling."""
    message = printable(without_commands(message) or message)
    return capitalized(message) if message.partition(" ")[0].isalpha() else message
