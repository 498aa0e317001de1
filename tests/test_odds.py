"""The odds command. Expected fractions are counts of the 36 or 216 ways in which the dice fall."""

import csv
import io
import json
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import pytest

import tsl_sim


def answer(cli, *arguments):
    outcome = cli("odds", *arguments, "--format", "json")
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out)


def fractions(tiers):
    return {tier["label"]: tier["fraction"] for tier in tiers}


def prose(outcome):
    return " ".join(outcome.out.split())


def test_json_gives_the_first_rolls_tiers_lowest_first(cli):
    assert answer(cli, "2d6+1", "2d6")["tiers"] == [
        {"label": "6-", "probability": 10 / 36, "fraction": "5/18"},
        {"label": "7-9", "probability": 16 / 36, "fraction": "4/9"},
        {"label": "10+", "probability": 10 / 36, "fraction": "5/18"},
    ]


def test_the_highest_floor_wins_and_the_down_beat_is_implied(cli):
    expected = {"6-": "5/12", "7-9": "5/12", "10+": "5/36", "12+": "1/36"}
    assert fractions(answer(cli, "2d6", "--tiers", "12+, 7–9, 10+")["tiers"]) == expected
    assert "tiers overlap" in cli("odds", "2d6", "--tiers", "7-9,10+,12+").out


def test_the_modifier_table_matches_counting():
    table = tsl_sim.odds("roll +Daring").modifiers
    misses = table[table.tier == "6 or less"].set_index("modifier").probability
    falls = [a + b for a, b in product(range(1, 7), repeat=2)]
    assert misses.to_dict() == {m: sum(total + m <= 6 for total in falls) / 36 for m in range(-3, 6)}


def test_forward_advantage_and_a_reroll_side_by_side(cli):
    text = prose(cli("odds", "+0", "+1", "advantage", "2d6 reroll lowest"))
    for row in ("2d6 41.7% (5/12)", "2d6+1 27.8% (5/18)", "3d6kh2 19.4% (7/36)", "2d6rol1 25.5% (55/216)"):
        assert row in text
    assert '3d6kh2 ("advantage"): 19.4% down beat' in text


@pytest.mark.parametrize("stat", [-1, 1, 3])
def test_a_string_after_the_dice_matters_only_on_a_six_or_a_nine(cli, stat):
    ways = sum(a + b + stat in (6, 9) for a, b in product(range(1, 7), repeat=2))
    assert f"can lift {ways / 36:.1%} of these rolls" in prose(cli("odds", f"2d6{stat:+}"))


def test_a_roll_that_cannot_miss_is_flagged(cli):
    assert "It can never roll a down beat" in prose(cli("odds", "2d6+5"))
    assert "It can never roll a down beat" not in prose(cli("odds", "2d6+4"))
    assert [roll["can_miss"] for roll in answer(cli, "+4", "+5")["rolls"]] == [True, False]


def test_a_rare_miss_is_not_shown_as_impossible(cli):
    assert "<0.1% down beat" in cli("odds", "6d6").out


def test_it_says_how_it_read_the_roll(cli):
    text = prose(cli("odds", "/r 3d6dl1+Daring # [bold]duel"))
    assert "3 dice with 6 sides, keeping the highest 2" in text
    assert '"Daring" is taken to be a stat, and counts as +0' in text
    assert '"[bold]duel" is taken to be a comment' in text


@pytest.mark.parametrize(
    ("words", "rolls"),
    [
        ("", "2d6"),
        ("-1", "2d6-1"),
        ("-1 0 +1 +2", "2d6-1 2d6 2d6+1 2d6+2"),
        ("2d6 + 1", "2d6+1"),
        ("2d6 -1", "2d6-1"),
        ("2d6 d8", "2d6 1d8"),
        ("4d6dl 2d6", "4d6kh3 2d6"),
        ("4d6 drop lowest 2d6 + 1", "4d6kh3 2d6+1"),
        ("best 2 of 3d6 +1", "3d6kh2+1"),
        ("+1 with advantage", "3d6kh2+1"),
        ("2d6r<2 --dialect Roll20", "2d6rr<=2"),
    ],
)
def test_rolls_that_the_shell_split(cli, words, rolls):
    assert [roll["notation"] for roll in answer(cli, *words.split())["rolls"]] == rolls.split()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("4d6 drop lowets", '"lowets" is not understood'),
        ("d1 d2 d4 d4", "expanded braces"),
        ("2d6 --tier 7+", 'did you mean "--tiers"'),
        ("2d6 --tiers 6-,8+", "no tier covers 7"),
        ("2d6r1", "foundry: 2d6ro1"),
        ("d2 --like 2d6", "too few different totals"),
    ],
)
def test_bad_input_exits_with_2(cli, words, cause):
    outcome = cli("odds", *words.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


def test_csv_holds_nothing_that_a_spreadsheet_takes_for_a_date(cli):
    rows = list(csv.DictReader(io.StringIO(cli("odds", "2d6", "--format", "csv").out)))
    assert [(row["tier"], row["numerator"], row["denominator"]) for row in rows] == [
        ("6 or less", "5", "12"),
        ("7 to 9", "5", "12"),
        ("10 or more", "1", "6"),
    ]


def test_like_finds_bounds_and_modifiers(cli):
    text = prose(cli("odds", "2d10", "--like", "2d6"))
    assert "2d10 with 10-, 11-15 and 16+ gives 45.0% / 40.0% / 15.0%, and +2 acts like the old +1" in text


def test_dice_are_exactly_like_themselves_shifted(cli):
    found = answer(cli, "2d6+10", "--like", "2d6")
    assert fractions(found["tiers"]) == {"16-": "5/12", "17-19": "5/12", "20+": "1/6"}
    assert all(each["modifier"] == each["like_modifier"] for each in found["rolls"][0]["equivalents"])


@pytest.mark.parametrize(("count", "sides"), [(1, 3), (1, 20), (2, 8), (3, 6)])
def test_no_other_bounds_come_closer(count, sides):
    falls = [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]

    def difference(floors):
        under = [Fraction(sum(total < floor for total in falls), len(falls)) for floor in floors]
        return abs(under[0] - Fraction(15, 36)) + abs(under[1] - Fraction(30, 36))

    found = tsl_sim.odds(f"{count}d{sides}", like="2d6").rolls[0].tiers
    best = min(map(difference, combinations(sorted(set(falls))[1:], 2)))
    assert difference([tier.floor for tier in found[1:]]) == best


def test_odds_loads_no_heavy_library():
    script = "import sys, tsl_sim; repr(tsl_sim.odds('2d6')); print(*sys.modules)"
    root = Path(tsl_sim.__file__).parent.parent
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert "tsl_sim.studies.odds.run" in loaded
    assert not {"numpy", "pandas", "pydantic", "scipy", "matplotlib"} & set(loaded)
