"""The exact chance of each tier of a roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from tsl_sim.dice.dice import Dice
from tsl_sim.dice.notation import USUAL_DICE, Roll, read_roll
from tsl_sim.dice.phrases import Dialect
from tsl_sim.dice.tiers import Tier, read_tiers
from tsl_sim.errors import InputError
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.odds.likeness import closest_modifier, closest_tiers
from tsl_sim.studies.request import Request, Study
from tsl_sim.studies.result import ChartedResult, Record, as_frame

if TYPE_CHECKING:
    import pandas as pd

USUAL_TIERS = "6-,7-9,10+"
COMMON_DICE = ("2d8", "2d10", "2d12", "3d6", "1d12", "1d20")
MODIFIERS = range(-3, 6)  # from a stat of -1 with a Condition, to +2 with a String's +3
MOST_TIERS = 50


@dataclass(frozen=True)
class RollOdds:
    """One roll against one set of tiers, of which the first is the down beat."""

    text: str
    roll: Roll
    tiers: tuple[Tier, ...]

    @property
    def dice(self) -> Dice:
        return self.roll.dice

    def chances(self, modifier: int = 0) -> tuple[Fraction, ...]:
        """The chance of each tier, with `modifier` added to the roll."""
        counts = [0] * len(self.tiers)
        highest_first = list(enumerate(self.tiers))[::-1]
        for total, ways in zip(self.dice.totals, self.dice.ways, strict=True):
            counts[next(at for at, tier in highest_first if tier.holds(total + modifier))] += ways
        return tuple(Fraction(count, sum(counts)) for count in counts)

    @property
    def never_misses_from(self) -> int:
        """The least modifier with which no total is a down beat."""
        return (self.tiers[1].floor or 0) - self.dice.totals[0]

    def tier_dicts(self, modifier: int = 0) -> list[Record]:
        return [
            {"label": tier.label, "probability": float(chance), "fraction": as_fraction(chance)}
            for tier, chance in zip(self.tiers, self.chances(modifier), strict=True)
        ]

    def to_dict(self) -> Record:
        all_ways = sum(self.dice.ways)
        totals = list(zip(self.dice.totals, self.dice.ways, strict=True))
        return {
            "text": self.text,
            "notation": self.dice.notation,
            "reading": self.dice.reading,
            "stats": list(self.roll.stats),
            "comments": list(self.roll.labels),
            "tiers": self.tier_dicts(),
            "can_miss": self.never_misses_from > 0,
            "mean": sum(total * ways for total, ways in totals) / all_ways,
            "totals": {str(total): ways / all_ways for total, ways in totals},
            "modifiers": [{"modifier": each, "tiers": self.tier_dicts(each)} for each in MODIFIERS],
        }

    def records(self, modifier: int = 0) -> list[Record]:
        # A spreadsheet would turn "7-9" and "5/18" into dates.
        return [
            {
                "roll": self.dice.notation,
                "modifier": modifier,
                "tier": tier.words,
                "probability": float(chance),
                "numerator": chance.numerator,
                "denominator": chance.denominator,
            }
            for tier, chance in zip(self.tiers, self.chances(modifier), strict=True)
        ]


@dataclass(frozen=True, repr=False)
class Odds(ChartedResult):
    """The odds of each roll, in the order given."""

    topic: ClassVar[str] = "odds"
    rolls: tuple[RollOdds, ...]
    like: RollOdds | None = None  # the roll that the others' tiers were chosen to imitate
    # For each roll, the modifier that acts most like each modifier to `like`.
    equivalents: tuple[dict[int, int], ...] = ()

    def to_dict(self) -> Record:
        rolls = [roll.to_dict() for roll in self.rolls]
        answer = {"tiers": self.rolls[0].tier_dicts(), "rolls": rolls}
        if self.like is None:
            return answer
        for entry, roll, equivalents in zip(rolls, self.rolls, self.equivalents, strict=True):
            entry["equivalents"] = [
                {"like_modifier": old, "modifier": new, "tiers": roll.tier_dicts(new)}
                for old, new in equivalents.items()
            ]
        return {**answer, "like": self.like.to_dict()}

    def records(self) -> list[Record]:
        if self.like is None:
            return [record for roll in self.rolls for record in roll.records()]
        unchanged = {modifier: modifier for modifier in MODIFIERS}
        return [
            {**record, "like_modifier": old}
            for roll, equivalents in zip((*self.rolls, self.like), (*self.equivalents, unchanged), strict=True)
            for old, new in equivalents.items()
            for record in roll.records(new)
        ]

    @property
    def modifiers(self) -> "pd.DataFrame":
        """Each roll's odds with each modifier from -3 to +5 added."""
        return as_frame([row for roll in self.rolls for each in MODIFIERS for row in roll.records(each)])


@repeatable
def odds(
    *rolls: str,
    tiers: str | Iterable[str] = USUAL_TIERS,
    like: str | None = None,
    dialect: Dialect | None = None,
) -> Odds:
    """The exact chance of each tier for each of `rolls`, such as "2d6+1" or "3d6 drop lowest".

    With `like`, the `tiers` belong to that roll, and each of `rolls` gets the tiers and modifiers that come
    closest to its odds. `dialect` names the platform whose meaning an ambiguous reroll has.
    """
    owners = (rolls or [USUAL_DICE]) if like is None else [like]
    bounds = read_tiers(tiers, [_against(text, (), dialect).dice for text in owners])
    if len(bounds) > MOST_TIERS:
        raise InputError(f"too many tiers: the limit is {MOST_TIERS}")
    if like is None:
        return Odds(tuple(_against(text, bounds, dialect) for text in owners))
    model = _against(like, bounds, dialect)
    imitations = tuple(_imitating(model, text, dialect) for text in rolls or COMMON_DICE)
    return Odds(imitations, model, tuple(_equivalents(model, each) for each in imitations))


def as_fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def _against(text: str, tiers: Sequence[Tier], dialect: Dialect | None) -> RollOdds:
    if not isinstance(text, str):
        raise InputError(f'give each roll as its own piece of text, as in odds("2d6", "+1"), not {text!r}')
    return RollOdds(text, read_roll(text, dialect), tuple(tiers))


def _imitating(model: RollOdds, text: str, dialect: Dialect | None) -> RollOdds:
    roll = _against(text, model.tiers, dialect).roll
    return RollOdds(text, roll, closest_tiers(roll.dice, model.chances()))


def _equivalents(model: RollOdds, imitation: RollOdds) -> dict[int, int]:
    return {old: closest_modifier(imitation.dice, imitation.tiers, model.chances(old)) for old in MODIFIERS}


STUDY = Study(Request, lambda request, work: odds(), odds)  # TO CONVERT
