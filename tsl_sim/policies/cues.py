"""Picking an option because it sets off a move of her own, as refusing support does for Ew, Feelings."""

from collections.abc import Iterator
from typing import Any

from tsl_sim.language import events
from tsl_sim.rules.decisions import Pick


def cues_among(decision: Pick[Any]) -> Iterator[tuple[str, Any]]:
    """Each of her moves that answers a move aimed at her only if a certain option was picked, with that option."""
    for part, reaction in decision.at.me.reactions.get(events.THEY_MAKE_MOVE, ()):
        for read in reaction.if_.reads() if reaction.if_ else ():
            if read.subject == "picked" and read.fact in decision.options:
                yield part.move, read.fact
