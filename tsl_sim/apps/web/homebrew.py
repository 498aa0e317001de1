"""Her moves said back, with whatever was not read marked in her own text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tsl_sim.apps.web.messages import Text
from tsl_sim.apps.web.shown import shown
from tsl_sim.apps.web.texts import NAMELESS, scenario_in
from tsl_sim.errors import listed
from tsl_sim.files.text import fold
from tsl_sim.language.ids import titled
from tsl_sim.present.english.homebrew import in_english
from tsl_sim.present.own_words import reworded, rewording_for
from tsl_sim.present.page import Page, Record
from tsl_sim.present.wording import capitalized
from tsl_sim.reading.advice import wording_like
from tsl_sim.reading.text import Clause
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.move_page import one_use_in_words
from tsl_sim.studies.balance.one_use import one_use
from tsl_sim.studies.balance.subjects import subjects_in
from tsl_sim.studies.read.request import ReadRequest
from tsl_sim.studies.read.result import Read
from tsl_sim.studies.registry import answer
from tsl_sim.studies.request import Work

_MOST_AT_A_GLANCE = 3


def outline(file: Text) -> Record:
    scenario = scenario_in(file)
    clauses = [clause for _, clause in _read(file).clauses()] if scenario.is_english else []
    unread = [clause for clause in clauses if clause.kind == "unread"]
    english = list(in_english(scenario.file.playbooks, scenario.file.moves, scenario))
    kept = fold(" ".join(line for section in english for line in (section.title, *section.items)))
    said = Page("", [], english)
    return {
        "said": shown(reworded(said, rewording_for(scenario)))["sections"],
        "pieces": list(_pieces(file.text, unread)),
        "unread": [
            {"text": each.text, "why": capitalized(each.note), "instead": wording_like(each.text)} for each in unread
        ],
        "readings": list(dict.fromkeys(f'"{c.text}": {c.note}.' for c in clauses if c.note and c.kind != "unread")),
        "story": [each.text for each in clauses if each.kind == "story" and _is_set_aside(each, kept)],
        "has_playbook": bool(scenario.file.playbooks),
    }


def _is_set_aside(story: Clause, kept: str) -> bool:
    """A title or a trigger is story too, but is said back."""
    words = fold(story.text).split("_")
    return "_".join(words[1:]) not in kept


def as_yaml(file: Text) -> str:
    return _read(file).yaml if scenario_in(file).is_english else file.text


def as_english(playbooks: Mapping[str, Playbook], moves: Iterable[str], scenario: Scenario) -> str:
    """Which reads back as the same homebrew."""
    sections = in_english(playbooks, moves, scenario)
    return "\n\n".join("\n".join([f"## {each.title}", *each.items]) for each in sections) + "\n"


def glance(file: Text) -> Record:
    subjects, does = subjects_in(scenario := scenario_in(file)), list[str]()
    moves = [subjects.judged(name, None) for name in subjects.moves]
    for judged in moves[:_MOST_AT_A_GLANCE]:
        whose = f"{judged.title}. " * (len(moves) > 1)
        does += (whose + line for line in one_use_in_words(one_use(judged)))
    titles = [each.name or titled(name) for name, each in scenario.file.playbooks.items()] or [
        each.title for each in moves
    ]
    opening = f"No verdict on {listed(titles)} yet. {' '.join(does[:1])}"
    return shown(reworded(Page("", [opening, *does[1:]]), rewording_for(scenario)), names=titles)


def _read(file: Text) -> Read:
    result = answer(ReadRequest(text=file.text, name=NAMELESS), Work())
    assert isinstance(result, Read)
    return result


def _pieces(text: str, unread: Sequence[Clause]) -> Iterator[str]:
    """The whole text, cut so that every second piece was not read. A clause has lost its markup and its line breaks."""
    starts, done = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))], 0
    for clause in sorted(unread, key=lambda each: each.line):
        line = starts[min(max(clause.line, 1), len(starts)) - 1]
        words = re.compile(r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", clause.text))), re.IGNORECASE)
        if found := words.search(text, max(done, line)):
            yield from (text[done : found.start()], found[0])
            done = found.end()
    yield text[done:]
