"""What `read` found."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent, wrap

from tsl_sim.files.documents import to_yaml
from tsl_sim.present.english import assumed, describe
from tsl_sim.present.escaping import printable
from tsl_sim.present.page import Page
from tsl_sim.reading.advice import wording_like
from tsl_sim.reading.pages import Reading
from tsl_sim.reading.text import Clause
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.read.request import ReadRequest
from tsl_sim.studies.result import Record, Result

_WIDTH = 110


@dataclass(frozen=True, repr=False, kw_only=True)
class Read(Result):
    """Has `moves`, `unread`, `yaml`, and a `scenario` that any study takes."""

    request: ReadRequest
    reading: Reading
    scenario: Scenario  # which any study takes in place of a file

    @property
    def moves(self) -> Record:
        """By id, as in a file."""
        return {move.id: move.keys for move in self.reading.moves}

    @property
    def unread(self) -> list[str]:
        return [clause.text for _, clause in self.clauses() if clause.kind == "unread"]

    @property
    def yaml(self) -> str:
        """With her own words above each move."""
        playbooks = to_yaml({"playbooks": self.reading.playbooks}) if self.reading.playbooks else ""
        moves = (_comment(move.words) + to_yaml({move.id: move.keys}) for move in self.reading.moves)
        return playbooks + ("moves:\n" + indent("\n".join(moves), "  ") if self.moves else "")

    def clauses(self) -> Iterator[tuple[str | None, Clause]]:
        """Each with the id of its move."""
        yield from ((None, clause) for clause in self.reading.others)
        yield from ((move.id, clause) for move in self.reading.moves for clause in move.clauses)

    def records(self) -> list[Record]:
        return [
            {"move": move, "line": clause.line, "text": clause.text, "read_as": clause.kind, "note": clause.note}
            | {"try": wording_like(clause.text) if clause.kind == "unread" else ""}
            for move, clause in self.clauses()
        ]

    def to_dict(self) -> Record:
        """`moves`, `playbooks` and their `yaml`; what each `says`; what is `unread`; `clauses`, which accounts for
        every word.
        """
        says = {name: describe(name, self.scenario) + assumed(name, self.scenario) for name in self.moves}
        found = {"moves": self.moves, "playbooks": self.reading.playbooks, "unread": self.unread}
        return found | {"clauses": self.records(), "says": says, "yaml": self.yaml}

    def page(self) -> Page:
        from tsl_sim.studies.read.page import page

        return page(self)


def _comment(lines: tuple[str, ...]) -> str:
    return "".join(f"# {part}\n" for line in lines for part in wrap(printable(line), _WIDTH))
