"""Scenes picked up from the middle, second phases, and foes called by name."""

import pytest

import tsl_sim
from tests import reference
from tests.generated import scene as generated
from tests.scripted import play, quiet_scene
from tests.test_engines_agree import assert_within_error
from tsl_sim.errors import InputError
from tsl_sim.present.formats import render
from tsl_sim.scenario.loading import load
from tsl_sim.studies.evaluate import evaluate

HIT = 21 / 36
OUT = {"name": "Bree", "out": True}
ALL_FIVE = ["angry", "frightened", "guilty", "hopeless", "insecure"]
DRAGON = {"name": "Dragon", "threshold": 3, "waiting": True}


def witch(threshold=4, **more):
    return {"name": "Witch", "threshold": threshold} | more


def means(written):
    return {name: each.mean for name, each in tsl_sim.simulate(written, exact=True).metrics.items()}


def test_a_wounded_foe_needs_only_the_hits_that_are_left():
    assert means(quiet_scene(foes=[witch(conditions=3)]))["turns"] == pytest.approx(1 / HIT)


def test_a_pc_who_was_already_out_is_not_this_scenes_doing():
    found = means(quiet_scene(party=[OUT, "Ash"], foes=[witch(1)]))
    assert [found[name] for name in ("any_pc_out", "any_pc_defeated", "pcs_out", "won_early")] == [0, 0, 0, 0]
    assert found["turns"] == pytest.approx(1 / HIT)


def test_the_party_loses_when_the_last_one_in_play_falls():
    party = [{"name": "Ash", "conditions": ALL_FIVE}, OUT]
    scene = play(2, party=party, gm={"choices": {"down_beat": ["inflict_condition"]}})
    assert [scene.metrics[name] for name in ("lost", "any_pc_defeated", "pcs_out")] == [1, 1, 1]


@pytest.mark.parametrize("spotlight", ["uneven", "random"])
def test_she_never_gets_the_spotlight_and_no_win_is_early_for_her_sake(spotlight):
    written = quiet_scene(party=["Ash", OUT], foes=[witch(1)], spotlight=spotlight)
    for result in (tsl_sim.simulate(written, exact=True), tsl_sim.simulate(written, trials=500, seed=1)):
        assert (result.by_pc["Bree"]["turns"].mean, result.metrics["won_early"].mean) == (0, 0)


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_scene_picked_up_midway_matches_the_reference(seed):
    written = generated(seed)
    written["party"][0]["out"] = len(written["party"]) > 1
    for foe in written["foes"]:
        foe["conditions"] = foe.get("threshold", 3) // 2
    truth, found = reference.exact(written)["means"], means(written)
    assert {name: found[name] for name in truth} == pytest.approx(truth, abs=1e-9)


def test_variants_of_one_batch_each_start_from_their_own_state():
    starts = [(0, False), (3, True), (2, False)]
    variants = [load(quiet_scene(party=["Ash", OUT | {"out": o}], foes=[witch(conditions=n)])) for n, o in starts]
    for (marked, _), measured in zip(starts, evaluate(variants, 4_000, 1, exact_if_cheap=False), strict=True):
        assert_within_error(measured.metrics, {"turns": (4 - marked) / HIT, "pcs_out": 0})


def test_a_phase_that_is_past_does_not_come_again():
    foes = [witch(conditions=2, at={2: ["reinforce"], 3: [{"clear_condition": 2}]}), DRAGON]
    scene = play(7, 7, foes=foes)
    assert (scene.conditions("Witch"), scene.standing("Dragon")) == (2, False)


def test_a_foe_at_her_threshold_is_already_defeated():
    scene = play(7, foes=[witch(conditions=4), {"name": "Guard", "threshold": 1}])
    assert (scene.metrics["won"], scene.metrics["turns"]) == (1, 1)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"foes": [witch(conditions=5)]}, "above a threshold of 4"),
        ({"foes": [witch(conditions=4)]}, "no foe stands"),
        ({"foes": [witch(conditions=4), DRAGON]}, 'take "waiting" off'),
        ({"foes": [witch(), DRAGON | {"conditions": 3}]}, "both waiting and already Defeated"),
        ({"foes": [witch(conditions=-1)]}, "at least 0"),
        ({"party": [OUT]}, "every PC is out"),
        ({"foes": [witch()], "campaign": {"scenes": [{"foes": [{"name": "Witch", "conditions": 5}]}]}}, "above a"),
        ({"foes": [witch(at={1: [{"reinforce": "Dragn"}]}), DRAGON]}, 'did you mean "Dragon"'),
    ],
)
def test_an_impossible_start_is_refused(keys, words):
    with pytest.raises(InputError, match=words):
        load(quiet_scene(**keys))


