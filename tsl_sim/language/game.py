"""The words and numbers of one game: the book's, or a hack's."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tsl_sim.dice.tiers import Tier
from tsl_sim.files.text import fold
from tsl_sim.language.dice import MoveDice
from tsl_sim.language.ids import titled

RULEBOOK = Path(__file__).parent.parent / "rulebook"

# The basic moves that the rules themselves call on.
STAGGER = "stagger"
GM_MOVES = "down_beat"
TEMPT = "influence_with_a_string"
GET_CLOSE = "defy_disaster"
SUPPORT = "emotional_support"
WINS_STRINGS = "entice"
NEED_CLOSENESS = frozenset({"fight", "entice"})

EVERY_ROLL = "all"  # what a Condition may penalise, besides moves and stats


@dataclass(frozen=True, kw_only=True)
class Game:
    """Stats and Conditions go by their own names here. A renamed move keeps its id, and only reads differently."""

    stats: tuple[str, ...]
    lowest_stat: int
    highest_stat: int
    conditions: tuple[str, ...]
    penalises: Mapping[str, tuple[str, ...]]  # by Condition
    penalty: int
    own_penalties: Mapping[str, int]  # of the Conditions that have another
    string_advance_at: int
    string_advance_xp: int
    xp_for_a_miss: int
    xp_per_advance: int
    xp_per_advance_in_a_one_shot: int
    dice: MoveDice
    floors: tuple[int, int]  # of a mixed beat and of an up beat
    highest_threshold: int
    everyone: tuple[str, ...]
    without: tuple[str, ...]
    rename: Mapping[str, str]  # her word as she typed it, by the book's id
    spellings: Mapping[str, str]  # of stats and Conditions, as typed

    def __hash__(self) -> int:
        return hash((self.stats, self.conditions, self.floors))

    @property
    def legal_stats(self) -> range:
        return range(self.lowest_stat, self.highest_stat + 1)

    @property
    def most_strings(self) -> int:
        """That a PC holds on one person."""
        return self.string_advance_at - 1

    @property
    def tiers(self) -> tuple[Tier, Tier, Tier]:
        """A down beat, a mixed beat and an up beat."""
        mixed, up = self.floors
        return Tier(None, mixed - 1), Tier(mixed, up - 1), Tier(up, None)

    def hampering(self, rolls: Collection[str]) -> list[str]:
        """The Conditions that name any of these moves or stats."""
        return [condition for condition, penalised in self.penalises.items() if any(m in rolls for m in penalised)]

    def penalty_of(self, condition: str) -> int:
        return self.own_penalties.get(condition, self.penalty)

    def renamed(self, of_the_book: str) -> str:
        return fold(self.rename[of_the_book]) if of_the_book in self.rename else of_the_book

    def in_the_book(self, hers: str) -> str:
        return next((word for word in self.rename if self.renamed(word) == hers), hers)

    def own(self, word: str) -> str:
        """The stat or Condition that it means. The book's word will do, unless she has given that a new meaning."""
        return self.aliases.get(word, word)

    @cached_property
    def aliases(self) -> dict[str, str]:
        hers = (*self.stats, *self.conditions)
        return {word: self.renamed(word) for word in self.rename if self.renamed(word) in hers and word not in hers}

    def move_called(self, identifier: str) -> str:
        """The id of the official move or playbook that has this for its new name, or else itself."""
        return identifier if identifier in (*self.stats, *self.conditions) else self.in_the_book(identifier)

    def title_of(self, word: str) -> str:
        """A stat or Condition as it is printed."""
        return as_a_title(self.spellings.get(word, word))


def as_a_title(typed: str) -> str:
    return titled(typed) if typed.islower() else typed
