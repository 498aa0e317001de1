"""A report's verdict: the answer of its main study, and the gist of the others."""

from collections.abc import Sequence

from tsl_sim.present.page import Page
from tsl_sim.studies.report.result import Entry


def verdict(contents: Sequence[Entry]) -> Page:
    main = contents[0].result.page()
    return Page(main.title, [*main.answer, *(paragraph for entry in contents[1:] for paragraph in entry.gist)])
