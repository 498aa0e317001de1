"""Whether what a page shows is what its figures say."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.metrics import LABELS
from tsl_sim.language.values import as_list
from tsl_sim.studies.report.record import STUDIES, Embedded
from tsl_sim.studies.rerun.agreement import Difference, Figure
from tsl_sim.studies.rerun.first_release import worked_out
from tsl_sim.studies.rerun.passages import NUMBER, Face, Passage

_NUMBER = NUMBER.pattern
_WITH_ERROR = re.compile(rf"({_NUMBER}) ±({_NUMBER})|({_NUMBER}) \| ({_NUMBER}) to ({_NUMBER})")
_FAR = 5  # a figure in a sentence that has doubled or halved, and moved this far, did not just meet other dice
_SHEETS = "The party as the scene starts"
_FIXED_TABLES = ("Results |", "Each PC, on average", "The recommendation in each style")
_IF_SEEN = LABELS["any_foe_won_over"]  # a row that only some dice bring up

Pair = tuple[float, float]  # on the page, and now


@dataclass
class Findings:
    changed: list[Difference] = field(default_factory=list)
    unchecked: int = 0  # passages with a figure that could be traced neither to the page's data nor to the rerun
    redrawn: int = 0  # charts that are not, stroke for stroke, the ones that this version draws

    def differ(self, chapter: str, was: str | None, now: str | None) -> None:
        self.changed.append(Difference(("page", chapter), was, now, "changed"))


def word_for_word(old: Face, fresh: Face) -> Findings:
    """For a page of these versions, which must read exactly as it would if it were made again."""
    found = _charts(old, fresh)
    was, now = ([each for each in face.passages if not each.in_chart] for face in (old, fresh))
    for one, other in zip_longest(_besides(was, now), _besides(now, was)):
        found.differ((one or other).chapter, one.text if one else None, other.text if other else None)
    if not found.changed and old.markup != fresh.markup:
        found.differ("layout", "edited", "as made")
    for chapter, words in old.captions.items():
        if words != fresh.captions.get(chapter):
            found.differ(chapter, f"a chart that says: {words}", fresh.captions.get(chapter))
    return found


def figure_for_figure(old: Face, fresh: Face, figures: Sequence[Difference], record: Embedded) -> Findings:
    """For a page of other versions. Its wording is its own, but its figures must be its data's or the rerun's."""
    found, numbers = _charts(old, fresh), {str(run.study): run.numbers for run in record.runs}
    for study in (old.chapters ^ fresh.chapters).intersection(STUDIES):
        found.differ(study, "shown" if study in old.chapters else None, "run" if study in numbers else None)
    given = record.model_dump_json(include={"inputs", "styles"})
    known = {number for text in (given, *(each.text for each in fresh.passages)) for number in _magnitudes(text)}
    players = len(as_list(record.inputs[0].data.get("party"))) if record.inputs else record.runs[0].flags.party_size
    for chapter in dict.fromkeys(each.chapter for each in old.passages):
        was, now = ([each for each in face.passages if each.chapter == chapter] for face in (old, fresh))
        data = _Data([each for each in figures if chapter in ("verdict", each.name[0])], now)
        unpaired = defaultdict(list)
        for each in _besides(now, was):
            unpaired[each.key].append(each)
        unlike = set(_besides(was, now))
        for one in was:
            derived = worked_out(one, numbers, players or 1) if data.rerolled else []
            if not all(_rounds_to(value, shown) for shown, value in derived):
                found.differ(chapter, one.text, "not what the page's own data gives")
            elif one in unlike:
                other = unpaired[one.key].pop(0) if unpaired[one.key] else None
                holds = _holds(one, other, data) if other else _stands_alone(one, data, known)
                found.unchecked += holds is None and not derived
                if holds is False:
                    found.differ(chapter, one.text, other.text if other else None)
        for each in _missing_rows(was, now, data):
            found.differ(chapter, None, each.text)
    return found


def _besides(passages: Iterable[Passage], others: Iterable[Passage]) -> list[Passage]:
    """Those that `others` lacks."""
    left = defaultdict[Passage, int](int)
    for each in others:
        left[each] += 1
    lacking = []
    for each in passages:
        left[each] -= 1
        if left[each] < 0:
            lacking.append(each)
    return lacking


def _missing_rows(was: Sequence[Passage], now: Sequence[Passage], data: "_Data") -> Iterator[Passage]:
    """Other dice bring up other moves and endings, and a later version may have more to tell."""
    for table in dict.fromkeys(each.table for each in was if each.table):
        old, fresh = ([each for each in side if each.table == table] for side in (was, now))
        is_fixed = not data.rerolled or table.startswith(_FIXED_TABLES)
        if len(old) < len(fresh) and is_fixed and not data.has_grown:
            keys = {each.key for each in old}
            lacking = (each for each in fresh if each.key not in keys)
            yield from (each for each in lacking if not (data.rerolled and each.text.startswith(_IF_SEEN)))


def _charts(old: Face, fresh: Face) -> Findings:
    found = Findings(redrawn=sum(old.charts.get(chapter) != chart for chapter, chart in fresh.charts.items()))
    for chapter in old.miscaptioned:
        found.differ(chapter, "a chart that is not the one described", "its own chart")
    for chapter in (fresh.charts.keys() & old.chapters) - old.charts.keys():
        found.differ(chapter, None, "a chart")
    return found


class _Data:
    """A chapter's figures, each as the page's data gives it and as the rerun does."""

    def __init__(self, figures: Sequence[Difference], fresh: Sequence[Passage]) -> None:
        self.rerolled = {each.name[0] for each in figures if each.status == "within_intervals"}
        self.has_grown = any(each.status == "added" for each in figures)
        self._estimates = [(each.was, each.now) for each in figures if isinstance(each.now, Estimate)]
        self._pairs: list[Pair] = [
            pair for each in figures for pair in zip_longest(_numbers(each.was), _numbers(each.now), fillvalue=0.0)
        ]
        cells = (cell for each in fresh if self.rerolled for cell in _estimates_in(each).items())
        self.derived_columns = {column for column, shown in cells if not self.sources(shown)}

    def sources(self, fresh: Sequence[str]) -> list[Figure | None]:
        """The page's values for the estimates that the rerun would show in this way."""
        return [was for was, now in self._estimates if _shows(now, fresh)]

    def has_estimate(self, shown: Sequence[str]) -> bool:
        return any(_shows(was, shown) for was, _ in self._estimates)

    def has(self, shown: str) -> bool:
        return any(_rounds_to(was, shown) for was, _ in self._pairs)

    def links(self, shown: str, fresh: str) -> bool:
        return shown == fresh or any(_rounds_to(now, fresh) and _rounds_to(was, shown) for was, now in self._pairs)

    def settles(self, passage: Passage) -> bool:
        """Whether it owes nothing to dice that fell differently. Sheets do not, nor does what `balance` weighs."""
        is_weighed = self.rerolled == {"balance"} and not re.search(r"±|\btie\b", passage.figures)
        return not self.rerolled or is_weighed or passage.table.startswith(_SHEETS)


