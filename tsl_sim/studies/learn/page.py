"""What a log has shown, and what it has not, in words and tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from tsl_sim.errors import listed
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table
from tsl_sim.present.wording import counted, percent, span
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.learned import TYPICAL_ROLLS
from tsl_sim.scenario.logs.rolls import SESSION_GAP_HOURS, Remark
from tsl_sim.studies.learn.result import Learning

_MOST_RUNS = 12  # of line numbers, in one remark
_OUT_OF_REACH = 0.03
_NEVER_IN_A_LOG = (
    "No log shows which options were picked, which Conditions were marked, how Strings were spent or how harsh the GM "
    "is. Those stay as the typical styles assume them, and still vary across tables."
)


def page(result: Learning) -> Page:
    remarks = result.request.log.remarks
    answer = [_read(result), *_mix(result), _spotlight(result), _length(result)]
    sections: list[Section] = [_mix_table(result)] if result.mix else []
    sections += [_shares_table(result), Bullets("Not learned", list(_not_learned(result)))]
    for title, is_skipped in (("Skipped", True), ("Counted as rolls, but not in the mix of moves", False)):
        if lines := [_remark(each) for each in remarks if each.is_skipped == is_skipped]:
            sections.append(Bullets(title, lines))
    return Page("Your table's habits", answer, [*sections, Listing("As a file", result.to_yaml())])


def _title(move: str) -> str:
    return rulebook.basic_moves()[move].name or move


def _read(result: Learning) -> str:
    lengths = result.session_lengths
    skipped = sum(len(each.numbers) for each in result.request.log.remarks if each.is_skipped)
    rolls = f"{counted(sum(lengths), 'roll')} by {counted(len(result.shares), 'PC')}"
    return f"Read {rolls} in {counted(len(lengths), 'session')}, and skipped {counted(skipped, 'line')}."


def _mix(result: Learning) -> Iterator[str]:
    if not result.mix:
        return
    sure = [each for each in result.mix if not each.logged.low <= each.typical <= each.logged.high]
    clauses = [
        f"{_title(each.move)} {'more' if each.logged.mean > each.typical else 'less'} "
        f"({percent(each.logged.mean, 0)}, against {percent(each.typical, 0)})"
        for each in sorted(sure, key=lambda each: -abs(each.logged.mean - each.typical))
    ]
    if clauses:
        found = f"Compared with typical players, yours roll {listed(clauses)}."
    else:
        found = "As far as this log can tell, your players mix their moves as typical ones do."
    rolls = sum(each.rolls for each in result.mix)
    trust = percent(rolls / (rolls + TYPICAL_ROLLS), 0)
    yield f"{found} The fitted mix rests {trust} on the log, and the rest on typical play."


def _spotlight(result: Learning) -> str:
    if not result.is_uneven:
        return "The PCs' shares of the rolls differ no more than chance would make them, so they are left even."
    least, *_, most = sorted(result.shares, key=lambda each: each.weight)
    return (
        f"The spotlight is uneven: {most.pc} gets {most.weight:g} times an even share, and {least.pc} {least.weight:g}."
    )


def _length(result: Learning) -> str:
    lengths = result.session_lengths
    spread = f" ({span((min(lengths), max(lengths)), 'roll')})" if min(lengths) != max(lengths) else ""
    pace = f", at about {result.minutes_a_roll:g} minutes a roll" if result.minutes_a_roll else ""
    return f"A session has about {counted(round(fmean(lengths)), 'roll')}{spread}{pace}."


def _not_learned(result: Learning) -> Iterator[str]:
    if not result.mix:
        yield "The mix of moves, since no roll names a basic move that players mix."
    for each in result.mix:
        if abs(each.fitted - each.wanted) > _OUT_OF_REACH:
            yield f"No weight brings {_title(each.move)} to {percent(each.wanted, 0)} of a fight's rolls."
    if result.mix:
        table = result.request.log.scenario
        party = "your party" if table and table.party else "a stand-in party (--party names yours)"
        yield f"Where scenes begin and end. The whole log's mix was fitted to a plain fight, by {party}."
    if result.minutes_a_roll:
        yield f"Where sessions end: they were cut at gaps of over {SESSION_GAP_HOURS} hours."
    else:
        yield "The minutes that a roll takes, since the log has no times."
    yield _NEVER_IN_A_LOG


def _mix_table(result: Learning) -> Table:
    rows = [
        (
            _title(each.move),
            f"{each.rolls:,}",
            percent(each.logged.mean, 0),
            f"{percent(each.logged.low, 0)} to {percent(each.logged.high, 0)}",
            percent(each.typical, 0),
            percent(each.fitted, 0),
        )
        for each in result.mix
    ]
    columns = ("", "rolls", "in the log", "95% interval", "typical", "fitted")
    return Table("The mix of moves", columns, rows, "Shares are among these moves. Playbook moves come on top.")


def _shares_table(result: Learning) -> Table:
    rows = [(each.pc, f"{each.rolls:,}", f"{each.even:,.0f}", f"{each.weight:.2f}") for each in result.shares]
    note = "An even share counts only the sessions in which she rolled. The weight is shrunk toward 1."
    return Table("Each PC's share", ("", "rolls", "an even share", "weight"), rows, note)


def _remark(remark: Remark) -> str:
    unit = remark.unit + "s" * (len(remark.numbers) > 1)
    return f"{remark.file}, {unit} {_runs(remark.numbers)}: {remark.reason}."


def _runs(numbers: Sequence[int]) -> str:
    """Such as "2, 5 to 9 and 14"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    shown = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RUNS]]
    more = sum(map(len, runs[_MOST_RUNS:]))
    return listed([*shown, f"{more:,} more"] if more else shown)
