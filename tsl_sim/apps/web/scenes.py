"""A scene, or several, as the GM's form shows them."""

from tsl_sim.apps.web.messages import Text
from tsl_sim.apps.web.texts import scenario_in
from tsl_sim.language.game import Game, as_a_title
from tsl_sim.language.ids import titled
from tsl_sim.language.rewording import TERMS, terms_of
from tsl_sim.present.page import Record
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Foe, Playbook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import as_in_the_scene
from tsl_sim.studies.assumptions import own_style


def outline(file: Text) -> Record:
    scenario = scenario_in(file)
    written, game, scenes = scenario.file, scenario.game, scenes_in(scenario)
    return {
        "party": [_pc(pc, scenario) for pc in scenario.party],
        "scenes": [{"name": name, "foes": list(map(_foe, foes))} for name, foes in scenes],
        "players": own_style(scenario, "players") or "",
        "gm": own_style(scenario, "gm") or "",
        "is_campaign": written.campaign is not None,
        "has_scenes": written.has_scenes,
        "has_homebrew": bool(written.moves or written.playbooks),
        "playbooks": {name: playbook.name or titled(name) for name, playbook in written.playbooks.items()},
        "words": words_of(game),
    }


def scenes_in(scenario: Scenario) -> list[tuple[str, tuple[Foe, ...]]]:
    """Each one's name and foes."""
    file = scenario.file
    if not (file.campaign and file.has_scenes):
        return [(scenario.name, scenario.foes)]
    scenes = enumerate(file.campaign.scenes, 1)
    return [(scene.name or f"Scene {number}", as_in_the_scene(scene.foes, file.foes)) for number, scene in scenes]


def words_of(game: Game) -> Record:
    terms = terms_of(game)
    return {
        "stats": {stat: game.title_of(stat) for stat in game.stats},
        "conditions": {condition: game.title_of(condition) for condition in game.conditions},
        "legal_stats": list(game.legal_stats),
        "most_strings": game.most_strings,
        "string": terms.get(TERMS["string"], TERMS["string"]),
        "condition": terms.get(TERMS["condition"], TERMS["condition"]),
    }


def _pc(pc: PC, scenario: Scenario) -> Record:
    playbook = scenario.playbooks[pc.playbook] if pc.playbook else Playbook()
    given = {*playbook.feature, *playbook.starting, *scenario.game.everyone}
    of_playbooks = {name for each in scenario.playbooks.values() for name in each.moves}
    homebrew = (name for name in scenario.file.moves if name not in (*of_playbooks, *rulebook.basic_moves()))
    offered = [name for name in dict.fromkeys((*playbook.optional, *pc.moves, *homebrew)) if name not in given]
    return {
        "name": pc.name,
        "playbook": pc.playbook or "",
        "stats": pc.stats,
        "conditions": pc.conditions,
        "out": pc.out,
        "strings_on": pc.strings_on,
        "moves": [name for name in pc.moves if name not in given],
        "offered": {name: _title(name, pc, scenario) for name in offered},
    }


def _title(name: str, pc: PC, scenario: Scenario) -> str:
    """Without reading any playbook but hers."""
    if name in scenario.game.rename:
        return as_a_title(scenario.game.rename[name])
    hers = rulebook.moves_of(pc.playbook) if pc.playbook in rulebook.PLAYBOOK_FILES else {}
    return rulebook.move_called(name, hers | dict(scenario.moves)).name or titled(name)


def _foe(foe: Foe) -> Record:
    keys = {key: getattr(foe, key) for key in ("name", "threshold", "conditions", "daunting", "strings_on")}
    return keys | {"lashes_out": bool(foe.on_condition)}