def test_the_answer_and_the_replay_say_where_they_start():
    written = quiet_scene(party=["Ash", OUT], foes=[witch(conditions=3)])
    result = tsl_sim.simulate(written, trials=100, seed=1, sheets=True)
    assert "Bree is already out and Witch has 3 of 4 Conditions" in result.page().answer[0]
    assert "for each player" not in repr(result)
    assert [pc.out for pc in load({"party": result.to_dict()["party"]}).party] == [False, True]
    assert "(4 of 4)" in " ".join(repr(tsl_sim.replay(written, seed=1)).split())


def test_a_roster_keeps_who_is_out(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Playbook,Daring,Out\nAsh,Beast,2,\nBree,Chosen,1,x\n")
    result = tsl_sim.party(tmp_path / "a.csv")
    (tmp_path / "b.csv").write_text(render(result, "csv"))
    (tmp_path / "b.yaml").write_text(result.to_yaml())
    for name in ("a.csv", "b.csv", "b.yaml"):
        assert [pc.out for pc in load({}, party=tmp_path / name).party] == [False, True]


@pytest.mark.parametrize(
    ("scenes", "hits"), [([], 1 + 4), ([{"foes": ["Witch"]}], 1 + 4), ([{"foes": [witch(conditions=2)]}], 2 + 2)]
)
def test_in_a_campaign_the_files_own_wounds_last_for_the_first_scene(scenes, hits):
    campaign = {"sessions": 2, "scenes": scenes, "xp_per_advance": 1000}
    result = tsl_sim.campaign(quiet_scene(foes=[witch(conditions=3)], campaign=campaign), trials=2_000, seed=1)
    assert_within_error(result.metrics, {"turns": hits / HIT})


def test_in_a_campaign_a_pc_who_is_out_returns_for_the_next_scene():
    party = [OUT | {"stats": {"daring": 5}}, "Ash"]  # she cannot miss, so the second scene is one roll
    written = quiet_scene(party=party, foes=[witch(1)], campaign={"sessions": 2, "xp_per_advance": 1000})
    metrics = tsl_sim.campaign(written, trials=2_000, seed=1).metrics
    assert_within_error(metrics, {"turns": 1 / HIT + 1, "any_pc_defeated": 0})


def test_a_second_phase_arrives_as_the_first_falls():
    written = quiet_scene(foes=[witch(2, at={2: ["reinforce"]}), DRAGON])
    assert means(written)["turns"] == pytest.approx(5 / HIT)
    assert_within_error(tsl_sim.simulate(written, trials=4_000, seed=1).metrics, {"turns": 5 / HIT})


def test_her_fall_brings_the_phase_but_not_her_usual_answer():
    scene = play(7, foes=[witch(1, on_condition=["inflict_condition"], at={1: ["gain_string"]})])
    assert (scene.conditions("Ash"), scene.strings("Witch", "Ash")) == (0, 1)


@pytest.mark.parametrize("name", ["Dragon", "The Red Queen", "Wit", "D'Arcy-Vane", "Guard 2"])
def test_a_foe_is_called_by_name(name):
    foes = [witch(at={1: [{"Reinforce": name.upper()}]}), DRAGON | {"name": "Page"}, DRAGON | {"name": name}]
    scene = play(7, foes=load(quiet_scene(foes=foes)).written()["foes"])
    assert (scene.standing("Page"), scene.standing(name)) == (False, True)


@pytest.mark.parametrize("count", [2, "2", "me.conditions + 1", "alarm"])
def test_a_count_is_still_a_count(count):
    foes = [witch(at={1: [{"reinforce": count}]}), DRAGON, DRAGON | {"name": "Page"}]
    scene = play(7, foes=foes, tracks={"alarm": {"start": 2}})
    assert (scene.standing("Dragon"), scene.standing("Page")) == (True, True)
