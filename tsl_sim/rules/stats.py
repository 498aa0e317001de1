"""Which stat a roll adds: the best of those that the move and its riders leave open."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tsl_sim.language.formulas import Formula, read_formula
from tsl_sim.language.steps import BEST
from tsl_sim.rules.columns import NO, YES, Column, any_of
from tsl_sim.rules.formulas import value
from tsl_sim.rules.penalties import stat_penalty
from tsl_sim.rules.resources import bonus_for
from tsl_sim.rules.table import Layer, Moment, Use, riders_among


class Stat(NamedTuple):
    formula: Formula
    at: Moment  # of the move or rider that offers it
    rows: Column  # outside the move's own rows they mean nothing

    @property
    def names(self) -> list[str]:
        return [read.fact for read in self.formula.reads() if read.subject in ("", "me")]


def take_stat(use: Use, layers: Sequence[Layer], family: tuple[str, ...], called_for: str | None) -> Column:
    """What it adds, with any bonus that is only for that stat."""
    at = layers[0].at
    best, taken = best_stat(layers, family, called_for)
    for stat in taken:
        if stat.at is not at:
            stat.at.where(stat.rows).sign()
        if minded := at.table.cast.needs.stats:
            stat_penalty(stat.names, layers, family, stat.rows)  # for the record
            for name in minded.intersection(stat.names):
                use.stats[name] = use.stats.get(name, NO) | (at.rows & stat.rows)
    for rider, here in riders_among(layers):
        if rider.cannot_roll:
            here.sign()
    return best


def best_stat(layers: Sequence[Layer], family: tuple[str, ...], called_for: str | None) -> tuple[Column, list[Stat]]:
    """Its worth, and each stat with the rows that take it: the earliest on a tie. With none open, she adds nothing."""
    at = layers[0].at
    best, found, taken = NO, NO, list[Stat]()
    for stat in _on_offer(layers, called_for):
        worth = value(stat.formula, stat.at)
        if at.table.cast.needs.stats:
            worth += bonus_for(stat.names, family, at) - stat_penalty(stat.names, layers, family, NO)
        rows = stat.rows.unless(_forbidden(stat, layers)) if len(layers) > 1 else stat.rows
        better = rows & (worth > best if found.low else ~found | (worth > best))
        best, found = better.choose(worth, best), found | rows
        if len(layers) > 1 or at.table.cast.needs.stats:
            taken = [each._replace(rows=each.rows.unless(better)) for each in taken]
            taken.append(stat._replace(rows=better))
    return best, taken


def _on_offer(layers: Sequence[Layer], called_for: str | None) -> Iterator[Stat]:
    """Of two riders that force a stat, the later has its way."""
    (move, at), riders, free = layers[0], riders_among(layers), YES
    for rider, here in reversed(riders):
        if rider.must_roll:
            yield from (Stat(formula, here, here.rows & free) for formula in rider.must_roll)
            free = free.unless(here.rows)
    for formula in (read_formula(called_for),) if called_for else move.roll:
        yield Stat(formula, at, free)
    for rider, here in riders:
        yield from (Stat(formula, here, here.rows & free) for formula in rider.roll)


def _forbidden(stat: Stat, layers: Sequence[Layer]) -> Column:
    at, rows = layers[0].at, NO
    for rider, here in riders_among(layers):
        if rider.cannot_roll and set(rider.cannot_roll) & set(stat.names):
            rows |= here.rows
        elif BEST in rider.cannot_roll:
            rows |= here.rows & any_of(_is_her_best(name, at) for name in stat.names)
    return rows


def _is_her_best(name: str, at: Moment) -> Column:
    """Of several that are as high, only the first is."""
    names = at.table.cast.game.stats
    if name not in names:
        return NO
    stats, place = [at.table.stat(at.me, each) for each in names], names.index(name)
    beaten = any_of(other >= stats[place] for other in stats[:place])
    return ~(beaten | any_of(other > stats[place] for other in stats[place + 1 :]))
