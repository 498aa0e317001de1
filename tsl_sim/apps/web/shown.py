"""Answers and mistakes as the page shows them. It has buttons where a terminal has flags, and shows no YAML."""

import re
from collections.abc import Iterable, Sequence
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
_KEYS = "at|break_after|campaign|gm|holds_back|players|rulings"
_OF_THE_TERMINAL = re.compile(rf'(?:^|[ (])--(?:{_FLAGS})\b|`tsl-sim |"(?:{_KEYS}): |Raise max_turns')
# What the forms call a key, or would have her do.
_IN_THE_FORMS = {
    '"on_condition"': '"Answers each blow"',
    'a scene needs "foes", or "endings" or "max_turns" to say when it stops': "add a foe",
    'a scene needs a "party"': "add a PC",
}


def without_commands(text: str) -> str:
    """Less each clause that points to a flag, a command or a key."""
    if not _OF_THE_TERMINAL.search(text):
        return text
    sentences = []
    for sentence in re.split(r"(?<=\.) (?!\.)", text):
        clauses = [each for each in sentence.removesuffix(".").split("; ") if not _OF_THE_TERMINAL.search(each)]
        sentences += ["; ".join(clauses) + "." * sentence.endswith(".")] * bool(clauses)
    return " ".join(sentences)


def _for_the_page(text: str) -> str:
    text = without_commands(text)
    for old, new in _IN_THE_FORMS.items():
        text = text.replace(old, new)
    return printable(text)


def shown(page: Page, chart: Chart | None = None, names: Iterable[str] = (), leading: Sequence[str] = ()) -> Record:
    """Its first sentence is the headline, which a full stop within one of the `names` does not end.

    Any of the `leading` paragraphs go with it.
    """
    first, *others = _lines(page.answer) or [""]
    whole_names = "".join(f"{re.escape(name)}|" for name in sorted(names, key=len, reverse=True) if name)
    sentence = re.match(rf"(?s)(?>{whole_names}.)*?[.!?](?= |$)", first)
    headline = sentence[0] if sentence else first
    lead = filter(None, [first[len(headline) :].strip(), *(each for each in others if each in leading)])
    words = {"headline": headline, "lead": list(lead), "more": [each for each in others if each not in leading]}
    charts = {name: to_svg(chart, width, has_title=False) for name, width in _WIDTHS.items()} if chart else None
    sections = [record for section in page.sections if (record := _section(section))]
    if more := len(sections[_MOST_SECTIONS:]):
        sections[_MOST_SECTIONS:] = [{"title": "", "items": [f"The report has {more:,} more parts."]}]
    return words | {"sections": sections, "charts": charts, "offers": []}


def _section(section: Section) -> Record | None:
    title = _for_the_page(section.title)
    if isinstance(section, Table):
        return asdict(section) | {"title": title, "note": without_commands(section.note)}
    return {"title": title, "items": _lines(section.items)} if isinstance(section, Bullets) and section.items else None


def _lines(texts: Iterable[str]) -> list[str]:
    return list(filter(None, map(_for_the_page, texts)))


def mistakes_in(error: InputError) -> list[Record]:
    return [{"message": _as_a_sentence(each.message), "line": each.line} for each in error.problems[: limits.MISTAKES]]


def _as_a_sentence(message: str) -> str:
    """A file's name at its start keeps its spelling."""
    message = _for_the_page(message) or printable(message)
    return capitalized(message) if message.partition(" ")[0].isalpha() else message
