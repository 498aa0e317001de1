"""A report's verdict: the answer of each of its studies."""

from collections.abc import Sequence

from tsl_sim.present.page import Page, page_of
from tsl_sim.studies.reporting.study import Report


def page(result: Report) -> Page:
    return verdict([page_of(part) for part in result.parts], [part.topic for part in result.parts])


def verdict(pages: Sequence[Page], topics: Sequence[str]) -> Page:
    """The main study's whole answer, then the first paragraph of each other that gives advice."""
    main, *others = pages
    advice = [page.answer[0] for page, topic in zip(others, topics[1:], strict=True) if topic != "replay"]
    return Page(main.title, [*main.answer, *advice])
