"""The edges of the habits that a style can give, as the reference states them. None is a rule of the game."""

from collections import Counter

import pytest

from tests.every_way import every_way
from tests.scripted import play, quiet_scene
from tests.test_rules import ALL_FIVE, ash, bree, countess, homebrew
from tsl_sim import simulate

GUARD = {"name": "Guard", "threshold": 1}
CAREFUL = {"avoids_defeat": True}
TAKES_A_STRING = {"choices": {"down_beat": ["gain_string"]}}


def first_moves(**keys):
    chances = Counter()
    for scene, chance in every_way(quiet_scene(**keys), turns=1):
        chances[scene.made()[0]] += chance
    return dict(chances)


@pytest.mark.parametrize(
    ("effects", "marked", "picked"),
    [
        (["mark_condition"], 4, "rash"),
        (["mark_condition"], 5, "safe"),
        ([{"mark_condition": 2}], 3, "rash"),
        (["mark_condition", "ask", "mark_condition"], 4, "safe"),
        (["clear_condition", "mark_condition"], 5, "safe"),  # the clearing may come to nothing
        (["mark_condition", "clear_condition"], 5, "safe"),
        (["inflict_condition"], 5, "rash"),
        ([{"mark_condition": 1, "if": "them.out"}], 5, "safe"),
        ([{"mark_condition": 1, "chance": 0.5}], 5, "safe"),
    ],
)
def test_she_passes_over_only_what_could_defeat_her(effects, marked, picked):
    move = {"options": {"rash": effects, "safe": []}, "do": ["choose"]}
    assert homebrew(move, sheet={"conditions": ALL_FIVE[:marked]}, players=CAREFUL).details("pick") == [picked]


@pytest.mark.parametrize(
    ("other", "sheet"),
    [(["mark_condition"], {}), ({"if": "them.out", "do": []}, {}), ([], {"choices": {"trick": ["rash"]}})],
)
def test_she_still_falls_if_nothing_else_is_open_or_her_file_says_so(other, sheet):
    move = {"options": {"rash": ["mark_condition"], "other": other}, "do": ["choose"]}
    assert homebrew(move, sheet={"conditions": ALL_FIVE} | sheet, players=CAREFUL).details("pick") == ["rash"]


@pytest.mark.parametrize("careful", [True, False])
@pytest.mark.parametrize(
    "move",
    [
        {"free": True, "do": ["mark_condition"]},
        {"reacts": [{"to": "my_turn", "use_if": "always", "do": ["mark_condition"]}]},
        {"modifies": [{"use_if": "always", "before": ["mark_condition"]}]},
        {"modifies": [{"after": [{"may": ["mark_xp"], "pay": ["mark_condition"]}]}]},
    ],
    ids=str,
)
def test_she_declines_an_offer_that_would_defeat_her(move, careful):
    party = [ash(moves=["offer"], conditions=ALL_FIVE, avoids_defeat=careful)]
    ((scene, _),) = every_way(
        quiet_scene(party, moves={"offer": move, "fight": {"roll": 0, "dice": "d{9,9}", "7+": []}}), turns=1
    )
    assert scene.standing("Ash") == careful


@pytest.mark.parametrize(
    ("stats", "action", "favours", "weight"),
    [
        ({"daring": 1, "grace": 2}, {}, {}, 4),
        ({"daring": 9}, {}, {}, 8),
        ({"daring": -3, "grace": -3}, {}, {}, 0.5),
        ({"daring": 1, "grace": 2}, {"stat": "daring"}, {}, 2),
        ({}, {}, {"fight": 3}, 3),
    ],
)
def test_a_weight_leans_by_the_stat_that_she_would_roll(stats, action, favours, weight):
    actions = [{"move": "fight", "weight": 1} | action, {"move": "smitten", "weight": 1}]
    chances = first_moves(party=[ash(stats=stats)], players={"actions": actions, "leans": 2, "favours": favours})
    assert chances["fight"] == pytest.approx(weight / (weight + 1))


