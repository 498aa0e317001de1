"""The two distributions that intervals need. SciPy has both, but does not run in a browser."""

from functools import lru_cache
from math import exp, inf, lgamma, log, log1p, sqrt
from statistics import NormalDist

_LARGE = 2_000  # from here on an expansion is right to a millionth of the spread, and the series is slow
_MOST_STEPS = 100
_LONGEST_STEP = 3.0  # in log odds
_CLOSE = 1e-10


@lru_cache(maxsize=256)
def student(freedom: float, tail: float) -> float:
    """The value that Student's t exceeds with this chance, which is under a half."""
    if freedom == inf:
        return -NormalDist().inv_cdf(tail)
    return sqrt(freedom * exp(_log_odds(0.5, freedom / 2, 1 - 2 * tail)))


@lru_cache(maxsize=4096)
def beta(a: float, b: float, chance: float) -> float:
    """The value that a beta variable stays under with this chance."""
    return exp(_log_share(_log_odds(a, b, chance)))


def _log_share(log_odds: float) -> float:
    return min(log_odds, 0) - log1p(exp(-abs(log_odds)))


def _log_odds(a: float, b: float, chance: float) -> float:
    """Newton's method. In log odds the log of the chance is concave, so it closes in from one side."""
    if a > b:
        return -_log_odds(b, a, 1 - chance)
    found = _expansion(a, b, chance) if a >= 1 else log(a / b) + log(chance) / a
    if a >= _LARGE:
        return found
    scale = _log_beta(a, b)
    for _ in range(_MOST_STEPS):
        below, density = _under(a, b, found, scale)
        if not density:  # too far out for a float, as with a tiny fraction of a hit
            break
        step = min(max((log(chance) - log(below)) * below / density, -_LONGEST_STEP), _LONGEST_STEP)
        found += step
        if abs(step) < _CLOSE:
            break
    return found


def _expansion(a: float, b: float, chance: float) -> float:
    """Cornish and Fisher's, from the first four cumulants of the log odds."""
    z = NormalDist().inv_cdf(chance)
    mean = log(a / b) - (1 / a - 1 / b) / 2 - (a**-2 - b**-2) / 12
    spread = sqrt(1 / a + 1 / b + (a**-2 + b**-2) / 2 + (a**-3 + b**-3) / 6)
    skew = (b**-2 - a**-2 + b**-3 - a**-3) / spread**3
    excess = 2 * (a**-3 + b**-3) / spread**4
    shape = skew * (z**2 - 1) / 6 + excess * (z**3 - 3 * z) / 24 - skew**2 * (2 * z**3 - 5 * z) / 36
    return mean + spread * (z + shape)


def _under(a: float, b: float, log_odds: float, scale: float) -> tuple[float, float]:
    """The chance of less, and the density."""
    share, rest = _log_share(log_odds), _log_share(-log_odds)
    density = exp(a * share + b * rest - scale)
    if log_odds <= 0:
        return density * _series(a, b, exp(share)), density
    return 1 - density * _series(b, a, exp(rest)), density


def _series(a: float, b: float, share: float) -> float:
    """Every term is positive, so no digits cancel."""
    total = term = 1 / a
    count = 0
    while term > total * 1e-16:
        term *= share * (a + b + count) / (a + 1 + count)
        total += term
        count += 1
    return total


def _log_beta(a: float, b: float) -> float:
    """For a large `b`, by Stirling's series: the difference of two huge log gammas would lose its digits."""
    if b < _LARGE:
        return lgamma(a) + lgamma(b) - lgamma(a + b)
    return lgamma(a) - (b - 0.5) * log1p(a / b) - a * log(a + b) + a - (1 / (a + b) - 1 / b) / 12
