"""What a hack does, in words and tables."""

from collections.abc import Iterator, Sequence

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.wording import capitalized, percent, provenance, with_error
from tsl_sim.studies.balance.verdict import EASE
from tsl_sim.studies.hack.result import HEADLINES, MEASURES, TOGETHER, Cause, Hack, Shift, Worth

_NOTICEABLE = 0.05  # of a figure
_LEAST = 0.005
_NOTICEABLE_EASE, _NOTICEABLE_GROWTH = 1.5, 0.25
_CLEARLY = 1.5  # times its error, since many are looked at
_MOSTLY = 0.6
_SELDOM = 0.5  # of the book's share of fights won
_MOST_NAMED = 3

# For each headline: what it is when it falls, and when it rises; then its figure in a sentence.
_WORDS = {
    "rolls": ("shorter fights", "longer fights", "a session's fights take {} rolls"),
    "defeats": ("less danger", "more danger", "a PC is Defeated in {} of fights"),
    "string_advances": ("fewer String Advances", "more String Advances", "the party has {} String Advances a session"),
    "advances": ("slower growth", "faster growth", "a PC earns {} Advances a session"),
}


def page(result: Hack) -> Page:
    title = result.request.scenario.name
    answer = [f"{finding(result)}.", *(_topic(name, result) for name in HEADLINES)]
    answer += [_winners("Playbooks", result.playbook_worths), _winners("Stats", result.stat_worths)]
    causes = [_causes(result)] if len(result.causes_found) > 1 else []
    how = f"Each figure is from {provenance(result.trials, result.seed)}. After ± comes its 95% error."
    sections: list[Section] = [
        Bullets("What it changes", result.changes or ["Only words."]),
        _figures(result),
        *causes,
        _worths("What each playbook adds to a PC", "Playbook", result.playbook_worths),
        _worths("What one more in a stat adds to a party", "Stat", result.stat_worths),
        Bullets("Assumptions", [*result.assumptions, how]),
    ]
    caveat = "This is for standard parties and sessions at a typical table. Add --details for every figure."
    return Page(title, answer, sections, brief=Page(title, answer, [*causes, Bullets("", [EASE, caveat])]))


def finding(result: Hack) -> str:
    moved = {name: result.shifts[name] for name in HEADLINES if _is_noticeable(result.shifts[name])}
    if not moved:
        return "It plays much as the book does"
    if _fights_stall(result):
        return "Its fights are seldom won, so every other figure is of fights that were cut off"
    effects = (_WORDS[name][_of(shift.difference).mean > 0] for name, shift in moved.items())
    return f"Beside the book, it brings {listed(effects)}"


def _fights_stall(result: Hack) -> bool:
    won = result.shifts["won"]
    return _of(won.hack).mean < _SELDOM * _of(won.book).mean


def _of(estimate: Estimate | None) -> Estimate:
    return estimate or Estimate.exactly(0)


def _is_noticeable(shift: Shift) -> bool:
    difference = _of(shift.difference)
    return abs(difference.mean) > max(_NOTICEABLE * _of(shift.book).mean, _LEAST, difference.error)


def _plainly(name: str, estimate: Estimate | None) -> str:
    mean = _of(estimate).mean
    return percent(mean, int(mean < 0.1)) if MEASURES[name].is_chance else f"{mean:.{1 if mean >= 3 else 2}f}"


def _topic(name: str, result: Hack) -> str:
    shift, topic = result.shifts[name], capitalized(MEASURES[name].topic)
    if name == "rolls" and _fights_stall(result):
        won, books = (_plainly("won", each) for each in (result.shifts["won"].hack, result.shifts["won"].book))
        return f"{topic}: {won} of fights are won before the cut-off, against {books} in the book.{_why(name, result)}"
    now = _WORDS[name][2].format(_plainly(name, shift.hack))
    if not _is_noticeable(shift):
        return f"{topic}: {now}, about as in the book ({_plainly(name, shift.book)})."
    return f"{topic}: {now}, against {_plainly(name, shift.book)} in the book.{_why(name, result)}"


def _why(name: str, result: Hack) -> str:
    whole = _of(result.shifts[name].difference).mean

    def share(cause: Cause) -> float:
        return cause.differences[name].mean / whole

    if len(result.causes_found) < 2:
        return ""
    first, second, *_ = sorted((each for each in result.causes_found if each.id != TOGETHER), key=share, reverse=True)
    if share(first) >= _MOSTLY:
        return f" Main cause: {_mid_sentence(first)}."
    helping = [each for each in (first, second) if share(each) > (1 - _MOSTLY) / 2]
    return f" Main causes: {listed(map(_mid_sentence, helping))}." if helping[1:] else " No one change explains it."


def _mid_sentence(cause: Cause) -> str:
    first, _, rest = cause.label.partition(" ")
    return f"{first.lower()} {rest}" if first in ("The", "No", "Rolling") else cause.label


def moved(shift: Shift, least: float = _NOTICEABLE_EASE) -> float:
    """By how much, if that is clear."""
    difference = _of(shift.difference)
    return difference.mean if abs(difference.mean) > max(least, _CLEARLY * difference.error) else 0


def _winners(kind: str, worths: Sequence[Worth]) -> str:
    clauses = list(_clauses(worths))
    return f"{kind}: {'; '.join(clauses)}." if clauses else f"{kind}: none clearly gains or loses."


def _clauses(worths: Sequence[Worth]) -> Iterator[str]:
    eases = {each.name: moved(each.ease) for each in worths}
    growths = {each.name: moved(each.growth, _NOTICEABLE_GROWTH) for each in worths}
    for changes, unit, decimals in ((eases, "in ease", 0), (growths, "XP a session", 1)):
        for verb, sign in (("gain", 1), ("lose", -1)):
            most = sorted((name for name in changes if sign * changes[name] > 0), key=lambda name: -abs(changes[name]))
            named = [f"{name} ({changes[name]:+.{decimals}f})" for name in most[:_MOST_NAMED]]
            if more := most[_MOST_NAMED:]:
                named.append(f"{len(more)} more")
            if named:
                yield f"{listed(named)} {verb}{'s' * (len(most) == 1)} {unit}"
    if new := [each.name for each in worths if each.ease.book is None]:
        yield f"{listed(new)} {'is' if len(new) == 1 else 'are'} new"


def _figures(result: Hack) -> Table:
    rows = [[MEASURES[name].label, *_cells(shift, MEASURES[name].is_chance)] for name, shift in result.shifts.items()]
    return Table("The book and the hack", ["", "Book", "Hack", "Difference"], rows)


def _cells(shift: Shift, is_chance: bool = False) -> list[str]:
    signs = (False, False, True)
    return [with_error(each, is_chance, sign) if each else "" for each, sign in zip(shift, signs, strict=True)]


def _causes(result: Hack) -> Table:
    whole = Cause("", "The whole hack", {name: _of(result.shifts[name].difference) for name in HEADLINES})
    rows = [
        [cause.label, *(with_error(cause.differences[name], MEASURES[name].is_chance, True) for name in HEADLINES)]
        for cause in (*result.causes_found, whole)
    ]
    return Table("What each change does alone", ["", "Rolls", "Defeats", "String Advances", "Advances"], rows)


def _worths(title: str, kind: str, worths: Sequence[Worth]) -> Table:
    rows = [[each.name, *_cells(each.ease), _cells(each.growth)[-1]] for each in worths]
    return Table(title, [kind, "Ease: book", "Hack", "Difference", "Difference in XP"], rows)
