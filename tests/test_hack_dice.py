"""Pairs, sixes, pools that a stat sizes and dice to beat, each against a count of every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tsl_sim import InputError, check, odds, replay, simulate
from tsl_sim.language.log import Tally

D6, D10 = range(1, 7), range(1, 11)
POOL_TIERS = {"3-": [], "4-5": [], "6": [], "66": []}


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def one_roll(move, pc=None, **more):
    party = [{"name": "Ash", "moves": ["dare"], "actions": ["dare"]} | (pc or {})]
    quiet = {"gm": {"spend_strings": "never", "choices": {"down_beat": ["narrative"]}}, "players": "balanced"}
    return {"party": party, "max_turns": 1, "moves": {"dare": {"target": "self", "roll": 0} | move}} | quiet | more


def assert_plays_as(written, expected):
    """Exactly, and within five standard errors when it is sampled."""
    exact, sampled = simulate(written, exact=True), simulate(written, trials=20_000, seed=1)
    for label, chance in expected.items():
        tally = Tally("tier", "players", "dare", label)
        assert exact.uses[tally].mean == pytest.approx(float(chance), abs=1e-12), label
        assert abs(sampled.uses[tally].mean - chance) <= 2.5 * sampled.uses[tally].error, label
    assert {tally.detail for tally in exact.uses if tally.kind == "tier"} == set(expected)


def pool_tier(faces):
    return "66" if faces.count(6) > 1 else {6: "6+", 5: "4-5", 4: "4-5"}.get(max(faces, default=0), "3-")


def test_a_pair_as_a_critical():
    move = {"dice": "2d12", "after_dice": [{"upgrade": 1, "if": "roll.doubles"}], "15+": []}
    hands = product(range(1, 13), repeat=2)
    assert_plays_as(one_roll(move), shares("15+" if a + b >= 15 or a == b else "14-" for a, b in hands))


@pytest.mark.parametrize(("edge", "kept"), [("advantage", slice(1, 3)), ("disadvantage", slice(0, 2))])
def test_a_pair_is_among_the_dice_that_are_kept(edge, kept):
    move = {edge: True, "after_dice": [{"add_to_total": 100, "if": "roll.doubles"}], "50+": []}
    hands = (sorted(faces)[kept] for faces in product(D6, repeat=3))
    assert_plays_as(one_roll(move), shares("50+" if a == b else "49-" for a, b in hands))


@pytest.mark.parametrize("which", ["lowest", "all"])
def test_the_faces_follow_a_reroll(which):
    steps = [{"reroll": which, "if": "roll.total <= 8 and not roll.doubles"}]
    steps += [{"add_to_total": "20 * roll.doubles + 40 * (roll.sixes == 1)"}]

    def tier(a, b, c, d):
        if a + b <= 8 and a != b:
            a, b = (max(a, b), c) if which == "lowest" else (c, d)
        total = a + b + 20 * (a == b) + 40 * ((a, b).count(6) == 1)
        return "40+" if total >= 40 else "28-39" if total >= 28 else "20-27" if total >= 20 else "19-"

    move = {"after_dice": steps, "40+": [], "28-39": [], "20-27": []}
    assert_plays_as(one_roll(move), shares(tier(*faces) for faces in product(D6, repeat=4)))


@pytest.mark.parametrize("daring", [-1, 0, 1, 3])
def test_a_pool_that_a_stat_sizes_with_two_sixes_as_its_critical(daring):
    expected = shares(map(pool_tier, product(D6, repeat=1 + daring)))
    assert_plays_as(one_roll({"dice": "(1+daring)d6kh1"} | POOL_TIERS, {"stats": {"daring": daring}}), expected)
    chances = odds("(1+daring)d6kh1", tiers="3-,4-5,6,66").rolls[0].chances(daring)
    assert chances == tuple(expected.get(label, 0) for label in ("3-", "4-5", "6+", "66"))


def test_a_pool_follows_a_track_that_changes():
    move = {
        "dice": "(heat)d6",
        "before": [{"raise": "heat", "chance": 0.5}],
        "tracks": {"heat": {"start": 1}},
        "6+": [],
    }
    sums = [[sum(faces) for faces in product(D6, repeat=size)] for size in (1, 2)]
    hit = sum(shares(total >= 6 for total in totals)[True] for totals in sums) / 2
    assert_plays_as(one_roll(move), {"6+": hit, "5-": 1 - hit})


@pytest.mark.parametrize(("word", "size", "added"), [("stat", 3, 1), ("modifier", 4, 0)])
def test_what_sizes_a_pool_is_not_also_added(word, size, added):
    move = {"dice": f"(1+{word})d6kh1", "roll": ["wit", "heart"], "6+": []}
    expected = shares("6+" if max(faces) + added >= 6 else "5-" for faces in product(D6, repeat=size))
    assert_plays_as(one_roll(move, {"stats": {"heart": 2}, "forward": 1}), expected)


def test_the_lower_of_two_dice_is_never_a_critical():
    assert odds("2d6kl1", tiers="3-,4-5,6,66").rolls[0].chances() == tuple(Fraction(n, 36) for n in (27, 8, 1, 0))


@pytest.mark.parametrize("tiers", ["3-,4-5,6,66", "3-,4-5,6+,66", "1-3,4-5,6,66"])
def test_the_odds_of_two_sixes(tiers):
    assert odds("3d6kh1", tiers=tiers).rolls[0].chances() == tuple(Fraction(n, 216) for n in (27, 98, 75, 16))


def test_66_is_a_total_where_the_dice_can_come_to_it():
    assert odds("d100", tiers="65-,66,67+").rolls[0].chances()[1] == Fraction(1, 100)


def test_the_gm_wastes_no_string_on_a_critical():
    harsh = {"foes": [{"name": "Vex", "threshold": 9}], "gm": {"spend_strings": "to_worsen"}}
    written = one_roll({"dice": "2d6kh1"} | POOL_TIERS, **harsh)
    lowered = {"6+": "4-5"}
    outcomes = (
        "3-" if max(faces) == 4 else lowered.get(pool_tier(faces), pool_tier(faces)) for faces in product(D6, repeat=2)
    )
    assert_plays_as(written, shares(outcomes))


def beaten(bonus):
    return [(die + bonus > a) + (die + bonus > b) for die, a, b in product(D6, D10, D10)]


@pytest.mark.parametrize("bonus", [-1, 1, 4])
def test_one_die_against_each_of_two(bonus):
    expected = shares(beaten(bonus))
    assert odds(f"d6{bonus:+} vs 2d10").rolls[0].chances() == tuple(expected[n] for n in range(3))
    by_label = {label: expected[n] for n, label in enumerate(("0-", "1", "2+"))}
    for tiers in ({0: [], 1: [], 2: []}, {"10+": [], "7-9": []}):
        move = {"dice": "d6 vs 2d10", "roll": "wit"} | tiers
        assert_plays_as(one_roll(move, {"stats": {"wit": bonus}}), by_label)


def test_a_string_lifts_the_die_and_not_the_count():
    def result(die, a, b):
        return (die + 1 > a) + (die + 1 > b) if die <= min(a, b) else (die > a) + (die > b)

    move = {"dice": "d6 vs 2d10", "target": "foe", 1: [], 2: []}
    written = one_roll(move, {"strings_on": {"Vex": 1}}, foes=["Vex"])
    assert_plays_as(written, shares(("0-", "1", "2+")[result(*faces)] for faces in product(D6, D10, D10)))


def test_a_match_is_between_the_dice_to_beat():
    move = {"dice": "d6 vs 2d10", 1: [], 2: [], "after": [{"mark_xp": 1, "if": "roll.doubles"}], "miss_xp": 0}
    assert simulate(one_roll(move), exact=True).metrics["xp"].mean == pytest.approx(1 / 10)


def test_such_rolls_are_said_back_and_told():
    pool = one_roll({"dice": "(9+daring)d6kh1"} | POOL_TIERS)
    said = " ".join(repr(check(pool)).split())
    assert "Roll (9+daring)d6kh1 (that many dice with 6 sides, keeping the highest 1)" in said
    assert "On 66 (2 or more dice showing 6)" in said
    sure = one_roll({"dice": "d6+10 vs 2d10", 1: [], 2: []})
    assert "That beats 2 of the dice against it" in " ".join(repr(replay(sure, kind="random", seed=1)).split())


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"dice": "(1+darign)d6", "7+": []}, 'did you mean "daring"'),
        ({"dice": "(wit)d6+(heart)d6", "7+": []}, "only one pool"),
        ({"dice": "d6 vs 2d10+1", "1+": []}, "followed by plain dice"),
        ({"dice": "3d6kh1", "66": []}, "needs tiers for the totals"),
        ({"7+": [], "modifies": [{"dice": "d6 vs 2d10"}]}, "belongs in the move itself"),
        ({"dice": "(100+wit)d6", "7+": []}, "limit of 200 faces"),
    ],
)
def test_mistakes(move, message):
    with pytest.raises(InputError, match=message):
        simulate(one_roll(move), trials=10)
