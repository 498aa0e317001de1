"""Ranges across tables, and the short answer that gives them."""

import json

import pytest

from tests.scripted import QUIET_GM, quiet_scene
from tsl_sim import calibrate, campaign, simulate
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.panel import AcrossTables, AtTable
from tsl_sim.present.panel import amount_across, chance_across, what_matters
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.panel import scene_at_each_table
from tsl_sim.scenario.patch import Patch

SCENE = {"party": ["Ash", "Bree"], "foes": [{"name": "Countess", "threshold": 2}]}
TYPICAL = SCENE | {"players": "typical", "gm": "typical"}
# She never misses, so only the guard, left alone, can hurt her: as often as each table's GM lets a foe act.
GUARDED = quiet_scene(
    [{"name": "Ash", "stats": {"daring": 20}}],
    [{"name": "Countess", "on_condition": []}, "Guard"],
    gm={"style": "typical", "choices": {"down_beat": ["inflict_condition"]}},
    max_turns=1,
)


def across(usual, **others):
    def figures(mean):
        return {"it": Estimate(mean, mean * 0.99, mean * 1.01)}

    tables = [AtTable(name, name, name.split("_")[0], figures(mean)) for name, mean in others.items()]
    return AcrossTables(figures(usual), tables, 1_000)


@pytest.mark.parametrize("flags", [{}, {"exact": True}, {"trials": 20_000}], ids=["one pass", "exact", "more trials"])
def test_the_range_runs_from_the_kindest_gm_to_the_harshest(flags):
    chances = [table.gm.acts_when_ignored for table in rulebook.styles().tables.values()]
    found = simulate(GUARDED, seed=1, **flags).to_dict()["across_tables"]["conditions_taken"]
    assert found == pytest.approx({"low": min(filter(None, chances)), "high": max(chances)}, abs=0.03)


def test_a_campaign_has_its_range_too():
    scene = GUARDED | {"campaign": {"sessions": 1, "act_out": 0}}
    result = campaign(scene, seed=1)
    assert result.to_dict()["across_tables"]["conditions"] == pytest.approx({"low": 0.07, "high": 0.25}, abs=0.06)
    assert "depending on the table" in result.to_markdown()


def test_what_the_file_states_is_not_varied():
    stated = {"style": "typical", "spend_strings": "never", "choices": {"fight": ["seize"]}}
    tables = scene_at_each_table(load(TYPICAL | {"gm": stated, "spotlight": "random"})).values()
    assert {(each.gm.spend_strings, each.gm.choices["fight"], each.players.spotlight) for each in tables} == {
        ("never", ("seize",), "random")
    }
    assert len({each.gm.acts_when_ignored for each in tables}) > 1


def test_named_styles_have_no_range():
    answer = simulate(SCENE | {"players": "careful", "gm": QUIET_GM}, trials=100, seed=1).to_dict()
    assert answer["across_tables"]["turns"] == dict.fromkeys(("low", "high"), answer["metrics"]["turns"]["mean"])


def test_editing_one_habit_keeps_the_default_style():
    with rulebook.using(rulebook.styles().model_copy(update={"default": "typical"})):
        edited = Patch.set(("gm", "spend_strings"), "never").apply(load(SCENE))
    assert (edited.gm.style, edited.gm.spend_strings, edited.players.style) == ("typical", "never", "typical")


def test_the_range_decides_the_digits():
    assert (
        amount_across(across(11.26, a=8.1, b=14.9), "it", "roll") == "about 11 rolls; 8 to 15, depending on the table"
    )
    assert amount_across(across(2.26, a=2.04), "it", "roll") == "about 2.3 rolls; 2 to 2.3, depending on the table"
    assert chance_across(across(0.123, a=0.031, b=0.662), "it").startswith("in about 12% of scenes; 3% to 66%")
    assert chance_across(across(0.001, a=0.04), "it").startswith("in under 1% of scenes; up to 4%")


def test_the_habit_with_the_widest_pull_is_named():
    (said,) = what_matters(across(10, seats_even=9, seats_wild=12, gm_kind=6), "it", "the length")
    assert said == "For the length, what matters most is gm: 6 with gm_kind, and 10 at a typical table."


def test_the_answer_fits_a_screen_and_the_rest_is_a_flag_away(cli, tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(json.dumps(TYPICAL))
    short, long = (cli("simulate", path, "--trials", 100, "--seed", 1, *flag).out for flag in ((), ("--details",)))
    assert len(short.splitlines()) <= 30
    assert "depending on the table" in short
    assert "±" not in short
    assert [part for part in ("Across tables", "±", "Assumptions") if part not in long] == []


def test_calibrate_counts_the_tables_at_which_its_advice_holds():
    result = calibrate(GUARDED, foe="Countess", targets="conditions_taken<=0.2", levers=False, styles=False, seed=1)
    tables = rulebook.styles().tables
    failing = {each["table"] for each in result.to_dict()["tables"] if not each["meets"]}
    assert failing == {name for name, table in tables.items() if table.gm.acts_when_ignored > 0.2}
    assert f"at {len(result.across.others) + 1 - len(failing)} of" in result.to_markdown()
