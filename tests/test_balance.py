"""Verdicts that are beyond argument, ledgers worked by hand, and the properties that the score promises."""

import copy
import json
import random

import pytest

from tsl_sim import InputError, balance
from tsl_sim.files.documents import parse_document
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load
from tsl_sim.studies.balance.bench import Bench
from tsl_sim.studies.balance.official import scales_for
from tsl_sim.studies.balance.standard import exchange_rates

LIST = "options: {tie: [gain_string], cut: [inflict_condition], open: [], grab: []}"
TIERS = "10+: [{choose: 3}, they_choose], 7-9: [{choose: 2}, they_choose]"
FIGHT = f"roll: [daring, grace], counts_as: fight, {LIST}, {TIERS}"
THREE = "roll: daring, 7+: [{inflict_condition: 3}]"
BENCH = Bench(exchange_rates())


def written(keys):
    return parse_document(f"{{{keys}}}", "move").data


def judged(keys, name="draft", quick=True, **options):
    return balance({"moves": {name: written(keys)}}, quick=quick, trials=2000, seed=1, **options).to_dict()["moves"][0]


def at_least(total, stat):
    return sum(a + b + stat >= total for a in range(1, 7) for b in range(1, 7)) / 36


@pytest.mark.parametrize(
    ("keys", "verdicts"),
    [
        (THREE, {"broken"}),
        ("roll: wit, 7+: [{mark_xp: 5}]", {"broken"}),
        (FIGHT.replace(", they_choose", ""), {"strong", "broken"}),
        (FIGHT.replace("[inflict_condition]", "[{inflict_condition: 2}]"), {"strong", "broken"}),
        ("modifies: [{move: fight, 7+: [{inflict_condition: 2}]}]", {"broken"}),
        (FIGHT, {"in_line"}),
        (FIGHT.replace("counts_as: fight, ", ""), {"in_line"}),
        (FIGHT.replace("they_choose]", "they_choose, give_string]"), {"weak", "in_line"}),
        ("roll: wit, 10+: [forward], 7-9: []", {"in_line"}),
        ("do: [give_string, mark_xp]", {"in_line"}),
        ("once: scene, do: [mark_xp]", {"in_line"}),
        ("chance: 10%, free: true, do: [clear_condition]", {"in_line"}),
        ("tracks: {vials: {start: 3, max: 3}}, if: me.vials > 0, do: [{lower: vials}, mark_xp]", {"in_line"}),
        ("do: [mark_condition]", {"weak"}),
        ("do: [gm_move]", {"weak"}),
        ("do: [{forward: -1}]", {"weak"}),
        ("roll: wit, 10+: [], 7-9: [stagger]", {"weak"}),
        ("roll: wit, 7+: [gain_string, {mark_condition: 2}]", {"weak"}),
        ("modifies: [{move: entice, after: [mark_condition]}]", {"weak"}),
        ("roll: wit, 10+: [], 7-9: []", {"narrative"}),
        ("roll: wit, string_bonus: 3, options: {a: [], b: []}, 7+: [choose, ask], 6-: []", {"narrative"}),
        ("roll: wit, 7+: [], 6-: [gm_move]", {"narrative"}),
        ("text: You can talk to moths.", {"narrative"}),
    ],
)
def test_a_verdict_beyond_argument(keys, verdicts):
    move = judged(keys)
    assert move["verdict"] in verdicts
    assert move["loops"] == []


@pytest.mark.parametrize(
    ("keys", "gain"),
    [
        ("do: [mark_xp]", "XP"),
        ("do: [gain_string]", "Strings"),
        ("do: [{clear_condition: 5}]", "recovery"),
        ("target: ally, options: {rest: [clear_condition], sulk: [mark_condition]}, do: [they_choose]", "recovery"),
        ("do: [mark_condition, clear_condition, mark_xp]", "XP"),
        ("roll: wit, dice: 2d6+6, 7+: [gain_string]", "Strings"),
        ("reacts: [{to: my_turn, do: [mark_xp]}]", "XP"),
        ("tracks: {calm: {max: 3, at: {3: [mark_xp, {set: calm, to: 0}]}}}, do: [{raise: calm}]", "XP"),
    ],
)
def test_something_for_nothing_is_a_loop(keys, gain):
    move = judged(keys)
    assert move["verdict"] == "broken"
    assert gain in move["loops"][0]


