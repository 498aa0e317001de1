"""Numbers and lists as a reader wants them. The error decides the digits."""

from dataclasses import replace
from fractions import Fraction
from math import floor, log10
from typing import TYPE_CHECKING

from tsl_sim.language.ids import in_words
from tsl_sim.version import __version__

if TYPE_CHECKING:
    from tsl_sim.figures.estimates import Estimate

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def percent(chance: float | Fraction, decimals: int = 1) -> str:
    """Never rounds a doubt away: only what is certain reads 0% or 100%."""
    step = 10.0**-decimals
    if chance <= 0 or chance >= 1:
        return f"{round(chance) * 100}%"
    if not step / 2 <= chance * 100 < 100 - step / 2:
        return f"<{step:.{decimals}f}%" if chance < 0.5 else f">{100 - step:.{decimals}f}%"
    return f"{floor(chance * 100 * 10**decimals + Fraction(1, 2)) * step:.{decimals}f}%"


def _decimals(error: float, least: int, most: int) -> int:
    return min(most, max(least, -floor(log10(error)))) if error else least


def figure(estimate: "Estimate", is_chance: bool = False) -> tuple[str, str]:
    """The mean and its interval, or "exact"."""
    if estimate.at_least:
        return with_error(estimate), f"{percent(estimate.cut_off)} cut off"
    numbers = (estimate.mean, estimate.low, estimate.high)
    if is_chance:
        decimals = _decimals(estimate.error * 100, 1, 4) if estimate.error else 2
        mean, low, high = (percent(number, decimals) for number in numbers)
    else:
        decimals = _decimals(estimate.error, 1, 5) if estimate.error else 3
        mean, low, high = (f"{number:z.{decimals}f}" for number in numbers)
    return mean, f"{low} to {high}" if estimate.error else "exact"


def with_error(estimate: "Estimate", is_chance: bool = False, signed: bool = False) -> str:
    """Such as "6.81 ±0.01" or "11.8% ±0.2", for a crowded table. An exact number has no ±."""
    if estimate.at_least:
        return f"at least {estimate.low:.1f}"
    if estimate.cut_off:
        return f"{with_error(replace(estimate, cut_off=0), is_chance, signed)} before the cut-off"
    scale, unit = (100, "%") if is_chance else (1, "")
    usual = 1 if is_chance else 2
    decimals = _decimals(estimate.error * scale, 1, usual) if estimate.error else usual
    mean = f"{estimate.mean * scale:{'+' if signed else ''}z.{decimals}f}{unit}"
    if is_chance and not signed:
        mean = percent(estimate.mean, decimals)
    return f"{mean} ±{max(estimate.error * scale, 10.0**-decimals):.{decimals}f}" if estimate.error else mean


def how_often(chance: float, thing: str = "scene", sampled: bool = False) -> str:
    """Such as "in about one scene in eight". Sampling cannot show that something always or never happens."""
    if sampled and chance in (0, 1):
        return f"in every {thing} played" if chance else f"in none of the {thing}s played"
    if chance <= 0 or chance >= 1 - 1e-12:
        return f"in {'no' if chance <= 0 else 'every'} {thing}"
    if chance > 0.995:
        return f"in nearly every {thing}"
    if chance < 0.001:
        return f"in fewer than one {thing} in a thousand"
    if chance > 0.2:
        return f"in about {chance:.0%} of {thing}s"
    return f"in about one {thing} in {in_words(int(float(f'{1 / chance:.2g}') + 0.5))}"


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of names alone."""
    return words[:1].upper() + words[1:]


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,g} {noun if number == 1 else plural or noun + 's'}"


def span(usual: tuple[int, int], noun: str) -> str:
    """Such as "5 to 9 rolls"."""
    return ("" if usual[0] == usual[1] else f"{usual[0]} to ") + counted(usual[1], noun)


def possessive(pronouns: str, name: str) -> str:
    """Her, his or their; for pronouns whose forms are not known here, the name itself."""
    known = {"she": "her", "he": "his", "they": "their", "it": "its"}
    return known.get(pronouns.partition("/")[0].strip().lower(), f"{name}'s")


def provenance(trials: int | None, seed: int | None) -> str:
    """How a result was got, for a footer."""
    how = "exact" if trials is None else f"{trials:,} trials, seed {seed}"
    return f"{how}; tsl-sim {__version__}"
