"""What must hold in every scene, however it is written and however long it runs."""

from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from tests.generated import scene
from tests.scripted import play, table_for
from tsl_sim import simulate
from tsl_sim.dice.notation import read_dice
from tsl_sim.engines.drawing import Drawing, keys_of
from tsl_sim.language import state
from tsl_sim.language.book import BOOK
from tsl_sim.language.metrics import ENDINGS
from tsl_sim.rules.columns import NO, YES, Column
from tsl_sim.rules.engine import Odds
from tsl_sim.rules.metrics import close_scene
from tsl_sim.rules.turns import LIVE, open_scene, step

ROWS = 200
DRAWS = 200_000


def engine_of(rows, seed=0):
    return Drawing(keys_of(seed, range(rows)), (seed,))


def assert_legal(table):
    def read(slot):
        return table[slot].array(ROWS).astype(int)

    for slot, column in table.state.items():
        low, high = table.cast.bounds_of(slot.field)
        assert low <= column.low <= read(slot).min() <= read(slot).max() <= column.high <= high, slot
        assert slot.field is not state.STRINGS or read(slot).max() <= 3
    for pc in table.cast.party:
        marked = sum(read(state.MARKED.of(pc.name, None, condition)) for condition in BOOK.conditions)
        assert (marked == read(pc.conditions)).all()
        assert (read(pc.standing) | read(state.HELPLESS.of(pc.name)) | (marked == 5)).all()
    for foe in table.cast.foes:
        assert (read(foe.conditions) <= foe.foe.threshold).all()
        assert (read(foe.standing) == (read(foe.conditions) < foe.foe.threshold)).all()
    assert read(state.GENERIC_STRINGS.of()).max() <= table.cast.scenario.gm.generic_strings


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_a_generated_scene_stays_legal_and_ends_in_one_way(seed):
    table = table_for(scene(seed) | {"max_turns": 12}, engine_of(ROWS, seed))
    open_scene(table)
    for number in count():
        if not table[LIVE].any():
            break
        ended = table[LIVE].array(ROWS) == 0
        before = {key: column.array(ROWS).copy() for key, column in table.state.items()}
        step(table, number)
        assert_legal(table)
        for key, was in before.items():
            now = table[key].array(ROWS)
            assert (now == was)[ended].all(), key
            assert key.field is not state.STANDING or (now <= was).all()
            assert not key.field.counter or (now >= was).all()
    metrics = {name: column.array(ROWS) for name, column in close_scene(table).items()}
    assert (sum(metrics[name] for name in ENDINGS) == 1).all()
    assert (metrics["turns"][metrics["unresolved"] == 1] == 12).all()
    assert (metrics["any_pc_defeated"] <= metrics["any_pc_out"]).all()
    assert (metrics["any_pc_out"] == (metrics["pcs_out"] > 0)).all()


def hoarding(effects, turns):
    """Ash has these effects on heads, each turn."""
    return {
        "party": [{"name": "Ash", "moves": ["hoard"], "actions": ["hoard"]}],
        "foes": ["Countess"],
        "moves": {"hoard": {"fiction": {"heads": 0.5}, "do": {"if": "fiction.heads", "then": effects}}},
        "gm": {"spend_strings": "never"},
        "max_turns": turns,
    }


@pytest.mark.parametrize(("each", "turns"), [(1, 30), (1, 3), (12, 56)])
def test_xp_passes_8_and_16_bits(each, turns):
    result = simulate(hoarding([{"mark_xp": 100}] * each, turns), trials=2000, seed=1)
    seen = [int(value) for value in result.to_dict()["distributions"]["xp"]]
    assert all(value % (100 * each) == 0 and 0 <= value <= 100 * each * turns for value in seen)
    assert abs(result.metrics["xp"].mean - 50 * each * turns) <= 2 * result.metrics["xp"].error


@pytest.mark.parametrize("effect", ["forward", "give_string"])
@pytest.mark.parametrize("turns", [3, 24])
def test_forward_and_a_foes_strings_pass_8_and_16_bits(effect, turns):
    """Both grow alongside XP, which is the sum of what was added. The forward is for a move never made."""
    each = 1 if turns == 3 else 25
    gain = {"forward": 100, "for": "fight"} if effect == "forward" else {"give_string": 100}
    table = table_for(hoarding([gain, {"mark_xp": 100}] * each, turns), engine_of(ROWS))
    open_scene(table)
    for number in range(turns):
        step(table, number)
    key = state.FORWARD.of("Ash", None, ("fight",)) if effect == "forward" else state.FOES_STRINGS.of("Countess", "Ash")
    gained = table[key].array(ROWS).tolist()
    assert gained == close_scene(table)["xp"].array(ROWS).tolist()
    assert min(gained) >= 0
    assert min(gained) < (127 if turns == 3 else 32_767) < max(gained)


def test_a_huge_forward_reaches_the_roll():
    party = [{"name": "Ash", "moves": ["wait"], "actions": [{"move": "wait", "if": "scene.turns == 1"}, "fight"]}]
    assert play(2, party=party, moves={"wait": {"do": [{"forward": 100}] * 400}}).amounts("total") == [40_002]


def assert_in_proportion(drawn, outcomes, weights):
    counts = np.array([np.count_nonzero(drawn == outcome) for outcome in outcomes])
    shares = np.array(weights, float) / sum(weights)
    assert counts[shares > 0].sum() == len(drawn)
    assert chisquare(counts[shares > 0], shares[shares > 0] * len(drawn)).pvalue > 1e-4


@pytest.mark.parametrize(
    "weights",
    [
        (1, 1),
        (1, 2, 4),
        (1, 128),
        (1, 224),
        (1, 255),
        (100, 157),
        (20_000, 20_001),
        (65_535, 1_001),
        (1, 0, 2),
        (0.1, 0.2, 0.7),
        (1 / 3, 2 / 3),
        (0.0005, 1),
        tuple(range(1, 201)),
    ],
)
def test_draws_follow_their_weights(weights):
    outcomes = tuple(range(len(weights)))
    assert_in_proportion(engine_of(DRAWS).draw((), outcomes, weights, YES).array(DRAWS), outcomes, weights)


@pytest.mark.parametrize(
    "notation", ["2d6", "1d7", "3d6kh2", "4dF", "1d100", "2d100", "2d6-9", "d{1,5,300}", "4d20kh1"]
)
def test_draws_follow_the_dice(notation):
    dice = read_dice(notation)
    drawn = engine_of(DRAWS).draw((), dice.totals, dice.ways, YES).array(DRAWS)
    assert_in_proportion(drawn, dice.totals, dice.ways)


def test_a_draw_among_open_options_follows_their_weights_in_each_row():
    odd = Column.measured(np.arange(DRAWS) % 2)
    drawn = engine_of(DRAWS).draw_open((), Odds(((0.3, 1, 2),)), [odd, NO, ~odd], YES).array(DRAWS)
    assert_in_proportion(drawn[1::2], (0, 1, 2), (0, 1, 2))
    assert_in_proportion(drawn[::2], (0, 1, 2), (0.3, 1, 0))
