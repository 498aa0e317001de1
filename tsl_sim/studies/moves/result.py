"""What `moves` found."""

from dataclasses import dataclass

from tsl_sim.present.page import Page
from tsl_sim.studies.moves.catalogue import Catalogue
from tsl_sim.studies.moves.request import MovesRequest
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False, kw_only=True)
class Moves(Result):
    request: MovesRequest
    found: Catalogue
    yaml: str | None  # when there is one move: a file that holds it

    @property
    def title(self) -> str:
        return self.found.title

    @property
    def ids(self) -> tuple[str, ...]:
        return self.found.ids

    def records(self) -> list[Record]:
        return [move | {key: " ".join(move[key]) for key in ("says", "assumed")} for move in self.found.records()]

    def to_dict(self) -> Record:
        """The `moves` that were found, and their `yaml`."""
        return {"moves": self.found.records(), "yaml": self.yaml}

    def page(self) -> Page:
        from tsl_sim.studies.moves.page import page

        return page(self)

    def to_markdown(self) -> str:
        """A handout for the table: the rules of each move, with nothing that only a simulation needs."""
        from tsl_sim.present.markdown import to_markdown
        from tsl_sim.studies.moves.page import handout

        return to_markdown(self.in_her_words(handout(self)))
