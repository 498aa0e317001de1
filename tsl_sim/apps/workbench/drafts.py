"""The designer's text. Only she changes it, or agrees to have it replaced."""

from dataclasses import dataclass, replace
from typing import Self

import tsl_sim
from tsl_sim.files.text import read_text
from tsl_sim.language.ids import titled
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import EXAMPLES

_ADVICE = "# Under the same id this replaces the official move. Give it a new id and name to make a new one.\n"


@dataclass(frozen=True)
class Offer:
    title: str
    text: str


@dataclass(frozen=True)
class Draft:
    text: str
    is_edited: bool = False  # whether it holds work of hers that may be nowhere else
    offer: Offer | None = None  # waits for her yes or no

    @classmethod
    def usual(cls) -> Self:
        return cls(read_text(EXAMPLES["draft-move"]))

    def typed(self, text: str) -> Self:
        return self if text == self.text else replace(self, text=text, is_edited=True)

    def offered(self, title: str, text: str) -> Self:
        waiting = replace(self, offer=Offer(title, text))
        is_shipped = not self.is_edited and (self.text.startswith(_ADVICE) or self.text == self.usual().text)
        return waiting if self.text.strip() and not is_shipped else waiting.accepted()

    def started_from(self, move: str) -> Self:
        official = tsl_sim.moves(move)
        return self.offered(official.title, f"{_ADVICE}{official.yaml}")

    def accepted(self) -> Self:
        return type(self)(self.offer.text) if self.offer else self

    def declined(self) -> Self:
        return replace(self, offer=None)


def official_moves() -> dict[str, str]:
    """Each one's id by its label, the basic moves first."""
    groups = {"basic": rulebook.basic_moves()} | {name: rulebook.moves_of(name) for name in rulebook.PLAYBOOK_FILES}
    labels: dict[str, str] = {}
    for group, moves in groups.items():
        for name, move in moves.items():
            labels.setdefault(name, f"{titled(group)}: {move.name or titled(name)}")
    return {label: name for name, label in labels.items()}
