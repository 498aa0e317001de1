"""Tracing the figures that a page of other versions shows. Its wording is its own, but they must be its data's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal

from tsl_sim.figures.estimates import Estimate
from tsl_sim.studies.report.record import Embedded
from tsl_sim.studies.rerun import first_release
from tsl_sim.studies.rerun.passages import NUMBER, Edit, Face, Passage, besides, rounds_to, value_of
from tsl_sim.studies.rerun.result import Difference, Figure

_NUMBER = NUMBER.pattern
_WITH_ERROR = re.compile(rf"({_NUMBER}) ±({_NUMBER})|({_NUMBER}) \| ({_NUMBER}) to ({_NUMBER})")
_FAR = 5  # a figure in a sentence that has doubled or halved, and moved this far, did not just meet other dice

Trace = Literal["traced", "untraced", "edited"]  # untraced where other dice leave no way to tell


def figure_for_figure(
    old: Face, fresh: Face, figures: Sequence[Difference], record: Embedded
) -> tuple[list[Edit], int]:
    """The edits, and how many passages could not be traced."""
    edits, untraced = list[Edit](), 0
    texts = [record.model_dump_json(include={"inputs", "styles"}), *(each.text for each in fresh.passages)]
    known = {abs(value_of(number)) for text in texts for number in NUMBER.findall(text)}
    for chapter in dict.fromkeys(each.chapter for each in old.passages):
        was, now = ([each for each in face.passages if each.chapter == chapter] for face in (old, fresh))
        data = _Data([each for each in figures if chapter in ("verdict", each.name[0])], now)
        derived = {each: first_release.worked_out(each, record) for each in was} if data.rerolled else {}
        for one, pairs in derived.items():
            if not all(rounds_to(value, shown) for shown, value in pairs):
                edits.append(Edit(chapter, one.text, "not what the page's own data gives"))
        for one, other in _counterparts(was, now):
            trace = _beside(one, other, data) if other and not _is_reworded(one, other) else _alone(one, data, known)
            if trace == "edited":
                edits.append(Edit(chapter, one.text, other.text if other else None))
            elif trace == "untraced" and not derived.get(one):
                untraced += 1
        edits += (Edit(chapter, None, each.text) for each in _missing_rows(was, now, data))
    return edits, untraced


def _counterparts(was: Sequence[Passage], now: Sequence[Passage]) -> Iterator[tuple[Passage, Passage | None]]:
    """Each passage that reads differently now, with the fresh one that differs only in its figures."""
    unpaired = defaultdict(list)
    for each in besides(now, was):
        unpaired[each.key].append(each)
    for one in besides(was, now):
        yield one, unpaired[one.key].pop(0) if unpaired[one.key] else None


def _missing_rows(was: Sequence[Passage], now: Sequence[Passage], data: "_Data") -> Iterator[Passage]:
    for table in dict.fromkeys(each.table for each in was if each.table):
        old, fresh = ([each for each in side if each.table == table] for side in (was, now))
        if len(old) < len(fresh):
            keys = {each.key for each in old}
            yield from (row for row in fresh if row.key not in keys and data.calls_for(row))


class _Data:
    """A chapter's figures, each as the page's data gives it and as the rerun does."""

    def __init__(self, figures: Sequence[Difference], fresh: Sequence[Passage]) -> None:
        self.rerolled = {each.name[0] for each in figures if each.status == "within_intervals"}
        self._has_grown = any(each.status == "added" for each in figures)
        self._estimates = [(each.was, each.now) for each in figures if isinstance(each.now, Estimate)]
        self._pairs: list[tuple[float, float]] = [
            pair for each in figures for pair in zip_longest(_numbers(each.was), _numbers(each.now), fillvalue=0.0)
        ]
        cells = (cell for each in fresh if self.rerolled for cell in _estimates_in(each).items())
        self.derived_columns = {column for column, shown in cells if not self.sources(shown)}

    def sources(self, fresh: Sequence[str]) -> list[Figure | None]:
        """The page's values for the estimates that the rerun would show in this way."""
        return [was for was, now in self._estimates if _shows(now, fresh)]

    def has(self, shown: str) -> bool:
        return any(rounds_to(was, shown) for was, _ in self._pairs)

    def links(self, shown: str, fresh: str) -> bool:
        return shown == fresh or any(rounds_to(now, fresh) and rounds_to(was, shown) for was, now in self._pairs)

    def may_round_either_way(self, shown: str, fresh: str) -> bool:
        """A share that is summed from the data may lie just on a half, and Pythons differ in how they add."""
        is_a_sum = fresh.endswith("%") and not any(rounds_to(now, fresh) for _, now in self._pairs)
        halfway = (value_of(shown) + value_of(fresh)) / 200
        return is_a_sum and rounds_to(halfway, shown) and rounds_to(halfway, fresh)

    def settles(self, passage: Passage) -> bool:
        """Whether it owes nothing to dice that fell differently."""
        return not self.rerolled or first_release.needs_no_dice(passage)

    def calls_for(self, row: Passage) -> bool:
        """Other dice bring up other moves and endings, and a later version may have more to tell."""
        if self.rerolled and not first_release.is_always_shown(row):
            return False
        sources = [source for shown in _estimates_in(row).values() for source in self.sources(shown)]
        return not self._has_grown or (bool(sources) and None not in sources)