@pytest.mark.parametrize("name", ["fight", "entice", "emotional_support", "people_are_people", "ferocious", "destiny"])
def test_a_renamed_copy_of_an_official_move_has_its_figures(name):
    move = (rulebook.basic_moves() | rulebook.playbook_moves())[name].written() | {"name": "Copy"}
    move |= {"counts_as": name} if name in rulebook.basic_moves() else {}
    copied = balance({"moves": {"copy": move}}, quick=True).records()[0]
    original = balance(name, quick=True).records()[0]
    for key in ("verdict", "worth", "score", "rank"):
        assert copied[key] == original[key]


def test_the_ledger_follows_the_dice():
    """On a down beat the standard GM inflicts a Condition four times in ten."""
    ledger = judged(FIGHT)["ledger"]
    assert [(row["stat"], row["condition"]) for row in ledger] == [
        (stat, condition) for condition in (None, "frightened") for stat in range(-1, 4)
    ]
    for row in ledger:
        hit = at_least(7, row["stat"] - 2 * bool(row["condition"]))
        assert (row["dealt"], row["miss_xp"], row["taken"]) == pytest.approx((hit, 1 - hit, hit + 0.4 * (1 - hit)))


def test_a_rider_is_measured_by_what_it_changes():
    ledger = judged("modifies: [{move: fight, bonus: 1}]")["ledger"]
    for row in ledger[:5]:
        assert row["dealt"] == pytest.approx(at_least(7, row["stat"] + 1) - at_least(7, row["stat"]))


def test_no_threshold_hides_how_much_a_move_deals():
    assert judged("do: [{inflict_condition: 20}]")["per_use"]["dealt"] == 20


def weighed(move, name="draft"):
    scales = scales_for(BENCH.with_file(load({"moves": {name: move}}).file), name)
    return scales.worth(), scales.score()


BENEFITS = ["inflict_condition", "clear_condition", "gain_string", "mark_xp", "forward"]
COSTS = ["mark_condition", "give_string", "stagger", "gm_move"]


def some_move(dice):
    def effects(most):
        return dice.choices(BENEFITS + COSTS, k=dice.randint(0, most))

    move = {"options": {name: effects(2) for name in "abc"}, "roll": "daring", "string_bonus": dice.choice([0, 3])}
    move |= {tier: [*effects(1), dice.choice(["choose", "they_choose", {"choose": 2}])] for tier in ("10+", "7-9")}
    return move | dice.choice([{}, {"counts_as": "fight"}, {"once": "scene"}, {"chance": 0.3}, {"free": True}])


@pytest.mark.parametrize("seed", range(25))
def test_benefits_never_lower_costs_never_raise_and_names_never_matter(seed):
    dice = random.Random(seed)
    move = some_move(dice)
    before = weighed(move)
    for sign, words in ((1, BENEFITS), (-1, COSTS)):
        tier = (changed := copy.deepcopy(move))[dice.choice(["10+", "7-9"])]
        tier.insert(dice.randint(0, len(tier)), dice.choice(words))
        assert all(sign * (new - old) > -1e-6 for new, old in zip(weighed(changed), before, strict=True))
    shuffled = dict(zip("zyx", reversed(move["options"].values()), strict=True))
    assert weighed(move | {"options": shuffled}, "another") == pytest.approx(before, abs=1e-6)


def test_a_harm_that_she_may_decline_costs_nothing():
    move = written("roll: wit, options: {good: [mark_xp]}, 7+: [choose]")
    assert weighed(move | {"options": {"bad": ["mark_condition"]} | move["options"]}) == pytest.approx(weighed(move))


