"""Whether a report's numbers still hold."""

from collections.abc import Mapping, Sequence

from tsl_sim.figures.estimates import Estimate
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.wording import counted
from tsl_sim.studies.report.runs import runs_table, software
from tsl_sim.studies.rerun.result import Difference, Figure, Rerun

_MOST_ROWS = 20
_SHOWN_TOO = " So are the words, tables and charts that the page shows."


def page(result: Rerun) -> Page:
    fresh, record = result.verdict, result.request.page.record
    changed = [each for each in result.differences if each.status == "changed"]
    answer = [_finding(result), _software(record.versions, result.versions), *result.not_checked]
    if result.styles_changed:
        answer.append("The shipped styles differ from those in the page, so the page's own were used.")
    sections: list[Section] = [_changes(changed)] if changed else []
    sections += [Bullets("The answer, recomputed", fresh.answer), runs_table(record)]
    return Page(f"Rerun of {fresh.title}", answer, sections)


def _finding(result: Rerun) -> str:
    total = counted(len(result.figures), "figure")
    changed = sum(each.status == "changed" for each in result.figures)
    if result.edits and not changed:
        return "The page has been edited: it is not what its inputs give."
    match result.status:
        case "identical":
            return f"The numbers still hold: all {total} are identical." + _SHOWN_TOO * (not result.not_checked)
        case "within_intervals":
            return "The numbers still hold: they are not identical, but they agree within their intervals."
        case "changed":
            return f"The numbers have changed: {changed:,} of {total} no longer {'holds' if changed == 1 else 'hold'}."


def _software(then: Mapping[str, str], now: Mapping[str, str]) -> str:
    if then == now:
        return f"The page and this rerun were both made with {software(then)}."
    return f"The page was made with {software(then)}, and this rerun with {software(now)}."


def _changes(changed: Sequence[Difference]) -> Table:
    rows = [(" > ".join(each.name), _shown(each.was), _shown(each.now)) for each in changed[:_MOST_ROWS]]
    note = f"--format json lists all {len(changed):,}." if changed[_MOST_ROWS:] else ""
    return Table("What has changed", ("", "on the page", "now"), rows, note, labels=3)


def _shown(figure: Figure | None) -> str:
    if isinstance(figure, Estimate):
        return f"{figure.mean:.6g}" + (f" ±{figure.error:.2g}" if figure.error else "")
    if isinstance(figure, float):
        return f"{figure:.6g}"
    if isinstance(figure, bool):
        return str(figure).lower()
    return "missing" if figure is None else str(figure)
