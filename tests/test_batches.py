"""Scenes played together come out as they do one at a time, so nothing leaks from one scene into another."""

# ruff: noqa: E501 (the scenes read best one to a line)

from collections import Counter

import pytest

from tests.every_way import every_way
from tests.scripted import quiet_scene
from tests.test_records import agreed, scenes_with
from tests.test_rules import ALL_FIVE, HURTS, ash, bree, countess
from tsl_sim import simulate
from tsl_sim.engines import drawing
from tsl_sim.language.events import EVENTS
from tsl_sim.language.facts import facts_about
from tsl_sim.language.words import WORDS

HALF = {"chance": 0.5}
FEW_DICE = {"modifies": [{"dice": "d{6,7,10}"}]}
TWO_DICE = {"modifies": [{"dice": "d{6,9}"}]}
GUARD = {"name": "Guard", "threshold": 1}
EVERYTHING = " + ".join(
    f"{side}.{fact}" for side in ("party", "foes") for fact in (*facts_about("character"), "charge", "guilty")
)


def assert_as_one_at_a_time(written):
    means, uses = Counter(), Counter()
    for scene, chance in every_way(written):
        means.update({name: value * chance for name, value in scene.metrics.items()})
        for event, amount in scene.script.events:
            uses[event.tally()] += amount * chance
    together = simulate(written, exact=True)
    assert {name: each.mean for name, each in together.metrics.items()} == pytest.approx(dict(means))
    expected = {tally: mean for tally, mean in uses.items() if tally and tally.kind in ("move", "tier", "pick")}
    assert {tally: each.mean for tally, each in together.uses.items() if each.mean} == pytest.approx(expected)


@pytest.mark.parametrize("word", WORDS)
def test_an_effect_that_comes_to_only_some_scenes(word):
    """Every event brings XP, and after each turn so does all that can be read."""
    for written in scenes_with(WORDS[word]):
        written["moves"]["knack"] = written["moves"]["entice"] = {"do": ["mark_xp"]}
        written["moves"]["heed"] = {"reacts": [{"to": list(EVENTS), "do": ["mark_xp"]}]}
        for pc in written["party"]:
            pc["moves"].append("heed")
        if WORDS[word].place == "after_dice":
            written["moves"]["trial"]["after_dice"] = [{word: None, "if": "roll.total < 8"}]
        assert_as_one_at_a_time(written | {"each_turn": [{"mark_xp": EVERYTHING}]})


def scene(*moves, turns=2, dice=FEW_DICE, sheet=None, friend=None, **more):
    """Ash holds these moves, and both PCs roll dice with few faces."""
    named = {"few_dice": dice} | {f"move_{number}": move for number, move in enumerate(moves)}
    party = [ash(moves=list(named), **sheet or {})] + [bree(moves=["few_dice"], **friend or {})] * (friend is not None)
    return quiet_scene(party=party, moves=named, max_turns=turns, **more)


def sometimes(**rider):
    return HALF | {"modifies": [rider]}


def at_first(*effects):
    """Each comes about in half the scenes."""
    return {"reacts": [{"to": "scene_starts", "do": [effect | HALF for effect in effects]}]}


