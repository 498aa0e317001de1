"""A miss that is written from the dice's lowest total, such as 2-6, is the down beat."""

from fractions import Fraction

import pytest

from tsl_sim import check, odds, simulate
from tsl_sim.scenario.loading import load


def scene(move, daring=0, **others):
    moves = {"leap": {"target": "self", "roll": "daring", **move}, **others}
    party = [{"name": "Ash", "stats": {"daring": daring}, "moves": list(moves), "actions": ["leap"]}]
    return {"party": party, "max_turns": 1, "moves": moves}


def mean(written, metric):
    return simulate(written, exact=True).metrics[metric].mean


@pytest.mark.parametrize("miss", ["2-6", "1-6", "0-6", "2 to 6", "2+"])
@pytest.mark.parametrize(("daring", "ways"), [(0, 15), (-2, 26)])
def test_a_miss_earns_xp_and_has_its_effects_however_low_the_total(miss, daring, ways):
    written = scene({"10+": [], "7-9": [], miss: [{"mark_condition": 2}]}, daring)
    assert mean(written, "xp") == pytest.approx(ways / 36)
    assert mean(written, "conditions_taken") == pytest.approx(2 * ways / 36)


def test_check_sees_the_down_beat():
    assert "replaces the GM's move" in str(check(scene({"7+": ["forward"], "2-6": ["mark_condition"]})))


@pytest.mark.parametrize(
    ("dice", "miss", "hit", "chance"), [("2d6", "2-6", "7+", 26 / 36), ("3d6", "3-9", "10+", 135 / 216)]
)
def test_a_riders_miss_holds_totals_under_the_dice(dice, miss, hit, chance):
    rider = {"modifies": {"move": "leap", miss: ["mark_xp"]}}
    assert mean(scene({"dice": dice, hit: []}, -2, grit=rider), "xp") == pytest.approx(2 * chance)


@pytest.mark.parametrize(
    ("dice", "tiers", "meant"),
    [
        ("3d6", "3-9,10-13,14+", "9-,10-13,14+"),
        ("8d6", "8-24,25+", "24-,25+"),
        ("2d6-1", "2-6,7-9,10+", "6-,7-9,10+"),
        ("2d6+1", "3-6,7+", "6-,7+"),
        ("2d6+5", "7-11,12-14,15+", "11-,12-14,15+"),
        ("4dF", "-4--1,0+", "-1-,0+"),
        ("2d6", "3-6,7+", "3-6,7+"),
        ("2d6", "2+", "2+"),
        ("2d6", "2+,12+", "2+,12+"),
        ("2d6+5", "7-9,10+", "7-9,10+"),
        ("7d4", "7-9,10+,12+", "7-9,10+,12+"),
        ("2d10+9", "11-15,16+", "11-15,16+"),
    ],
)
def test_moves_and_odds_agree_on_which_tier_is_the_miss(dice, tiers, meant):
    move = load(scene({"dice": dice} | {tier: [] for tier in tiers.split(",")})).moves["leap"]
    assert ",".join(tier.label for tier in move.tiers) == meant
    assert [tier.label for tier in odds(dice, tiers=tiers).rolls[0].tiers[-len(move.tiers) :]] == meant.split(",")


def test_odds_counts_the_miss_with_every_modifier():
    roll = odds("2d6", tiers="2-6,7-9,10+").rolls[0]
    assert [roll.chances(modifier)[0] for modifier in (0, -2)] == [Fraction(15, 36), Fraction(26, 36)]


@pytest.mark.parametrize(("rolls", "like"), [(["2d6", "1d12"], None), (["2d10"], "2d6")])
def test_other_dice_share_the_miss(rolls, like):
    assert odds(*rolls, like=like, tiers="2-6,7-9,10+").to_dict() == odds(*rolls, like=like).to_dict()