def _numbers(figure: Figure | None) -> list[float]:
    if isinstance(figure, Estimate):
        return [figure.mean, figure.low, figure.high, figure.error]
    return [figure] if isinstance(figure, int | float) else []


def _estimates_in(row: Passage) -> dict[tuple[str, int], Sequence[str]]:
    """Each mean with its error or its interval, by table and column."""
    cells = _WITH_ERROR.finditer(row.figures if row.table else "")
    return {(row.table, row.figures.count("|", 0, cell.start())): cell.groups("") for cell in cells}


def _reworded_cells(one: Passage, other: Passage) -> set[int]:
    """Where the page gives figures, and this version words of its own, such as "at least 6"."""
    cells = enumerate(zip(one.figures.split("|"), other.figures.split("|"), strict=False)) if one.table else ()
    words = ((i, old, {*re.findall("[a-z]+", fresh)} - {*re.findall("[a-z]+", old), "to"}) for i, (old, fresh) in cells)
    return {column for column, old, new_words in words if new_words and NUMBER.search(old)}


def _blanked(row: Passage, columns: set[int]) -> Passage:
    cells = (" " if column in columns else cell for column, cell in enumerate(row.figures.split("|")))
    return replace(row, figures="|".join(cells))


def _holds(one: Passage, other: Passage, data: _Data) -> bool | None:
    """Beside its fresh counterpart. None where other dice leave no way to tell."""
    reworded = _reworded_cells(one, other)
    if not all(data.has_estimate(shown) for (_, column), shown in _estimates_in(one).items() if column in reworded):
        return False if data.settles(one) or one.table.startswith(_FIXED_TABLES) else None
    one, other = (_blanked(each, reworded) for each in (one, other))
    was, now = NUMBER.findall(one.figures), NUMBER.findall(other.figures)
    if data.settles(one) and data.settles(other):
        return len(was) == len(now) and all(map(data.links, was, now))
    shown = _estimates_in(one)
    for column, fresh in _estimates_in(other).items():
        is_estimate = column not in data.derived_columns and not fresh[0].startswith(("+", "-"))
        if is_estimate and column in shown and not any(_shows(each, shown[column]) for each in data.sources(fresh)):
            return False
    if len(was) != len(now):
        return False if one.table.startswith(_FIXED_TABLES) else None
    untraced = [(_value(old), _value(fresh)) for old, fresh in zip(was, now, strict=True) if not data.links(old, fresh)]
    is_steady = not one.table and one.chapter != "replay" and not re.search(r"\bone \w+ in\b", one.text)
    if is_steady and any(abs(old - fresh) > max(_FAR, min(abs(old), abs(fresh))) for old, fresh in untraced):
        return False
    return None if untraced else True


def _stands_alone(one: Passage, data: _Data, known: set[float]) -> bool | None:
    """Worded in another way, or about something that the rerun's dice did not bring up."""
    if all(abs(_value(each)) in known or data.has(each) for each in NUMBER.findall(one.figures)):
        return True
    return False if data.settles(one) and one.chapter != "assumptions" else None


def _shows(estimate: Figure | None, parts: Sequence[str]) -> bool:
    if not isinstance(estimate, Estimate):
        return False
    mean, error, *interval = parts
    if not mean:
        return all(map(_rounds_to, (estimate.mean, estimate.low, estimate.high), interval))
    # An error is never shown as nothing.
    return _rounds_to(estimate.mean, mean) and _rounds_to(estimate.error, f"<{error}" + "%" * mean.endswith("%"))


def _magnitudes(text: str) -> Iterator[float]:
    return (abs(_value(each)) for each in NUMBER.findall(text))


def _value(shown: str) -> float:
    return float(shown.strip("<>%").replace(",", ""))


def _rounds_to(number: float, shown: str) -> bool:
    step = 10.0 ** -len(shown.rstrip("%").partition(".")[2])
    slack = step if shown[0] in "<>" else step / 2
    return abs(number * (100 if shown.endswith("%") else 1) - _value(shown)) <= slack * (1 + 1e-6)
