"""Dice and tiers. The oracle lists every way in which the dice can fall."""

import pickle
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tsl_sim import InputError
from tsl_sim.dice.notation import read_dice, read_roll
from tsl_sim.dice.tiers import Tier, check_tiers, looks_like_tier, read_tier, read_tiers


def d(sides):
    return range(1, sides + 1)


def enumerated(dice, outcome):
    falls = Counter(outcome(*faces) for faces in product(*dice))
    return {result: Fraction(ways, falls.total()) for result, ways in falls.items()}


def chances(dice):
    return {total: Fraction(ways, sum(dice.ways)) for total, ways in zip(dice.totals, dice.ways, strict=True)}


def ranked(start, stop=None, plus=0):
    return lambda *faces: sum(sorted(faces)[start:stop]) + plus


def once(rerolled):
    return lambda a, a2, b, b2: (a2 if a in rerolled else a) + (b2 if b in rerolled else b)


# Ways to type a roll, the dice that it throws, and its total.
ROLLS = [
    ("2d6|2D6| 2 d 6 |2d|+0|0|[[2d6]]|/r 2d6|!roll 2d6|`2d6`|d6+d6|\uff12d6|2d6 # hi", [d(6)] * 2, ranked(0)),
    ("2d6+1|2d6 + 1|+1|roll +1|1+2d6|2d6 plus one|2d6+3-2|2d6+1[Fight]", [d(6)] * 2, ranked(0, plus=1)),
    ("2d6-2|2d6 − 2|−2|-2|2d6–2|-2+2d6|2d6-(1+1)", [d(6)] * 2, ranked(0, plus=-2)),
    ("D20+5+D6", [d(20), d(6)], ranked(0, plus=5)),
    ("d8-d4|-d4+d8", [d(8), d(4)], lambda a, b: a - b),
    ("7-2d6kh1", [d(6)] * 2, lambda *faces: 7 - max(faces)),
    ("d%", [d(100)], ranked(0)),
    (
        "3d6kh2|3d6k2|3d6dl1|3d6dl|3d6d1|3d6pl1|3d6-L|3d6-L1|3d6 kh2|3d6 drop lowest|3d6, drop the lowest die"
        "|3d6 keep the best two|3d6 keep 2 highest|best 2 of 3d6|highest 2 of 3d6|highest(3d6)|advantage"
        '|output [highest 2 of 3d6] named "x"|2d6 with advantage|2d6 adv|2d6+advantage',
        [d(6)] * 3,
        ranked(1),
    ),
    ("3d6kl2|3d6dh1|3d6-H|worst 2 of 3d6|[lowest 2 of 3d6]|2d6 disadvantage", [d(6)] * 3, ranked(0, 2)),
    ("3d6kh2+1|+1 with advantage|3d6+1 drop lowest|best 2 of 3d6+1", [d(6)] * 3, ranked(1, plus=1)),
    ("b[2d6]|2d6kh|2d6k1|best of 2d6|highest(2d6)", [d(6)] * 2, ranked(1)),
    ("w[3d10]", [d(10)] * 3, ranked(0, 1)),
    ("4d6dl1dh1|middle 2 of 4d6|4d6kh3kl2|3d6kh2 with disadvantage", [d(6)] * 4, ranked(1, 3)),
    ("{2d4+2d6}k3|(2d4+2d6) drop lowest|{d4,d6,d4,d6}kh3", [d(4), d(4), d(6), d(6)], ranked(1)),
    ("2d6kh1+2d4kl1", [d(6), d(6), d(4), d(4)], lambda a, b, c, e: max(a, b) + min(c, e)),
    ("2d{1,2,4,4}|2d{4, 4, 1..2}", [(1, 2, 4, 4)] * 2, ranked(0)),
    ("3d{-1..1}kh2|3dF drop lowest", [(-1, 0, 1)] * 3, ranked(1)),
    ("2d6+-1+0|2d6+(-1)|2d6-+1|2d6 - -1 -2|/r 2d6-1 ! Fight", [d(6)] * 2, ranked(0, plus=-1)),
    ("2d6b|max(d6, d6)|higher of d6 and d6", [d(6)] * 2, ranked(1)),
    ("output [highest of d4 and d6]|/r max(1d4, 1d6)|{d4,d6}kh1", [d(4), d(6)], max),
    ("{2d4,d8+1}kh1|max(2d4, d8+1)", [d(4), d(4), d(8)], lambda a, b, c: max(a + b, c + 1)),
    ("min(2d4, 5)", [d(4), d(4)], lambda a, b: min(a + b, 5)),
    ("3d6k2rr<=2", [range(3, 7)] * 3, ranked(1)),
    ("2d6ro1|2d6 reroll 1s once", [d(6)] * 4, once({1})),
    ("2d6ro<=2|2d6ro1ro2|2d6 reroll ones and twos once", [d(6)] * 4, once({1, 2})),
    ("2d6ro>=5", [d(6)] * 4, once({5, 6})),
    ("2d6rr1|2d6 reroll 1s repeatedly", [range(2, 7)] * 2, ranked(0)),
    ("3d6rr<=2kh2", [range(3, 7)] * 3, ranked(1)),
    ("2d6rol1|2d6 reroll the lowest die|2d6 reroll lowest once", [d(6)] * 3, lambda a, b, c: max(a, b) + c),
    ("3d6kh2rol1", [d(6)] * 4, lambda a, b, c, new: max(a, b, c) + new),
    ("d4+d8 reroll lowest", [d(4), d(8)] * 2, lambda a, b, a2, b2: a2 + b if a < b else a + b2),
]


