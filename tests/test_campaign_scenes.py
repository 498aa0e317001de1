"""A campaign's scenes: their own tracks, when a rest is over, and who can act out after one."""

import pytest

from tests.scripted import quiet_scene
from tests.test_campaign import ALL_FIVE, NOTHING_BETWEEN, by_session, run
from tsl_sim import InputError, campaign, check, simulate
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.trimming import Needs, trimmed

SURE = {"stats": {"heart": 20}}
CHASE = {
    "tracks": {"lead": {"start": 4, "max": 4}},
    "each_turn": [{"lower": "lead"}],
    "endings": {"caught": {"if": "scene.lead == 0"}},
}


def played(written, scenes, **settings):
    return campaign(written | {"campaign": NOTHING_BETWEEN | {"scenes": scenes} | settings}, trials=20, seed=1)


def supporting(party, **more):
    return quiet_scene(party, [], {"actions": ["emotional_support"]}, **more)


def rest(until="party.conditions == 0"):
    return {"endings": {"recovered": {"if": until, "success": True}}}


@pytest.mark.parametrize(
    "until",
    [
        "party.conditions == 0",
        "bree.conditions < 1",
        "party.conditions == 0 or scene.turns >= 50",
        "not bree.angry and not bree.guilty",
        "party.clearable == 0",
    ],
)
def test_a_party_has_recovered_once_only_locked_conditions_are_left(until):
    party = [{"name": "Ash"} | SURE, {"name": "Bree", "conditions": ["guilty"], "locked": ["angry"]}]
    metrics = played(supporting(party), [rest(until)]).metrics
    assert [metrics[name].mean for name in ("turns", "scenes_ended_well", "conditions")] == [1, 1, 1]


def test_locked_conditions_still_count_everywhere_else():
    written = supporting([{"name": "Ash"} | SURE, {"name": "Bree", "locked": ["angry"]} | SURE], max_turns=3)
    assert simulate(written | rest(), exact=True).metrics["recovered"].mean == 0
    assert played(written, [rest() | {"foes": ["Countess"]}]).metrics["turns"].mean == 3
    assert played(written, [rest("party.conditions == 1")]).metrics["turns"].mean == 0
    assert played(written, [rest("party.conditions >= 2")]).metrics["turns"].mean == 3
    assert played(written | {"rulings": {"rest_ends_when_nothing_helps": False}}, [rest()]).metrics["turns"].mean == 3


@pytest.mark.parametrize("others", [[], [{"name": "Bree", "conditions": ["angry"]}], ["Bree", "Cass"]])
def test_a_rest_is_given_up_when_nobody_can_be_helped(others):
    party = [{"name": "Ash", "conditions": ALL_FIVE, "moves": ["faint"] if others else []}, *others]
    moves = {"faint": {"reacts": {"to": "scene_starts", "do": ["mark_condition"]}}}
    result = played(supporting(party, moves=moves), [rest()])
    assert (result.metrics["turns"].mean, result.metrics["scenes_ended_well"].mean) == (0, 0)
    assert "are cut off" not in result.to_markdown()


@pytest.mark.parametrize(("deed", "left"), [("mark_condition", 5), ("leave_scene", 5), ("ask", 4)])
def test_one_who_is_out_cannot_act_out(deed, left):
    assert run({"conditions": ALL_FIVE}, does=[deed], act_out=1).metrics["conditions"].mean == left


def test_a_scenes_track_starts_afresh_unless_it_says_otherwise():
    assert by_session(played(quiet_scene(foes=[]), [CHASE], sessions=2), "turns") == [4, 8]
    lasting = CHASE | {"tracks": {"lead": {"start": 4, "reset": "never"}}, "max_turns": 3}
    assert by_session(played(quiet_scene(foes=[]), [lasting, {"max_turns": 0}], sessions=2), "turns") == [3, 4]


def test_scenes_and_the_file_may_give_a_track_the_same_name():
    short = CHASE | {"tracks": {"lead": {"start": 2}}}
    usual = {key: value for key, value in CHASE.items() if key != "tracks"}
    result = played(quiet_scene(foes=[], tracks={"lead": {"start": 3}}), [CHASE, short, usual])
    assert [scene.metrics["turns"].mean for scene in result.played] == [4, 2, 3]


def test_a_move_may_name_the_track_of_one_scene():
    moves = {"sprint": {"target": "self", "do": [{"lower": "lead"}]}}
    written = quiet_scene([{"name": "Ash", "moves": ["sprint"]}], [], {"actions": ["sprint"]}, moves=moves)
    result = played(written, [{"max_turns": 1}, CHASE])
    assert [scene.metrics["turns"].mean for scene in result.played] == [1, 2]
    assert not check(result.scenario).warnings
    for needs in (Needs(), Needs(scene=False, campaign=False, named=frozenset({"sprint"}))):
        assert load(trimmed(result.scenario, needs).written()).tracks["lead"].start == 4


@pytest.mark.parametrize(
    ("pc", "scene", "complaint"),
    [
        ({}, {"endings": CHASE["endings"]}, "a track of another scene"),
        ({"tracks": {"lead": 1}}, {}, "a track of one scene"),
        ({}, {"tracks": {"fuse": {"at": {4: ["choose"]}}}}, "belongs in a move"),
    ],
)
def test_a_misplaced_track_is_refused(pc, scene, complaint):
    with pytest.raises(InputError, match=complaint):
        played(quiet_scene([{"name": "Ash"} | pc], []), [CHASE, scene])
