"""Rewrites the tables between marker comments in these pages from the records and the rulebook: python docs/build.py"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from tsl_sim.language.book import BOOK, BOOKS_BLOCK
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.effects import PEOPLE
from tsl_sim.language.events import EVENTS
from tsl_sim.language.facts import FACTS
from tsl_sim.language.game_block import GameBlock
from tsl_sim.language.metrics import AMOUNTS, CHANCES, METRICS, Metric
from tsl_sim.language.moves import Move
from tsl_sim.language.walk import effects_in
from tsl_sim.language.words import WORDS
from tsl_sim.present.wording import capitalized
from tsl_sim.scenario import rulebook

Rows = Iterator[tuple[str, ...]]  # the headings come first

_MARKED = re.compile(r"(<!-- ([\w ]+): written by docs/build\.py -->\n).*?(<!-- end -->)", re.DOTALL)
_PLACES = {
    "anywhere": "",
    "after_dice": " Only under `after_dice`, unless `who` says whose.",
    "interrupt": " Only in a reaction to a `would` event.",
}


def code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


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


def game_keys() -> Rows:
    yield "key", "holds", "in the book"
    GameBlock.model_rebuild()
    book = BOOKS_BLOCK.written() | {"conditions": list(BOOK.conditions)}
    for key, field in GameBlock.model_fields.items():
        yield f"`{key}`", field.description or "", re.sub(r"[][{}']", "", str(book.get(key, "")))


def usual_builds() -> Rows:
    yield "playbook", "stats", "picks"
    for name in rulebook.PLAYBOOK_FILES:
        playbook = rulebook.playbook(name)
        yield f"`{name}`", ", ".join(f"{playbook.stats[stat]:+}" for stat in BOOK.stats), code(playbook.picks)


def assumptions() -> Rows:
    yield "move", "made", "how often", "habits"
    for name, move in rulebook.playbook_moves().items():
        made = f"{'free, ' * move.free}at `{move.target}`" if move.is_action else ""
        row = made, "; ".join(_chances(move)), "; ".join(_habits(move))
        if any(row):
            yield f"`{name}`", *row


def _chances(move: Move) -> Iterator[str]:
    if move.chance is not None:
        yield f"{move.chance:.0%}"
    if move.scene_chance is not None:
        yield f"{move.scene_chance:.0%} of scenes"
    yield from (f"`{fact}` {chance:.0%}" for fact, chance in move.fiction.items())


def _habits(move: Move) -> Iterator[str]:
    parts = (move, *move.modifies, *move.reacts)
    offers = [effect for effect in effects_in(move) if "use_if" in effect.model_fields_set]
    yield from (f"only if `{part.use_if}`" for part in (*parts, *offers) if part.use_if)
    if isinstance(move.prefer, Mapping):
        yield "weights " + ", ".join(f"`{option}` {weight:g}" for option, weight in move.prefer.items())
    elif move.prefer:
        yield f"prefers {code(move.prefer)}"
    if move.chosen_moves:
        yield f"chosen for {code(move.chosen_moves)}"


TABLES: dict[str, Callable[[], Rows]] = {
    "effects": effects,
    "events": events,
    "people": people,
    "facts about a character": facts_about_a_character,
    "other facts": other_facts,
    "chances": lambda: metrics(("Chance", "That"), (METRICS[name] for name in CHANCES)),
    "averages": lambda: metrics(("Average", "Of"), (METRICS[name] for name in AMOUNTS)),
    "campaign metrics": lambda: metrics(("metric", "is"), CAMPAIGN_METRICS.values()),
    "game": game_keys,
    "usual builds": usual_builds,
    "assumptions": assumptions,
}


def table(name: str) -> str:
    headings, *rows = TABLES[name]()
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def rebuilt(page: str) -> str:
    return _MARKED.sub(lambda found: f"{found[1]}\n{table(found[2])}\n\n{found[3]}", page)


if __name__ == "__main__":
    for path in Path(__file__).parent.glob("*.md"):
        path.write_text(rebuilt(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
