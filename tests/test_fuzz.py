"""Any input gives a result or an InputError. For a long run on new inputs, set FUZZ_ROUNDS to 20 or more."""

import os
from contextlib import suppress

from hypothesis import event, example, given, settings
from hypothesis import strategies as st

import tsl_sim
from tests.strategies import scenarios
from tsl_sim import InputError
from tsl_sim.files.documents import parse_document
from tsl_sim.present.formats import render
from tsl_sim.scenario.loading import EXAMPLES, load

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
DICE = "2d6 d dF d% 3d8 1 0 99 999999 + - , .. ( ) { } [ ] k kh kl dl r ro rr < >= ! # − ² ٣ \x00"
DICE += " with advantage drop keep lowest highest middle of reroll once ones daring two output"
FORMULA = "me them party roll scene . conditions angry total 0 1 10000 ² ٣ _ + - * ( ) , < == not and or min any count"
YAML = [*":-,[]{}#&*!|>'\"?%@\n\t\r\x00\x85\ufeff "]
YAML += [": ", "\n  ", "<<: ", "&a ", "*a", "!!set ", "---\n", "null", "1e99"]
SCRAPS = st.recursive(
    st.none() | st.text(max_size=4) | st.sampled_from(["0", "-1", "1e99", "1/0", "yes", "fight", "10+", "me", "a,b"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["if", "do", "name", "7+", ""]), inner),
    max_leaves=3,
)


def fuzzed(examples):
    return settings(max_examples=examples * ROUNDS, derandomize=ROUNDS == 1)


def soup(words):
    pieces = st.sampled_from([*words.split(" "), " ", " "])
    return st.lists(pieces, max_size=9).flatmap(lambda picked: st.sampled_from(["".join(picked), " ".join(picked)]))


def assert_reads_back(source):
    with suppress(InputError):
        written = load(source).written()
        try:
            assert load(written).written() == written
        except InputError as error:
            raise AssertionError(f"refused what it wrote: {error}") from error


def shown(study, *arguments, **options):
    """The result, which every format can show, or None for a clear refusal."""
    try:
        result = study(*arguments, **options)
    except InputError as error:
        event(f"{study.__name__} refuses: {error.problems[0].message[:24]}")
        return None
    assert all(render(result, form) for form in ("json", "csv", "markdown"))
    return result


@fuzzed(150)
@given(soup(DICE) | soup(DICE).map("2d6{}".format) | st.text(), st.sampled_from([None, "roll20", "foundry", "avrae"]))
def test_dice(text, dialect):
    shown(tsl_sim.odds, text, dialect=dialect)


@fuzzed(150)
@given(soup(FORMULA) | st.text())
@example("1" + "+1" * 240)
@example("(" * 240 + "1" + ")" * 240)
def test_formulas(text):
    assert_reads_back({"party": ["Ash"], "endings": {"fled": {"if": text}}})


@fuzzed(60)
@given(st.sampled_from(list(EXAMPLES)), st.data())
def test_an_example_with_slips_of_the_hand(name, data):
    text = EXAMPLES[name].read_text(encoding="utf-8")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.sampled_from(YAML)) + text[at + data.draw(st.integers(0, 8)) :]
    with suppress(InputError):
        assert_reads_back(parse_document(text, name))


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from slots(value)


@fuzzed(60)
@given(st.sampled_from(list(EXAMPLES)), st.randoms(use_true_random=True), SCRAPS)
def test_an_example_with_a_value_of_the_wrong_shape(name, random, scrap):
    written = load(name).written()
    holder, key = random.choice(list(slots(written)))
    holder[key] = scrap
    assert_reads_back(written)


@fuzzed(10)
@given(scenarios)
def test_the_whole_language_plays_alike_in_both_engines(written):
    assert_reads_back(written)
    shown(tsl_sim.check, written)
    shown(tsl_sim.moves, "alpha", written)
    shown(tsl_sim.campaign, written, trials=30, seed=1)
    scene = {key: value for key, value in written.items() if key != "campaign"}
    shown(tsl_sim.replay, scene, kind="random", seed=1)
    sampled = shown(tsl_sim.simulate, scene, trials=4_000, seed=1)
    exact = sampled and shown(tsl_sim.simulate, scene, exact=True, max_states=20_000)
    for name, truth in exact.metrics.items() if exact else ():
        estimate = sampled.metrics[name]
        assert abs(estimate.mean - truth.mean) <= 3 * estimate.error, name  # six standard errors
