"""The solving engine against brute force and closed forms."""

import pytest

from tests import reference
from tests.generated import tiny_scene
from tsl_sim.engines.solving import best_play
from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.scenario.loading import load_scene

GOALS = [
    ("won", True, "players"),
    ("conditions", False, "players"),
    ("xp", True, "players"),
    ("turns", False, "players"),
    ("conditions_taken", True, "gm"),
    ("strings_spent", False, "gm"),
]
HARMLESS = {"spend_strings": "never", "choices": {"fight": ["seize"], "down_beat": ["narrative"]}}


@pytest.mark.parametrize("seed", range(12))
def test_best_play_matches_brute_force(seed):
    written = tiny_scene(seed)
    for goal in GOALS:
        solved = best_play(load_scene(written), *goal, listed_moves_only=True)
        assert solved.value == pytest.approx(reference.best(written, *goal), abs=1e-10), goal


def duel(**more):
    return load_scene({"party": [{"name": "Ash"}], "foes": [{"name": "Guard", "threshold": 1}], "gm": HARMLESS} | more)


def test_the_quickest_win_over_a_harmless_foe_is_geometric():
    assert best_play(duel(), "turns", False, "players").value == pytest.approx(36 / 21)


def test_a_scene_cut_off_scores_as_it_stands():
    assert best_play(duel(max_turns=2), "unresolved", False, "players").value == pytest.approx((15 / 36) ** 2)
    assert best_play(duel(max_turns=7), "turns", True, "players").value == pytest.approx(7)


def test_moves_beyond_her_actions_are_open_unless_ruled_out():
    scene = duel(
        party=[{"name": "Ash", "stats": {"daring": 2, "grace": 2, "wit": -1}, "actions": "fight"}], max_turns=1
    )
    assert best_play(scene, "xp", True, "players", listed_moves_only=True).value == pytest.approx(6 / 36)
    assert best_play(scene, "xp", True, "players").value == pytest.approx(21 / 36)


def test_the_cap_on_a_foes_strings_is_reported_only_when_it_binds():
    assert best_play(duel(max_turns=3), "won", False, "gm").string_cap is None
    assert best_play(duel(max_turns=30), "won", False, "gm").string_cap == 8


def test_a_party_is_too_large():
    with pytest.raises(TooLargeError):
        best_play(load_scene("boss-fight"), "won", True, "players", max_states=50_000)
