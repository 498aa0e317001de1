"""Lines that stand among a spreadsheet's PCs but are totals or remarks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from statistics import mean

from tsl_sim.files.text import fold
from tsl_sim.language.book import being_read
from tsl_sim.language.values import read_number
from tsl_sim.scenario.rosters.cells import is_unticked

Facts = dict[str, str]  # a line's cells, by what their headings mean

_REMARKS = {"note", "notes", "remark", "remarks", "comment", "comments"}
_TOTALS = {"total", "totals", "subtotal", "sum", "sums", "average", "averages", "avg", "mean", "median", "count"}
_TOTALS |= {"maximum", "minimum", "highest", "lowest", "combined", "overall", "everyone", "party", "group", "team"}
_TOTALS |= {"summe", "gesamt", "durchschnitt", "somme", "moyenne", "suma", "promedio", "totale", "totaal"}
_FILLERS = {"the", "our", "of", "for", "per", "all", "whole", "grand", "table", "stat", "stats", "pc", "pcs", "gm"}
# These are names too, so the numbers must bear them out.
_EXTREMES = {"max": max, "high": max, "best": max, "min": min, "low": min, "worst": min}
_ROUNDING = Fraction(1, 20)
_ENOUGH_STATS = 3  # to rule out a coincidence


def is_aside(line: Facts, lines: Sequence[Facts]) -> bool:
    return _says_so(line) or _sums_up(line, [each for each in lines if each is not line and not _says_so(each)])


def _words(line: Facts) -> set[str]:
    return set(fold(line["name"].partition("(")[0]).split("_")) - _FILLERS


def _has_playbook(line: Facts) -> bool:
    """The word "none" counts, as a total would leave the cell empty or count the playbooks."""
    playbook = line.get("playbook", "")
    return fold(playbook) == "none" or not (is_unticked(playbook) or playbook.isdigit())


def _stats(line: Facts) -> dict[str, Fraction]:
    stats = {}
    for stat in line.keys() & being_read().stats:
        with suppress(ValueError):
            stats[stat] = read_number(line[stat].removeprefix("'"))
    return stats


def _says_so(line: Facts) -> bool:
    words = _words(line)
    if words and words <= _REMARKS:
        return not (_has_playbook(line) and _stats(line))
    return bool(words & _TOTALS) and words <= {*_TOTALS, *_EXTREMES} and not _has_playbook(line)


def _sums_up(line: Facts, others: Sequence[Facts]) -> bool:
    """Whatever it is called, a line with no playbook is a total if its stats are those of the PCs put together."""
    own = _stats(line)
    if _has_playbook(line) or not any(own.values()):
        return False
    with_playbooks = [each for each in others if _has_playbook(each)]
    pcs = [stats for stats in map(_stats, with_playbooks or others) if stats]
    if len(pcs) < 2 or not (with_playbooks or len(own) >= _ENOUGH_STATS):
        return False
    ways: list[Callable[[list[Fraction]], Fraction | int]] = [_EXTREMES[w] for w in _words(line) & _EXTREMES.keys()]
    if own not in pcs and (len(own) > 1 or _words(line) & _TOTALS):
        ways += [sum, mean]
    columns = {stat: [pc.get(stat, Fraction()) for pc in pcs] for stat in own}
    return any(all(abs(way(columns[stat]) - own[stat]) <= _ROUNDING for stat in own) for way in ways)
