"""The typical styles. Expected values follow from 2d6 and the habits that each test states."""

from collections import Counter

import pytest

from tests.scripted import QUIET_GM, quiet_scene
from tsl_sim import simulate
from tsl_sim.language.log import Tally

TYPICAL = {"players": "typical", "gm": "typical"}
HURTFUL = {"choices": {"down_beat": ["inflict_condition"]}}
SURE = {"name": "Ash", "stats": {"daring": 20, "wit": 20}}  # she never misses, so every GM move is a foe's own


def mean(scene, metric, **flags):
    return simulate(scene, exact=True, **flags).metrics[metric].mean


def rolls_of(result):
    made = {
        tally.move: each.mean for tally, each in result.uses.items() if tally == Tally("move", "players", tally.move)
    }
    return Counter(made)


def test_a_plain_fight_mixes_the_moves():
    party = [{"name": name, "stats": {"daring": 2, "heart": 1}} for name in ("Ash", "Bree", "Cass")]
    result = simulate({"party": party, "foes": ["Countess"]} | TYPICAL, trials=500, seed=1)
    rolls, turns = rolls_of(result), result.metrics["turns"].mean
    assert rolls["fight"] / turns < 0.6
    assert min(rolls[move] for move in ("entice", "figure_out_a_person", "defy_disaster", "emotional_support")) > 0.1


def test_a_stat_multiplies_a_weight():
    actions = [{"move": "fight", "weight": 1}, {"move": "figure_out_a_person", "weight": 1}]
    party = [{"name": "Ash", "stats": {"daring": 2, "wit": 0}}]
    scene = quiet_scene(party, players={"actions": actions, "leans": 2}, max_turns=1)
    assert rolls_of(simulate(scene, exact=True))["fight"] == pytest.approx(4 / 5)


def test_a_list_of_her_own_is_not_leaned():
    actions = [{"move": "fight", "weight": 1}, {"move": "figure_out_a_person", "weight": 1}]
    party = [{"name": "Ash", "stats": {"daring": 2}, "actions": actions}]
    scene = {"party": party, "foes": ["Countess"], "max_turns": 1} | TYPICAL
    assert rolls_of(simulate(scene, exact=True))["fight"] == pytest.approx(1 / 2)


def test_she_talks_when_that_is_sure_to_end_the_scene():
    party = [{"name": "Ash", "strings_on": {"Guard": 1}}]
    foes = [{"name": "Guard", "won_over_by": {"influence_with_a_string": 1}}]
    assert mean({"party": party, "foes": foes} | TYPICAL, "turns") == pytest.approx(1)


@pytest.mark.parametrize(("style", "may_fall"), [("typical", False), ("aggressive", True)])
def test_she_does_not_pick_her_own_defeat(style, may_fall):
    party = [{"name": "Ash", "conditions": ["angry", "guilty", "hopeless", "insecure"]}]
    gm = QUIET_GM | {"choices": QUIET_GM["choices"] | {"down_beat": ["stagger"]}}
    scene = {"party": party, "foes": ["Countess"], "players": style, "gm": gm, "max_turns": 1}
    assert (mean(scene, "any_pc_defeated") > 0) is may_fall


def test_support_goes_to_a_friend_whom_it_can_help():
    party = [
        {"name": "Ash", "stats": {"heart": 2}},
        {"name": "Bree", "locked": ["angry", "insecure"]},
        {"name": "Cass", "conditions": ["angry"]},
    ]
    scene = quiet_scene(party, [], {"actions": ["emotional_support"]}, max_turns=1)
    assert mean(scene | {"endings": {"eased": {"if": "cass.conditions == 0"}}}, "eased") == pytest.approx(30 / 36)


@pytest.mark.parametrize(("guards", "expected"), [(0, 0), (1, 0.25), (3, 1 - 0.75**3)])
def test_every_foe_left_alone_adds_danger(guards, expected):
    foes = ["Countess", *(f"Guard {number}" for number in range(guards))]
    scene = quiet_scene([SURE], foes, gm=HURTFUL | {"acts_when_ignored": 0.25}, max_turns=1)
    assert mean(scene, "conditions_taken") == pytest.approx(expected)


def test_a_foe_who_holds_back_adds_none():
    foes = [{"name": name, "holds_back": True} for name in ("Countess", "Guard")]
    gm = HURTFUL | {"acts_when_ignored": 1, "reacts_when_hurt": 1}
    assert mean(quiet_scene([SURE], foes, gm=gm, max_turns=1), "conditions_taken") == 0


@pytest.mark.parametrize(
    ("foe", "expected"),
    [({}, 0.3), ({"on_condition": []}, 0), ({"on_condition": ["gm_move"]}, 1), ({"threshold": 1}, 0)],
)
def test_a_hurt_foe_lashes_out_unless_the_file_says_what_she_does(foe, expected):
    scene = quiet_scene([SURE], [{"name": "Countess"} | foe], gm=HURTFUL | {"reacts_when_hurt": 0.3}, max_turns=1)
    assert mean(scene, "conditions_taken") == pytest.approx(expected)


@pytest.mark.parametrize("flags", [{"exact": True}, {"trials": 40_000, "seed": 1}], ids=["exact", "sampled"])
def test_an_uneven_spotlight_favours_no_seat_and_sometimes_comes_straight_back(flags):
    """Of two PCs, the same one goes again if the other is passed over an odd number of seats: s / (1 + s)."""
    scene = quiet_scene(["Ash", "Bree"], players={"spotlight": "uneven", "skips": 0.25}, max_turns=2)
    scene |= {"moves": {"count": {"do": [{"raise": "acted"}], "tracks": {"acted": {"max": 2}}}}}
    scene["party"] = [{"name": name, "moves": ["count"], "actions": ["count"]} for name in ("Ash", "Bree")]
    scene["endings"] = {"twice": {"if": "ash.acted == 2 or bree.acted == 2"}}
    result = simulate(scene, **flags)
    assert result.metrics["twice"].mean == pytest.approx(0.25 / 1.25, abs=0.01)
    assert result.by_pc["Ash"]["turns"].mean == pytest.approx(1, abs=0.02)


def test_habits_with_no_style_start_from_the_plain_ones():
    scene = {"party": ["Ash", "Bree"], "foes": ["Countess", "Guard"], "max_turns": 1}
    scene |= {"players": {"spend_strings": "never"}, "gm": {"spend_strings": "never"}}
    result = simulate(scene, exact=True)
    assert rolls_of(result)["fight"] == pytest.approx(1)
    assert result.by_pc["Ash"]["turns"].mean == pytest.approx(1)


def test_each_number_is_shown_as_an_assumption():
    foes = [{"name": "Countess", "won_over_by": {"entice": 0.5}}]
    said = " ".join(simulate({"party": ["Ash", "Bree"], "foes": foes} | TYPICAL, trials=10, seed=1).assumptions)
    assert [number for number in ("Fight 7", "by 1.2", "2 times", "15%", "30%", "20%") if number not in said] == []