def test_limits_scale_the_score_and_leave_the_worth():
    worth, score = weighed(written(THREE))
    assert weighed(written(f"{THREE}, chance: 10%")) == pytest.approx((worth, score / 10))
    assert weighed(written(f"{THREE}, once: scene")) == pytest.approx((worth, score / 4))


def test_a_derived_rate_follows_its_source_unless_it_is_given():
    assert exchange_rates({"XP": "1.5"}).string == 1  # three Strings make an Advance of 2 XP
    assert exchange_rates({"xp": 1.5, "string": 0.1}).string == 0.1


def test_the_verdict_turns_at_the_frequency_that_it_names():
    keys = "roll: daring, 7+: [inflict_condition]"
    move = judged(keys)
    turn = int(move["caveats"][0].split("in line at under ")[1].split("%")[0])
    assert [judged(f"{keys}, chance: {turn + step}%")["verdict"] for step in (-1, 1)] == ["in_line", "strong"]


def test_it_says_what_a_story_benefit_would_have_to_be_worth():
    caveats = judged("roll: wit, 7+: [ask, gain_string]")["caveats"]
    assert any("strong if each of its story benefits were worth over" in each for each in caveats)


def test_faults_name_false_choices_but_never_a_story_option():
    options = "options: {big: [inflict_condition], small: [forward], tale: []}"
    faults = " ".join(judged(f"roll: wit, string_bonus: 3, {options}, 7+: [choose]")["faults"])
    assert '"big" is always' in faults
    assert '"small" is never' in faults
    assert "tale" not in faults
    assert "cannot miss at +2 once she spends a String" in faults  # 2 on the dice, 2 and 3


def test_two_moves_can_make_a_loop_that_neither_is():
    moves = {"brood": "do: [mark_condition]", "shrug": "reacts: [{to: would_mark_condition, do: [cancel, mark_xp]}]"}
    result = balance({"moves": {k: written(v) for k, v in moves.items()}}, moves="brood", trials=50).to_dict()
    assert any("Shrug it makes a loop" in fault for fault in result["moves"][0]["faults"])


@pytest.mark.parametrize("keys", [THREE, "do: [mark_xp]", "roll: wit, 7+: [gain_string, {mark_condition: 2}]"])
def test_each_edit_is_in_line_when_pasted(keys):
    edits = judged(keys, quick=False)["edits"]
    assert edits
    for edit in edits:
        pasted = balance(parse_document(edit["yaml"], "edit"), quick=True).records()[0]
        assert (pasted["verdict"], pasted["score"]) == ("in_line", edit["score"])


def duel(move):
    return {row["metric"]: row for row in move["in_play"] if row["scene"] == "duel"}


def test_in_play_a_copy_of_fight_ties_and_a_better_one_does_not():
    same, better = duel(judged(FIGHT, quick=False)), duel(judged(FIGHT.replace(", they_choose", ""), quick=False))
    assert same["uses"]["mean"] == pytest.approx(same["turns"]["without"], abs=0.2)
    assert same["conditions_taken"]["tie"]
    assert better["conditions_taken"]["high"] < -1


def test_her_own_scene_is_played_in_place_of_the_standard_ones():
    file = {
        "name": "Mine",
        "party": ["Ash"],
        "foes": ["Baron"],
        "moves": {"slay": written("do: [{inflict_condition: 3}]")},
    }
    rows = balance(file, trials=200, seed=1).in_play.set_index("metric")
    assert set(rows["scene"]) == {"Mine"}
    assert rows.loc["turns", "without"] + rows.loc["turns", "mean"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        (FIGHT, "in_line"),
        (FIGHT.replace(", they_choose", ""), "strong"),
        (FIGHT.replace("they_choose]", "they_choose, mark_condition]"), "weak"),
        ("roll: daring, 7+: []", "weak"),
    ],
)
def test_a_replacement_is_set_against_the_move_that_it_replaces(keys, verdict):
    move = judged(keys.replace("counts_as: fight, ", ""), name="fight")
    assert (move["displaces"], move["verdict"]) == ("fight", verdict)


