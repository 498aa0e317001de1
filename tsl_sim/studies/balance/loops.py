"""Ways to gain Strings, XP or recovery over and over, at no risk or cost."""

from collections.abc import Hashable, Iterator, Mapping

import numpy as np

from tsl_sim.engines.tape import Values
from tsl_sim.errors import listed
from tsl_sim.studies.balance.bench import Trial, tracks_in_use
from tsl_sim.studies.balance.ledger import COSTS, prices
from tsl_sim.studies.balance.standard import TINY, Occasion
from tsl_sim.studies.balance.worth import Scales, occasion_of

# Each gain, with the cost that cancels it.
_GAINS = {"Strings": ("strings_gained", "strings_spent"), "XP": ("xp", ""), "recovery": ("cleared", "taken")}
_RISKS = [cost for cost in COSTS if cost != "story_costs"]
_CAUTIOUS: dict[Hashable, float] = dict.fromkeys(_RISKS, -1e6) | {gain: 1.0 for gain, _ in _GAINS.values()}
_LONGEST_RUN = 25


def loops(scales: Scales) -> list[str]:
    """A sentence for each loop that the move opens."""
    return [loop for occasion in _at_will(scales) if (loop := loop_on(occasion, scales))]


def loop_on(occasion: Occasion, scales: Scales, *others: str) -> str | None:
    """The loop, if any, that this occasion is for a PC who also holds `others`."""
    involved = filter(None, (scales.name, *others, occasion.move))
    if any(Scales(scales.bench, name, scales.grid).chance < 1 for name in involved):
        return None  # the story, and so the GM, rations it
    if not (gains := _free_gains(scales.having(occasion, *others), scales, occasion)):
        return None
    if lasting := [gain for gain in _lasting_gains(scales, occasion, others) if gain in gains]:
        return f"{_way_in(scales, occasion)} gives {listed(lasting)} at no risk or cost, as often as she likes."
    return None


def _at_will(scales: Scales) -> Iterator[Occasion]:
    if scales.action:
        yield occasion_of(scales.name)
    yield from (each for each in scales.occasions if each.move or each.event == "my_turn")


def _way_in(scales: Scales, occasion: Occasion) -> str:
    if occasion.move == scales.name:
        return "Making it"
    if occasion.event:
        return "Letting her turn come round"
    return f"With it, {scales.in_words(occasion)}"


def _free_gains(trial: Trial, scales: Scales, occasion: Occasion, less: Trial | None = None) -> list[str]:
    """What some way of picking gains in some situation. Without dice, a cost that is paid back in kind is none."""
    rolled = bool(occasion.move and scales.bench.move(occasion.move).roll)
    gains = set()
    usual = dict[Hashable, float](prices(scales.bench.rates).items())
    for priced in [_CAUTIOUS] if rolled else [_CAUTIOUS, usual]:
        ledger = trial.at_prices(priced)
        earlier = less.at_prices(priced) if less else {}
        gains |= _gains_in({key: sums - earlier.get(key, 0) for key, sums in ledger.items()}, netted=not rolled)
    return [gain for gain in _GAINS if gain in gains]


def _gains_in(ledger: Mapping[Hashable, Values], netted: bool) -> set[str]:
    nets = {name: ledger.get(gain, 0) - ledger.get(cost, 0) for name, (gain, cost) in _GAINS.items()}
    repaid = [cost for _, cost in _GAINS.values()] if netted else []
    balances = [*nets.values(), ledger.get("forward", 0), ledger.get("ongoing", 0)]
    balances += (-ledger.get(cost, 0) for cost in _RISKS if cost not in repaid)
    safe = np.all(np.broadcast_arrays(*(np.greater(each, -TINY) for each in balances)), axis=0)
    return {name for name, net in nets.items() if np.any(safe & np.greater(net, TINY))}


def _lasting_gains(scales: Scales, occasion: Occasion, others: tuple[str, ...]) -> list[str]:
    """Those that still come once any limit, gate or stock of charges has run out, with no help from the story."""
    held, file = scales.held(scales.name, *others, occasion.move), scales.bench.file
    cast = scales.bench.cast(held)
    withheld = {fact: float(chance == 1) for fact, chance in cast.scenario.fiction.items()}
    bench = scales.bench.with_file(file.model_copy(update={"fiction": withheld}))
    run = min(_LONGEST_RUN, max([1, *(cast.scenario.tracks[track].max for _, track in tracks_in_use(cast, occasion))]))
    shorter, longer = (bench.trial(held, occasion, scales.grid, repeats) for repeats in (run, 2 * run))
    return _free_gains(longer, scales, occasion, less=shorter)
