"""Playing many scenes to their end in blocks large enough to hide Python's own cost."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tsl_sim.engines.drawing import Drawing
from tsl_sim.language.state import Slot
from tsl_sim.rules.cast import Cast, State
from tsl_sim.rules.columns import Column
from tsl_sim.rules.decisions import Policy
from tsl_sim.rules.table import Table
from tsl_sim.rules.turns import LIVE, open_scene, step

BLOCK_ROWS = 2**18
_WORTH_REPACKING = 0.45  # the share of a block still live at which dropping the rest pays for itself


class Block(NamedTuple):
    state: State
    rows: int

    def take(self, rows: NDArray[np.intp], keep: Callable[[Slot], bool] = lambda _: True) -> "Block":
        return Block({key: column.take(rows) for key, column in self.state.items() if keep(key)}, len(rows))


def join(blocks: list[Block], cast: Cast) -> Block:
    """One block from several. A column that a block has not written still has its starting value."""
    if len(blocks) == 1:
        return blocks[0]
    state = {}
    for key in dict.fromkeys(key for block in blocks for key in block.state):
        parts = [block.state.get(key, cast.start_of(key)) for block in blocks]
        low, high = min(part.low for part in parts), max(part.high for part in parts)
        if low == high:
            state[key] = parts[0]
        else:
            arrays = [part.array(block.rows) for part, block in zip(parts, blocks, strict=True)]
            state[key] = Column(np.concatenate(arrays), low, high)
    return Block(state, sum(block.rows for block in blocks))


def fresh(trials: int) -> list[Block]:
    return [Block({}, min(BLOCK_ROWS, trials - done)) for done in range(0, trials, BLOCK_ROWS)]


def play_out(
    cast: Cast, engine: Drawing, policy: Policy, blocks: Iterable[Block], keep: Callable[[Slot], bool] = lambda _: True
) -> Iterator[Block]:
    """Open a scene in every row and play it out. Yields blocks of ended scenes with the columns to `keep`.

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
        table, engine.rows = Table(cast, engine, policy, block.state), block.rows
        number, live = _play_until_thin(table, number, block.rows, bool(waiting))
        if live.any():
            waiting[number].append(block.take(live.nonzero()[0]))
            yield block.take((~live).nonzero()[0], keep)
        else:
            yield Block({key: column for key, column in block.state.items() if keep(key)}, block.rows)


def _play_until_thin(table: Table, number: int, rows: int, others_wait: bool) -> tuple[int, NDArray[np.bool_]]:
    if number == 0:
        open_scene(table)
    # In a small block the cost is Python's, not the rows', so repacking it helps only to join others.
    thin = rows * _WORTH_REPACKING if others_wait or rows > BLOCK_ROWS // 16 else 0
    while table[LIVE].any():
        step(table, number)
        number += 1
        if not table[LIVE].is_constant and np.count_nonzero(table[LIVE].values) <= thin:
            break
    return number, table[LIVE].flags(rows)
