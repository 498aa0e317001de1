"""What every source of characters gives: sheets as they were filled in, and notes for the user."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem, listed
from tsl_sim.model.typed import LONGEST_QUOTE

Kind = Literal["warnings", "left_out", "assumptions"]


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
    strings: list[tuple[str, str | None]] = field(default_factory=list)  # with None, the text may hold the count
    smitten_with: list[str] = field(default_factory=list)
    moves: list[str] | None = None  # None when the source has no place for them

    @property
    def origin(self) -> str:
        return f"{self.path.name}, {self.place}"

    def error(self, message: str) -> InputError:
        who = f" ({self.name[:LONGEST_QUOTE]})" if self.name else ""
        return InputError(Problem(f"{self.place}{who}: {message}", str(self.path)))


def briefly(complaint: str) -> str:
    """A complaint about an unknown word without its list of choices, which would drown the other notes."""
    return re.sub('"; (?!did you mean)[^"]*$', '"', complaint)


class Notes:
    """What the user must be told. The same remark about several PCs is made once."""

    def __init__(self) -> None:
        self._about: dict[tuple[Kind, str], dict[str, None]] = {}

    def add(self, kind: Kind, about: str, remark: str) -> None:
        self._about.setdefault((kind, remark), {})[about] = None
        if len(self._about) > limits.ROSTER_NOTES:
            raise InputError(
                f"over the limit of {limits.ROSTER_NOTES} things left out of a party, at {about}: {remark}"
            )

    def of(self, kind: Kind) -> list[str]:
        return [f"{listed(about)}: {remark}" for (each, remark), about in self._about.items() if each == kind]

    def sentences(self) -> list[str]:
        """All of them, worded to stand among a scene's other assumptions."""
        leads: dict[Kind, str] = {"warnings": "Check ", "left_out": "Left out for ", "assumptions": "Assumed for "}
        notes = (lead + note for kind, lead in leads.items() for note in self.of(kind))
        return [note if note.endswith("?") else f"{note}." for note in notes]
