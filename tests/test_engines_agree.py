"""The engines against answers computed elsewhere: the known cases, and the scalar reference."""

import json
from pathlib import Path

import pytest

from tests import reference
from tests.generated import scene
from tsl_sim import simulate

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
# From 400 million trials of a hand-written loop.
BOSS_FIGHT = {
    "won": 0.999996,
    "turns": 6.8074,
    "conditions": 12.2745,
    "pcs_out": 0.1241,
    "any_pc_out": 0.1176,
    "xp": 1.8083,
    "strings_spent": 1.8915,
}


def assert_within_error(metrics, truths):
    """Two and a half 95% errors are five standard ones."""
    for name, truth in truths.items():
        assert abs(metrics[name].mean - truth) <= 2.5 * metrics[name].error, name


@pytest.mark.parametrize("case", EXPECTED)
def test_exact_matches_the_known_cases(case):
    metrics = simulate(CASES / f"{case}.yaml", exact=True).metrics
    assert {name: metrics[name].mean for name in EXPECTED[case]} == pytest.approx(EXPECTED[case], abs=1e-9)


@pytest.mark.parametrize("case", EXPECTED)
def test_sampling_matches_the_known_cases(case):
    assert_within_error(simulate(CASES / f"{case}.yaml", trials=200_000, seed=1).metrics, EXPECTED[case])


@pytest.mark.parametrize("file", ["boss-fight", CASES / "boss-fight.yaml"], ids=["shipped", "case"])
def test_sampling_matches_the_boss_fight(file):
    assert_within_error(simulate(file, trials=1_000_000, seed=2).metrics, BOSS_FIGHT)


@pytest.mark.parametrize("seed", range(200))
def test_both_engines_match_the_reference_on_a_generated_scene(seed):
    written = scene(seed)
    truth = reference.exact(written)
    exact = simulate(written, exact=True).to_dict()
    assert {name: exact["metrics"][name]["mean"] for name in truth["means"]} == pytest.approx(truth["means"], abs=1e-9)
    for name, chances in exact["distributions"].items():
        expected = {str(value): chance for value, chance in truth["distributions"][name].items()}
        assert chances == pytest.approx(expected, abs=1e-9), name
    assert_within_error(simulate(written, trials=20_000, seed=seed).metrics, truth["means"])
