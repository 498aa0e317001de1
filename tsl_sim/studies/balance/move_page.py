"""What is said of one move."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.language.metrics import CHANCES
from tsl_sim.present.page import Bullets, Listing, Section, Table
from tsl_sim.present.wording import capitalized, percent, with_error
from tsl_sim.studies.balance.playbook_page import pair_in_words
from tsl_sim.studies.balance.reports import ITEMS, LABELS, USUAL_STAT, Change, MoveReport, OneUse, Standing
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.rewording import as_yaml
from tsl_sim.studies.ties import is_tie

_SHOWN = 0.005
_FOR_THE_PARTY = {"rolls": "rolls in fights", "conditions_taken": "Conditions taken", "xp": "XP"}


def brief(report: MoveReport, result: Balance) -> Iterator[Section]:
    if findings := list(_findings(report)):
        yield Bullets("At the table", findings)
    yield from mends(report, result, most=1)


def sections(report: MoveReport, result: Balance) -> Iterator[Section]:
    yield Bullets(f"{report.name}, as it was read", report.english or ["It does nothing."])
    if findings := list(_findings(report)):
        yield Bullets(f"{report.name} at the table", findings)
    yield from mends(report, result, most=len(report.edits))
    if report.relatives and report.relatives[0].verdict:
        yield _standings(f"{report.name} beside its nearest official moves", [report.standing, *report.relatives])
    if report.tables:
        note = "Each is set against the yardsticks as they play at that table. These are rougher than the verdict."
        yield _standings(f"{report.name} at other tables", report.tables, note)
    yield from _in_play(report)
    yield from _ledger(report)


def _findings(report: MoveReport) -> Iterator[str]:
    if report.verdict != "narrative":
        yield from _a_session(report)
        yield from one_use_in_words(report.one_use)
        yield _frequency(report)
        yield from _other_tables(report)
    yield from report.loops[1:]
    yield from (*report.faults, *report.caveats, *map(pair_in_words, report.pairs))
    if report.verdict != "narrative":
        kin = (f"{each.name} ({_verdict_and_score(each)})" if each.verdict else each.name for each in report.relatives)
        scores = f"It scores {report.score.mean:z.1f}, where strong starts at 1."
        yield f"{scores} The nearest official moves are {listed(kin)}."


def _verdict_and_score(standing: Standing) -> str:
    words = spoken(standing.verdict or "")
    return words if standing.verdict in ("narrative", "unmeasured") else f"{words}, {standing.score:z.1f}"


def _a_session(report: MoveReport) -> Iterator[str]:
    if uses := report.change("uses"):
        changes = (
            _moved(change, words) for metric, words in _FOR_THE_PARTY.items() if (change := report.change(metric))
        )
        yield (
            f"It does most when used {report.way}: about {uses.with_it:.2g} times a session. "
            f"The party's session then has {listed(changes)}."
        )


def _moved(change: Change, words: str) -> str:
    before, after = f"{change.without:.1f}", f"{change.with_it:.1f}"
    if is_tie(change.difference) or before == after:
        return f"as {'much' if words == 'XP' else 'many'} {words} as before ({before})"
    return f"{after} {words} instead of {before}"


def one_use_in_words(use: OneUse) -> Iterator[str]:
    sign = "+" if use.changes else ""
    amounts = [f"{amount:{sign}.2f} {ITEMS[item]}" for item, amount in use.usual.items() if abs(amount) >= _SHOWN]
    if amounts:
        what = f"What it changes on {use.changes}" if use.changes else "One use"
        stat = f" at {USUAL_STAT:+}" if use.depends_on_a_stat else ""
        yield f"{what}{stat}, on average: {listed(amounts)}."


def _frequency(report: MoveReport) -> str:
    if report.if_always is None:
        return report.frequency
    still = "still " if report.if_always.verdict == report.verdict else ""
    return f"{report.frequency} If it always held, it would {still}be {spoken(report.if_always.verdict or '')}."


def _other_tables(report: MoveReport) -> Iterator[str]:
    if not report.tables:
        return
    others = sorted(
        (each for each in report.tables if each.verdict != report.verdict), key=lambda each: str(each.verdict)
    )
    if not others:
        yield f"The verdict holds at all {len(report.tables)} other tables that were tried."
        return
    groups = groupby(others, key=lambda each: each.verdict)
    differing = (
        f"{spoken(verdict or '')} with {listed((each.name for each in group), 'or')}" for verdict, group in groups
    )
    holds = f"{len(report.tables) - len(others)} of {len(report.tables)}"
    yield f"The verdict holds at {holds} other tables. It is {'; and '.join(differing)}."


def mends(report: MoveReport, result: Balance, most: int) -> Iterator[Section]:
    for edit in report.edits[:most]:
        title = (
            f"To mend {report.name}: {edit.change[:1].lower()}{edit.change[1:]} (in line, scoring {edit.score:z.1f})"
        )
        yield Listing(title, result.diff_of(report, edit) or as_yaml(report.id, edit))
    if others := [f"{each.change} (scoring {each.score:z.1f})." for each in report.edits[most:]]:
        yield Bullets("Or else", others)
    if report.no_edit_found:
        yield Bullets(f"To mend {report.name}", ["No edit of up to three small changes was enough."])


def _standings(title: str, standings: Sequence[Standing], note: str = "") -> Table:
    rows = [
        (
            capitalized(each.name),
            spoken(each.verdict or ""),
            f"{each.score:z.1f}",
            f"{each.ease:z.0f}",
            f"{each.growth:z.1f}",
        )
        for each in standings
    ]
    return Table(title, ("", "verdict", "score", "ease", "growth"), rows, note, labels=2)


def _in_play(report: MoveReport) -> Iterator[Table]:
    rows = []
    for scene, changes in groupby(report.in_play, key=lambda each: each.scene):
        for position, change in enumerate(changes):
            is_chance = change.metric in CHANCES
            both = (percent(each) if is_chance else f"{each:z.2f}" for each in (change.without, change.with_it))
            difference = "tie" if is_tie(change.difference) else with_error(change.difference, is_chance, signed=True)
            rows.append(("" if position else scene, LABELS[change.metric], *both, difference))
    if rows:
        note = f"For the whole party, when it is used {report.way}."
        yield Table(f"{report.name} in play", ("", "", "without", "with", "difference"), rows, note, labels=2)


def _ledger(report: MoveReport) -> Iterator[Table]:
    use = report.one_use
    what = f"what it changes on {use.changes}" if use.changes else "one use"
    items = [item for item in ITEMS if any(abs(row[item]) >= _SHOWN for row in use.rows)]
    sign = "+" if use.changes else ""
    for condition in dict.fromkeys(row["condition"] for row in use.rows) if items else ():
        columns = [row for row in use.rows if row["condition"] == condition]
        rows = [(ITEMS[item], *(f"{column[item]:{sign}z.2f}" for column in columns)) for item in items]
        title = f"{report.name}: {what}" + (f", when {condition.title()}" if condition else "")
        yield Table(title, ("at a stat of", *(f"{column['stat']:+}" for column in columns)), rows, "Exact.")
