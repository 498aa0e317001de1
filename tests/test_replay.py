"""`replay`: which scene it picks, and how it tells it."""

import json
from dataclasses import replace
from string import Formatter

import pytest

from tsl_sim import replay
from tsl_sim.language import log
from tsl_sim.language.log import Blanks, Entry, Line
from tsl_sim.present.wording import ordinal
from tsl_sim.studies.replay.result import Step


def told(effects, pc=None, foe=None, dice="d{8}", **more):
    """One turn of a move whose die has a single face."""
    scenario = {
        "party": [{"name": "Ash", "moves": ["lunge"]} | (pc or {})],
        "foes": [{"name": "Countess"} | (foe or {})],
        "moves": {"lunge": {"roll": "daring", "dice": dice, "10+": effects, "7-9": effects}},
        "gm": {"choices": {"down_beat": ["gain_string"]}},
        "max_turns": 1,
    }
    return " ".join(str(replay(scenario | more, seed=1)).split())


def test_a_roll_is_told_from_its_dice_to_its_cost():
    assert told(["inflict_condition"], {"stats": {"daring": 2}}, {"on_condition": ["inflict_condition"]}).endswith(
        "Roll 1: Ash - Ash rolls Lunge against Countess. The dice show 8, and +2 makes 10. That is an up beat (10+). "
        "Countess marks a Condition (1 of 3). Countess reacts. Ash marks Angry."
    )


def test_strings_spent_on_a_total_and_the_gms_move_are_told():
    assert told([], {"strings_on": {"Countess": 1}}, dice="d{6}").endswith(
        "The dice show 6. Ash spends a String on Countess for +1. The GM spends a generic String through Countess "
        "for -1. The total is 6. That is a down beat (6-). Ash marks 1 XP. "
        '- The GM makes a move: "gain String". Countess gains a String on Ash.'
    )


@pytest.mark.parametrize(
    ("pronouns", "word"), [("she/her", "her"), ("He/him", "his"), ("they/them", "their"), ("ze/zir", "Ash's")]
)
def test_a_pc_is_given_her_own_pronouns_or_her_name(pronouns, word):
    assert f"That is {word} fourth" in told([{"gain_string": 4}], {"pronouns": pronouns})


def test_a_temptation_is_told():
    assert '- Countess tempts Ash with XP. - Ash picks "refuse".' in told(
        [], {"style": "careful"}, gm={"tempt_chance": 1}
    )


def test_a_defeat_and_a_passed_turn_are_explained():
    assert "Ash must mark a sixth Condition, and is Defeated." in told([{"mark_condition": 6}])
    assert "Ash has no move to make, so the turn passes." in told([], {"actions": []})


@pytest.mark.parametrize("kind", ["typical", "lucky", "disastrous", "random"])
def test_the_events_add_up_to_the_metrics(kind):
    result = replay("boss-fight", kind=kind, seed=3)
    events = result.frame
    of_pcs = events[events.who != "Empress"].groupby("event").amount.sum()
    for event, metric in (("turn", "turns"), ("mark", "conditions_taken"), ("xp", "xp"), ("defeated", "pcs_out")):
        assert of_pcs.get(event, 0) == result.metrics[metric]


def test_the_kinds_run_from_best_to_worst():
    costs = [replay("boss-fight", kind=kind, seed=1).metrics for kind in ("lucky", "typical", "disastrous")]
    lucky, typical, disastrous = ((cost["pcs_out"], cost["conditions_taken"]) for cost in costs)
    assert lucky < typical < disastrous
    assert [cost["any_pc_out"] for cost in costs] == [0, 0, 1]


def test_the_seed_is_shown_and_tells_the_same_scene_again(cli):
    first = replay("mob")
    assert f"(seed {first.seed})" in " ".join(str(first).split())
    assert json.loads(cli("replay", "mob", "--seed", first.seed, "--format", "json").out) == first.to_dict()


def test_a_penalty_is_put_down_to_its_condition():
    scene = {"party": [{"name": "Ash", "conditions": ["frightened"]}], "foes": ["Countess"]}
    assert "Being Frightened costs 2." in replay(scene, seed=1).to_markdown()


DUEL = {"party": [{"name": "Ash", "pronouns": "she/her"}], "foes": ["Countess"], "max_turns": 1}


def words_for(line, detail="", **game):
    """Of one entry about Ash, perhaps in a game with other numbers."""
    result = replay(DUEL, seed=1)
    scene = replace(result.scenario, game=replace(result.scenario.game, **game))
    steps = [Step(1, Entry(line, "Ash", other="Countess", move="fight", detail=detail), 2)]
    return (
        replace(result, scenario=scene, scenes=[result.scenes[0]._replace(scene=scene, steps=steps)])
        .page()
        .sections[0]
        .items[0]
    )


def test_a_new_line_is_told_and_kept_by_its_record_alone(monkeypatch):
    monkeypatch.setattr(log, "ASK", Line("final_word", "{who} has {amount} last words for {other} in {move}."))
    assert "Ash has 2 last words for Countess in Lunge." in told([{"ask": 2}])


@pytest.mark.parametrize("line", log.LINES.values(), ids=log.LINES)
def test_every_line_can_be_told(line):
    if line.told is None:
        assert "no move to make" not in words_for(line, "seize")
    else:
        assert {blank for _, blank, _, _ in Formatter().parse(line.told) if blank} <= set(Blanks._fields)


def test_the_string_that_advances_and_the_condition_that_defeats_are_the_games():
    assert words_for(log.STRING_ADVANCE, string_advance_at=3) == "That is her third: a String Advance."
    for count, words in ((2, "a third"), (7, "an eighth")):
        conditions = tuple(f"mood_{i}" for i in range(count))
        assert words_for(log.DEFEATED, conditions=conditions) == f"Ash must mark {words} Condition, and is Defeated."


def test_ordinals():
    assert [ordinal(n) for n in (1, 10, 11, 13, 21, 22, 23, 112)] == [
        "first",
        "tenth",
        "11th",
        "13th",
        "21st",
        "22nd",
        "23rd",
        "112th",
    ]


def test_the_chart_marks_a_foe_who_gets_away():
    scene = DUEL | {"party": [{"name": "Ash", "actions": "shoo", "moves": ["shoo"]}]}
    result = replay(scene | {"moves": {"shoo": {"do": [{"escape": 1, "who": "them"}]}}}, seed=1)
    assert [text.get_text() for text in result.plot().axes[0].get_legend().get_texts()] == ["got away"]
