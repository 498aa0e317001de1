"""A report as one HTML document that needs no network and no scripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeGuard

from jinja2.utils import htmlsafe_json_dumps

from tsl_sim.files.documents import to_yaml
from tsl_sim.present.html import filled, style_sheet
from tsl_sim.present.page import Bullets, Listing, Page, Section
from tsl_sim.present.pictures import Picture, picture_of
from tsl_sim.studies.report.page import verdict
from tsl_sim.studies.report.record import ELEMENT, Embedded, digests_of, split_page
from tsl_sim.studies.report.result import Entry
from tsl_sim.studies.report.runs import name_of, runs_table, software
from tsl_sim.studies.result import ChartedResult

_ASSUMPTIONS = "Assumptions"


@dataclass(frozen=True)
class _Shown:
    id: str
    heading: str
    answer: list[str]
    picture: Picture | None
    sections: list[Section]


def document(contents: Sequence[Entry], record: Embedded) -> str:
    face = face_of(contents, record)
    sealed = record.model_copy(update={"digests": digests_of(face, record)})
    before, opening, after = face.rpartition(f'id="{ELEMENT}">')
    data = htmlsafe_json_dumps(sealed.model_dump(exclude_unset=True), separators=(",", ":"))
    return f"{before}{opening}{data}{after}\n"


def face_of(contents: Sequence[Entry], record: Embedded) -> str:
    """The page with an empty place for its record."""
    pages, opening = [entry.result.page() for entry in contents], verdict(contents)
    assumed = (item for page in pages for each in page.sections if _is_assumptions(each) for item in each.items)
    html = filled(
        "report.html",
        opening=opening,
        chapters=[_shown(entry, page, opening) for entry, page in zip(contents, pages, strict=True)],
        assumptions=Bullets("", list(dict.fromkeys(assumed))),
        runs=runs_table(record),
        inputs=[Listing(name_of(entry), to_yaml(entry.data)) for entry in record.inputs],
        styles=record.styles and Listing("", to_yaml(record.styles)),
        software=software(record.versions),
        element=ELEMENT,
        **style_sheet("report.css"),
    )
    return split_page(html)[0]


def _is_assumptions(section: Section) -> TypeGuard[Bullets]:
    return isinstance(section, Bullets) and section.title == _ASSUMPTIONS


def _shown(entry: Entry, page: Page, opening: Page) -> _Shown:
    result = entry.result
    return _Shown(
        result.request.study,
        entry.heading,
        [] if page.answer == opening.answer[: len(page.answer)] else list(page.answer),
        picture_of(result.chart()) if isinstance(result, ChartedResult) else None,
        [section for section in page.sections if not _is_assumptions(section)],
    )
