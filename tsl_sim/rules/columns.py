"""One whole number for each scene in a batch.

A column knows its bounds, which does three jobs. Arithmetic runs in 8 bits until a bound says that it cannot. What
is the same in every scene stays a plain number, so unused mechanics cost nothing. And a test that the bounds settle
is never computed. A mask is a column of 0s and 1s.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any
from weakref import ReferenceType, ref

import numpy as np
from numpy.typing import NDArray

# An engine that splits and merges rows must regather every column in use, so its columns enrol in a register.
# The references are weak: a temporary dies when it goes out of scope, and then no longer keeps equal rows apart.
Register = list[ReferenceType["Column"]]

_LEAST, _MOST = np.minimum.reduce, np.maximum.reduce  # the methods go through Python first
_BYTE, _BOOL = np.dtype(np.int8), np.dtype(np.bool_)


def width_for(low: int, high: int) -> np.dtype[Any]:
    reach = max(-low - 1, high)
    return _BYTE if reach < 2**7 else np.dtype(np.int16 if reach < 2**15 else np.int32 if reach < 2**31 else np.int64)


class Column:
    """Treat it as immutable. `values` is an array, or a plain number when `low == high`."""

    __slots__ = ("__weakref__", "high", "low", "register", "values")

    def __init__(self, values: Any, low: int, high: int, register: Register | None = None) -> None:
        self.values: Any = low if low == high else values
        self.low, self.high, self.register = low, high, register
        if register is not None and low != high:
            register.append(ref(self))

    @staticmethod
    def measured(values: NDArray[Any], register: Register | None = None) -> "Column":
        """A column with the tightest bounds, and the narrowest width, for these values."""
        low, high = (int(_LEAST(values)), int(_MOST(values))) if len(values) else (0, 0)
        return Column(values.astype(width_for(low, high), copy=False), low, high, register)

    def take(self, rows: NDArray[np.intp], register: Register | None = None) -> "Column":
        return self if self.is_constant else Column.measured(self.values.take(rows, mode="clip"), register)

    def put(self, rows: NDArray[np.intp], part: "Column", length: int) -> "Column":
        """A copy in which these rows hold `part`."""
        low, high = min(self.low, part.low), max(self.high, part.high)
        if low == high:
            return self
        values = self.array(length).astype(width_for(low, high))
        values[rows] = part.values
        return Column(values, low, high)

    def array(self, rows: int) -> NDArray[Any]:
        return np.full(rows, self.low, width_for(self.low, self.low)) if self.is_constant else np.asarray(self.values)

    def flags(self, rows: int) -> NDArray[np.bool_]:
        """A mask as an array to index with."""
        return self.array(rows).view(_BOOL)

    @property
    def is_constant(self) -> bool:
        return self.low == self.high

    def __bool__(self) -> bool:
        raise TypeError("a column holds many scenes; ask whether it holds in any()")

    def __repr__(self) -> str:
        return f"Column({self.values}, {self.low}..{self.high})"

    # Masks

    def any(self) -> bool:
        if self.low == self.high:
            return self.low != 0
        flags = self.values.view(_BOOL)
        if flags[flags.argmax()]:  # argmax stops at the first hit, which any() does not
            return True
        self.values = self.high = 0
        return False

    def __and__(self, other: "Column") -> "Column":
        if self.low or not other.high or self is other:
            return other
        if other.low or not self.high:
            return self
        return Column(self.values & other.values, 0, 1, self.register)

    def __or__(self, other: "Column") -> "Column":
        if other.low or not self.high or self is other:
            return other
        if self.low or not other.high:
            return self
        return Column(self.values | other.values, 0, 1, self.register)

    def __invert__(self) -> "Column":
        return Column(self.values ^ 1, 1 - self.high, 1 - self.low, self.register)

    def unless(self, other: "Column") -> "Column":
        """`self & ~other` in one pass."""
        if not other.high or not self.high:
            return self
        if other.low or self is other:
            return NO
        return self._test(np.greater, other)

    def choose(self, yes: "Column | int", no: "Column | int") -> "Column":
        """`yes` where this mask holds, else `no`."""
        yes, no = column(yes), column(no)
        if self.is_constant:
            return yes if self.low else no
        return (no + self * (yes - no)).within(min(yes.low, no.low), max(yes.high, no.high))

    # Arithmetic

    def __add__(self, other: "Column | int") -> "Column":
        other = column(other)
        if other.low == 0 == other.high:
            return self
        if self.low == 0 == self.high:
            return other
        return self._apply(np.add, other, self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Column | int") -> "Column":
        other = column(other)
        if other.low == 0 == other.high:
            return self
        return self._apply(np.subtract, other, self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Column | int") -> "Column":
        other = column(other)
        if other.low == 1 == other.high:
            return self
        if self.low == 1 == self.high:
            return other
        corners = (self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high)
        return self._apply(np.multiply, other, min(corners), max(corners))

    def at_least(self, other: "Column | int") -> "Column":
        if isinstance(other, int) and self.low == other - 1:
            return (self + (self < other)).within(other, max(self.high, other))
        return (self < other).choose(other, self).within(max(self.low, column(other).low), None)

    def at_most(self, other: "Column | int") -> "Column":
        if isinstance(other, int) and self.high == other + 1:
            return (self - (self > other)).within(min(self.low, other), other)
        return (self > other).choose(other, self).within(None, min(self.high, column(other).high))

    def within(self, low: int | None, high: int | None) -> "Column":
        """The same column, with bounds that the rules guarantee in every row."""
        low = self.low if low is None else max(low, self.low)
        high = self.high if high is None else min(high, self.high)
        if low == self.low and high == self.high:
            return self
        return Column(self.values.astype(width_for(low, high), copy=False), low, high, self.register)

    def look_up(self, table: Sequence[int]) -> "Column":
        """Each row's entry in the table. A table of one entry serves every row."""
        if self.is_constant or len(table) == 1:
            return column(table[self.low if len(table) > 1 else 0])
        entries = table[self.low : self.high + 1]
        low, high = min(entries), max(entries)
        if low == high:
            return column(low)
        values = np.array(table).astype(width_for(low, high)).take(self.values, mode="clip")
        return Column(values, low, high, self.register)

    # Comparisons, which give masks

    def __gt__(self, other: "Column | int") -> "Column":
        other = column(other)
        if self.low > other.high or self.high <= other.low:
            return YES if self.low > other.high else NO
        if self.low == 0 == other.low == other.high and self.high == 1:
            return self
        return self._test(np.greater, other)

    def __lt__(self, other: "Column | int") -> "Column":
        return column(other) > self

    def __ge__(self, other: "Column | int") -> "Column":
        return self > other - 1

    def __le__(self, other: "Column | int") -> "Column":
        return self < other + 1

    def equals(self, other: "Column | int") -> "Column":
        other = column(other)
        if self.low >= other.high:
            return self <= other
        if self.high <= other.low:
            return self >= other
        return self._test(np.equal, other)

    def nonzero(self) -> "Column":
        return self > 0 if self.low >= 0 else ~self.equals(0)

    def _apply(self, operation: Callable[..., Any], other: "Column", low: int, high: int) -> "Column":
        if low == high:
            return column(low)
        register = other.register if self.low == self.high else self.register
        least, most = min(low, self.low, other.low), max(high, self.high, other.high)
        if least >= -128 and most <= 127:
            return Column(operation(self.values, other.values), low, high, register)
        wide = operation(self.values, other.values, dtype=width_for(least, most))
        # Bounds drift apart over a long scene, so look at the real values before staying wide.
        return Column.measured(wide, register)

    def _test(self, test: Callable[..., Any], other: "Column") -> "Column":
        register = other.register if self.low == self.high else self.register
        return Column(test(self.values, other.values).view(_BYTE), 0, 1, register)


