"""Which Advances are open to a PC, and what her past ones change. The book allows two of each of three kinds."""

import pytest

from tests.test_campaign import by_session, plan, run
from tsl_sim import InputError, campaign, check
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.scenario.trimming import Needs, trimmed

PLAIN = {"players": "balanced", "gm": "standard", "foes": ["Guard"], "max_turns": 1}


def kinds(pc, **settings):
    return [advance.kind for advance in plan(pc, **settings)]


@pytest.mark.parametrize(
    ("pc", "settings", "cost"),
    [
        ({"xp": 2}, {}, 3),
        ({"xp": 4}, {}, 5),
        ({"advances_taken": 1}, {}, 5),
        ({"advances_taken": "stat"}, {}, 5),
        ({}, {"one_shot": False}, 5),
        ({"xp": 4}, {"one_shot": True}, 3),
    ],
)
def test_one_session_is_a_one_shot_only_for_a_party_with_no_past(pc, settings, cost):
    result = run(pc, does=[{"mark_xp": 15}], xp_per_advance=None, **settings)
    assert result.metrics["advances"].mean == (15 + pc.get("xp", 0)) // cost
    assert ("one-shots" in result.to_markdown()) == (cost == 3)


@pytest.mark.parametrize(
    ("pc", "left"),
    [
        ({"advances_taken": ["stat", "wit", "tracker"]}, ["own_move", "any_move", "any_move"]),
        ({"advances_taken": 1}, ["own_move", "stat", "own_move", "any_move", "any_move"]),
        ({"advances_taken": "2", "stats": {"daring": 3, "heart": 3}}, ["own_move"] * 2 + ["any_move"] * 2),
        ({"advances_taken": 4, "advances": ["wit", "wit"]}, ["stat", "stat"]),
        ({"advances_taken": 9}, []),
    ],
)
def test_past_advances_come_off_the_list(pc, left):
    assert kinds({"playbook": "beast"} | pc) == left


@pytest.mark.parametrize("taken", [["stat"] * 3, -1, ["stta"], 1.5])
def test_a_past_that_cannot_be_is_refused(taken):
    with pytest.raises(InputError, match=r"advances_taken|stta"):
        plan({"advances_taken": taken})


@pytest.mark.parametrize("change", ["switch", "retire"])
@pytest.mark.parametrize(("taken", "before"), [(3, 2), (5, 0), (6, 0)])
def test_past_advances_count_toward_her_sixth(change, taken, before):
    assert kinds({"playbook": "beast", "advances_taken": taken}, after_five=change).index(change) == before


def test_a_veterans_successor_has_a_whole_career():
    """With an Advance a session, she retires in the first, and the next PC in the seventh."""
    settings = {"after_five": "retire", "xp_per_advance": 1, "sessions": 7, "file": {"foes": ["Countess"]}}
    result = run({"advances_taken": 5}, does=["mark_xp", "give_string"], **settings)
    assert by_session(result, "foes_strings") == [0, 1, 2, 3, 4, 5, 0]


def test_one_with_no_advances_left_still_gets_an_answer():
    result = run({"advances_taken": 6}, does=[{"mark_xp": 5}], xp_per_advance=None, sessions=2)
    assert "has taken 6 Advances" in result.to_markdown()


def test_any_move_skips_what_is_kept_to_another_playbook_and_says_so():
    settings = {"any_moves": ["transform", "last_stand", "tracker"]}
    written = PLAIN | {"party": [{"name": "Ash", "playbook": "chosen", "advances": ["any_move"]}], "campaign": settings}
    result = campaign(written, trials=10, seed=1)
    assert [each.gain for each in result.schedule.advances["Ash"] if each.kind == "any_move"] == ["tracker", ""]
    assert "Last Stand" in result.to_markdown()
    assert [warning.kind for warning in check(written).warnings].count("skipped_advance") == 2


def test_any_move_may_be_one_that_is_kept_to_her_own_playbook():
    pc = {"playbook": "beast", "moves": [], "advances": ["any_move"]}
    assert plan(pc, any_moves=["fight", "tenacious_purpose"])[0].gain == "tenacious_purpose"


def test_a_homebrew_feature_is_skipped_in_a_published_file_too():
    written = PLAIN | {"party": ["Ash"], "moves": {"gift": {"do": ["forward"]}}, "campaign": {"any_moves": ["gift"]}}
    scenario = load(written | {"playbooks": {"oracle": {"feature": ["gift"]}}})
    for each in (scenario, trimmed(scenario, Needs())):
        assert "gift" not in schedule_of(each).advances["Ash"][-1].moves
