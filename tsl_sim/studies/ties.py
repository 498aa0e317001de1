"""When a difference is too small to tell."""

from tsl_sim.figures.estimates import Estimate

_ROUNDING = 1e-7


def is_tie(difference: Estimate) -> bool:
    return not difference.cut_off and bool(difference.low - _ROUNDING <= 0 <= difference.high + _ROUNDING)
