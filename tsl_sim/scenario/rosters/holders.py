"""Giving to others the ties that a PC's sheet lists as theirs, such as "Strings on me"."""

from collections.abc import Container, Sequence
from typing import TypeVar

from tsl_sim.scenario.characters import PC, Npc
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.rosters.matching import short_of_an_advance, ties_to
from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.rosters.sheets import Sheet
from tsl_sim.scenario.scenario import ScenarioFile
from tsl_sim.scenario.scenes import Scene

Holder = TypeVar("Holder", PC, Npc)
S = TypeVar("S", bound=Scene)


def with_ties_given(file: ScenarioFile, sheets: Sequence[Sheet], glossary: Glossary, notes: Notes) -> ScenarioFile:
    ties = [(sheet, *ties_to(sheet, glossary, notes)) for sheet in sheets]
    on_sheets = {sheet.name for sheet in sheets}

    def given(holder: Holder) -> Holder:
        strings = {}
        for sheet, held, _ in ties:
            if holder.name in held:
                strings[sheet.name] = held[holder.name]
        if isinstance(holder, PC):
            strings = short_of_an_advance(holder.name, strings, notes, glossary.game)
        for sheet, _, _ in ties:
            hers, own = strings.get(sheet.name), holder.strings_on.get(sheet.name)
            if hers is None or own in (None, hers):
                continue
            clash = f"the Strings that {holder.name} holds on {sheet.name} are given as both {hers} and {own}"
            if holder.name in on_sheets:
                raise sheet.error(f"{clash}; make the two agree")
            notes.add_public("warnings", sheet.name, f"{clash}, and the scenario's {own} stands")
        smitten: list[str] = [sheet.name for sheet, _, admirers in ties if holder.name in admirers]
        changes: dict[str, object] = {}
        if strings:
            changes["strings_on"] = strings | holder.strings_on
        if smitten:
            changes["smitten_with"] = tuple(dict.fromkeys((*holder.smitten_with, *smitten)))
        return holder.model_copy(update=changes)

    def given_to_its_npcs(scene: S, but: Container[str] = ()) -> S:
        sides = {key: getattr(scene, key) for key in ("foes", "allies") if getattr(scene, key)}
        changes = {key: tuple(npc if npc.name in but else given(npc) for npc in side) for key, side in sides.items()}
        return scene.model_copy(update=changes)

    changed: dict[str, object] = {"party": tuple(map(given, file.party))}
    if file.campaign and file.campaign.scenes:
        of_the_file = {npc.name for side in (file.foes, file.allies) for npc in side}
        scenes = tuple(given_to_its_npcs(scene, of_the_file) for scene in file.campaign.scenes)
        changed["campaign"] = file.campaign.model_copy(update={"scenes": scenes})
    return given_to_its_npcs(file).model_copy(update=changed)
