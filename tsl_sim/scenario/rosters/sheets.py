"""What every source of characters gives: sheets as they were filled in."""

from dataclasses import dataclass, field
from pathlib import Path

from tsl_sim.errors import InputError, Problem
from tsl_sim.files.typed import LONGEST_QUOTE

# A person and a number of Strings. With None for the number, the text is a list that may hold both.
Strings = list[tuple[str, str | None]]


@dataclass
class Sheet:
    """One character, in the file's own words. Empty text is a blank."""

    path: Path
    place: str  # where in the file, such as "row 3"
    name: str = ""
    pronouns: str = ""
    playbook: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, str] = field(default_factory=dict)  # xp, forward and ongoing
    tracks: dict[str, str] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)
    locked: list[str] = field(default_factory=list)
    out: bool = False
    strings: Strings = field(default_factory=list)
    strings_on_her: Strings = field(default_factory=list)
    smitten_with: list[str] = field(default_factory=list)  # each text may be a list
    smitten_with_her: list[str] = field(default_factory=list)
    rolled_with: dict[str, str] = field(default_factory=dict)  # the stat that the sheet rolls, by move
    moves: list[str] | None = None  # None when the source has no place for them

    @property
    def origin(self) -> str:
        return f"{self.path.name}, {self.place}"

    @property
    def is_unfilled(self) -> bool:
        """As a virtual tabletop makes it, before anyone has chosen a playbook or a stat."""
        return not self.playbook and all(value in ("", "0") for value in self.stats.values())

    def error(self, message: str) -> InputError:
        who = f" ({self.name[:LONGEST_QUOTE]})" if self.name else ""
        return InputError(Problem(f"{self.place}{who}: {message}", str(self.path)))
