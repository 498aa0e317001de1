"""What was read from a table's rosters, what was not, and the YAML for it."""

from collections import defaultdict

from tsl_sim.errors import listed
from tsl_sim.language.game import Game
from tsl_sim.language.ids import titled
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table
from tsl_sim.present.wording import counted
from tsl_sim.scenario.characters import PC
from tsl_sim.studies.party.result import Party


def page(result: Party) -> Page:
    pcs, game = result.request.rosters.scenario.party, result.request.rosters.scenario.game
    notes = {"Warnings": result.warnings, "Left out": result.left_out, "Assumed": result.assumptions}
    answer = f"Read {counted(len(pcs), 'PC')}: {listed(pc.name for pc in pcs)}."
    if result.warnings:
        answer += f" See the {counted(len(result.warnings), 'warning')} below."
    answer += " Some of what the sheets hold was left out." if result.left_out else " Nothing was left out."
    origins = defaultdict(list)
    for name, origin in result.read_from.items():
        origins[origin].append(name)
    columns = ("PC", "playbook", "Conditions", *map(str.title, game.stats))
    sections: list[Section] = [
        Table("", columns, [_row(pc, game) for pc in pcs], labels=3),
        Bullets("Read from", [f"{origin}: {listed(names)}" for origin, names in origins.items()]),
        *(Bullets(title, items) for title, items in notes.items() if items),
        Listing("Paste this into a scenario, or name the roster there, as in party: roster.csv", result.to_yaml()),
    ]
    return Page("Party", [answer], sections)


def _row(pc: PC, game: Game) -> list[str]:
    stats = (f"{pc.stats[stat]:+}" if pc.stats[stat] else "0" for stat in game.stats)
    return [pc.name, titled(pc.playbook or ""), ", ".join(pc.conditions).title(), *stats]
