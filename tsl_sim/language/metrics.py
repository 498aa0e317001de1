"""One record for each result of a scene. Its handler in `rules/metrics.py` gives the value."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from tsl_sim.files.text import fold
from tsl_sim.language import state
from tsl_sim.language.state import Field
from tsl_sim.language.words import Good


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    kind: Literal["ending", "chance", "amount"]  # a scene has exactly one ending, which is a chance too
    good: Good  # for the party
    reads: tuple[Field, ...]  # as the scene closes; an engine may forget whatever no metric reads
    grows_with: Field | None = None  # a counter among those, to which it is one for one
    told: tuple[str, str] | None = None  # an ending as a subject and what it does, with {party} and {max_turns}
    only_if_seen: bool = False  # few scenes can come to it, so a page leaves it out at 0
    reserved: bool = True  # else a file may have an ending of the same name, and its words for it hold


_SIDES = (state.STANDING, state.ESCAPED, state.ENDED)
_TAKEN = (state.CONDITIONS, state.BROUGHT_IN, state.CLEARED)

_METRICS = (
    Metric("won", "Every foe is overcome", "ending", Good.MORE, _SIDES, told=("{party}", "wins")),
    Metric("lost", "The party loses", "ending", Good.LESS, _SIDES, told=("{party}", "loses")),
    Metric("mutual", "Both sides fall together", "ending", Good.NEITHER, _SIDES, told=("both sides", "fall together")),
    Metric(
        "unresolved",
        "Cut off unresolved",
        "ending",
        Good.NEITHER,
        _SIDES,
        told=("it", "is still going after {max_turns}"),
    ),
    Metric(
        "escaped",
        "A foe gets away",
        "ending",
        Good.NEITHER,
        _SIDES,
        told=("a foe", "gets away"),
        only_if_seen=True,
        reserved=False,
    ),
    Metric("success", "Ends well for the party", "chance", Good.MORE, _SIDES),
    Metric("won_early", "Won before everyone has acted", "chance", Good.MORE, (*_SIDES, state.TURNS, state.ACTED)),
    Metric("any_pc_out", "Someone is out", "chance", Good.LESS, (state.STANDING,)),
    Metric("any_pc_defeated", "Someone is Defeated", "chance", Good.LESS, (state.STANDING, state.HELPLESS)),
    Metric("any_foe_won_over", "A foe is won over", "chance", Good.MORE, (state.WON_OVER,), only_if_seen=True),
    Metric("turns", "Rolls", "amount", Good.NEITHER, (state.TURNS,), state.TURNS),
    Metric("conditions", "Conditions on the party at the end", "amount", Good.LESS, (state.CONDITIONS,)),
    Metric("conditions_taken", "Conditions taken", "amount", Good.LESS, _TAKEN, state.CLEARED),
    Metric("pcs_out", "PCs out", "amount", Good.LESS, (state.STANDING,)),
    Metric("xp", "XP gained", "amount", Good.MORE, (state.XP,), state.XP),
    Metric("strings_spent", "Strings spent", "amount", Good.NEITHER, (state.SPENT,), state.SPENT),
)
METRICS = {metric.name: metric for metric in _METRICS}
ENDINGS = tuple(metric.name for metric in _METRICS if metric.kind == "ending")
CHANCES = tuple(metric.name for metric in _METRICS if metric.kind != "amount")
AMOUNTS = tuple(metric.name for metric in _METRICS if metric.kind == "amount")
LABELS = {metric.name: metric.label for metric in _METRICS}
MEASURED = frozenset(field for metric in _METRICS for field in metric.reads)
METRIC_ALIASES = {"rolls": "turns"}


def metric_called(typed: str, known: Collection[str]) -> str | None:
    """The one of the `known` metrics that is meant. An ending's own name outranks an alias."""
    word = fold(typed)
    return next((name for name in (word, METRIC_ALIASES.get(word)) if name in known), None)
