"""Nobody picks the same option twice in one move, however its picks are written."""

import pytest

from tests.scripted import play, quiet_scene
from tsl_sim import simulate

OPTIONS = {"first": [], "second": [], "third": []}


def picks(move):
    party = [{"name": "Ash", "moves": ["deed"], "actions": ["deed"]}]
    foes = ["Countess", "Duke"]
    return play(turns=1, party=party, foes=foes, moves={"deed": {"options": OPTIONS} | move}).details("pick")


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([{"choose": 1, "from": ["first"]}, "choose"], ["first", "second"]),
        (["they_choose", "they_choose"], ["first", "second"]),
        (["gm_chooses", {"if": "me.is_pc", "then": ["gm_chooses"]}], ["first", "second"]),
        (["choose", "they_choose"], ["first", "first"]),
        (["choose", {"choose": 1, "repeat": ["first"]}], ["first", "first"]),
        ([{"choose": 2, "repeat": ["first"]}], ["first", "first"]),
        ([{"each": "foes", "do": ["choose", "choose"]}], ["first", "second"] * 2),
        ([{"gm_move": 2}, {"choose": 0, "list": "down_beat"}], ["narrative", "narrative"]),
    ],
)
def test_a_later_pick_remembers_an_earlier_one(effects, expected):
    assert picks({"do": effects}) == expected


def test_each_reaction_picks_afresh():
    move = {"do": [{"gain_string": 2}], "reacts": {"to": "i_gain_string", "do": ["choose", "choose"]}}
    assert picks(move) == ["first", "second"] * 2


@pytest.mark.parametrize("flags", [{"exact": True}, {"trials": 40_000, "seed": 1}], ids=["exact", "sampled"])
@pytest.mark.parametrize(
    "rider",
    [
        {"instead": True, "7+": [{"choose": 1, "list": "fight", "from": ["inflict_condition"]}] * 2},
        {"7+": [{"choose": 1, "list": "fight"}]},
        {"after": [{"choose": 1, "list": "fight", "if": "roll.total >= 12"}]},
    ],
)
def test_a_rider_cannot_inflict_a_second_condition(rider, flags):
    moves = {"no_mercy": {"modifies": {"move": "fight"} | rider}}
    endings = {"once": {"if": "countess.conditions == 1"}, "twice": {"if": "countess.conditions == 2"}}
    scene = quiet_scene([{"name": "Ash", "moves": ["no_mercy"]}], moves=moves, endings=endings, max_turns=1)
    metrics = simulate(scene, **flags).metrics
    assert (metrics["once"].mean, metrics["twice"].mean) == (pytest.approx(21 / 36, abs=0.01), 0)
