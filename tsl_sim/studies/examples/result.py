"""What each example is about, and the text of one."""

from dataclasses import dataclass

from tsl_sim.present.page import Page
from tsl_sim.studies.examples.request import ExamplesRequest
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False, kw_only=True)
class Examples(Result):
    """Has the `text` of the one that was named."""

    request: ExamplesRequest
    about: dict[str, str]
    text: str | None = None  # the file itself, when one example was asked for

    def records(self) -> list[Record]:
        return [{"name": name, "about": about} for name, about in self.about.items()]

    def to_dict(self) -> Record:
        """What each of the `examples` is about, and the `text` of the one that was named."""
        return {"examples": self.records(), "text": self.text}

    def page(self) -> Page:
        from tsl_sim.studies.examples.page import page

        return page(self)
