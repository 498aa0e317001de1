"""The share of each tier: for one roll as its modifier grows, or for several rolls side by side."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tsl_sim.present.charts.chart import (
    BLUE,
    ORANGE,
    PALE_BLUE,
    Axis,
    Box,
    Chart,
    Panel,
)
from tsl_sim.present.charts.marks import around
from tsl_sim.present.wording import percent, provenance
from tsl_sim.studies.odds.page import shared_tier_names
from tsl_sim.studies.odds.result import MODIFIERS, Odds, RollOdds

_BEATS = (ORANGE, PALE_BLUE, BLUE)
_MOST_IN_KEY = 8
_LONGEST_LABEL = 40


def chart(result: Odds) -> Chart:
    rolls = [*filter(None, [result.like]), *result.rolls]
    first, alone = rolls[0], len(rolls) == 1
    if alone:
        bars = [(f"{modifier:+}", first.chances(modifier)) for modifier in MODIFIERS]
    else:
        bars = [(_label(roll, result.like is not None), roll.chances()) for roll in rolls]
    tiers = shared_tier_names(rolls)
    marks = [box for place, (_, chances) in enumerate(bars) for box in _shares(place, chances, tiers)]
    names = Axis(
        "Roll" if not alone else "Stat" if first.roll.by_stat else "Modifier added", [name for name, _ in bars]
    )
    panel = Panel(Axis("Chance of each tier", low=0, high=1, is_chance=True), names, marks)
    return Chart(_finding(result), f"No habits are assumed; {provenance(None, None)}", [[panel]])


def _short(roll: RollOdds) -> str:
    notation = roll.notation
    return notation if len(notation) <= _LONGEST_LABEL else f"{notation[: _LONGEST_LABEL - 1]}…"


def _label(roll: RollOdds, with_tiers: bool) -> str:
    bounds = ", ".join(tier.label for tier in roll.tiers)
    return f"{_short(roll)} ({bounds})" if with_tiers and len(bounds) <= _LONGEST_LABEL else _short(roll)


def _finding(result: Odds) -> str:
    if like := result.like:
        gaps = {
            _short(roll): max(abs(one - other) for one, other in zip(roll.chances(), like.chances(), strict=True))
            for roll in result.rolls
        }
        closest = min(gaps, key=gaps.__getitem__)
        if not (gap := gaps[closest]):
            return f"With nothing added, {closest} matches {_short(like)} exactly"
        return f"With nothing added, {closest} is within {float(gap * 100):.2g} percentage points of {_short(like)}"
    safest, *others = sorted(result.rolls, key=lambda roll: roll.chances()[0])
    lead = f"{_short(safest)} gives a down beat {percent(safest.chances()[0])} of the time"
    if others:
        return f"{lead}, against {percent(others[-1].chances()[0])} for {_short(others[-1])}"
    return f"{lead}, and {percent(safest.chances(1)[0])} with +1 added"


def _shares(place: int, chances: Sequence[Fraction], tiers: Sequence[str]) -> Iterator[Box]:
    start = 0.0
    for tier, (name, chance) in enumerate(zip(tiers, chances, strict=True)):
        shade = _BEATS[tier] if len(tiers) == len(_BEATS) else BLUE.tint((tier + 1) / len(tiers))
        is_in_the_key = len(tiers) <= _MOST_IN_KEY or tier in (0, len(tiers) - 1)
        yield Box((start, start + chance), around(place, 0.8), shade, percent(chance, 0), name * is_in_the_key)
        start += chance
