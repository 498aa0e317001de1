"""Giving to others the ties that a PC's sheet lists as theirs, such as "Strings on me"."""

from collections.abc import Sequence
from typing import TypeVar

from tsl_sim.scenario.characters import PC, Foe
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.rosters.matching import short_of_an_advance, ties_to
from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.rosters.sheets import Sheet
from tsl_sim.scenario.scenario import ScenarioFile

Holder = TypeVar("Holder", PC, Foe)


def with_ties_given(file: ScenarioFile, sheets: Sequence[Sheet], glossary: Glossary, notes: Notes) -> ScenarioFile:
    ties = [(sheet, *ties_to(sheet, glossary, notes)) for sheet in sheets]
    on_sheets = {sheet.name for sheet in sheets}

    def given(holder: Holder) -> Holder:
        strings = {}
        for sheet, held, _ in ties:
            if holder.name in held:
                strings[sheet.name] = held[holder.name]
        if isinstance(holder, PC):
            strings = short_of_an_advance(holder.name, strings, notes)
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

    changed: dict[str, object] = {"party": tuple(map(given, file.party))}
    if file.foes:
        changed["foes"] = tuple(map(given, file.foes))
    if file.campaign and file.campaign.scenes:
        recurring = {foe.name for foe in file.foes}
        scenes = []
        for scene in file.campaign.scenes:
            foes = tuple(foe if foe.name in recurring else given(foe) for foe in scene.foes)
            scenes.append(scene.model_copy(update={"foes": foes}) if foes else scene)
        changed["campaign"] = file.campaign.model_copy(update={"scenes": tuple(scenes)})
    return file.model_copy(update=changed)
