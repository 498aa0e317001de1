"""What is open to best play, in scenes of one turn where the best can be seen at a glance."""

import pytest

from tests.scripted import quiet_scene
from tests.test_rules import ash, bree, countess
from tsl_sim.engines.solving import best_play
from tsl_sim.scenario.loading import load_scene

GUARD = {"name": "Guard", "threshold": 1}
ALWAYS_HITS = {"stats": dict.fromkeys(("daring", "grace", "heart", "wit", "spirit"), 5)}


def most_xp(move, sheet=None, listed=False, friends=(), **more):
    party = [ash(moves=["trick"], **ALWAYS_HITS | (sheet or {})), *friends]
    scene = load_scene(quiet_scene(party=party, moves={"trick": move}, max_turns=1, **more))
    return best_play(scene, "xp", True, "players", listed_moves_only=listed).value


@pytest.mark.parametrize(
    ("keys", "xp"), [({}, 5), ({"chance": 0.25}, 1.25), ({"if": "me.angry"}, 0), ({"scene_chance": 0.5}, 2.5)]
)
def test_her_own_move_is_open_when_the_rules_and_the_story_allow(keys, xp):
    assert most_xp({"do": [{"mark_xp": 5}], "use_if": "never"} | keys) == pytest.approx(xp)


def test_a_free_move_is_made_on_top_of_her_turn_and_never_as_it():
    assert most_xp({"do": [{"mark_xp": 5}], "free": True}) == pytest.approx(5)


@pytest.mark.parametrize(
    ("target", "foes", "xp"),
    [("foe", 2, 5), ("anyone", 2, 5), ("anyone", 0, 1), ("foe", 0, 0), ("self", 2, 1), ("ally", 2, 9)],
)
def test_she_may_aim_at_anyone_of_the_kind(target, foes, xp):
    move = {"target": target, "do": [{"mark_xp": "max(1, them.threshold + 9 * them.wit)"}]}
    friends = [bree(conditions=["angry"]), {"name": "Cass", "stats": {"wit": 1}}]
    sheet = {"actions": ["trick"]}
    assert most_xp(move, sheet, True, friends, foes=[GUARD, countess()][:foes]) == pytest.approx(xp)


def test_she_may_also_aim_where_her_actions_do():
    sheet = {"actions": [{"move": "trick", "target": "Bree"}]}
    assert most_xp({"do": [{"mark_xp": "5 * them.is_pc"}]}, sheet, True, [bree()]) == pytest.approx(5)


@pytest.mark.parametrize(("held", "stat", "total"), [(0, None, 8), (1, None, 11), (0, "heart", 6), (1, "heart", 9)])
def test_she_may_spend_a_string_first_and_keeps_the_stat_that_she_names(held, stat, total):
    move = {"roll": ["wit", "heart"], "dice": "1d2", "string_bonus": 3, "-99+": [{"mark_xp": "roll.total"}]}
    sheet = {"stats": {"wit": 2}, "strings_on": {"Countess": held}, "actions": [{"move": "trick", "stat": stat}]}
    assert most_xp(move, sheet, True) == pytest.approx(total - 6 + 1.5)


@pytest.mark.parametrize(("maximize", "xp"), [(True, 21 / 36), (False, 15 / 36)])
def test_the_gm_may_spend_a_foes_string_whatever_her_habit(maximize, xp):
    written = quiet_scene(foes=[countess(strings_on={"Ash": 1})], gm={"generic_strings": 0}, max_turns=1)
    assert best_play(load_scene(written), "xp", maximize, "gm").value == pytest.approx(xp)