@pytest.mark.parametrize(("spellings", "dice", "total"), ROLLS, ids=[row[0].split("|")[0] for row in ROLLS])
def test_every_spelling_matches_enumeration(spellings, dice, total):
    expected = enumerated(dice, total)
    for text in spellings.split("|"):
        read = read_dice(text)
        assert chances(read) == expected, text
        assert read_dice(read.notation) == read, text


def test_ways_are_in_lowest_terms_and_dice_survive_pickling():
    dice = read_dice("d{1,1,2,2}+1")
    assert (dice.totals, dice.ways) == ((2, 3), (1, 1))
    assert {pickle.loads(pickle.dumps(dice)).with_advantage()} == {read_dice("2d{1,1,2,2}kh1+1")}


def test_large_pools_match_closed_forms():
    no_three_sixes = sum(comb(20, sixes) * 5 ** (20 - sixes) for sixes in range(3))
    assert chances(read_dice("20d6kh3"))[18] == 1 - Fraction(no_three_sixes, 6**20)
    ways_of_350 = sum((-1) ** k * comb(100, k) * comb(349 - 6 * k, 99) for k in range(42))
    assert chances(read_dice("100d6"))[350] == Fraction(ways_of_350, 6**100)


def test_advantage_and_disadvantage_add_one_die():
    assert chances(read_dice("2d6+1").with_advantage()) == enumerated([d(6)] * 3, ranked(1, plus=1))
    assert chances(read_dice("2d10").with_disadvantage()) == enumerated([d(10)] * 3, ranked(0, 2))
    mixed = enumerated([d(4), d(8), d(8)], lambda a, b, c: a + max(b, c))
    assert chances(read_dice("d4+d8").with_advantage()) == mixed
    assert chances(read_dice("7-d6").with_advantage()) == enumerated([d(6)] * 2, lambda *faces: 7 - min(faces))


@pytest.mark.parametrize(
    ("text", "dice", "outcome"),
    [
        ("2d6+1", [d(6)] * 3, lambda a, b, new: (a + b + 1, max(a, b) + new + 1)),
        ("3d6kh2", [d(6)] * 4, lambda a, b, c, new: (a + b + c - min(a, b, c), max(a, b, c) + new)),
        ("d4+d8", [d(4), d(8)] * 2, lambda a, b, a2, b2: (a + b, a2 + b if a < b else a + b2)),
    ],
)
def test_totals_before_and_after_rerolling_the_lowest(text, dice, outcome):
    joint = read_dice(text).lowest_die_rerolls()
    found = {pair: Fraction(ways, sum(joint.values())) for pair, ways in joint.items()}
    assert found == enumerated(dice, outcome)


@pytest.mark.parametrize("text", ["d6-d6", "2d6rol1", "50d6"])
def test_rerolling_the_lowest_can_be_refused(text):
    with pytest.raises(InputError, match="reroll the lowest"):
        read_dice(text).lowest_die_rerolls()


@pytest.mark.parametrize(
    ("text", "dialect", "same"),
    [
        ("2d6r<2", "roll20", "2d6rr<=2"),
        ("2d6r<2", "foundry", "2d6ro1"),
        ("2d6r1", "roll20", "2d6rr1"),
        ("2d6ro<2", "roll20", "2d6ro<=2"),
        ("2d6ro<3", "avrae", "2d6ro<=2"),
        ("2d6ro>5", "foundry", "2d6ro6"),
    ],
)
def test_dialects_settle_ambiguous_rerolls(text, dialect, same):
    assert read_roll(text, dialect).dice == read_dice(same)
    with pytest.raises(InputError, match=f"{dialect}: {same}"):
        read_roll(text)


