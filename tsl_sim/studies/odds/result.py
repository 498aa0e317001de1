"""What `odds` found."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import TYPE_CHECKING

from tsl_sim.dice.dice import Dice
from tsl_sim.dice.faces import rivals_of, throws_of
from tsl_sim.dice.notation import Roll
from tsl_sim.dice.tiers import Tier
from tsl_sim.present.charts.chart import Chart
from tsl_sim.present.page import Page
from tsl_sim.studies.odds.request import OddsRequest
from tsl_sim.studies.result import ChartedResult, Record, as_frame

if TYPE_CHECKING:
    import pandas as pd

MODIFIERS = range(-3, 6)  # from a stat of -1 with a Condition, to +2 with a String's +3


@dataclass(frozen=True)
class RollOdds:
    """One roll against one set of tiers, of which the first is the down beat."""

    text: str
    roll: Roll
    tiers: tuple[Tier, ...]

    @property
    def dice(self) -> Dice:
        return self.roll.dice

    @property
    def notation(self) -> str:
        return self.text if self.roll.by_stat else self.dice.notation

    def chances(self, modifier: int = 0) -> tuple[Fraction, ...]:
        """The chance of each tier, with `modifier` added to the roll, or to the stat that sizes it."""
        dice, added = (self.roll.by_stat(modifier), 0) if self.roll.by_stat else (self.dice, modifier)
        if any(tier.sixes for tier in self.tiers):
            throws = [(throw.total, throw.sixes, ways) for throw, ways in throws_of(dice).items()]
        else:
            throws = [(total, 0, ways) for total, ways in zip(dice.totals, dice.ways, strict=True)]
        counts = [0] * len(self.tiers)
        for total, sixes, ways in throws:
            for result, share in _results(dice, total + added).items():
                counts[self._position(result, sixes)] += ways * share
        return tuple(Fraction(count, sum(counts)) for count in counts)

    def _position(self, result: int, sixes: int) -> int:
        """The highest tier that holds it. Tiers may end where the dice do, and the top one then takes the rest."""
        highest_first = list(enumerate(self.tiers))[::-1]
        holding = (at for at, tier in highest_first if (sixes >= tier.sixes if tier.sixes else tier.holds(result)))
        return next(chain(holding, (at for at, tier in highest_first if not tier.sixes)))

    @property
    def never_misses_from(self) -> int | None:
        """The least modifier with which no total is a down beat, if there is one."""
        floor, against = self.tiers[1].floor or 0, self.dice.against
        if self.roll.by_stat or (against and floor > against.size):
            return None
        if against:
            floor = max(rivals[floor - 1] for rivals in rivals_of(self.dice)) + 1
        return floor - self.dice.totals[0]

    @property
    def can_miss(self) -> bool:
        return self.chances()[0] > 0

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
            "readings": list(self.roll.readings),
            "tiers": self.tier_dicts(),
            "can_miss": self.can_miss,
            "mean": sum(total * ways for total, ways in totals) / all_ways,
            "totals": {str(total): ways / all_ways for total, ways in totals},
            "modifiers": [{"modifier": each, "tiers": self.tier_dicts(each)} for each in MODIFIERS],
        }

    def records(self, modifier: int = 0) -> list[Record]:
        # A spreadsheet would turn "7-9" and "5/18" into dates.
        return [
            {
                "roll": self.notation,
                "modifier": modifier,
                "tier": tier.words,
                "probability": float(chance),
                "numerator": chance.numerator,
                "denominator": chance.denominator,
            }
            for tier, chance in zip(self.tiers, self.chances(modifier), strict=True)
        ]


def _results(dice: Dice, total: int) -> dict[int, int]:
    """The ways of each result that a total can have: itself, or the number of dice that it beats."""
    if not dice.against:
        return {total: 1}
    beaten = Counter[int]()
    for rivals, ways in rivals_of(dice).items():
        beaten[sum(total > face for face in rivals)] += ways
    return beaten


@dataclass(frozen=True, repr=False, kw_only=True)
class Odds(ChartedResult):
    """Has `modifiers`, the frame across modifiers."""

    request: OddsRequest
    rolls: tuple[RollOdds, ...]
    like: RollOdds | None = None  # the roll that the others' tiers were chosen to imitate
    # For each roll, the modifier that acts most like each modifier to `like`.
    equivalents: tuple[dict[int, int], ...] = ()

    def to_dict(self) -> Record:
        """The first roll's `tiers`, lowest first, each {label, probability, fraction}; `rolls`, each {text, notation,
        reading, readings, stats, comments, tiers, can_miss, mean, totals, modifiers}. A roll to be like is under
        "like", and gives each of the others {equivalents}, each {like_modifier, modifier, tiers}.
        """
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

    def page(self) -> Page:
        from tsl_sim.studies.odds.page import page

        return page(self)

    def chart(self) -> Chart:
        from tsl_sim.studies.odds.chart import chart

        return chart(self)


def as_fraction(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"
