"""What reading a party left out or assumed: in full for its owner, and without her private words for anyone else."""

import re
from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from tsl_sim import limits
from tsl_sim.errors import InputError, listed
from tsl_sim.scenario.rosters.sheets import Sheet

Kind = Literal["warnings", "left_out", "assumptions"]

_LEADS: dict[Kind, str] = {"warnings": "Check ", "left_out": "Left out for ", "assumptions": "Assumed for "}


class _Note(NamedTuple):
    kind: Kind
    about: str
    remark: str


def briefly(complaint: str) -> str:
    """A complaint about an unknown word without its list of choices, which would drown the other notes."""
    return re.sub('"; (?!did you mean)[^"]*$', '"', complaint)


class Notes:
    """The same remark about several PCs is made once."""

    def __init__(self) -> None:
        self._public: dict[_Note, _Note] = {}  # what may be published of each note
        self._remarks: set[str] = set()

    def add(self, kind: Kind, about: Sheet | str, remark: str, *, public: str = "something") -> None:
        """Only `public` is published, with the PC's name if this is about a PC who plays. It must quote nothing."""
        own, shown = (about.name, about.name) if isinstance(about, Sheet) else (about, "the roster")
        self._keep(_Note(kind, own, remark), _Note(kind, shown, public))

    def add_public(self, kind: Kind, name: str, remark: str) -> None:
        """For a note made wholly of the game's words, numbers and the names of characters in the scenario."""
        self._keep(_Note(kind, name, remark), _Note(kind, name, remark))

    def _keep(self, note: _Note, public: _Note) -> None:
        self._public[note] = public
        self._remarks.add(note.remark)
        if len(self._remarks) > limits.ROSTER_NOTES:
            limit = f"over the limit of {limits.ROSTER_NOTES} things left out of a party"
            raise InputError(f"{limit}, at {note.about}: {note.remark}")

    def of(self, kind: Kind) -> list[str]:
        """In full, for the owner's eyes."""
        return _grouped(list(self._public), kind)

    def sentences(self) -> list[str]:
        """In full, for the owner's eyes."""
        return _sentences(list(self._public))

    def public_sentences(self) -> list[str]:
        """Fit to stand among the assumptions of an answer or of a published report."""
        counted = [
            note._replace(remark=f"{note.remark} ({count} times)") if count > 1 else note
            for note, count in Counter(self._public.values()).items()
        ]
        says_less = any(note != public for note, public in self._public.items())
        return _sentences(counted) + (["`tsl-sim party FILE` shows more about the roster."] if says_less else [])


def _grouped(notes: list[_Note], kind: Kind) -> list[str]:
    about = defaultdict(list)
    for note in notes:
        if note.kind == kind:
            about[note.remark].append(note.about)
    return [f"{listed(names)}: {remark}" for remark, names in about.items()]


def _sentences(notes: list[_Note]) -> list[str]:
    said = (lead + note for kind, lead in _LEADS.items() for note in _grouped(notes, kind))
    return [note if note.endswith("?") else f"{note}." for note in said]