FRIGHTENED = {"mark_condition": "frightened"}
SPENDING = {"players": {"spend_strings": "to_improve"}, "gm": {"spend_strings": "to_worsen"}}
SCENES = {
    "a stat": scene(sometimes(roll="wit", once="scene"), sheet={"stats": {"wit": 1}}),
    "a bonus": scene(sometimes(bonus="1 - 2 * them.conditions", once="scene")),
    "a bonus of 0": scene(at_first({"inflict_condition": 1}), {"modifies": [{"bonus": "them.conditions", "once": "scene"}]}),
    "penalties": scene(at_first(FRIGHTENED), sometimes(penalty=0, once="scene"), sometimes(penalty=1), dice=TWO_DICE),
    "dice": scene(sometimes(dice="d{2,12}"), sometimes(advantage=True), sometimes(disadvantage=True), turns=1),
    "a reroll": scene(sometimes(dice="d{2,12}"), {"modifies": [{"after_dice": [{"reroll": "all"} | HALF]}]}, turns=1),
    "instead": scene(sometimes(instead=True, **{"7-9": ["gain_string"], "6-": ["ask"]})),
    "instead of no roll": scene(sometimes(move="smitten", instead=True), sheet={"actions": ["smitten"]}),
    "an option": scene(sometimes(move="fight", options={"feint": ["mark_xp"]}), players={"choices": {"fight": ["feint"]}}),
    "an extra pick": scene(sometimes(move="fight", after=["extra_pick", {"mark_xp": "picked.seize"}]), turns=1),
    "weighted picks": scene({"reacts": [{"to": "i_pick", "only": "inflict_condition", "do": ["mark_xp"]}]}, turns=1, players={"choices": {"fight": {"gain_string": 1, "inflict_condition": 3, "seize": 2}}}),
    "forward": scene(at_first({"forward": 1}), sheet={"actions": [{"move": "fight", "weight": 1}, {"move": "smitten", "weight": 2}]}),
    "a free move": scene(HALF | {"free": True, "once": "scene", "use_if": "not them.conditions", "do": ["forward"]}),
    "an offer": scene(at_first({"gain_string": 1}), sometimes(after=[{"may": ["mark_xp"], "pay": ["spend_string"]}]), turns=1),
    "a cancel": scene(HALF | {"reacts": [{"to": "would_mark_condition", "do": ["cancel"]}]}, gm=HURTS, dice=TWO_DICE),
    "a friend's cancel": scene(HALF | {"reacts": [{"to": "ally_would_mark_condition", "do": ["cancel"]}]}, friend={}, gm=HURTS),
    "named Conditions": scene(at_first(FRIGHTENED, FRIGHTENED | {"locked": True}, {"clear_condition": "frightened"}, {"clear_condition": 1}), turns=1),
    "a track": scene({"tracks": {"heat": {"at": {0: ["mark_xp"], 2: ["gain_string", "forward"]}}}} | at_first({"raise": "heat"}, {"raise": "heat"}, {"lower": "heat"}), HALF | {"reacts": [{"to": "would_lower_track", "do": ["cancel"]}]}, turns=1),
    "Strings on a roll": scene(at_first({"gain_string": 1}, {"gain_string": 1, "who": "ally"}, {"give_string": 1}), friend={}, dice={"modifies": [{"dice": "d{5,7,9,10}"}]}, foes=[countess(), GUARD], turns=1, **SPENDING),
    "a String first": scene(at_first({"gain_string": 1}), sheet={"actions": [{"move": "figure_out_a_person", "use_string_bonus": True}]}, **SPENDING),
    "a String Advance": scene(sometimes(after=["gain_string"]), sheet={"strings_on": {"Countess": 2}}, foes=[countess(won_over_by={"string_advance": 0.5})], dice=TWO_DICE),
    "tempting": scene(at_first({"give_string": 1}), gm={"tempt_chance": 0.5, "generic_strings": 0}, dice=TWO_DICE),
    "a duel": scene(at_first({"give_string": 1, "who": "ally"}), sheet={"actions": [{"move": "fight", "target": "Bree"}]}, friend={}, turns=1, **SPENDING),
    "a daunting foe": scene(foes=[countess(daunting=True)], turns=3, dice=TWO_DICE),
    "a foe's reactions": scene(foes=[countess(threshold=2, on_condition=["mark_xp", "inflict_condition"], at={1: ["reinforce", "clear_condition"]}), GUARD | {"waiting": True}], turns=3, dice=TWO_DICE),
    "followers": scene(foes=[GUARD | {"won_over_by": {"fight": 0.5}, "threshold": 2}, countess(yields_with="Guard")]),
    "whose GM move": scene(foes=[GUARD, countess()], gm={"choices": {"down_beat": ["gain_string"]}}, each_turn=[{"mark_xp": "them.strings"}], turns=3, dice=TWO_DICE),
    "focus": scene(at_first({"inflict_condition": 1, "who": "another_foe"}), foes=[countess(threshold=2), GUARD | {"threshold": 2}], players={"targeting": "focus"}),
    "spread": scene(foes=[GUARD, countess(threshold=2), GUARD | {"name": "Page"}], players={"targeting": "spread"}, turns=3, dice=TWO_DICE),
    "out of turn": scene(sheet={"conditions": ALL_FIVE}, friend={"conditions": ALL_FIVE[2:]}, gm={"choices": {"down_beat": ["inflict_condition"]}}, dice={"modifies": [{"dice": "d{6,12}"}]}, turns=4),
    "out before her move": scene({"reacts": [{"to": "my_turn", "do": [{"leave_scene": 1} | HALF]}]}, friend={}, spotlight="random"),
    "support": scene(at_first({"inflict_condition": 1, "who": "ally"}), sheet={"actions": ["emotional_support"]}, friend={}, players={"choices": {"open_up": {"open_up": 1, "refuse": 1}}}, turns=1),
    "a pick that changes the roll": scene({"options": {"push": [], "coast": []}, "prefer": {"push": 1, "coast": 1}, "modifies": [{"once": "scene", "before": [{"choose": 1} | HALF], "after_dice": [{"if": "picked.push", "then": [{"add_to_total": 1}, "mark_condition"]}], "after": ["ask"]}]}, dice=TWO_DICE),
    "a cancel at a price": scene({"reacts": [{"to": "would_stagger", "do": [{"may": ["cancel"], "pay": ["mark_condition"]} | HALF]}]}, gm={"choices": {"down_beat": ["stagger"]}}, dice=TWO_DICE),
    "foes who act": scene(foes=[GUARD | {"threshold": 2}, countess(), GUARD | {"name": "Page"}], gm={"choices": {"down_beat": ["gain_string"]}, "acts_when_ignored": 0.5, "reacts_when_hurt": 0.5}, each_turn=[{"mark_xp": "countess.strings + 2 * page.strings"}], dice=TWO_DICE),
    "caution": scene(at_first({"mark_condition": 1}), {"modifies": [{"after": [{"may": ["mark_xp"], "pay": ["mark_condition"]}]}]}, sheet={"conditions": ALL_FIVE[1:], "avoids_defeat": True}),
    "endings": scene({"reacts": [{"to": "scene_ends", "do": [{"mark_xp": "me.forward + 1"}]}]}, at_first({"forward": 1, "for": "entice"}), endings={"hurt": {"if": "them.conditions", "success": True}, "late": {"if": "scene.turns == 2"}}, turns=3),
}  # fmt: skip


@pytest.mark.parametrize("name", SCENES)
def test_a_rule_that_applies_in_only_some_scenes(name):
    assert_as_one_at_a_time(SCENES[name])


@pytest.mark.parametrize("name", SCENES)
def test_a_sample_is_right_and_is_the_same_when_rare_things_are_played_on_their_own_rows(name, monkeypatch):
    agreed(SCENES[name])
    whole = simulate(SCENES[name], trials=200, seed=1)
    monkeypatch.setattr(drawing, "_WORTH_NARROWING", 2)
    monkeypatch.setattr(drawing, "_TO_GATHER", 0)
    monkeypatch.setattr(drawing, "_TO_NARROW", 0)
    narrowed = simulate(SCENES[name], trials=200, seed=1)
    assert (narrowed.metrics, narrowed.by_pc, narrowed.uses) == (whole.metrics, whole.by_pc, whole.uses)
