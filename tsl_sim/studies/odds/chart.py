"""The share of each tier: for one roll as its modifier grows, or for several rolls side by side."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tsl_sim.present.charts.style import BLUE, INK, ORANGE, drawing
from tsl_sim.present.escaping import printable
from tsl_sim.present.wording import percent, provenance
from tsl_sim.studies.odds.page import shared_tier_names
from tsl_sim.studies.odds.result import MODIFIERS, Odds, RollOdds

_BEATS = (ORANGE, "#C6E0F1", BLUE)
_ROOM_FOR_A_FIGURE = 0.06
_MOST_IN_KEY = 8
_LONGEST_LABEL = 40


def chart(result: Odds) -> Figure:
    rolls = [*filter(None, [result.like]), *result.rolls]
    first, alone = rolls[0], len(rolls) == 1
    if alone:
        bars = [(f"{modifier:+}", first.chances(modifier)) for modifier in MODIFIERS]
    else:
        bars = [(_label(roll, result.like is not None), roll.chances()) for roll in rolls]
    size = (8, 2 + 0.32 * len(bars))
    with drawing(_finding(result), f"No habits are assumed; {provenance(None, None)}", size) as figure:
        axes = figure.subplots()
        _draw_shares(axes, [chances for _, chances in bars], shared_tier_names(rolls))
        axes.set_yticks(range(len(bars)), [printable(label) for label, _ in bars])
        axes.set_ylabel("Roll" if not alone else "Stat" if first.roll.by_stat else "Modifier added")
    return figure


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


def _draw_shares(axes: Axes, bars: Sequence[Sequence[Fraction]], names: Sequence[str]) -> None:
    shares = np.array(bars, dtype=float)
    starts = shares.cumsum(axis=1) - shares
    shades = _BEATS if len(names) == len(_BEATS) else colormaps["Blues"](np.linspace(0.15, 1, len(names)))
    for tier, (name, shade) in enumerate(zip(names, shades, strict=True)):
        shown = len(names) <= _MOST_IN_KEY or tier in (0, len(names) - 1)
        drawn = axes.barh(range(len(bars)), shares[:, tier], left=starts[:, tier], color=shade, edgecolor="white")
        drawn.set_label(name if shown else None)
        figures = [percent(bar[tier], 0) if bar[tier] >= _ROOM_FOR_A_FIGURE else "" for bar in bars]
        axes.bar_label(
            drawn, figures, label_type="center", size=9, color="white" if tier > (len(names) - 1) / 2 else INK
        )
    axes.set(xlim=(0, 1), ylim=(len(bars) - 0.5, -0.5), xlabel="Chance of each tier")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(visible=False)
    axes.legend(
        loc="lower left", bbox_to_anchor=(0, 1), ncols=min(len(names), _MOST_IN_KEY), fontsize=9, columnspacing=1
    )
