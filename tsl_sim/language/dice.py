"""The dice of a move: fixed, or a pool whose size a formula gives."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from tsl_sim import limits
from tsl_sim.dice.dice import Dice
from tsl_sim.dice.notation import Sized, read_dice, sized_in, without_stats
from tsl_sim.errors import InputError
from tsl_sim.files.typed import quoted
from tsl_sim.language.formulas import Formula, Read, read_formula

# In the size of a pool, these stand for what the roll would add. It then adds that no more.
STAT, MODIFIER = "stat", "modifier"
_USUAL_SIZE = 3


@dataclass(frozen=True)
class MoveDice:
    usual: Dice  # of a sized pool, a few
    sized: Sized | None = None

    @property
    def notation(self) -> str:
        return f"{self.sized.before}({self.sized.size}){self.sized.after}" if self.sized else self.usual.notation

    @property
    def reading(self) -> str:
        if not self.sized:
            return self.usual.reading
        return self.usual.reading.replace(f"{_USUAL_SIZE} dice", "that many dice", 1)

    @property
    def takes_over(self) -> str | None:
        """STAT or MODIFIER, if its size names one."""
        reads = set(read_formula(self.sized.size).reads()) if self.sized else ()
        return next((word for word in (MODIFIER, STAT) if Read("", word) in reads), None)

    def size(self, taken: int = 0) -> Formula | None:
        """With this for whatever it takes over."""
        if not self.sized:
            return None
        return read_formula(re.sub(rf"(?i)(?<![\w.])({STAT}|{MODIFIER})\b", f"({taken})", self.sized.size))

    def with_size(self, change: Callable[[Formula], Formula]) -> "MoveDice":
        """`change` is not shown the word for what it takes over."""
        if not self.sized:
            return self
        stand_in, word = limits.TURNS - 1, self.takes_over or ""
        size = self.size(stand_in)
        if size is None or (changed := change(size)) == size:
            return self
        count = re.sub(rf"\b{stand_in}\b", word, changed.text) if word else changed.text
        return replace(self, sized=self.sized._replace(size=count))

    def of_size(self, count: int) -> Dice:
        return _of_size(self.sized, count) if self.sized else self.usual


def read_move_dice(text: str) -> MoveDice:
    if (sized := sized_in(text[: limits.FORMULA_LENGTH])) is None:
        return MoveDice(read_dice(text, limits.MOVE_FACES))
    count = read_formula(sized.size)
    if {Read("", STAT), Read("", MODIFIER)} <= set(count.reads()):
        raise InputError(f'the "{MODIFIER}" includes the "{STAT}"; size {quoted(text)} by one of them')
    for size in (0, 1):  # so that play meets no mistake
        _of_size(sized, size)
    return MoveDice(_of_size(sized, _USUAL_SIZE), sized)


@lru_cache(maxsize=256)
def _of_size(sized: Sized, count: int) -> Dice:
    text = f"{sized.before}({sized.size}){sized.after}"
    try:
        return without_stats(sized.with_count(count, most_faces=limits.MOVE_FACES), text)
    except InputError as error:
        raise InputError(f"cannot roll {quoted(text)} with {count:,} dice: {error}") from None
