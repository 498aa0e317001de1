"""What `rerun` found."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.page import Page
from tsl_sim.studies.chapter import Name
from tsl_sim.studies.rerun.request import RerunRequest
from tsl_sim.studies.result import Record, Result

Status = Literal["identical", "within_intervals", "changed"]
Figure = Estimate | bool | int | float | str


class Difference(NamedTuple):
    name: Name  # the study, then the way to the figure in its JSON
    was: Figure | None
    now: Figure | None
    status: Status | Literal["added"]  # by a later version than the page's


@dataclass(frozen=True, repr=False, kw_only=True)
class Rerun(Result):
    """Has `status`."""

    request: RerunRequest
    parts: tuple[Result, ...]
    """Each study's result, as recomputed."""
    inputs: tuple[str, ...]
    """Each input file, as YAML that needs no other."""
    styles_changed: bool
    """Whether the shipped styles now differ from the page's own, which the rerun used."""
    not_checked: tuple[str, ...]
    """What the rerun cannot vouch for, a sentence each."""
    verdict: Page  # as recomputed
    figures: list[Difference]
    edits: list[Difference]  # found on the page's face, or by its digests
    versions: dict[str, str]  # of the rerun
    written: tuple[Path, ...] = ()  # the files in which the inputs were handed back

    @property
    def differences(self) -> list[Difference]:
        return [*self.figures, *self.edits]

    @property
    def status(self) -> Status:
        """The worst of any figure: identical, within_intervals or changed."""
        found = {figure.status for figure in self.differences}
        if "changed" in found:
            return "changed"
        return "within_intervals" if "within_intervals" in found else "identical"

    def records(self) -> list[Record]:
        return [
            {"study": each.name[0], "figure": " > ".join(each.name[1:]), "status": each.status}
            | {"was": _value(each.was), "now": _value(each.now)}
            for each in self.differences
        ]

    def to_dict(self) -> Record:
        """The `status`; how many `figures` were compared, those `changed`, and what was `not_checked`;
        `styles_changed`; the `studies` and `inputs`; `page_versions` and `versions`.
        """
        embedded = self.request.page.record
        return {
            "status": self.status,
            "figures": len(self.figures),
            "changed": [record for record in self.records() if record["status"] == "changed"],
            "not_checked": list(self.not_checked),
            "styles_changed": self.styles_changed,
            "studies": [{"study": run.study, "flags": run.flags} for run in embedded.runs],
            "inputs": list(self.inputs),
            "page_versions": embedded.versions,
            "versions": self.versions,
        }

    def page(self) -> Page:
        from tsl_sim.studies.rerun.page import page

        return page(self)


def _value(figure: Figure | None) -> object:
    return figure.mean if isinstance(figure, Estimate) else figure
