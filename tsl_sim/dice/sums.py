"""What each piece of dice notation means: a roll while it is being read."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from tsl_sim.dice.pools import Die, Pool
from tsl_sim.errors import InputError

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Sum:
    pools: tuple[Pool, ...] = ()
    bonus: int = 0
    stats: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    bracketed: bool = False
    against: Pool | None = None
    readings: tuple[str, ...] = ()  # that were taken where platforms differ

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(
            self.pools + other.pools,
            self.bonus + other.bonus,
            self.stats + other.stats,
            self.labels + other.labels,
            readings=self.readings + other.readings,
        )

    def noting(self, reading: str) -> "Sum":
        return replace(self, readings=(*self.readings, reading))

    def __neg__(self) -> "Sum":
        pools = tuple(replace(pool, sign=-pool.sign) for pool in self.pools)
        return replace(self, pools=pools, bonus=-self.bonus)

    def pool(self) -> Pool:
        """All the dice as one pool."""
        if not self.pools:
            raise InputError("there are no dice to keep, drop or reroll")
        if len(self.pools) == 1:
            return self.pools[0]
        if any(pool.sign < 0 or not pool.is_plain for pool in self.pools):
            raise InputError("only dice that are simply added can form one pool")
        counts: Counter[Die] = Counter()
        for pool in self.pools:
            counts.update(dict(pool.dice))
        return Pool(tuple(counts.items()))

    def changed(self, change: Callable[[Pool], Pool]) -> "Sum":
        pool = self.pool()
        if pool.rerolls_lowest:
            raise InputError("rerolling the lowest die must be the last step, and can be done once")
        return replace(self, pools=(change(pool),))

    def rerolling_lowest(self) -> "Sum":
        return self.changed(lambda pool: replace(pool, rerolls_lowest=True))

    def rerolling(self, matches: Callable[[int], bool], *, repeats: bool) -> "Sum":
        def change(pool: Pool) -> Pool:
            if pool.is_of_totals:
                raise InputError("put the reroll inside the braces, on the dice that it is for")
            if not any(matches(face) for die, _ in pool.dice for face in die.faces):
                raise InputError("the reroll matches no face of the dice")
            pools = (Pool(((_rerolling(die, matches, repeats), count),)) for die, count in pool.dice)
            return replace(pool, dice=Sum(tuple(pools)).pool().dice)

        if self.pool().kept == self.pool().size:
            return self.changed(change)
        return self.changed(change).noting("The reroll is taken to come before the keep or drop, as in Roll20.")


def _rerolling(die: Die, matches: Callable[[int], bool], repeats: bool) -> Die:
    if die.rerolled and die.repeats != repeats:
        raise InputError("a die can be rerolled once or repeatedly, but not both")
    rerolled = {*die.rerolled, *filter(matches, die.faces)}
    if repeats and rerolled == set(die.faces):
        raise InputError("every face is rerolled, so the rolling would never end")
    return Die(die.faces, tuple(sorted(rerolled)), repeats and bool(rerolled))
