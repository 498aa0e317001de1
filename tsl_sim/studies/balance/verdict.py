"""The lines that the yardsticks draw, and where a move's strength falls among them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.ids import spoken
from tsl_sim.studies.balance.standard import standard

Verdict = Literal["narrative", "unmeasured", "weak", "in_line", "strong", "broken"]
Axis = Literal["ease", "growth"]

_LEAST_EASE = 2.0  # about the error of a figure

EASE = '"Ease" is the percent fewer rolls in fights plus the percent fewer Conditions carried.'
EASE_ON_A_CHART = "Ease: % fewer rolls in fights + % fewer Conditions carried"
SCORE = '"Score" is ease or growth, whichever is further along, on a scale where a move is strong from 1.'


@dataclass(frozen=True)
class Marks:
    """The ease of each yardstick."""

    plus_one: Estimate
    always_ten: Estimate
    holders: int
    xp_per_advance: int


@dataclass(frozen=True)
class Strength:
    """Each figure is for the way of using the move that suits it."""

    ease: Estimate
    growth: Estimate
    ease_while_growing: float  # below 0, it is the price of the growth
    ease_if_used: Estimate  # at least once a session, so that she cannot hide its harm by seldom choosing it


@dataclass(frozen=True)
class Lines:
    weak: float
    strong: float
    broken: float
    strong_growth: float
    broken_growth: float

    @staticmethod
    def set_by(marks: Marks) -> "Lines":
        # Under a hack in which dice hardly matter, neither do the yardsticks.
        chosen, plus_one = standard().lines, max(marks.plus_one.mean, _LEAST_EASE)
        return Lines(
            weak=chosen.weak * plus_one,
            strong=plus_one,
            broken=max(marks.always_ten.mean, plus_one + _LEAST_EASE),
            strong_growth=chosen.strong_growth * marks.xp_per_advance * marks.holders,
            broken_growth=chosen.broken_growth * marks.xp_per_advance * marks.holders,
        )

    def net_growth(self, growth: float, ease: float) -> float:
        """Less the ease that it costs, each as a share of its own strong line."""
        return growth + min(ease, 0) / self.strong * self.strong_growth

    def score(self, strength: Strength) -> Estimate:
        """Ease or net growth, whichever is further along. Strong starts at 1."""
        price = Estimate.exactly(-self.net_growth(0, strength.ease_while_growing))
        growth = (strength.growth - price) / self.strong_growth
        return max(strength.ease / self.strong, growth, key=lambda each: each.mean)


class Placing(NamedTuple):
    verdict: Verdict
    axis: Axis  # that settles it
    near: Verdict | None = None  # what lies across a line that it is close to


def placing(strength: Strength, lines: Lines) -> Placing:
    near, if_used = standard().lines.near, strength.ease_if_used
    growth = lines.net_growth(strength.growth.mean, strength.ease_while_growing)
    ease_margin = max(near * lines.strong, strength.ease.error)
    growth_margin = max(near * lines.strong_growth, strength.growth.error)

    def at(shift: int) -> tuple[Verdict, Axis]:
        ease, xp = strength.ease.mean + shift * ease_margin, growth + shift * growth_margin
        if ease > lines.broken or xp > lines.broken_growth:
            return "broken", "ease" if ease > lines.broken else "growth"
        if ease > lines.strong or xp > lines.strong_growth:
            return "strong", "ease" if ease > lines.strong else "growth"
        can_pay = lines.score(strength).mean > near
        if if_used.high < 0 and if_used.mean + shift * max(ease_margin, if_used.error) < lines.weak and not can_pay:
            return "weak", "ease"
        return "in_line", "growth" if xp / lines.strong_growth > max(ease / lines.strong, near) else "ease"

    verdict, axis = at(0)
    neighbours = (at(shift)[0] for shift in (1, -1))
    return Placing(verdict, axis, next((each for each in neighbours if each != verdict), None))


def verdict_in_words(verdict: Verdict, near: Verdict | None) -> str:
    return spoken(verdict) + (f" (borderline {spoken(near)})" if near else "")


def ease_in_words(ease: Estimate) -> str:
    return f"{ease.mean:z.0f} ±{max(ease.error, 1):.0f}"


def growth_in_words(growth: Estimate) -> str:
    return f"{growth.mean:z.1f} ±{max(growth.error, 0.1):.1f}"