def _numbers(figure: Figure | None) -> list[float]:
    if isinstance(figure, Estimate):
        return [figure.mean, figure.low, figure.high, figure.error]
    return [figure] if isinstance(figure, int | float) else []


def _estimates_in(row: Passage) -> dict[tuple[str, int], Sequence[str]]:
    """Each mean with its error or its interval, by table and column."""
    cells = _WITH_ERROR.finditer(row.figures if row.table else "")
    return {(row.table, row.figures.count("|", 0, cell.start())): cell.groups("") for cell in cells}


def _is_reworded(one: Passage, other: Passage) -> bool:
    """Whether a cell in which the page gives a figure now has words of its own, such as "at least 6"."""
    cells = zip(one.figures.split("|"), other.figures.split("|"), strict=False)
    return any(NUMBER.search(old) and _words_in(fresh) - _words_in(old) - {"to"} for old, fresh in cells)


def _words_in(cell: str) -> set[str]:
    return set(re.findall("[a-z]+", cell))


def _beside(one: Passage, other: Passage, data: _Data) -> Trace:
    """Beside its fresh counterpart."""
    was, now = NUMBER.findall(one.figures), NUMBER.findall(other.figures)
    if data.settles(one) and data.settles(other):
        unlinked = [pair for pair in zip(was, now, strict=False) if not data.links(*pair)]
        if len(was) != len(now) or not all(data.may_round_either_way(*pair) for pair in unlinked):
            return "edited"
        return "untraced" if unlinked else "traced"
    shown = _estimates_in(one)
    for column, fresh in _estimates_in(other).items():
        is_in_the_data = column in shown and column not in data.derived_columns
        if is_in_the_data and not any(_shows(each, shown[column]) for each in data.sources(fresh)):
            return "edited"
    if len(was) != len(now):
        return "edited" if first_release.is_always_shown(one) else "untraced"
    untraced = [pair for pair in zip(was, now, strict=True) if not data.links(*pair)]
    if first_release.is_steady(one) and any(_is_far(*pair) for pair in untraced):
        return "edited"
    return "untraced" if untraced else "traced"


def _is_far(shown: str, fresh: str) -> bool:
    was, now = value_of(shown), value_of(fresh)
    return abs(was - now) > max(_FAR, min(abs(was), abs(now)))


def _alone(one: Passage, data: _Data, known: set[float]) -> Trace:
    """Worded in another way, or about something that the rerun's dice did not bring up."""
    if all(abs(value_of(each)) in known or data.has(each) for each in NUMBER.findall(one.figures)):
        return "traced"
    return "edited" if data.settles(one) and one.chapter != "assumptions" else "untraced"


def _shows(estimate: Figure | None, parts: Sequence[str]) -> bool:
    if not isinstance(estimate, Estimate):
        return False
    mean, error, *interval = parts
    if not mean:
        return all(map(rounds_to, (estimate.mean, estimate.low, estimate.high), interval))
    # An error is never shown as nothing.
    return rounds_to(estimate.mean, mean) and rounds_to(estimate.error, f"<{error}" + "%" * mean.endswith("%"))
