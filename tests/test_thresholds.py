"""What a track sets off when it starts on a threshold, and what a foe does about a Condition of her own choosing."""

import pytest

from tests.reference import exact
from tests.scripted import play, quiet_scene
from tests.test_campaign import by_session, run
from tsl_sim import simulate

NOTHING_STIRS = {"swoons": 0, "does_a_secret_kindness": 0}


@pytest.mark.parametrize(("feelings", "left"), [(4, 0), (3, 1)])
def test_feelings_at_their_top_burst_out_at_once(feelings, left):
    ash = {"name": "Ash", "playbook": "trickster", "moves": [], "conditions": ["angry"]}
    scene = quiet_scene([ash | {"tracks": {"feelings": feelings}}], fiction=NOTHING_STIRS, max_turns=0)
    metrics = simulate(scene | {"endings": {"calm": {"if": "ash.feelings == 0"}}}, exact=True).metrics
    assert (metrics["conditions"].mean, metrics["calm"].mean) == (left, feelings == 4)


@pytest.mark.parametrize(("tracks", "draws", "made"), [({}, [7], ["transform"]), ({"transformed": 1}, [], [])])
def test_a_beast_at_feral_four_must_transform_unless_she_has(tracks, draws, made):
    ash = {"name": "Ash", "playbook": "beast", "moves": [], "tracks": {"feral": 4} | tracks}
    assert play(*draws, turns=0, party=[ash]).made() == made


@pytest.mark.parametrize(
    ("track", "sheet", "xp"),
    [
        ({"at": {4: ["mark_xp"]}}, {"heat": 4}, 1),
        ({"at": {2: ["mark_xp"]}}, {"heat": 2}, 0),
        ({"max": 1, "at": {1: ["mark_xp"]}}, {"heat": 1}, 0),
        ({"start": 4, "at": {4: ["mark_xp"]}}, {}, 0),
        ({"start": 4, "at": {4: ["mark_xp", {"set": "heat", "to": 0}]}}, {}, 1),
        ({"start": 3, "at": {0: ["mark_xp", {"set": "heat", "to": 3}]}}, {"heat": 0}, 1),
        ({"at": {0: ["mark_xp", {"raise": "heat"}]}}, {}, 0),
    ],
)
@pytest.mark.parametrize("shared", [False, True])
def test_what_is_due_happens_once_in_a_campaign(track, sheet, xp, shared):
    deed = {"do": ["ask"], "tracks": {} if shared else {"heat": track}}
    party = [{"name": "Ash", "moves": ["deed"], "actions": ["deed"], "tracks": sheet}, "Bree"]
    file = {"party": party, "players": "balanced", "tracks": {"heat": track} if shared else {}}
    assert by_session(run(does=deed, file=file, sessions=2), "xp") == [xp, xp]


@pytest.mark.parametrize(("reacts", "expected"), [(False, 0), (True, 21 / 36)])
@pytest.mark.parametrize(("foe", "gm"), [({"on_condition": ["inflict_condition"]}, {}), ({}, {"reacts_when_hurt": 1})])
def test_a_ruling_says_whether_a_foe_answers_her_own_mark(reacts, expected, foe, gm):
    shame = {"roll": 0, "options": {"wilt": ["mark_condition"]}, "7+": ["they_choose"], "6-": []}
    party = [{"name": "Ash", "moves": ["shame"], "actions": ["shame"]}]
    gm = gm | {"choices": {"down_beat": ["inflict_condition"]}}
    scene = quiet_scene(party, [{"name": "Countess"} | foe], gm=gm, moves={"shame": shame}, max_turns=1)
    scene["rulings"] = {"foe_reacts_to_own_mark": reacts}
    assert simulate(scene, exact=True).metrics["conditions"].mean == pytest.approx(expected)


@pytest.mark.parametrize("reacts", [False, True])
def test_the_reference_agrees_on_own_marks_and_second_picks(reacts):
    options = {"wilt": ["mark_condition"], "bite": ["inflict_condition"], "sulk": []}
    shame = {"roll": "wit", "options": options, "10+": ["they_choose", "they_choose"], "7-9": ["they_choose"]}
    foes = [{"name": "Countess", "threshold": 2, "on_condition": ["inflict_condition"]}]
    gm = {"choices": {"shame": {"wilt": 2, "bite": 1, "sulk": 1}}}
    party = [{"name": "Ash", "moves": ["shame"]}]
    scene = quiet_scene(party, foes, {"actions": ["shame"]}, gm, moves={"shame": shame}, max_turns=3)
    scene["rulings"] = {"foe_reacts_to_own_mark": reacts}
    metrics, expected = simulate(scene, exact=True).metrics, exact(scene)["means"]
    for name in ("won", "conditions"):
        assert metrics[name].mean == pytest.approx(expected[name])