def test_a_hazard_is_set_against_defy_disaster():
    hazard = "roll: grace, 10+: [], 7-9: [mark_condition]"
    scene = {"party": ["Ash"], "foes": ["Baron"], "each_turn": [{"make": "ice"}], "moves": {"ice": written(hazard)}}
    forced = balance(scene, trials=200).to_dict()["moves"][0]
    named = judged(hazard, quick=False, displaces="Defy Disaster")
    assert [(move["displaces"], move["verdict"]) for move in (forced, named)] == [("defy_disaster", "in_line")] * 2
    assert any(row["scene"] == "peril" and row["metric"] == "uses" and row["mean"] > 3 for row in named["in_play"])


def test_the_one_roll_of_a_chase_is_a_hazard_whose_tracks_are_left_out():
    leap = balance("chase").to_dict()["moves"][0]
    assert leap["displaces"] == "defy_disaster"
    assert "more than the move that it displaces" in leap["reason"]
    assert "leaves out Rooftops and Lead" in leap["reason"]
    assert leap["faults"] == leap["edits"] == leap["in_play"] == []


def test_few_official_moves_are_out_of_line_and_the_narrative_ones_are_found():
    verdicts = balance(quick=True).verdicts
    assert verdicts.keys() > rulebook.playbook_moves().keys()
    assert "broken" not in verdicts.values()
    assert list(verdicts.values()).count("strong") < len(verdicts) / 10
    assert {verdicts[name] for name, move in rulebook.playbook_moves().items() if move.narrative} == {"narrative"}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["ferocius"], 'did you mean "ferocious"'),
        (["duel"], 'no "moves"'),
        (["draft-move", "--move", "daring_ripost"], 'did you mean "daring_riposte"'),
        (["draft-move", "--rate", "xp"], "NAME=VALUE"),
        (["draft-move", "--rate", "xp=-1"], "from 0"),
        (["draft-move", "--rate", "xp=lots"], "expected a number"),
        (["draft-move", "--rate", "strings=1"], 'did you mean "string"'),
        (["draft-move", "--displaces", "smitten"], "basic roll"),
        (["draft-move", "--gm-style", "hash"], 'did you mean "harsh"'),
        (["ferocious", "--watch"], "needs a file"),
    ],
)
def test_bad_input_is_named(cli, arguments, complaint):
    outcome = cli("balance", *arguments)
    assert outcome.code == 2
    assert complaint in outcome.err


def test_effects_that_never_end_are_refused():
    with pytest.raises(InputError, match="setting each other off"):
        judged("reacts: [{to: i_gain_string, do: [gain_string]}]")


def test_the_command_gives_a_verdict_a_page_and_a_chart(cli, tmp_path):
    answer = json.loads(cli("balance", "draft-move", "--trials", 200, "--format", "json").out)
    assert [(move["id"], move["verdict"], move["loops"]) for move in answer["moves"]] == [
        ("daring_riposte", "strong", [])
    ]
    page = cli("balance", "draft-move", "--trials", 200, "--chart", tmp_path / "chart.svg").out
    assert page.splitlines()[1].startswith("Daring Riposte is strong.")
    assert "Edit 1" in page
    assert (tmp_path / "chart.svg").stat().st_size


def test_watch_reruns_on_each_save_and_outlasts_a_mistake(cli, tmp_path, monkeypatch):
    (file := tmp_path / "mine.yaml").write_text("moves: {mine: {do: [mark_xp]}}")
    saves = iter(["moves: {mine: {do: [mark_xpp]}}", None, "moves: {mine: {do: [mark_condition]}}", None])

    def sleep(_):
        if (text := next(saves, KeyboardInterrupt)) is KeyboardInterrupt:
            raise KeyboardInterrupt
        if text:
            file.write_text(text)

    monkeypatch.setattr("tsl_sim.apps.cli.balance.time.sleep", sleep)
    outcome = cli("balance", file, "--watch", "--quick")
    assert outcome.code == 0
    assert outcome.out.index("Mine is broken") < outcome.out.index("Mine is weak")
    assert 'did you mean "mark_xp"' in outcome.err
