"""The ranges of totals that a move tells apart, such as 6-, 7-9 and 10+."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from tsl_sim.dice.dice import Dice
from tsl_sim.errors import InputError
from tsl_sim.files.typed import plain, quoted

T = TypeVar("T")

_LOWEST_HIT = 7
_THE_GAMES_HITS = ((7, 9), (10, 11))  # the second is 10+ under a 12+
_BEATS = 3
_NUMBER = r"(-?[0-9]{1,7})"
_FORMS: dict[str, Callable[..., tuple[int | None, int | None]]] = {
    rf"{_NUMBER}": lambda n: (n, n),
    rf"{_NUMBER}(?:-|to|\.\.\.?){_NUMBER}": lambda low, high: (low, high),
    rf"{_NUMBER}(?:\+|(?:or|and)(?:more|higher|above|over|up|better))": lambda n: (n, None),
    rf"{_NUMBER}(?:-|(?:or|and)(?:less|lower|below|under|fewer|worse))": lambda n: (None, n),
    rf"(?:>=|atleast){_NUMBER}": lambda n: (n, None),
    rf"(?:<=|atmost|upto){_NUMBER}": lambda n: (None, n),
    rf"(?:>|over|above){_NUMBER}": lambda n: (n + 1, None),
    rf"(?:<|under|below){_NUMBER}": lambda n: (None, n - 1),
}


@dataclass(frozen=True)
class Tier:
    floor: int | None
    ceiling: int | None
    sixes: int = 0  # as in 66: it takes so many dice on their highest face, whatever the total

    @property
    def label(self) -> str:
        if self.floor is None:
            return f"{self.ceiling}-"
        if self.ceiling is None:
            return f"{self.floor}+"
        return str(self.floor) if self.floor == self.ceiling else f"{self.floor}-{self.ceiling}"

    @property
    def words(self) -> str:
        """The label in a form that a spreadsheet will not take for a date."""
        if self.sixes:
            return f"{self.sixes} or more dice showing {self.label[: len(self.label) // self.sixes]}"
        if self.floor is None:
            return f"{self.ceiling} or less"
        if self.ceiling is None:
            return f"{self.floor} or more"
        return f"exactly {self.floor}" if self.floor == self.ceiling else f"{self.floor} to {self.ceiling}"

    def holds(self, total: int) -> bool:
        return (self.floor is None or self.floor <= total) and (self.ceiling is None or total <= self.ceiling)

    def outside(self, other: "Tier") -> list["Tier"]:
        """The parts of it that lie below and above the other."""
        parts = []
        if other.floor is not None and (self.floor is None or self.floor < other.floor):
            parts.append(Tier(self.floor, other.floor - 1) if self.holds(other.floor - 1) else self)
        if other.ceiling is not None and (self.ceiling is None or self.ceiling > other.ceiling):
            parts.append(Tier(other.ceiling + 1, self.ceiling) if self.holds(other.ceiling + 1) else self)
        return parts


def read_tier(text: str) -> Tier:
    # A space between two digits stays, so that "7 9" is not 79.
    squeezed = re.sub(r"(?<![0-9]) | (?![0-9])", "", plain(text).lower())
    for form, bounds in _FORMS.items():
        if found := re.fullmatch(form, squeezed):
            floor, ceiling = bounds(*map(int, found.groups()))
            if floor is not None and ceiling is not None and floor > ceiling:
                raise InputError(f'the tier {quoted(text)} runs backwards; did you mean "{ceiling}-{floor}"?')
            return Tier(floor, ceiling)
    raise InputError(f'cannot read {quoted(text)} as a tier; write a range such as "6-", "7-9" or "10+"')


def read_tiers(given: str | Iterable[str], rolls: Iterable[Dice] = ()) -> tuple[Tier, ...]:
    """A whole set of tiers for these `rolls`, lowest first. The first is the down beat, added if it was left out."""
    if isinstance(given, str):
        words = given.split()
        spaced = not re.search("[,;/]", given) and all(map(looks_like_tier, words))
        given = words if spaced else re.split("[,;/]", given)
    tiers = lowest_first(read_tier(text) for text in map(str, given) if text.strip())
    if not tiers:
        raise InputError('no tiers are given; write them as "6-,7-9,10+"')
    rolls = list(rolls)
    for dice in rolls:
        tiers = [_with_its_sixes(tier, dice) for tier in tiers]
    try:
        check_tiers(tiers, max((dice.results[-1] for dice in rolls), default=None))
    except InputError as error:
        raise InputError(f'{error} (a whole set of tiers is written with commas: "6-,7-9,10+")') from None
    for dice in rolls:
        tiers[0] = _lowest_as_meant([tier for tier in tiers if not tier.sixes], dice)
    floor = tiers[0].floor
    return tuple(tiers) if floor is None else (Tier(None, floor - 1), *tiers)


def as_meant(tiers: Mapping[Tier, T], dice: Dice, exclusive: bool = True) -> dict[Tier, T]:
    """`tiers` as these dice make them: a miss such as 2-6 is 6-, a top such as 10-12 is 10+, and 66 is two sixes.

    Unless they are `exclusive`, a higher one ends no lower one, and the highest stays as it is.
    """
    tiers = {_with_its_sixes(tier, dice): value for tier, value in tiers.items()}
    if exclusive:
        check_tiers(tiers, dice.results[-1])
    if not (ordered := lowest_first(tier for tier in tiers if not tier.sixes)):
        return dict(tiers)
    meant = {ordered[0]: _lowest_as_meant(ordered if exclusive else ordered[:1], dice)}
    if exclusive and all(tier.ceiling is not None for tier in ordered):
        meant[ordered[-1]] = Tier(ordered[-1].floor, None)
    return {meant.get(tier, tier): value for tier, value in tiers.items()}


def _with_its_sixes(tier: Tier, dice: Dice) -> Tier:
    """The highest face written twice or more is no total, where the dice cannot come to it."""
    face, label = str(dice.top_face), tier.label
    times = len(label) // len(face)
    is_a_run = times > 1 and label == face * times and int(label) > dice.totals[-1]
    return replace(tier, sixes=times) if is_a_run else tier


def _lowest_as_meant(ordered: Sequence[Tier], dice: Dice) -> Tier:
    """The first tier, with no floor if that was only written because the dice go no lower."""
    tier, unmodified = ordered[0], dice.totals[0] - dice.bonus
    if dice.against:
        return Tier(None, tier.ceiling or 0) if tier.floor == 0 else tier
    if tier.floor is None or tier.floor > max(unmodified, dice.totals[0]):
        return tier
    ceiling = tier.ceiling
    if ceiling is None and len(ordered) > 1:
        ceiling = (ordered[1].floor or 0) - 1
    if ceiling is None or (tier.floor, ceiling) in _THE_GAMES_HITS:
        return tier
    # With no miss written, "2+" under "12+" always hits, and so does "11-15" once a bonus lifts the dice to it.
    could_be_a_hit = tier.ceiling is None or tier.floor > unmodified
    if could_be_a_hit and ceiling >= _LOWEST_HIT and len(ordered) < _BEATS:
        return tier
    return Tier(None, ceiling)


def looks_like_tier(text: str) -> bool:
    """Whether `text` is meant as a tier, even a mistyped one, rather than as a word."""
    start = r"(?:[-+<>=]|at least|at most|up to|over|above|under|below| )*[0-9]"
    return re.match(start, plain(text).lower()) is not None


def lowest_first(tiers: Iterable[Tier]) -> list[Tier]:
    return sorted(tiers, key=lambda tier: (tier.floor is not None, tier.floor or 0))


def check_tiers(tiers: Iterable[Tier], highest: int | None = None) -> None:
    """Refuse tiers that leave a total above the lowest floor with no tier, or with two that rank equally.

    They may end at the `highest` that the dice give, and the top one then takes whatever a bonus adds.
    """
    every = lowest_first(tiers)
    ordered = [tier for tier in every if not tier.sixes]
    if every and not ordered:
        raise InputError(f'"{every[0].label}" needs tiers for the totals beside it, such as "4-5" and "6"')
    for lower, upper in pairwise(ordered):
        if lower.floor == upper.floor:
            fault = "have no floor" if lower.floor is None else f"start at {lower.floor}"
            raise InputError(f'the tiers "{lower.label}" and "{upper.label}" both {fault}; keep one')
    reach: int | None = None
    for tier in ordered:
        if reach is not None and tier.floor is not None and tier.floor > reach + 1:
            gap = Tier(reach + 1, tier.floor - 1)
            raise InputError(f'no tier covers {gap.label}; close the gap below "{tier.label}"')
        if tier.ceiling is None:
            return
        reach = tier.ceiling if reach is None else max(reach, tier.ceiling)
    if reach is not None and (highest is None or reach < highest or ordered[-1].floor is None):
        raise InputError(f'no tier covers totals above {reach}; add "{reach + 1}+" or leave the top tier open')
