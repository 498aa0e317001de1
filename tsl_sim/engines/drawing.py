"""Answering the rules' requests at random, one outcome a row, without bias."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from math import gcd, lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsl_sim.language import state
from tsl_sim.language.log import Entry
from tsl_sim.rules.columns import Column, width_for
from tsl_sim.rules.engine import Engine
from tsl_sim.rules.table import Table

_FEW_OUTCOMES = 16
_RARE = 1 / 8
_WORTH_NARROWING = 2**13


class Drawing(Engine):
    """`rows` is the size of the table being played; whoever swaps tables sets it."""

    def __init__(self, seed: int, stream: int, listening: bool = False) -> None:
        self.bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(stream,)))
        self.generator = np.random.Generator(self.bits)
        self.listening = listening
        self.rows = 0

    def draw(self, outcomes: tuple[int, ...], weights: tuple[float, ...], rows: Column) -> Column:
        low, high = outcomes[0], outcomes[-1]
        if low == high:
            return Column(low, low, high)
        width, bounds = width_for(low, high), _bounds(weights)
        if bounds[-1] > 2**16:
            cuts = np.array([bound / bounds[-1] for bound in bounds[:-1]])
            positions = cuts.searchsorted(self.generator.random(self.rows), side="right")
            return Column(np.array(outcomes, width)[positions], low, high)
        numbers, scale = self._uniform(bounds[-1])
        if len(outcomes) > _FEW_OUTCOMES or high - low >= len(outcomes) or width.itemsize > 1:
            return Column(_faces(outcomes, bounds).take(numbers // scale), low, high)
        if sides := _sides_of_two_dice(weights):
            pips = numbers // scale
            return Column((pips - pips // sides * (sides - 1)).astype(np.int8) + low, low, high)
        # Consecutive outcomes: counting the bounds passed is several times faster than looking each one up.
        drawn = np.full(self.rows, low, width) if low else None
        for bound in bounds[:-1]:
            passed = (numbers >= bound * scale).view(np.int8)
            drawn = passed if drawn is None else np.add(drawn, passed, out=drawn)
        return Column(drawn, low, high)

    def _uniform(self, ways: int) -> tuple[NDArray[Any], int]:
        """Numbers under `ways * scale`, all equally likely, cut from raw bits. Those over it are drawn again."""
        size = 1 if ways <= 2**8 and 2**8 % ways <= 4 else 2  # redrawing costs more than a second byte
        scale = 2 ** (8 * size) // ways
        numbers = self._raw(self.rows, size)
        if ways * scale < 2 ** (8 * size):
            (rejected,) = (numbers >= ways * scale).nonzero()
            numbers[rejected] = self.generator.integers(ways * scale, size=len(rejected))
        return numbers, scale

    def _raw(self, count: int, size: int) -> NDArray[Any]:
        return self.bits.random_raw(-(-count * size // 8)).view(f"u{size}")[:count]

    def draw_open(self, weights: tuple[float, ...], closed: Sequence[Column], rows: Column) -> Column:
        (here,) = rows.flags(self.rows).nonzero()
        shares = (np.where(mask.array(self.rows)[here], 0, w) for mask, w in zip(closed, weights, strict=True))
        *bounds, whole = accumulate(shares)
        points = self.generator.random(len(here)) * whole
        positions = np.zeros(self.rows, width_for(0, len(bounds)))
        positions[here] = sum((points >= bound) & (bound < whole) for bound in bounds)
        return Column(positions, 0, len(bounds))

    @contextmanager
    def narrowed(self, table: Table, rows: Column) -> Iterator[Callable[[Column], Column]]:
        """Something rare is played on its own rows, gathering only the columns that it touches."""
        whole = self.rows
        if whole < _WORTH_NARROWING or rows.is_constant or np.count_nonzero(rows.values) > whole * _RARE:
            yield lambda column: column
            return
        (here,) = rows.flags(whole).nonzero()
        outer, unwritten = table.state, table.unwritten
        gather = cache(lambda key: (outer[key] if key in outer else unwritten(key)).take(here))
        table.state, table.unwritten, self.rows = {}, gather, len(here)
        yield lambda column: column.take(here)
        written, table.state, table.unwritten, self.rows = table.state, outer, unwritten, whole
        for key, column in written.items():
            if column is not gather(key):
                table[key] = table[key].put(here, column, whole)

    def note(self, table: Table, entry: Entry, rows: Column, amount: Column) -> None:
        if tally := entry.tally():
            table[state.TALLY.of(None, None, tally)] += rows * amount


@lru_cache(maxsize=1024)
def _bounds(weights: tuple[float, ...]) -> tuple[int, ...]:
    """Running totals of the weights, as the smallest whole numbers in the same proportions."""
    exact = [Fraction(str(weight)) for weight in weights]
    denominator = lcm(*(weight.denominator for weight in exact))
    whole = [int(weight * denominator) for weight in exact]
    return tuple(accumulate(weight // gcd(*whole) for weight in whole))


@lru_cache(maxsize=1024)
def _sides_of_two_dice(weights: tuple[float, ...]) -> int:
    """The sides, if these are the ways to roll two like dice, which a division then splits apart; else 0."""
    sides = (len(weights) + 1) // 2
    return sides if weights == (*range(1, sides), *range(sides, 0, -1)) else 0


@lru_cache(maxsize=64)
def _faces(outcomes: tuple[int, ...], bounds: tuple[int, ...]) -> NDArray[Any]:
    return np.repeat(np.array(outcomes, width_for(outcomes[0], outcomes[-1])), np.diff((0, *bounds)))
