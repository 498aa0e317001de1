"""The words of the move language, and the metrics, from their records."""

from collections.abc import Iterable
from typing import get_args

from docs.tables import Rows, code, tables
from tsl_sim.language.book import BOOK
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.effects import PEOPLE
from tsl_sim.language.events import EVENTS
from tsl_sim.language.facts import FACTS
from tsl_sim.language.metrics import AMOUNTS, CHANCES, METRICS, Metric
from tsl_sim.language.words import WORDS
from tsl_sim.present.wording import capitalized
from tsl_sim.studies.findings import Kind

_PLACES = {
    "anywhere": "",
    "after_dice": " Only under `after_dice`, unless `who` says whose.",
    "interrupt": " Only in a reaction to a `would` event.",
}


def effects() -> Rows:
    yield "word", "does", "its value", "other keys"
    for name, word in WORDS.items():
        yield f"`{name}`", word.meaning + _PLACES[word.place], f"`{word.main}`", code(word.keys)


def events() -> Rows:
    yield "event", "when", "`them` is", "`only` names"
    for name, event in EVENTS.items():
        notes = " `cancel` stops it." * event.cancellable + " It comes even to a PC who is out." * event.even_when_out
        notes += " Only a campaign has it." * event.between_scenes
        yield f"`{name}`", f"{capitalized(event.when)}.{notes}", event.them, ", ".join(event.concerns)


def people() -> Rows:
    yield "word", "means"
    yield from ((f"`{word}`", f"{capitalized(meaning)}.") for word, meaning in PEOPLE.items())


def facts_about_a_character() -> Rows:
    yield "fact", "is"
    yield code(BOOK.stats), "A stat; 0 for an NPC."
    yield code(BOOK.conditions), "Whether it is marked; false for an NPC."
    for fact in FACTS.values():
        if fact.about == "character":
            yield f"`{fact.name}{'_MOVE' * fact.of_a_move}`", fact.meaning


def other_facts() -> Rows:
    yield "other facts", "are"
    yield from ((f"`{fact.about}.{fact.name}`", fact.meaning) for fact in FACTS.values() if fact.about != "character")


def metrics(headings: tuple[str, str], records: Iterable[Metric]) -> Rows:
    yield headings
    yield from ((f"`{metric.name}`", metric.meaning or f"{metric.label}.") for metric in records)


SECTIONS = tables(
    {
        "effects": effects,
        "events": events,
        "people": people,
        "facts about a character": facts_about_a_character,
        "other facts": other_facts,
        "chances": lambda: metrics(("chance", "that"), (METRICS[name] for name in CHANCES)),
        "averages": lambda: metrics(("average", "of"), (METRICS[name] for name in AMOUNTS)),
        "campaign metrics": lambda: metrics(("in a campaign", "is"), CAMPAIGN_METRICS.values()),
    }
) | {"warnings": lambda: f"{code(get_args(Kind))}."}
