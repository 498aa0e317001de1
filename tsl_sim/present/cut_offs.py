"""Saying that scenes were cut off, so that no length or ranking is taken at face value."""

from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import USUAL, Measured
from tsl_sim.present.wording import counted, percent


def cut_off_notes(share: float, scenes: str = "scenes", most: bool = False) -> list[str]:
    """A paragraph, or none. With `most`, the share is the greatest of several."""
    if not share:
        return []
    return [
        f"{'Up to ' if most else ''}{percent(share, 0 if share > 0.1 else 1)} of {scenes} are cut off unresolved, so "
        "the length is a lower bound, and the other figures count only what happens by then. "
        "Raise max_turns if they should be played out."
    ]


def usual_length(measured: Measured, noun: str = "") -> str:
    """Such as "5 to 9 rolls", or "60 to at least 100 rolls"."""
    low, high = measured.usual("turns")
    start = "" if low == high else f"{low} to "
    at_least = "at least " if measured.cut_off > 1 - USUAL[1] else ""
    return f"{start}{at_least}{counted(high, noun) if noun else high}"


def mean_length(rolls: Estimate, among: int = 1) -> str:
    return f"at least {rolls.low / among:.1f}" if rolls.at_least else f"{rolls.mean / among:.1f}"
