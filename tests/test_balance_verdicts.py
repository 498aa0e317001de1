"""Verdicts that are beyond argument, and the properties that the score promises, over the whole sessions."""

import copy
import random

import pytest

from tests.test_balance import FIGHT, THREE, written
from tsl_sim import balance
from tsl_sim.scenario.loading import load
from tsl_sim.studies.balance.cases import Library
from tsl_sim.studies.balance.edits import edits
from tsl_sim.studies.balance.method import playing
from tsl_sim.studies.balance.pairs import _extras
from tsl_sim.studies.balance.subjects import subjects_in
from tsl_sim.studies.balance.ways import Way
from tsl_sim.studies.request import Work

pytestmark = pytest.mark.usefixtures("whole_sessions")

OUT = {"strong", "broken"}
STRIKE = "roll: daring, 7+: [{inflict_condition: 2}]"
MOVES = {
    "three_a_hit": (THREE, OUT),
    "fight_again": (FIGHT, {"in_line"}),
    "unanswered": (FIGHT.replace(", they_choose", ""), OUT),
    "half_a_point": ("modifies: [{move: entice, bonus: 1}]", {"in_line"}),
    "plus_two": ("modifies: [{bonus: 2}]", {"strong"}),
    "self_harm": ("roll: wit, 7+: [gain_string, {mark_condition: 2}]", {"weak"}),
    "drawback": ("modifies: [{move: entice, after: [mark_condition]}]", {"weak"}),
    "story_at_a_price": ("trigger: You pass as another, roll: wit, 10+: [], 7-9: [give_string]", {"in_line"}),
    "rare_vow": ("chance: 3%, reacts: [{to: my_turn, do: [mark_condition]}]", {"in_line"}),
    "cannot_fall": ("reacts: [{to: would_mark_condition, if: me.conditions >= 4, do: [cancel]}]", {"broken"}),
    "free_advance": ("reacts: [{to: session_ends, do: [{mark_xp: 5}]}]", {"broken"}),
    "heal_all": ("free: true, once: session, do: [{clear_condition: 5, who: party}]", OUT),
    "end_any_fight": ("do: [win_over]", {"broken"}),
    "by_limit": (f"once: scene, {STRIKE}", None),
    "by_charge": (
        f"tracks: {{c: {{start: 1, max: 1, reset: scene}}}}, if: me.c, before: [{{lower: c}}], {STRIKE}",
        None,
    ),
}
BENEFITS = ["inflict_condition", "clear_condition", "mark_xp", "forward"]
COSTS = ["mark_condition", "stagger", "gm_move"]
SEEDS = range(3)


def judged(moves):
    return {each.id: each for each in balance({"moves": moves}, quick=True, trials=600).move_reports}


def test_verdicts_beyond_argument():
    reports = judged({name: written(keys) for name, (keys, _) in MOVES.items()})
    wrong = {
        name: reports[name].verdict
        for name, (_, right) in MOVES.items()
        if right and reports[name].verdict not in right
    }
    assert not wrong
    assert "hardly be Defeated" in reports["cannot_fall"].reason
    assert reports["free_advance"].growth.mean == pytest.approx(5, abs=0.1)
    assert reports["by_limit"].verdict == reports["by_charge"].verdict
    assert abs((reports["by_limit"].score - reports["by_charge"].score).mean) < 0.1


def some_versions(seed):
    dice = random.Random(seed)
    options = {name: dice.choices(BENEFITS, k=1) for name in "ab"}
    move = {"options": options, "roll": "daring", "10+": [{"choose": 2}], "7-9": ["choose", dice.choice(COSTS)]}
    move |= dice.choice([{"counts_as": "fight"}, {"once": "scene"}, {"free": True, "once": "scene"}])
    yield "plain", move
    yield "renamed", move | {"options": dict(zip("zy", reversed(options.values()), strict=True))}
    for name, words in (("richer", BENEFITS), ("dearer", COSTS)):
        (changed := copy.deepcopy(move))[dice.choice(["10+", "7-9"])].append(dice.choice(words))
        yield name, changed


def test_benefits_never_lower_a_score_costs_never_raise_one_and_names_never_matter():
    reports = judged({f"{name}_{seed}": move for seed in SEEDS for name, move in some_versions(seed)})
    for seed in SEEDS:
        plain, renamed, richer, dearer = (reports[f"{name}_{seed}"] for name, _ in some_versions(seed))
        assert (renamed.verdict, renamed.score) == (plain.verdict, plain.score)
        assert richer.score.high >= plain.score.low
        assert dearer.score.low <= plain.score.high


def test_a_replacement_is_set_against_the_move_that_it_replaces():
    (report,) = judged(
        {"fight": written(FIGHT.replace("counts_as: fight, ", "").replace(", they_choose", ""))}
    ).values()
    assert (report.displaces, report.verdict in OUT) == ("fight", True)


def test_an_edit_is_small_and_mends_the_move():
    """Growth is the XP itself, and strong starts at 2.5 a session."""
    file = load({"moves": {"diary": written("reacts: [{to: session_ends, do: [{mark_xp: 3}]}]")}})
    with playing(None, 300, 0) as methods:
        method = methods.under(Library(), Work())
        found = edits(subjects_in(file).judged("diary", None), "strong", [Way()], method, Work())
    scores = {edit.change: edit.score for edit in found}
    assert scores['"mark xp" cut to 2 when it reacts'] == pytest.approx(2 / 2.5, abs=0.05)
    assert all(score < 1 and ";" not in change for change, score in scores.items())


def test_moves_that_feed_each_other_gain_more_than_moves_that_do_not():
    moves = {
        "tug": "reacts: [{to: scene_starts, do: [{gain_string: 1, on: ally}, {spend_string: 1, on: ally}]}]",
        "thrill": "reacts: [{to: i_spend_string, only: tug, do: [mark_xp]}]",
        "diary": "reacts: [{to: session_ends, do: [mark_xp]}]",
    }
    subjects = subjects_in(load({"moves": {name: written(keys) for name, keys in moves.items()}}))
    tug, thrill, diary = hand = [subjects.judged(name, None) for name in moves]
    with playing(None, 300, 0) as methods:
        method = methods.under(Library(), Work())
        found = _extras([(tug, thrill), (tug, diary)], dict.fromkeys(hand, Way()), method, Work())
    assert found[tug, thrill][1].mean == pytest.approx(4 / 2.5, abs=0.3)  # an XP in each of four scenes
    assert abs(found[tug, diary][1].mean) < 0.3
