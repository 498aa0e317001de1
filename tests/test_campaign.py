"""Campaigns, against closed forms, the scalar reference and single scenes."""

import json
from math import comb

import pytest

from tests.generated import scene
from tests.reference.campaign import repeated
from tests.test_engines_agree import CASES, EXPECTED, assert_within_error
from tsl_sim import InputError, campaign
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.scenario.campaigns import END_OF_SESSION
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.schedule import schedule_of

NO_QUESTIONS = dict.fromkeys(END_OF_SESSION, 0)
NOTHING_BETWEEN = {"end_of_session": NO_QUESTIONS, "act_out": 0, "xp_per_advance": 1000}
HARMLESS = {"spend_strings": "never", "choices": {"fight": ["seize"], "down_beat": ["narrative"]}}
ALL_FIVE = ["angry", "frightened", "guilty", "hopeless", "insecure"]


def run(pc=None, trials=20, does=None, file=None, **settings):
    """Ash alone. With `does`, each scene is one turn in which she does just that."""
    scenes = [{"foes": ["Countess"], "max_turns": 1 if does else 0}]
    written = {
        "party": [{"name": "Ash", "actions": ["deed"], "moves": ["deed"]} | (pc or {})],
        "moves": {"deed": does if isinstance(does, dict) else {"do": does or ["ask"]}},
        "gm": HARMLESS,
        "campaign": NOTHING_BETWEEN | {"scenes": scenes} | settings,
    }
    return campaign(written | (file or {}), trials=trials, seed=1)


def by_session(result, metric):
    frame = result.sessions
    return frame[frame.metric == metric]["mean"].tolist()


def test_a_campaign_of_one_scene_equals_that_scene():
    written = load(CASES / "string-tug.yaml").written() | {"campaign": NOTHING_BETWEEN}
    truths = {name: EXPECTED["string-tug"][name] for name in ("turns", "xp", "conditions", "strings_spent")}
    assert_within_error(campaign(written, trials=100_000, seed=1).metrics, truths)


@pytest.mark.parametrize("seed", range(12))
def test_what_carries_over_matches_the_reference(seed):
    written = scene(seed) | {"max_turns": 1}
    scenes = [{"foes": [foe["name"] for foe in written["foes"]]}] * 2
    result = campaign(written | {"campaign": NOTHING_BETWEEN | {"sessions": 2, "scenes": scenes}}, seed=seed)
    assert_within_error(result.metrics, repeated(written, sessions=2, scenes=2))


@pytest.mark.parametrize(("stat", "miss"), [(-1, 21 / 36), (1, 10 / 36), (2, 6 / 36)])
def test_a_one_shot_advance_from_misses_alone_is_binomial(stat, miss):
    pc = {"stats": {"daring": stat}}
    scenes = [{"foes": ["Wall"], "max_turns": 8}]
    result = run(pc, 40_000, {"roll": "daring", "7+": []}, scenes=scenes, xp_per_advance=None)
    three = sum(comb(8, k) * miss**k * (1 - miss) ** (8 - k) for k in range(3, 9))
    assert_within_error(result.metrics, {"everyone_advances": three, "xp_from_down_beat": 8 * miss})


def test_end_of_session_gives_everyone_the_same_xp():
    chances = dict(zip(END_OF_SESSION, (0.5, 0, 0, 0), strict=True))
    result = run(file={"party": ["Ash", "Bree"]}, trials=20_000, end_of_session=chances, xp_per_advance=1)
    assert_within_error(result.metrics, {"everyone_advances": 0.5, "xp_from_end_of_session": 1})


def test_an_advance_costs_five_xp_and_counts_what_she_started_with():
    result = run({"xp": 1}, does=[{"mark_xp": 2}], sessions=5, xp_per_advance=None)
    assert by_session(result, "advances") == [0, 1, 1, 1, 2]


def test_advances_change_the_stats_and_moves_that_she_plays_with():
    moves = {
        "deed": {"do": [{"mark_xp": 5}, {"gain_string": "me.wit"}]},
        "lesson": {"reacts": {"to": "scene_starts", "do": ["mark_condition"]}},
    }
    file = {"moves": moves, "foes": ["Countess"]}
    result = run({"advances": ["wit", "lesson"]}, does=True, file=file, sessions=3, xp_per_advance=5)
    assert by_session(result, "strings_held") == [0, 1, 2]
    assert by_session(result, "conditions") == [0, 0, 1]


def plan(pc, **settings):
    written = {"party": [{"name": "Ash"} | pc], "foes": ["Countess"], "campaign": settings}
    return schedule_of(load(written)).advances["Ash"]


