"""What follows from declaring each field once: bounds that refuse, and a game that comes from the rulebook."""

from dataclasses import replace

import pytest

from tsl_sim import InputError, simulate
from tsl_sim.engines.exact import work_out
from tsl_sim.language.book import BOOK
from tsl_sim.scenario.loading import load


def each_turn(*effects, turns=100, **more):
    moves = {"deed": {"target": "anyone", "do": list(effects)}}
    party = [{"name": "Ash", "moves": ["deed"], "actions": ["deed"]}]
    return {"party": party, "foes": ["Countess"], "moves": moves, "max_turns": turns} | more


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    ("effects", "complaint"),
    [
        ([{"forward": "me.forward + 1"}], "Ash's forward passes the limit of 1,000,000,000"),
        ([{"forward": "me.forward - 1"}], "Ash's forward passes the limit of 1,000,000,000"),
        ([{"forward": "me.forward * me.forward + 2"}], "a product in a formula passes the limit"),
        ([{"mark_xp": "10000 * 10000"}], "XP passes the limit of 1,000,000,000"),
        ([{"give_string": "60 + 60"}], 'the count of "give_string" comes to over the limit of 100'),
    ],
)
def test_a_value_that_would_pass_its_bound_is_refused(effects, complaint, exact):
    with pytest.raises(InputError, match=complaint):
        simulate(each_turn(*effects), exact=exact, trials=10, seed=1)


@pytest.mark.parametrize("exact", [True, False])
def test_a_large_value_within_its_bound_is_kept_whole(exact):
    """Doubling and adding one, 29 times, gives 2**29 - 1."""
    ending = {"right": {"if": "me.forward == 8192 * 8192 * 8 - 1"}}
    result = simulate(each_turn({"forward": "me.forward + 1"}, turns=29, endings=ending), exact=exact, trials=10)
    assert (result.metrics["right"].mean, result.metrics["turns"].mean) == (1, 29)


def mean_of(metric, written, **game):
    histogram = work_out(replace(load(written), game=replace(BOOK, **game))).histograms[metric]
    return sum(value * chance for value, chance in histogram.items())


def test_the_string_advance_is_the_games():
    """At three Strings she goes back to one, so of seven the third, fifth and seventh pay."""
    assert mean_of("xp", each_turn("gain_string", turns=7), string_advance_at=3, string_advance_xp=5) == 15


def test_the_conditions_are_the_games():
    two = {"angry": (), "guilty": ()}
    assert mean_of("turns", each_turn("mark_condition"), penalises=two) == 3


def test_the_penalty_and_the_xp_for_a_miss_are_the_games():
    """At -3, 2d6 misses on 9 or less, which is 30 ways in 36."""
    written = {
        "party": [{"name": "Ash", "conditions": ["angry"]}],
        "foes": ["Countess"],
        "players": "balanced",
        "gm": {"spend_strings": "never"},
        "max_turns": 1,
    }
    penalises = dict.fromkeys(BOOK.conditions, ()) | {"angry": ("fight",)}
    assert mean_of("xp", written, penalises=penalises, penalty=3, xp_for_a_miss=2) == pytest.approx(2 * 30 / 36)
