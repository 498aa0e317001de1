"""Faults of design, short of a loop: false choices, rolls that cannot miss, and combinations."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tsl_sim.errors import InputError
from tsl_sim.language.game import BOOK
from tsl_sim.language.ids import spoken
from tsl_sim.language.steps import Option
from tsl_sim.language.walk import effects_in
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.bench import Grid, Trial
from tsl_sim.studies.balance.ledger import MADE, Pick, prices, with_ties_broken
from tsl_sim.studies.balance.loops import loop_on, loops
from tsl_sim.studies.balance.official import Yardstick
from tsl_sim.studies.balance.standard import TINY, Occasion, Situation
from tsl_sim.studies.balance.verdict import Figures
from tsl_sim.studies.balance.worth import Scales, occasion_of

_NUDGE = 1e-6  # enough to settle a tie between options, and nothing else
_MOST_COMBINATIONS = 3


def false_choices(scales: Scales) -> Iterator[str]:
    """Options with mechanics that she would always or never take. One that is only story is never faulted."""
    if (occasion := scales.main_occasion) is None:
        return
    trial, priced = scales.having(occasion), with_ties_broken(prices(scales.bench.rates))
    offered = [pick for pick in trial.engine.accounts if isinstance(pick, Pick) and pick.side == "players"]
    options = scales.move.all_options
    picks = [pick for pick in offered if pick.option in options and _is_priced(options[pick.option])]
    picks = [pick for pick in picks if pick.move == scales.name or pick.option not in scales.move.options]
    always = []
    for pick in picks:
        if not trial.at_prices(priced | {pick: _NUDGE})[pick].any():
            yield f'"{spoken(pick.option)}" is never the best pick at these exchange rates.'
            continue
        grudging = trial.at_prices(priced | {pick: -_NUDGE})
        hits = grudging.get(MADE, 1) - grudging.get("miss_xp", 0)
        if (grudging[pick] > hits - TINY).all():
            always.append(pick)
    if 0 < len(always) < len(picks):
        yield from (f'"{spoken(pick.option)}" is always the best pick, so it is no real choice.' for pick in always)


def _is_priced(option: Option) -> bool:
    """Not so for one that is only story, or that moves a track and so pays later."""
    return bool(option.do) and not any(effect.track for effect in effects_in(option))


def sure_rolls(scales: Scales) -> Iterator[str]:
    """The lowest stat at which a roll of its own, or one that it changes, has no down beat left."""
    wide = replace(scales, grid=Grid.at(BOOK.legal_stats, [Situation(), Situation(strings=1)]))
    own = [occasion_of(scales.name)] if scales.action else []
    for occasion in own + scales.occasions:
        if occasion.by_friend or not occasion.move or not scales.bench.move(occasion.move).roll:
            continue
        sure = _cannot_miss(wide.having(occasion))
        if occasion.move != scales.name:
            sure &= ~_cannot_miss(wide.lacking(occasion))
        if sure.any():
            with_string = not sure[:, 0].any()
            stat = BOOK.legal_stats[int(sure[:, int(with_string)].argmax())]
            roll = "It" if occasion.move == scales.name else f"With it, {scales.title_of(occasion.move)}"
            paid = " once she spends a String" if with_string else ""
            yield f"{roll} cannot miss at {stat:+}{paid}, and so earns no XP."


def _cannot_miss(trial: Trial) -> np.ndarray:
    ledger = trial.at_prices({"miss_xp": -1})
    return np.asarray((ledger.get(MADE, np.zeros(trial.grid.shape)) > TINY) & (ledger.get("miss_xp", 0) < TINY))


def combinations(scales: Scales, yardstick: Yardstick) -> list[str]:
    """Official moves, and others in its file, with which it gains more than the two would apart."""
    names = dict.fromkeys([*rulebook.playbook_moves(), *scales.bench.file.moves])
    notable, own_loops = yardstick.bands.strong / 2, loops(scales)
    known = {each.id: each for each in yardstick.moves if each.id not in scales.bench.file.moves}
    found = []
    for name in (name for name in names if name != scales.name and name not in rulebook.basic_moves()):
        other = Scales(scales.bench, name, scales.grid)
        if not (meetings := _meetings(scales, other)):
            continue
        title = scales.title_of(name)
        try:
            extra = max(_extra(scales, other, occasion, known.get(name)) for occasion in meetings)
            new = [loop for each in meetings if each.move and (loop := loop_on(each, scales, name))]
            if new and not own_loops and not loops(other):
                found.append((np.inf, f"Together with {title} it makes a loop. {new[0]}"))
            elif extra > notable + TINY:
                found.append(
                    (extra, f"Together with {title} it adds {extra:.2f} more to a roll than the two do apart.")
                )
        except InputError:
            found.append((np.inf, f"It and {title} set each other off too many times to be weighed together."))
    return [sentence for _, sentence in sorted(found, reverse=True)[:_MOST_COMBINATIONS]]


def _meetings(scales: Scales, other: Scales) -> list[Occasion]:
    """The occasions that matter most to each, on which the other could have a hand."""
    met = []
    if (own := scales.main_occasion) and (
        own in other.occasions or (own.move == scales.name and _joins(other, scales))
    ):
        met.append(own)
    if other.move.is_action and _joins(scales, other):
        met.append(occasion_of(other.name))
    return met


def _joins(passive: Scales, made: Scales) -> bool:
    """Whether a rider or reaction of one could act while the other is made."""
    family = {made.name, made.move.counts_as}
    riders = any(
        family & {*rider.move, *passive.move.chosen_moves} if rider.move else made.move.roll
        for rider in passive.move.modifies
    )
    return riders or passive.reacts_in_moves


def _extra(scales: Scales, other: Scales, occasion: Occasion, known: Figures | None) -> float:
    """What the pair gains on this occasion beyond the sum of what each gains alone, for each roll."""
    rates, grid = scales.bench.rates, scales.grid
    both = scales.having(occasion, other.name).worth(rates)
    if occasion.move in (scales.name, other.name):
        made, passive = (scales, other) if occasion.move == scales.name else (other, scales)
        usual = max(0.0, known.worth if known and passive is other else passive.worth())
        extra = grid.mean(both - made.having(occasion).worth(rates)).mean() - usual
    else:
        extra = grid.mean(both - other.having(occasion).worth(rates) - scales.change(occasion, rates)).mean()
    return float(extra * scales.share(scales.move.once) * other.share(other.move.once))