_SMALL = {number: Column(number, number, number) for number in range(-128, 128)}
NO, YES = _SMALL[0], _SMALL[1]


def column(value: Column | int) -> Column:
    if isinstance(value, Column):
        return value
    return _SMALL[value] if value in _SMALL else Column(value, value, value)


def taken_together(columns: Sequence[Column], rows: NDArray[np.intp]) -> list[Column]:
    """Each column's `take`. A gather costs as much as ten passes, so narrow columns share one, packed into a byte."""
    taken: dict[int, Column] = {}
    for lane in _lanes(columns):
        packed = total((columns[i] - columns[i].low) * (1 << shift) for i, shift in lane.items())
        gathered = packed.values.take(rows, mode="clip")
        for i, shift in lane.items():
            digits = gathered >> shift & (1 << _bits(columns[i])) - 1
            taken[i] = Column.measured(digits) + columns[i].low
    return [taken[i] if i in taken else each.take(rows) for i, each in enumerate(columns)]


def _bits(each: Column) -> int:
    return (each.high - each.low).bit_length()


def _lanes(columns: Sequence[Column]) -> list[dict[int, int]]:
    """For each byte, the positions of the columns in it and how far each is shifted."""
    lanes, used = list[dict[int, int]](), 7
    for i, each in enumerate(columns):
        if 0 < _bits(each) <= 3:
            if used + _bits(each) > 7:
                lanes.append({})
                used = 0
            lanes[-1][i] = used
            used += _bits(each)
    return lanes


def total(columns: Iterable[Column]) -> Column:
    return sum(columns, NO)


def joined(parts: Sequence[Column], sizes: Sequence[int]) -> Column:
    """One column after another."""
    low, high = min(part.low for part in parts), max(part.high for part in parts)
    if low == high or len(parts) == 1:
        return parts[0]
    return Column(np.concatenate([part.array(size) for part, size in zip(parts, sizes, strict=True)]), low, high)


def any_of(masks: Iterable[Column]) -> Column:
    found = NO
    for mask in masks:
        found |= mask
    return found