def test_the_list_allows_two_of_each_kind_and_no_stat_over_three():
    advances = plan({"playbook": "beast", "stats": {"daring": 3, "heart": 2}})
    assert sorted(advance.kind for advance in advances) == ["any_move"] * 2 + ["own_move"] * 2 + ["stat"] * 2
    assert advances[0].gain == "heart"
    assert max(advances[-1].stats.values()) == 3


@pytest.mark.parametrize(
    ("pc", "complaint"),
    [
        ({"advances": ["wit", "wit", "heart"]}, "two of each kind"),
        ({"advances": ["wit"], "stats": {"wit": 3}}, r"would pass \+3"),
        ({"advances": ["transform"], "playbook": "seeker"}, "kept to its own playbook"),
        ({"advances": ["wti"]}, 'did you mean "wit"'),
    ],
)
def test_an_advance_that_the_book_forbids_is_refused(pc, complaint):
    with pytest.raises(InputError, match=complaint):
        plan(pc)


def test_switching_makes_a_new_character_who_keeps_one_move():
    pc = {"playbook": "beast", "moves": ["ferocious"], "next_playbook": "seeker"}
    switched = plan(pc, after_five="switch")[5]
    assert sum(switched.stats.values()) == 3
    assert {"people_are_people", "ferocious"} <= set(switched.moves)
    assert "transform" not in switched.moves


@pytest.mark.parametrize(("after_five", "conditions"), [("carry_on", 2), ("switch", 2), ("retire", 0)])
def test_only_retiring_leaves_her_conditions_behind(after_five, conditions):
    settings = {"after_five": after_five, "xp_per_advance": 1}
    result = run({"conditions": ["angry", "guilty"]}, does=[{"mark_xp": 6}], **settings)
    assert result.metrics["conditions"].mean == conditions


def test_a_defeated_pc_returns_with_all_five_conditions():
    result = run({"conditions": ALL_FIVE}, does=["mark_condition"], sessions=2)
    assert by_session(result, "turns") == by_session(result, "scenes_with_a_defeat") == [1, 2]
    assert by_session(result, "conditions") == [5, 5]


def test_acting_out_clears_one_condition_a_scene_and_locked_ones_first():
    pc = {"conditions": ["guilty", "frightened"], "locked": ["angry"]}
    result = run(pc, does=[{"mark_xp": "me.angry"}], sessions=4, act_out=1)
    assert by_session(result, "conditions") == [2, 1, 0, 0]
    assert by_session(result, "xp") == [1, 1, 1, 1]


@pytest.mark.parametrize(("recurring", "held"), [(["Countess"], [1, 2, 3]), ([], [0, 0, 0])])
def test_only_a_recurring_foe_keeps_her_strings(recurring, held):
    result = run(does=["give_string", "gain_string"], sessions=3, file={"foes": recurring})
    assert by_session(result, "foes_strings") == by_session(result, "strings_held") == held


@pytest.mark.parametrize(("once", "xp"), [("scene", [2, 4]), ("session", [1, 2]), ("person", [1, 1])])
def test_limits_reset_by_scene_and_by_session(once, xp):
    scenes = [{"foes": ["Countess"], "max_turns": 3}] * 2
    result = run(does={"once": once, "do": ["mark_xp"]}, sessions=2, scenes=scenes, file={"foes": ["Countess"]})
    assert by_session(result, "xp") == xp


@pytest.mark.parametrize(("reset", "xp"), [("scene", [2, 4]), ("session", [3, 6]), ("never", [3, 10])])
def test_tracks_carry_over_until_they_reset(reset, xp):
    deed = {"tracks": {"heat": {"reset": reset}}, "do": [{"raise": "heat"}, {"mark_xp": "me.heat"}]}
    result = run(does=deed, sessions=2, scenes=[{"foes": ["Countess"], "max_turns": 1}] * 2)
    assert by_session(result, "xp") == xp


def test_being_smitten_carries_over_and_a_scene_can_come_every_other_session():
    scenes = [{"foes": ["Countess"], "max_turns": 1, "every": 2}]
    does = [{"mark_xp": "me.smitten"}, "become_smitten"]
    result = run(does=does, sessions=4, scenes=scenes, file={"foes": ["Countess"]})
    assert by_session(result, "turns") == [0, 1, 1, 2]
    assert by_session(result, "xp") == [0, 0, 0, 1]


def test_workers_do_not_change_the_answer():
    one, two = (campaign(CASES / "plain-duel.yaml", trials=70_000, seed=3, workers=n).to_dict() for n in (1, 2))
    assert one == two


