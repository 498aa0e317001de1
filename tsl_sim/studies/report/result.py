"""The answers on a page, and all that it embeds."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tsl_sim.present.page import Page
from tsl_sim.studies.report.record import Embedded
from tsl_sim.studies.report.request import ReportRequest
from tsl_sim.studies.result import Record, Result


class Entry(NamedTuple):
    """One study's answer in a report."""

    result: Result
    heading: str
    gist: list[str]  # for the verdict, unless this is the main study


@dataclass(frozen=True, repr=False, kw_only=True)
class Report(Result):
    """Has `to_html`, the page."""

    request: ReportRequest
    contents: tuple[Entry, ...]  # the main study first
    record: Embedded

    @property
    def parts(self) -> tuple[Result, ...]:
        """Each study's own result, the main one first."""
        return tuple(entry.result for entry in self.contents)

    @property
    def paths(self) -> tuple[Path, ...]:
        return (*self.request.paths, *(path for part in self.parts for path in part.paths))

    def to_html(self) -> str:
        """The whole page."""
        from tsl_sim.studies.report.document import document

        return document(self.contents, self.record)

    def records(self) -> list[Record]:
        return [{"study": part.request.study} | record for part in self.parts for record in part.records()]

    def to_dict(self) -> Record:
        """Each study's own JSON, under its name, such as `odds`."""
        return {part.request.study: part.to_dict() for part in self.parts}

    def page(self) -> Page:
        from tsl_sim.studies.report.page import verdict

        return verdict(self.contents)
