"""What a play log has shown of one table."""

from collections.abc import Iterable
from math import sqrt
from typing import Annotated

from pydantic import BeforeValidator, Field

from tsl_sim.files.text import name_meant
from tsl_sim.language.references import ByCharacter
from tsl_sim.language.values import Described, Name, Weight, read_whole

TYPICAL_ROLLS = 40  # the typical mix of moves weighs as much as this many logged rolls

Positive = Annotated[Weight, Field(gt=0)]


class Learned(Described):
    """As `tsl-sim learn` writes it."""

    rolls: Annotated[int, Field(ge=0), BeforeValidator(read_whole)] = 0
    """How many rolls `players.favours` was fitted to. The more, the less the panel varies the mix of moves."""
    spotlight: Annotated[dict[Name, Positive], ByCharacter] = {}
    """Each PC's share of the rolls, where 1 is an even share. A name that is not in the party is passed over."""
    rolls_a_session: Positive | None = None
    """How many rolls the table gets through."""

    @property
    def doubt(self) -> float:
        """How much of the panel's spread in the mix of moves is left."""
        return sqrt(TYPICAL_ROLLS / (TYPICAL_ROLLS + self.rolls))

    def weights_of(self, party: Iterable[str]) -> dict[str, float]:
        names = tuple(party)
        shares = {name_meant(logged, names): share for logged, share in self.spotlight.items()} | self.spotlight
        return {name: shares[name] for name in names if name in shares}
