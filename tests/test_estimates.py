"""Intervals, against closed forms."""

import numpy as np
import pytest
from scipy import stats

from tsl_sim.figures import quantiles
from tsl_sim.figures.estimates import Estimate, chance_of, mean_of


@pytest.mark.parametrize("trials", [1, 10, 100_000])
def test_what_was_never_or_always_seen_is_not_called_certain(trials):
    edge = 0.025 ** (1 / trials)
    assert chance_of(0, trials).to_dict() == pytest.approx({"mean": 0, "low": 0, "high": 1 - edge})
    assert chance_of(trials, trials).to_dict() == pytest.approx({"mean": 1, "low": edge, "high": 1})
    assert mean_of(3 * trials, 9 * trials, trials).error > 0


@pytest.mark.parametrize("trials", [5, 40, 300])
def test_a_chance_is_covered_at_least_95_times_in_100_whatever_it_is(trials):
    intervals = [chance_of(hits, trials) for hits in range(trials + 1)]
    for truth in (0.0001, 0.003, 0.05, 0.31, 0.5, 0.98):
        covering = [hits for hits, each in enumerate(intervals) if each.low <= truth <= each.high]
        assert stats.binom.pmf(covering, trials, truth).sum() >= 0.95


@pytest.mark.parametrize("trials", [30, 1000])
def test_a_count_that_is_nearly_always_zero_is_covered_too(trials):
    intervals = [mean_of(hits, hits, trials) for hits in range(trials + 1)]
    for truth in (0.0001, 0.003, 0.02, 0.1):
        covering = [hits for hits, each in enumerate(intervals) if each.low <= truth <= each.high]
        assert stats.binom.pmf(covering, trials, truth).sum() >= 0.95


def test_with_many_trials_a_means_interval_is_students():
    values = np.arange(1_000_000) % 13
    low, high = stats.t.interval(0.95, len(values) - 1, values.mean(), stats.sem(values))
    estimate = mean_of(float(values.sum()), float((values**2).sum()), len(values))
    assert estimate.error == pytest.approx((high - low) / 2, rel=1e-3)


def test_the_errors_of_a_difference_add_in_quadrature():
    assert Estimate(10, 7, 15) - Estimate(6, -6, 10) == Estimate(4, 4 - 5, 4 + 13)
    assert (Estimate.exactly(2) - Estimate.exactly(0.5)) == Estimate.exactly(1.5)


@pytest.mark.parametrize("trials", [1, 2, 7, 100, 1_999, 4_100, 10**5, 10**9, 10**12])
def test_quantiles_of_a_beta_are_scipys(trials):
    for hits in {0.01, 0.4, 1, 2, 9, 1_990, 2_010, trials // 3, trials // 2, trials - 1, trials}:
        for chance in (0.025, 0.975) if 0 < hits <= trials else ():
            expected = stats.beta(hits, trials - hits + 1)
            spread = (hits * (trials - hits + 1) / (trials + 2)) ** 0.5 / (trials + 1)
            found = quantiles.beta(hits, trials - hits + 1, chance)
            assert found == pytest.approx(expected.ppf(chance), rel=0, abs=1e-5 * spread + 1e-15)


@pytest.mark.parametrize("freedom", [1, 2, 2.5, 31, 3_999, 4_001, 10**6, 10**12, float("inf")])
def test_quantiles_of_students_t_are_scipys(freedom):
    for tail in (0.4, 0.025, 1e-4, 1e-8):
        assert quantiles.student(freedom, tail) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-6)