def test_stats_and_comments_are_kept():
    roll = read_roll("/r 2d6+Daring+1[forward] to parry her # duel")
    assert (roll.dice.notation, roll.stats) == ("2d6+1", ("Daring",))
    assert roll.labels == ("forward", "to parry her", "duel")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("7", "no dice"),
        ("2d6+", "stops short"),
        ("2d6 banana", '"banana" is not understood'),
        ("2d6 d8", '"d8" is not understood'),
        ("4d6kh 3d2", '"3d2" is not understood'),
        ("2d6*2", r'"\*2" is not understood'),
        ("2d6²", "not understood"),
        ("/r 2d6 with advantge", "not understood"),
        ("2d6+Daring", 'name "Daring"'),
        ("2d6-Daring", "subtracted"),
        ("+1d4", r"2d6\+1d4"),
        ("2d6!", "exploding"),
        ("2d6x", "exploding"),
        ("2d6e6", "exploding"),
        ("0d6", "from 1 to 200 dice"),
        ("2d0", "faces"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("d6-H", "leaves no dice"),
        ("2d6rr<=6", "never end"),
        ("2d6ro7", "matches no face"),
        ("2d6 reroll 1s", "how often"),
        ("d8+2d6 drop lowest", "use brackets"),
        ("{2d6,2d8}ro1", "inside the braces"),
        ("1000000d1000000", "limit is 6 digits"),
        ("200d1000", "limit"),
        ("200d50", "limit"),
        ("200d20kh100", "limit"),
        ("d{1,999999}", "limit"),
        ("150d2+150d2", "limit is 200"),
        pytest.param("2d" + "9" * 5000, "limit is 300 characters", id="5000 digits"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_dice(text)


PIECES = (
    "2d6|d4|3d|d{1,1,-2}|dF|+|-| |1|2|0|kh|kl|d|dl|-H|ro|rr|r|rol|<=|>|=|(|)|[|]|{|}|,|b[|best 2 of |middle "
    "|highest| drop lowest| keep 2| reroll lowest| reroll 1s once| advantage| dis|+Wit|[x]|#|!|/r |of|two|²"
)
near_rolls = st.tuples(
    st.sampled_from(["", "3d6", "{d4+2d6}"]), st.lists(st.sampled_from(PIECES.split("|")), max_size=6)
)


@settings(max_examples=600)
@given(
    near_rolls.map(lambda parts: parts[0] + "".join(parts[1])) | st.text(max_size=12),
    st.sampled_from([None, "roll20", "foundry", "avrae"]),
)
def test_any_text_is_refused_or_reads_back(text, dialect):
    with suppress(InputError):
        read_tiers(text)
    try:
        dice = read_roll(text, dialect).dice
    except InputError:
        return
    assert chances(read_dice(dice.notation)) == chances(dice)


@pytest.mark.parametrize(
    ("spellings", "tier"),
    [
        ("6-|6 –|6−|≤ 6|<=6|<7|6 or less|up to 6", Tier(None, 6)),
        ("7-9|7–9|7 - 9|7 to 9|7..9", Tier(7, 9)),
        ("10+|10 +|>=10|≥10|>9|10 or more|at least 10", Tier(10, None)),
        ("7|7-7", Tier(7, 7)),
        ("-3--1|−3 to −1", Tier(-3, -1)),
    ],
)
def test_tier_spellings(spellings, tier):
    assert tier.label == spellings.split("|")[0]
    for text in spellings.split("|"):
        assert looks_like_tier(text)
        assert read_tier(text) == tier


@pytest.mark.parametrize("text", ["", "hit", "9-7", "7 9", "7-9-", "10++", "9" * 50])
def test_bad_tiers_are_refused(text):
    with pytest.raises(InputError, match="tier"):
        read_tier(text)


def test_words_do_not_look_like_tiers_but_typos_do():
    assert not any(map(looks_like_tier, ["roll", "dice", "do", "overwhelm", ""]))
    assert all(map(looks_like_tier, ["10++", "9-7"]))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("6- 8-9 10+", "no tier covers 7"),
        ("7-9 12+", "no tier covers 10-11"),
        ("6- 7-9", "above 9"),
        ("7-9 7+", "both start at 7"),
        ("5- 6- 7+", "both have no floor"),
    ],
)
def test_faulty_sets_of_tiers(labels, cause):
    with pytest.raises(InputError, match=cause):
        check_tiers(map(read_tier, labels.split()))


def test_tiers_may_overlap_and_may_leave_out_the_down_beat():
    assert [tier.label for tier in read_tiers("12+, 7-9, 10+")] == ["6-", "7-9", "10+", "12+"]


@pytest.mark.parametrize(
    ("typed", "stat"),
    [("2d6+ @stats.daring.value", "@stats.daring.value"), ("2d6+@{rating}", "rating"), ("[[2d6+?{Mod|0}]]", "Mod")],
)
def test_a_reference_or_an_empty_prompt_is_a_stat(typed, stat):
    roll = read_roll(typed)
    assert (roll.stats, chances(roll.dice)) == ((stat,), enumerated([d(6)] * 2, ranked(0)))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3d6kh2dl1", "dice that are left"),
        ("4d6k3", "Avrae"),
        ("4d6kh3ro1", "before the keep"),
        ("2d6+?{Mod|-1}", "-1"),
    ],
)
def test_the_reading_that_was_taken_is_said(typed, said):
    assert said in " ".join(read_roll(typed).readings)
