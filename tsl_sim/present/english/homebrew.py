"""Playbooks and moves in English, as the parts of a page or as data."""

from collections.abc import Iterable, Iterator, Mapping

from tsl_sim.language.ids import titled
from tsl_sim.present.english.moves import assumed, describe, describe_playbook
from tsl_sim.present.page import Bullets, Record
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.scenario import Scenario


def in_english(
    playbooks: Mapping[str, Playbook], moves: Iterable[str], scenario: Scenario, rules_only: bool = False
) -> Iterator[Bullets]:
    for name, playbook in playbooks.items():
        yield Bullets(playbook.name or titled(name), describe_playbook(playbook, scenario))
    for name in moves:
        lines = describe(name, scenario) or ["It does nothing."]
        yield Bullets(scenario.title_of(name), lines if rules_only else lines + assumed(name, scenario))


def move_record(name: str, scenario: Scenario) -> Record:
    return {
        "id": name,
        "name": scenario.title_of(name),
        "says": describe(name, scenario),
        "assumed": assumed(name, scenario),
    }
