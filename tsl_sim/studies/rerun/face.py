"""Whether what a page shows is what its figures say."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tsl_sim.studies.registry import STUDIES
from tsl_sim.studies.report.document import face_of
from tsl_sim.studies.report.record import digests_of
from tsl_sim.studies.report.result import Entry
from tsl_sim.studies.rerun.passages import Edit, Face, besides, read_face
from tsl_sim.studies.rerun.request import SavedPage
from tsl_sim.studies.rerun.result import Difference
from tsl_sim.studies.rerun.traces import figure_for_figure
from tsl_sim.version import versions

_DIGESTED = {"face": "what it shows", "numbers": "its embedded figures"}


def check_face(
    page: SavedPage, contents: Sequence[Entry], figures: Sequence[Difference]
) -> tuple[list[Difference], list[str]]:
    """The edits to what the page shows, and what could not be checked."""
    edits, not_checked = _beside_a_fresh_one(page, contents, figures)
    edits += _by_its_digests(page)
    return [Difference(("page", each.chapter), each.was, each.now, "changed") for each in edits], not_checked


def _by_its_digests(page: SavedPage) -> Iterator[Edit]:
    if page.record.digests is None:
        return
    for key, digest in digests_of(page.face, page.record):
        if digest != getattr(page.record.digests, key):
            yield Edit(_DIGESTED[key], "edited since it was made", "as made")


def _beside_a_fresh_one(
    page: SavedPage, contents: Sequence[Entry], figures: Sequence[Difference]
) -> tuple[list[Edit], list[str]]:
    old, record = read_face(page.face), page.record
    if any(each.status == "changed" for each in figures):
        return [], ["The page's words, tables and charts were not compared with the rerun, since its data differs."]
    if not (old.passages or old.charts):
        return [], ["The page shows nothing, so only its embedded data was checked."]
    fresh, not_checked = read_face(face_of(contents, record)), []
    only_a_digest = " The page's own digest, which anyone could forge, is all that vouches for that."
    proviso = only_a_digest if record.digests else ""
    if record.versions == versions():
        edits, untraced = _word_for_word(old, fresh), 0
    else:
        edits, untraced = figure_for_figure(old, fresh, figures, record)
        not_checked.append(
            "Versions word things differently, so the figures that the page shows were checked against its data, "
            f"but its wording was not.{proviso}"
        )
    if any(each.status == "within_intervals" for each in figures):
        not_checked.append("With other dice, a figure that has no interval, such as a told scene, cannot be confirmed.")
    if untraced:
        not_checked.append(f"Sentences or rows with a figure that could not be traced to the page's data: {untraced}.")
    if any(old.charts.get(chapter) != chart for chapter, chart in fresh.charts.items()):
        not_checked.append(
            f"Charts come out differently here, so their captions were checked, but their drawing was not.{proviso}"
        )
    return [*_swapped_parts(old, fresh), *edits], not_checked


def _swapped_parts(old: Face, fresh: Face) -> Iterator[Edit]:
    """In any version, each study that was run has its chapter, with its own chart."""
    for study in sorted((old.chapters - fresh.chapters).intersection(STUDIES)):
        yield Edit(study, "shown", None)
    for study in sorted((fresh.chapters - old.chapters).intersection(STUDIES)):
        yield Edit(study, None, "run")
    for chapter in old.miscaptioned:
        yield Edit(chapter, "a chart that is not the one described", "its own chart")
    for chapter in sorted((fresh.charts.keys() & old.chapters) - old.charts.keys()):
        yield Edit(chapter, None, "a chart")


def _word_for_word(old: Face, fresh: Face) -> list[Edit]:
    """For a page of these versions, which must read exactly as it would if it were made again."""
    edits = [
        Edit((was or now).chapter, was.text if was else None, now.text if now else None)
        for was, now in zip_longest(besides(old.passages, fresh.passages), besides(fresh.passages, old.passages))
    ]
    if not edits and old.markup != fresh.markup:
        return [Edit("layout", "edited", "as made")]
    return edits
