"""Leaving something to chance."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from tsl_sim.rules.columns import Column, any_of, column
from tsl_sim.rules.table import Moment

T = TypeVar("T")


def happens(chance: float, at: Moment) -> Column:
    """Those of the moment's rows in which it does."""
    if chance in (0, 1) or not at.rows.any():
        return at.rows & column(chance == 1)
    return at.rows & at.table.engine.draw((0, 1), (round(1 - chance, 15), chance), at.rows)


def by_weight(weights: Mapping[T, float], closed: Mapping[T, Column], at: Moment) -> dict[T, Column]:
    """The rows in which each open option is drawn. A row in which none with any weight is open draws nothing."""
    options = {option: closed[option] for option in closed if weights.get(option) and not closed[option].low}
    shares, engine = tuple(weights[option] for option in options), at.table.engine

    def draw(masks: Sequence[Column], rows: Column) -> Column:
        if any(mask.high for mask in masks):
            return engine.draw_open(shares, masks, rows)
        return engine.draw(tuple(range(len(shares))), shares, rows)

    return one_of_the_open(options, at.rows, draw)


def one_of_the_open(
    closed: Mapping[T, Column], rows: Column, position_of: Callable[[Sequence[Column], Column], Column]
) -> dict[T, Column]:
    """The rows that take each option, where `position_of` settles which one a row takes."""
    masks = list(closed.values())
    if all(mask.high for mask in masks):
        rows = rows & any_of(~mask for mask in masks)
    if not rows.any():
        return {}
    if len(masks) == 1:
        return dict.fromkeys(closed, rows)
    position = position_of(masks, rows)
    taken = {option: rows & position.equals(i) for i, option in enumerate(closed)}
    return {option: here for option, here in taken.items() if here.any()}
