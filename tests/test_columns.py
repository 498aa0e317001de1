"""Columns against Python's own integers."""

import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsl_sim.rules.columns import Column, any_of, column, joined, taken_together, total, width_for

ROWS = 4
EDGES = [sign * 2**bits + step for sign in (1, -1) for bits in (7, 15, 31) for step in (-1, 0)]
NUMBERS = st.one_of(st.integers(-3, 3), st.integers(-200, 200), st.sampled_from(EDGES))
OPERATIONS = {
    "+": (operator.add, operator.add),
    "-": (operator.sub, operator.sub),
    "*": (operator.mul, operator.mul),
    "<": (operator.lt, operator.lt),
    "<=": (operator.le, operator.le),
    ">": (operator.gt, operator.gt),
    ">=": (operator.ge, operator.ge),
    "equals": (Column.equals, operator.eq),
    "at_least": (Column.at_least, max),
    "at_most": (Column.at_most, min),
}


@st.composite
def columns(draw, numbers=NUMBERS):
    """A column and its numbers. Its bounds may be loose, as they become in play."""
    if draw(st.integers(0, 3)) == 0:
        return column(number := draw(numbers)), [number] * ROWS
    values = draw(st.lists(numbers, min_size=ROWS, max_size=ROWS))
    reach = [*values, *draw(st.lists(numbers, max_size=2))]
    return Column(np.array(values, width_for(min(reach), max(reach))), min(reach), max(reach)), values


MASKS = columns(st.integers(0, 1))


def assert_holds(found, numbers):
    numbers = [int(number) for number in numbers]
    assert found.array(ROWS).tolist() == numbers
    assert found.low <= min(numbers) <= max(numbers) <= found.high


@given(columns(), columns())
def test_every_operation_matches_python(left, right):
    for ours, pythons in OPERATIONS.values():
        assert_holds(ours(left[0], right[0]), map(pythons, left[1], right[1]))
        assert_holds(ours(left[0], right[1][0]), [pythons(number, right[1][0]) for number in left[1]])
    assert_holds(left[0].nonzero(), map(bool, left[1]))


@given(columns(), st.lists(st.tuples(st.sampled_from(list(OPERATIONS)), columns(st.integers(-130, 130))), max_size=4))
def test_a_chain_of_operations_widens_and_narrows_without_loss(start, steps):
    found, numbers = start
    for name, (other, others) in steps:
        ours, pythons = OPERATIONS[name]
        found, numbers = ours(found, other), list(map(pythons, numbers, others))
        assert_holds(found, numbers)


@given(MASKS, MASKS)
def test_masks_match_python(left, right):
    (a, xs), (b, ys) = left, right
    assert_holds(a & b, map(operator.and_, xs, ys))
    assert_holds(any_of([a, b]), map(operator.or_, xs, ys))
    assert_holds(a.unless(b), map(operator.gt, xs, ys))
    assert_holds(~a, map(operator.not_, xs))
    assert a.any() == any(xs)
    assert_holds(a, xs)


@given(MASKS, columns(), columns())
def test_choose_matches_python(mask, yes, no):
    assert_holds(mask[0].choose(yes[0], no[0]), [y if m else n for m, y, n in zip(mask[1], yes[1], no[1], strict=True)])


@given(columns())
def test_true_bounds_and_reordering_change_no_value(pair):
    found, numbers = pair
    assert_holds(found.within(min(numbers), max(numbers)), numbers)
    assert_holds(found.take(np.arange(ROWS)[::-1]), numbers[::-1])


@given(st.lists(columns(st.integers(-4, 5)) | MASKS, min_size=1, max_size=9))
def test_columns_gathered_together_or_joined_keep_their_values(pairs):
    found, order = [each for each, _ in pairs], [3, 0, 0, 2]
    for taken, (_, numbers) in zip(taken_together(found, np.array(order)), pairs, strict=True):
        assert_holds(taken, [numbers[row] for row in order])
    whole = joined(found, [ROWS] * len(found))
    assert whole.array(ROWS * len(found)).tolist() == [number for _, numbers in pairs for number in numbers]


@given(columns(st.integers(0, 3)), st.lists(NUMBERS, min_size=4, max_size=4), columns())
def test_looking_up_and_putting_back_match_python(positions, table, other):
    assert_holds(positions[0].look_up(table), [table[position] for position in positions[1]])
    rows = np.array([1, 3])
    expected = [(other if row in rows else positions)[1][row] for row in range(ROWS)]
    assert_holds(positions[0].put(rows, other[0].take(rows), ROWS), expected)


def test_a_long_sum_passes_each_width():
    step = Column.measured(np.array([0, 1, 100, -100]))
    assert_holds(total([step] * 400), [0, 400, 40_000, -40_000])


def test_a_column_is_never_simply_true():
    with pytest.raises(TypeError, match="any"):
        bool(column(1))
