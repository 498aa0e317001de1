"""Reading a piece of her work."""

from dataclasses import replace
from functools import lru_cache

from tsl_sim.apps.web.messages import Text
from tsl_sim.files.documents import parse_document
from tsl_sim.language.walk import walk
from tsl_sim.scenario.english import document_of
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.scenario import Scenario

NAMELESS = "homebrew"  # the id of a move that has no title


def scenario_in(file: Text) -> Scenario:
    return _loaded(file.text, file.is_english)


def under_its_name(file: Text) -> Scenario:
    """For an answer, which calls it what she does."""
    scenario = scenario_in(file)
    return replace(scenario, name=file.name.strip() or scenario.name)


@lru_cache(maxsize=8)
def _loaded(text: str, is_english: bool) -> Scenario:
    return load(document_of(text, NAMELESS) if is_english else parse_document(text, NAMELESS))


def names_in(scenario: Scenario) -> list[str]:
    return [part.value for part in walk(scenario.file) if part.field == "name" and isinstance(part.value, str)]


def kind_of(scenario: Scenario) -> str:
    """Which of the page's forms suits it."""
    file = scenario.file
    return "scene" if file.party or file.foes or file.campaign else "hack" if file.game else "move"
