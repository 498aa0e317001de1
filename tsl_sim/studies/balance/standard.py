"""The standard situations, scenes and exchange rates against which every move is measured."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from tsl_sim import limits
from tsl_sim.errors import InputError, unknown
from tsl_sim.files.documents import read_document
from tsl_sim.files.text import fold
from tsl_sim.language.game import BOOK, RULEBOOK
from tsl_sim.language.values import Condition, Count, Described, Flag, Weight, Whole, read_number
from tsl_sim.scenario.characters import Foe

TINY = 1e-7  # under this, a difference is rounding
USUAL_THRESHOLD: int = Foe.model_fields["threshold"].default


class Situation(Described):
    weight: Weight = 1
    conditions: Count = 0
    marks: tuple[Condition, ...] = ()  # which ones, passing over any that would penalise the move
    penalised: Flag = False
    strings: Count = 0
    smitten: Flag = False


class Occasion(Described):
    """A move that she or her friend makes, or an event that comes round."""

    move: str = ""
    event: str = ""
    by_friend: Flag = False
    times: Weight = 1


class Scene(Described):
    usual: str | None = None  # the move that she may swap for the one being judged
    peaceful: Flag = False  # hurting the foe gains nothing
    metrics: tuple[str, ...]
    file: dict[str, Any]


class Standard(Described):
    rates: dict[str, Weight]
    stats: tuple[Whole, ...]
    rolls_a_scene: Count
    scenes_a_session: Count
    situations: tuple[Situation, ...]
    occasions: tuple[Occasion, ...]
    scenes: dict[str, Scene]


@cache
def standard() -> Standard:
    return Standard.model_validate(read_document(RULEBOOK / "balance.yaml").data)


@dataclass(frozen=True)
class Rates:
    """What each thing is worth, counted in Conditions that a PC takes."""

    dealt: float
    cleared: float
    string: float
    xp: float
    forward: float
    ongoing: float
    story: float
    stagger: float
    out: float


def exchange_rates(changes: Mapping[str, float | str] | None = None) -> Rates:
    """The standard rates with these changes. A derived rate follows its source unless it is given too."""
    rates = standard().rates | dict(_read_rate(name, value) for name, value in (changes or {}).items())
    derived = {
        # As shares of a Defeat: a PC falls on her sixth Condition, and the usual foe on its third.
        "dealt": (len(BOOK.conditions) + 1) / USUAL_THRESHOLD,
        "string": rates["xp"] * BOOK.string_advance_xp / (BOOK.most_strings),
        "ongoing": rates["forward"] * standard().rolls_a_scene / 2,
    }
    return Rates(**derived | rates)


def _read_rate(name: str, value: float | str) -> tuple[str, float]:
    known = [field.name for field in fields(Rates)]
    if (rate := fold(name)) not in known:
        raise InputError(unknown("rate", name, known))
    try:
        number = read_number(value)
    except ValueError as error:
        raise InputError(f'the rate for "{rate}": {error}') from None
    if not 0 <= number <= limits.NUMBER:
        raise InputError(f'the rate for "{rate}" must be from 0 to {limits.NUMBER:,}, not {value}')
    return rate, float(number)
