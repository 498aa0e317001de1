"""Moves as a list, in full, or as a handout."""

from tsl_sim.language.ids import titled
from tsl_sim.present.english.homebrew import in_english
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table
from tsl_sim.present.wording import counted
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.moves.catalogue import Catalogue
from tsl_sim.studies.moves.result import Moves


def page(result: Moves) -> Page:
    found = result.found
    if not found.in_full:
        return _index(found)
    sections = _in_full(found, rules_only=False)
    if result.yaml is None:
        return Page(result.title, ["Add a move's name to see its YAML."], sections)
    (name,) = result.ids
    home = f", from the {titled(found.homes[name])} moves" if name in found.homes else ""
    advice = "As YAML. Give it a new id and name to make a new move; under the same id it replaces this one."
    return Page(result.title, [f"Its id is {name}{home}."], [*sections, Listing(advice, result.yaml)])


def handout(result: Moves) -> Page:
    return Page(result.title, [], _in_full(result.found, rules_only=True))


def _in_full(found: Catalogue, rules_only: bool) -> list[Section]:
    first, *others = in_english(found.playbooks, found.ids, found.scenario, rules_only)
    return [Bullets("", first.items) if first.title == found.title else first, *others]


def _index(found: Catalogue) -> Page:
    scenario = found.scenario
    rows = [(scenario.title_of(name), titled(found.homes.get(name, "")), _gist(name, scenario)) for name in found.ids]
    advice = f"{counted(len(rows), 'move')}. Name a move or a playbook to read it in full: tsl-sim moves fight"
    return Page(found.title, [advice], [Table("", ("move", "playbook", "about"), rows, labels=3)])


def _gist(name: str, scenario: Scenario) -> str:
    move = scenario.moves[name]
    return move.trigger or move.text or ("" if move.modifies or move.reacts else "A list that other moves pick from.")