@pytest.mark.parametrize(
    ("ways", "heart", "expected"),
    [
        ({"entice": 0.1}, 1, {"entice": 0.2, "fight": 0.8}),
        ({"entice": 0.1}, 2, {"entice": 0.4, "fight": 0.6}),
        ({"entice": 0.9}, 1, {"entice": 1}),
        ({"string_advance": 0.3}, 1, {"entice": 0.2, "fight": 0.8}),
        ({"entice": 0.3, "smitten": 0.1}, 1, {"smitten": 0.2, "entice": 0.8 * 0.6, "fight": 0.8 * 0.4}),
        ({"emotional_support": 0.1, "entice": 0.25}, 1, {"entice": 0.5, "emotional_support": 0.1, "fight": 0.4}),
        ({"gossip": 1}, 1, {"fight": 1}),
    ],
)
def test_she_tries_to_win_a_foe_over_by_the_surest_way_first(ways, heart, expected):
    keys = {"foes": [countess(won_over_by=ways)], "players": {"talks": 2, "leans": 2}}
    assert first_moves(party=[ash(stats={"heart": heart})], **keys) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("sheet", "foes", "takers"),
    [
        ({}, [countess(), GUARD, GUARD | {"name": "Page"}], ["Guard"]),
        ({}, [countess(), GUARD | {"waiting": True}], []),
        ({"conditions": ALL_FIVE}, [countess(on_condition=["inflict_condition"]), GUARD], []),
        ({"actions": [{"move": "fight", "target": "Guard"}]}, [countess(), GUARD], ["Countess"]),
    ],
)
def test_one_standing_foe_who_was_left_alone_acts_against_a_pc_who_stands(sheet, foes, takers):
    scene = play(9, party=[ash(**sheet), bree()], foes=foes, gm=TAKES_A_STRING | {"acts_when_ignored": 1})
    assert [foe["name"] for foe in foes if scene.strings(foe["name"], "Ash")] == takers


def test_a_foe_left_alone_acts_on_the_last_turn_but_not_after_an_ending_and_can_end_the_scene():
    gm = {"choices": {"down_beat": ["inflict_condition"]}, "acts_when_ignored": 1}
    keys = {"party": [ash(conditions=ALL_FIVE)], "foes": [countess(), GUARD], "gm": gm, "turns": 3}
    assert play(9, **keys).metrics["lost"] == play(9, max_turns=1, **keys).metrics["lost"] == 1
    assert play(9, endings={"hurt": {"if": "them.conditions == 1"}}, **keys).standing("Ash")


def test_the_hurt_foe_lashes_out_herself_and_not_at_a_condition_of_her_own_making():
    effects = [{"inflict_condition": 1, "who": "another_foe"}, "they_choose"]
    move = {"options": {"it": ["mark_condition"]}, "do": effects}
    foes = [countess(), GUARD | {"threshold": 5}]
    scene = homebrew(move, foes=foes, gm=TAKES_A_STRING | {"reacts_when_hurt": 1})
    assert (scene.strings("Countess", "Ash"), scene.strings("Guard", "Ash")) == (0, 1)


@pytest.mark.parametrize("flags", [{"exact": True}, {"trials": 20_000, "seed": 1}], ids=["exact", "sampled"])
@pytest.mark.parametrize("out", [0, 1])
def test_an_uneven_spotlight_goes_round_those_who_stand(flags, out):
    """The next is k seats on with a chance in proportion to skips ** (k - 1). One seat on, short of a lap, is XP."""
    moves = {
        "count": {"do": [{"mark_xp": "(me.wit - scene.last == 1) * (scene.turns == 2)"}, {"set": "last", "to": "wit"}]},
        "flee": {"reacts": [{"to": "scene_starts", "do": ["leave_scene"]}]},
    }
    party = [{"name": f"PC {n}", "stats": {"wit": n}, "moves": ["count"], "actions": ["count"]} for n in (1, 2, 3)]
    party[1:1] = [{"name": "Gone", "moves": ["flee"]}] * out
    players = {"spotlight": "uneven", "skips": 0.5}
    result = simulate(quiet_scene(party, players=players, moves=moves, tracks={"last": {}}, max_turns=2), **flags)
    assert result.metrics["xp"].mean == pytest.approx(2 / 3 * 4 / 7, abs=0.015)
    assert [result.by_pc[f"PC {n}"]["turns"].mean for n in (1, 2, 3)] == pytest.approx([2 / 3] * 3, abs=0.02)
