"""The reference is only worth comparing with if it gets known answers right."""

import json
from math import comb
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from .generated import scene, tiny_scene
from .reference import METRICS, best, exact

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


def duel(daring, threshold, gm_habit="narrative", max_turns=100, **ash):
    """Ash Fights, inflicts a Condition on every hit and marks Frightened last."""
    return {
        "party": [{"name": "Ash", "stats": {"daring": daring}, **ash}],
        "foes": [{"name": "Countess", "threshold": threshold}],
        "players": {
            "actions": ["fight"],
            "spend_strings": "never",
            "choices": {
                "fight": ["inflict_condition", "create_opportunity", "seize"],
                "mark": ["angry", "guilty", "hopeless", "insecure", "frightened"],
            },
        },
        "gm": {
            "spend_strings": "never",
            "generic_strings": 0,
            "choices": {"fight": [gm_habit.replace("narrative", "seize")], "down_beat": [gm_habit]},
        },
        "max_turns": max_turns,
    }


# The other cases take the reference from ten seconds to many minutes.
@pytest.mark.parametrize("name", ["plain-duel", "death-spiral"])
def test_known_cases(name):
    means = exact(YAML(typ="safe").load(CASES / f"{name}.yaml"))["means"]
    assert {metric: means[metric] for metric in EXPECTED[name]} == pytest.approx(EXPECTED[name], abs=1e-9)


@pytest.mark.parametrize(("daring", "hit"), [(1, 26 / 36), (2, 30 / 36)])
@pytest.mark.parametrize("threshold", [1, 2, 3, 4, 5])
def test_a_harmless_duel_lasts_a_negative_binomial_time(threshold, daring, hit):
    result = exact(duel(daring, threshold))
    assert result["means"]["turns"] == pytest.approx(threshold / hit)
    assert result["means"]["xp"] == pytest.approx(threshold / hit - threshold)
    for turns in range(threshold, 20):
        chance = comb(turns - 1, threshold - 1) * hit**threshold * (1 - hit) ** (turns - threshold)
        assert result["distributions"]["turns"][turns] == pytest.approx(chance)


@pytest.mark.parametrize(("threshold", "endings"), [(5, [0.196, 0.157, 0.646]), (3, [0.865, 0.047, 0.088])])
def test_a_duel_in_which_every_roll_costs_a_condition(threshold, endings):
    means = exact(duel(1, threshold, "inflict_condition"))["means"]
    assert [means["won"], means["mutual"], means["lost"]] == pytest.approx(endings, abs=5e-4)
    assert means["any_pc_defeated"] == pytest.approx(1 - means["won"])
    assert means["conditions_taken"] == pytest.approx(means["turns"] - means["any_pc_defeated"])


def test_the_best_players_spend_a_string_on_a_six():
    scenario = duel(0, 1, max_turns=1, strings_on={"Countess": 1})
    assert exact(scenario)["means"]["won"] == pytest.approx(21 / 36)
    assert best(scenario, "won", True, "players") == pytest.approx(26 / 36)
    assert best(scenario, "won", False, "players") == 0


def test_the_harshest_gm_spends_a_string_on_a_seven_and_staggers_on_a_miss():
    scenario = duel(0, 1, max_turns=1)
    scenario["gm"]["generic_strings"] = 1
    scenario["players"]["choices"]["stagger"] = ["grin_and_bear"]
    assert best(scenario, "won", False, "gm") == pytest.approx(15 / 36)
    assert best(scenario, "conditions_taken", True, "gm") == pytest.approx(2 * 21 / 36 + 15 / 36)


@pytest.mark.parametrize("seed", range(20))
def test_generated_scenes_lose_no_probability(seed):
    distributions = exact(scene(seed))["distributions"]
    totals = {metric: sum(chances.values()) for metric, chances in distributions.items()}
    assert totals == pytest.approx(dict.fromkeys(METRICS, 1))


@pytest.mark.parametrize("seed", range(4))
def test_a_gms_habits_lie_between_her_best_and_her_worst(seed):
    scenario = tiny_scene(seed)
    habitual = exact(scenario)["means"]["xp"]
    assert best(scenario, "xp", False, "gm") - 1e-12 <= habitual <= best(scenario, "xp", True, "gm") + 1e-12


def test_best_refuses_a_misspelt_metric():
    with pytest.raises(ValueError, match="no best 'wins'"):
        best(duel(0, 1), "wins", True, "players")
