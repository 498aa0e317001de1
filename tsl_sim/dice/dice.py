"""Dice, reduced to what the rules need: how many ways each total can come up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import gcd

from tsl_sim.dice.counting import count_lowest_rerolls, count_totals
from tsl_sim.dice.pools import Pool
from tsl_sim.errors import InputError


@dataclass(frozen=True)
class Dice:
    notation: str  # tidied, and readable again by `read_dice`
    reading: str  # the same in words
    totals: tuple[int, ...]  # ascending
    ways: tuple[int, ...]  # for each total, in lowest terms
    pools: tuple[Pool, ...] = field(repr=False, compare=False)
    bonus: int = field(repr=False, compare=False)  # already part of the totals
    against: Pool | None = field(
        default=None, repr=False, compare=False
    )  # dice that the total tries to beat, each alone

    @property
    def results(self) -> range:
        """What its tiers are about, with nothing added: its totals, or how many dice it beats."""
        return range(self.against.size + 1) if self.against else range(self.totals[0], self.totals[-1] + 1)

    @property
    def top_face(self) -> int:
        return max(die.faces[-1] for pool in self.pools for die, _ in pool.dice)

    def with_advantage(self) -> "Dice":
        """One more die, dropping the lowest."""
        return dice_of(with_extra_die(self.pools, advantage=True), self.bonus, self.against)

    def with_disadvantage(self) -> "Dice":
        """One more die, dropping the highest."""
        return dice_of(with_extra_die(self.pools, advantage=False), self.bonus, self.against)

    def lowest_die_rerolls(self) -> dict[tuple[int, int], int]:
        """The ways, in lowest terms, of each (total as rolled, total with its lowest kept die rerolled)."""
        if any(pool.sign < 0 or pool.rerolls_lowest for pool in self.pools):
            raise InputError(
                f"cannot reroll the lowest die of {self.notation}, which subtracts dice or rerolls its lowest already"
            )
        joint = count_lowest_rerolls(self.pools)
        common = gcd(*joint.values())
        return {
            (before + self.bonus, after + self.bonus): ways // common for (before, after), ways in sorted(joint.items())
        }


@lru_cache(maxsize=256)
def dice_of(pools: tuple[Pool, ...], bonus: int = 0, against: Pool | None = None) -> Dice:
    """The sum of these pools and a flat bonus."""
    counts = count_totals(pools)
    common = gcd(*counts.values())
    parts = [(pool.sign, pool.notation(), pool.reading()) for pool in pools]
    if bonus:
        parts.append((bonus, str(abs(bonus)), str(abs(bonus))))
    notation = "".join(("+" if sign > 0 else "-") + text for sign, text, _ in parts)
    reading = ", ".join(("plus " if sign > 0 else "minus ") + words for sign, _, words in parts)
    if against:
        notation, reading = f"{notation} vs {against.notation()}", f"{reading}, to beat each of {against.reading()}"
    return Dice(
        notation.removeprefix("+"),
        reading.removeprefix("plus "),
        tuple(total + bonus for total in counts),
        tuple(ways // common for ways in counts.values()),
        pools,
        bonus,
        against,
    )


def with_extra_die(pools: Sequence[Pool], *, advantage: bool) -> tuple[Pool, ...]:
    """In a mixed roll the extra die is one more of the biggest that is added, and joins that die's pool."""
    at = max(range(len(pools)), key=lambda i: (pools[i].sign, pools[i].biggest_die().mean()))
    dropping_lowest = advantage == (pools[at].sign > 0)
    return (
        *pools[:at],
        pools[at].with_extra_die("lowest" if dropping_lowest else "highest"),
        *pools[at + 1 :],
    )
