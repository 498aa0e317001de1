"""Playing many scenes to their end in blocks large enough to hide Python's own cost."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.drawing import EPOCH, NO_ALIASES, Drawing, Listener, keys_of
from tsl_sim.engines.watching import between_turns
from tsl_sim.language.state import Slot
from tsl_sim.rules.cast import Cast, State
from tsl_sim.rules.columns import NO, Column, joined, taken_together
from tsl_sim.rules.decisions import Policy
from tsl_sim.rules.table import VARIANT, Table
from tsl_sim.rules.turns import LIVE, open_scene, step

BLOCK_ROWS = 2**19
_FEW_ROWS = 2**9
_WORTH_REPACKING = 0.65  # the share of a block still live at which dropping the rest pays for itself


class Block(NamedTuple):
    state: State
    places: NDArray[np.int32]  # each row's place among all those of its run: by variant, then by trial

    @property
    def rows(self) -> int:
        return len(self.places)

    def take(self, rows: NDArray[np.intp], keep: Callable[[Slot], bool] = lambda _: True) -> "Block":
        slots = list(filter(keep, self.state))
        state = dict(zip(slots, taken_together([self.state[slot] for slot in slots], rows), strict=True))
        return Block(state, self.places.take(rows, mode="clip"))


class Run:
    """Some trials of some variants. The trials must lie in one epoch."""

    def __init__(
        self,
        variants: int,
        trials: range,
        seed: int,
        listener: Listener | None = None,
        aliases: Mapping[str, str] = NO_ALIASES,
    ) -> None:
        self.variants, self.trials, self.seed = variants, trials, seed
        self.listener, self.aliases = listener, aliases
        self._keys = np.tile(keys_of(seed, trials), variants)

    def fresh(self, whole: bool = False) -> list[Block]:
        every = np.arange(len(self._keys), dtype=np.int32)
        rows = len(every) if whole else BLOCK_ROWS
        parts = (every[start : start + rows] for start in range(0, len(every), rows))
        return [Block({VARIANT: self._variant_at(places)}, places) for places in parts]

    def _variant_at(self, places: NDArray[np.int32]) -> Column:
        return Column.measured(places // len(self.trials)) if self.variants > 1 else NO

    def engine(self, block: Block, scene: tuple[int, ...] = ()) -> Drawing:
        keys = self._keys.take(block.places, mode="clip")
        return Drawing(keys, (self.seed, self.trials.start // EPOCH, *scene), self.listener, self.aliases)


def join(blocks: Sequence[Block], cast: Cast) -> Block:
    """One block from several. A slot that a block has not written still has its starting value."""
    if len(blocks) == 1:
        return blocks[0]

    def column_of(slot: Slot, block: Block) -> Column:
        return block.state[slot] if slot in block.state else block.state[VARIANT].look_up(cast.starts_of(slot))

    slots, sizes = dict.fromkeys(slot for block in blocks for slot in block.state), [block.rows for block in blocks]
    state = {slot: joined([column_of(slot, block) for block in blocks], sizes) for slot in slots}
    return Block(state, np.concatenate([block.places for block in blocks]))


def play_out(
    cast: Cast,
    policy: Policy,
    engine_for: Callable[[Block], Drawing],
    blocks: Iterable[Block],
    keep: Callable[[Slot], bool] = lambda _: True,
) -> Iterator[Block]:
    """Open a scene in every row and play it out. Yields blocks of ended scenes with the slots to `keep`.

    Blocks thin out as their scenes end, so the survivors wait by step number and go on together.
    """
    waiting: dict[int, list[Block]] = defaultdict(list)
    waiting[0] = list(blocks)[::-1]
    while waiting:
        number = min(waiting)
        queue, together = waiting[number], list[Block]()
        while queue and (not together or sum(b.rows for b in together) + queue[-1].rows <= BLOCK_ROWS * 5 // 4):
            together.append(queue.pop())
        if not queue:
            del waiting[number]
        block = join(together, cast)
        engine = engine_for(block)
        number, live = _play_until_thin(Table(cast, engine, policy, block.state), engine, number, bool(waiting))
        if live.any():
            waiting[number].append(block.take(live.nonzero()[0]))
            yield block.take((~live).nonzero()[0], keep)
        else:
            yield Block({slot: column for slot, column in block.state.items() if keep(slot)}, block.places)


def _play_until_thin(table: Table, engine: Drawing, number: int, others_wait: bool) -> tuple[int, NDArray[np.bool_]]:
    if number == 0:
        engine.begin("opening")
        open_scene(table)
    # In a small block the cost is Python's, not the rows', so repacking it helps only to join others.
    thin = engine.rows * _WORTH_REPACKING if others_wait or engine.rows > _FEW_ROWS else 0
    while table[LIVE].any():
        between_turns()
        engine.begin(number)
        step(table, number)
        number += 1
        if not table[LIVE].is_constant and np.count_nonzero(table[LIVE].values) <= thin:
            break
    return number, table[LIVE].flags(engine.rows)