@pytest.mark.usefixtures("_one_other_table")
@pytest.mark.parametrize("example", ["one-shot", "season"])
def test_the_examples_answer_in_words_and_draw(cli, tmp_path, example):
    outcome = cli("campaign", example, "--trials", 3, "--seed", 1, "--chart", tmp_path / "chart.png")
    assert outcome.code == 0
    assert "Advance" in " ".join(outcome.out.splitlines()[:8])
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("sessions", "said"), [(2, False), (5, True)])
def test_it_says_when_a_playbooks_advances_run_out(sessions, said):
    result = run({"playbook": "seeker"}, does=[{"mark_xp": 10}], sessions=sessions, xp_per_advance=5)
    assert ("6 Advances usually run out in session 3." in result.to_markdown()) == said


def test_json_has_metrics_as_simulate_does(cli):
    metrics = json.loads(cli("campaign", "duel", "--trials", 500, "--format", "json").out)["metrics"]
    assert all(each["low"] <= each["mean"] <= each["high"] for each in metrics.values())


def test_every_metric_has_a_record():
    assert campaign("one-shot", trials=10, seed=1).metrics.keys() == CAMPAIGN_METRICS.keys()


def test_her_sheets_ongoing_lasts_one_scene_and_her_forward_until_it_is_used():
    deed = {"roll": 0, "dice": "d{7,7}", "7+": [{"mark_xp": "roll.total - 7"}]}
    assert by_session(run({"ongoing": 1, "forward": 2}, does=deed, sessions=2), "xp") == [3, 3]
    assert by_session(run({"forward": 2}, does=[{"mark_xp": "me.forward"}], sessions=2), "xp") == [2, 4]


def test_the_gms_generic_strings_last_a_session():
    deed = {"roll": 0, "dice": "d{7,7}", "7+": []}
    file = {"gm": HARMLESS | {"spend_strings": "to_miss"}}
    result = run(does=deed, file=file, sessions=2, scenes=[{"foes": ["Countess"], "max_turns": 1}] * 2)
    assert by_session(result, "xp_from_down_beat") == [1, 2]


@pytest.mark.parametrize(("after_five", "heat", "held"), [("carry_on", 2, 2), ("switch", 1, 2), ("retire", 1, 1)])
def test_a_new_character_starts_her_own_tracks_afresh(after_five, heat, held):
    """She earns six Advances in the first scene alone. The second has her hold and raise one more of each."""
    first = {"mark_xp": 6, "if": "not scene.clock"}
    each_turn = [first, {"raise": "clock"}, {"raise": "heat"}, "gain_string", {"give_string": "me.heat"}]
    file = {"foes": ["Countess"], "tracks": {"clock": {}}}
    scenes = [{"foes": ["Countess"], "max_turns": 1, "each_turn": each_turn, "players": {"actions": []}}]
    settings = {"after_five": after_five, "xp_per_advance": 1, "sessions": 2, "scenes": scenes}
    result = run({"actions": [], "advances": []}, does={"tracks": {"heat": {}}}, file=file, **settings)
    assert (by_session(result, "advances"), by_session(result, "strings_held")[1]) == ([6, 6], held)
    assert by_session(result, "foes_strings")[1] == heat + (after_five != "retire")


def test_half_the_time_she_acts_out_and_each_pc_for_herself():
    party = [{"name": "Ash", "conditions": ["angry"], "locked": ["guilty"]}, {"name": "Bree", "conditions": ["angry"]}]
    result = run(file={"party": [*party, "Cass"]}, trials=4_000, act_out=0.5, sessions=2)
    assert_within_error(result.metrics, {"acted_out": 1 + 0.75, "conditions": 3 - 1.75})


def test_only_those_who_earn_an_advance_play_with_it():
    """Half earn +1 Wit in the first session, which is worth a String in the second."""
    does = [{"gain_string": "me.wit"}, {"mark_xp": 5, "chance": 0.5}]
    settings = {"sessions": 2, "xp_per_advance": 5, "file": {"foes": ["Countess"]}}
    result = run({"advances": ["wit", "heart"]}, 4_000, does, **settings)
    assert_within_error(result.metrics, {"advances": 1, "strings_held": 0.5})


def test_a_scene_with_no_foe_is_one_session():
    scene = {"party": ["Ash"], "players": {"actions": ["defy_disaster"]}, "max_turns": 3}
    assert campaign(scene, trials=50, seed=1).played[0].metrics["turns"].mean == 3
