"""Moves as a list, in full, or as a handout."""

from collections.abc import Iterable, Iterator, Mapping

from tsl_sim.language.ids import titled
from tsl_sim.present.english import assumed, describe, describe_playbook
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table
from tsl_sim.present.wording import counted
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.moves.run import Moves


def page(result: Moves) -> Page:
    scenario = result._scenario
    if not result._in_full and not result._handout:
        return _index(result)
    sections: list[Section] = [*in_english(result._playbooks, result.ids, scenario, result._handout)]
    if sections[0].title == result.title and isinstance(sections[0], Bullets):
        sections[0] = Bullets("", sections[0].items)
    if result._handout:
        return Page(result.title, [], sections)
    if result.yaml is None:
        return Page(result.title, ["Add a move's name to see its YAML."], sections)
    (name,) = result.ids
    home = f", from the {titled(result._homes[name])} moves" if name in result._homes else ""
    advice = "As YAML. Give it a new id and name to make a new move; under the same id it replaces this one."
    return Page(result.title, [f"Its id is {name}{home}."], [*sections, Listing(advice, result.yaml)])


def in_english(
    playbooks: Mapping[str, Playbook], moves: Iterable[str], scenario: Scenario, rules_only: bool = False
) -> Iterator[Bullets]:
    for name, playbook in playbooks.items():
        yield Bullets(playbook.name or titled(name), describe_playbook(playbook, scenario))
    for name in moves:
        lines = describe(name, scenario) or ["It does nothing."]
        yield Bullets(scenario.title_of(name), lines if rules_only else lines + assumed(name, scenario))


def _index(result: Moves) -> Page:
    scenario = result._scenario
    rows = [
        (scenario.title_of(name), titled(result._homes.get(name, "")), _gist(name, scenario)) for name in result.ids
    ]
    advice = f"{counted(len(rows), 'move')}. Name a move or a playbook to read it in full: tsl-sim moves fight"
    return Page(result.title, [advice], [Table("", ("move", "playbook", "about"), rows, labels=3)])


def _gist(name: str, scenario: Scenario) -> str:
    move = scenario.moves[name]
    return move.trigger or move.text or ("" if move.modifies or move.reacts else "A list that other moves pick from.")
