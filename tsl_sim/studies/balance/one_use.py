"""What one use of a move does, exactly, stat by stat."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.tape import Values
from tsl_sim.language.ids import spoken, titled
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.bench import TINY, Bench, Grid, Ledger, penalties_on
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.ledger import MADE, MISSES
from tsl_sim.studies.balance.reports import ITEMS, OneUse
from tsl_sim.studies.balance.standard import Occasion, Situation, standard


def held(*names: str) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name and name not in rulebook.basic_moves())


def occasions_of(judged: Judged) -> list[Occasion]:
    """Her making it, and then whatever else it could change."""
    move, usual = judged.move, standard().occasions
    events = {event for reaction in move.reacts for event in reaction.to}
    # Other moves lean on the basic ones that are lists, such as the GM's moves.
    is_a_list = judged.name in rulebook.basic_moves() and not move.is_action
    anywhere = is_a_list or events - {each.event for each in usual} or any(not rider.move for rider in move.modifies)
    found = [Occasion(move=name) for name in (*[judged.name] * move.is_action, *judged.ridden)]
    found += (each for each in usual if each.event in events or (anywhere and each.move))
    return list({(each.move, each.event, each.by_friend): each for each in found}.values())


def in_words(occasion: Occasion, judged: Judged) -> str:
    if occasion.event:
        return spoken(occasion.event)
    title = judged.by_its_own_name.move(occasion.move).name or titled(occasion.move)
    return f"a friend's {title}" if occasion.by_friend else title


def one_use(judged: Judged) -> OneUse:
    """A rider or reaction is shown on the first occasion that it changes."""
    having, lacking = Bench(judged.by_its_own_name), Bench(judged.library)
    for occasion in occasions_of(judged):
        is_made = occasion.move == judged.name
        penalties = penalties_on("" if occasion.by_friend else occasion.move, having.cast(_hand(judged, occasion)))
        rows = []
        for condition in (None, *penalties[:1]):
            grid = _grid(judged, penalised=bool(condition))
            ledger = having.trial(_hand(judged, occasion), occasion, grid).ledger()
            if is_made:
                amounts = _when_open(ledger, grid)
            else:
                before = lacking.trial(held(*judged.kit, occasion.move), occasion, grid).ledger()
                amounts = {item: grid.mean(ledger.get(item, 0) - before.get(item, 0)) for item in ITEMS}
            rows += [
                {"stat": stat, "condition": condition}
                | {item: round(float(amounts[item][i]), 9) + 0.0 for item in ITEMS}
                for i, stat in enumerate(judged.library.game.legal_stats)
            ]
            if not (is_made or any(row[item] for row in rows for item in ITEMS)):
                break
        else:
            return OneUse(rows, None if is_made else in_words(occasion, judged))
    return OneUse()


def _hand(judged: Judged, occasion: Occasion) -> tuple[str, ...]:
    return held(judged.name, *judged.kit, occasion.move)


def _grid(judged: Judged, penalised: bool) -> Grid:
    """A stat that a rider swaps in is one higher than the rest, or nobody would take the move."""
    swapped = {read.fact for rider in judged.move.modifies for stat in rider.roll for read in stat.reads()}
    lines = tuple(
        tuple(value + (stat in swapped) for stat in judged.library.game.stats)
        for value in judged.library.game.legal_stats
    )
    return Grid(lines, tuple(each.model_copy(update={"penalised": penalised}) for each in standard().situations))


def _when_open(ledger: Ledger, grid: Grid) -> dict[str, Values]:
    made = np.maximum(grid.mean(ledger.get(MADE, 0)), TINY)
    return {item: grid.mean(ledger.get(item, 0)) / made for item in (*ITEMS, MISSES)}


def down_beats(judged: Judged, stats: Sequence[int]) -> dict[int, float]:
    """Their chance on its roll, or on the first roll that it changes, when she is fresh."""
    bench = Bench(judged.by_its_own_name)
    for occasion in occasions_of(judged):
        if occasion.move and not occasion.by_friend and bench.library.move(occasion.move).roll:
            grid = Grid.at(stats, [Situation()])
            misses = _when_open(bench.trial(_hand(judged, occasion), occasion, grid).ledger(), grid)[MISSES]
            return dict(zip(stats, map(float, misses), strict=True))
    return {}


def sure_rolls(judged: Judged) -> Iterator[str]:
    """The lowest stat at which a roll of its own, or one that it changes, has no down beat left."""
    grid = Grid.at(judged.library.game.legal_stats, [Situation(), Situation(strings=1)])
    having, lacking = (Bench(each, searching=True) for each in (judged.by_its_own_name, judged.library))

    def cannot_miss(bench: Bench, hand: tuple[str, ...], occasion: Occasion) -> NDArray[np.bool_]:
        ledger = bench.trial(hand, occasion, grid).ledger({MISSES: -1})
        return np.asarray((ledger.get(MADE, np.zeros(grid.shape)) > TINY) & (ledger.get(MISSES, 0) < TINY))

    for occasion in occasions_of(judged):
        if occasion.by_friend or not occasion.move or not having.library.move(occasion.move).roll:
            continue
        sure = cannot_miss(having, _hand(judged, occasion), occasion)
        if sure.any() and occasion.move != judged.name:
            sure &= ~cannot_miss(lacking, held(*judged.kit, occasion.move), occasion)
        if sure.any():
            with_string = not sure[:, 0].any()
            stat = judged.library.game.legal_stats[int(sure[:, int(with_string)].argmax())]
            roll = "It" if occasion.move == judged.name else f"With it, {in_words(occasion, judged)}"
            paid = " once she spends a String" if with_string else ""
            yield f"{roll} cannot miss at {stat:+}{paid}, and so earns no XP."
            return
