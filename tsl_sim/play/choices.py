"""Deciding: by a habit, by chance, or by asking an engine that is solving for this side."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from tsl_sim.model.habits import SKIP, USE, Habit
from tsl_sim.play.columns import NO, Column, any_of, column
from tsl_sim.play.table import Moment

T = TypeVar("T")


def habit_for(decision: str, moment: Moment) -> Habit:
    if (habit := moment.me.habits.choices.get(decision)) is not None:
        return habit
    move = moment.table.cast.moves.get(decision)
    return (move and move.prefer) or ()


def is_solved_for(moment: Moment) -> bool:
    return moment.table.engine.decides_for == moment.me.side


def _is_left_to_engine(habit: Sequence[Any] | Mapping[Any, float], moment: Moment) -> bool:
    return is_solved_for(moment) or (moment.table.engine.fills_gaps and not habit)


def pick(habit: Sequence[Any] | Mapping[Any, float], closed: Mapping[T, Column], moment: Moment) -> dict[T, Column]:
    """The rows in which `me` takes each option. `closed` lists them all in written order."""
    closed = {option: mask for option, mask in closed.items() if not mask.low}
    rows, picks = moment.rows, dict[T, Column]()
    if _is_left_to_engine(habit, moment):
        return _drawn(dict.fromkeys(closed), closed, moment)
    if isinstance(habit, Mapping):
        weights = {option: habit[option] for option in closed if habit.get(option)}
        picks = _drawn(weights, closed, moment)
        if any(not closed[option].high for option in weights):
            return picks
        rows, habit = rows.unless(any_of(picks.values())), ()
    for option in dict.fromkeys((*habit, *closed)):
        if option in closed and (taken := rows.unless(closed[option])).any():
            picks[option] = picks.get(option, NO) | taken
            if not (rows := rows & closed[option]).any():
                break
    return picks


def by_weight(weights: Mapping[T, float], closed: Mapping[T, Column], moment: Moment) -> dict[T, Column]:
    """Chance alone picks among the open options, whoever is solving."""
    return _drawn({option: w for option, w in weights.items() if w and not closed[option].low}, closed, moment)


def _drawn(weights: Mapping[T, Any], closed: Mapping[T, Column], moment: Moment) -> dict[T, Column]:
    """Weights of None leave it to the engine to decide."""
    engine, masks = moment.table.engine, [closed[option] for option in weights]
    always_open = any(not mask.high for mask in masks)
    rows = moment.rows if always_open else moment.rows & any_of(~mask for mask in masks)
    if not rows.any():
        return {}
    if len(weights) == 1:
        return dict.fromkeys(weights, rows)
    if None in weights.values():
        position = engine.decide(masks, rows, moment.me.side)
    elif any(mask.high for mask in masks):
        position = engine.draw_open(tuple(weights.values()), masks, rows)
    else:
        position = engine.draw(tuple(range(len(weights))), tuple(weights.values()), rows)
    picks = {option: rows & position.equals(i) for i, option in enumerate(weights)}
    return {option: taken for option, taken in picks.items() if taken.any()}


def happens(chance: float, moment: Moment) -> Column:
    if chance in (0, 1) or not moment.rows.any():
        return moment.rows & column(chance == 1)
    return moment.rows & moment.table.engine.draw((0, 1), (round(1 - chance, 15), chance), moment.rows)


def agrees(decision: str, inclined: Column, moment: Moment) -> Column:
    """The rows in which `me` takes an offer: by her `choices`, else wherever she is `inclined` to."""
    habit = moment.me.habits.choices.get(decision, ())
    if _is_left_to_engine(habit, moment) or USE in habit or SKIP in habit:
        return pick(habit, {USE: NO, SKIP: NO}, moment).get(USE, NO)
    return moment.rows & inclined
