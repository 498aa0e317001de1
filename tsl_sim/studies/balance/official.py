"""The official moves, measured as homebrew is, and where a move stands among them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist, hypot
from typing import TypeVar

from tsl_sim.language.narrative import is_narrative
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.bench import Bench, Grid
from tsl_sim.studies.balance.cache import cached
from tsl_sim.studies.balance.ledger import prices
from tsl_sim.studies.balance.loops import loops
from tsl_sim.studies.balance.standard import TINY
from tsl_sim.studies.balance.verdict import Bands, Figures
from tsl_sim.studies.balance.worth import Scales, rounded, stat_step, suited_to
from tsl_sim.studies.request import Progress

T = TypeVar("T")

_RELATIVES = 3


def official_moves() -> list[str]:
    """The basic moves that can be made, and every playbook's moves and features."""
    return [*(name for name, move in rulebook.basic_moves().items() if move.is_action), *rulebook.playbook_moves()]


def scales_for(bench: Bench, name: str, displaces: str | None = None) -> Scales:
    return Scales(bench, name, suited_to(bench.move(name), Grid.at()), displaces)


def figures_of(scales: Scales) -> Figures:
    helps, hurts = scales.can()
    replaced = rulebook.basic_moves().get(scales.name)  # to empty a basic move is to change the game
    return Figures(
        id=scales.name,
        name=scales.title_of(scales.name),
        worth=rounded(scales.worth()),
        score=rounded(scales.score()),
        chance=scales.chance,
        ledger={item: rounded(amounts.mean()) for item, amounts in scales.ledger().items()},
        loops=tuple(loops(scales)),
        narrative=is_narrative(scales.move) and (replaced is None or is_narrative(replaced)),
        helps=helps,
        hurts=hurts,
        displaces=scales.displaces,
    )


def counting(items: Iterable[T], progress: Progress | None) -> Iterator[T]:
    listed = list(items)
    for done, item in enumerate(listed):
        if progress:
            progress(done, len(listed))
        yield item


@dataclass(frozen=True)
class Yardstick:
    bench: Bench
    moves: Sequence[Figures]

    @staticmethod
    def measured(bench: Bench, progress: Progress | None = None) -> "Yardstick":
        def work_out() -> list[Figures]:
            # A bench of its own for each move lets go of that move's logs.
            names = counting(official_moves(), progress)
            return [figures_of(scales_for(bench.with_file(bench.file), name)) for name in names]

        return Yardstick(bench, cached(Figures, bench.settings, work_out))

    @cached_property
    def bands(self) -> Bands:
        return Bands.set_by(self.moves)

    @cached_property
    def stat_step(self) -> float:
        return stat_step(self.bench)

    def rank(self, move: Figures) -> int:
        """By score and then by worth; 1 is the strongest, and equals share a rank."""
        return 1 + sum((each.score, each.worth) > (move.score, move.worth) for each in self.moves)

    def relatives(self, move: Figures) -> list[Figures]:
        """The official moves whose ledgers, at the exchange rates, are nearest to this one's."""

        def priced(each: Figures) -> list[float]:
            return [each.ledger[item] * price for item, price in prices(self.bench.rates).items()]

        def distance(each: Figures) -> float:
            """Relative to their sizes, or every small move would be kin to those that do nothing."""
            one, other = priced(each), priced(move)
            return dist(one, other) / max(hypot(*one) + hypot(*other), TINY)

        others = [each for each in self.moves if each != move]
        return sorted(others, key=distance)[:_RELATIVES]
