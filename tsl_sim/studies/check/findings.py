"""A warning before it has a line number, and a walk through a description that keeps track of its place."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tsl_sim.files.documents import Place
from tsl_sim.language.effects import Effect
from tsl_sim.scenario.resolving import parts_of

Evidence = Literal["reading", "trial_run"]  # the first is certain; the second only failed or happened to see it


class Finding(NamedTuple):
    kind: str
    place: Place
    message: str
    evidence: Evidence = "reading"


def effects_in(*descriptions: object) -> list[Effect]:
    return [part for part in parts_of(descriptions) if isinstance(part, Effect)]


def placed(effects: Sequence[Effect], place: Place, by_pc: bool) -> Iterator[tuple[Effect, Place, bool]]:
    """Each effect, nested ones too, with where it is written and whether `me` is sure to be a PC there."""
    for position, effect in enumerate(effects):
        yield effect, (here := (*place, position)), by_pc
        inner = {"pay": effect.pay, "may" if effect.word == "may" else "then": effect.then, "else": effect.else_}
        for key, nested in (inner | {"do": effect.do}).items():
            yield from placed(nested, (*here, key), by_pc and effect.lands_on == "me")
