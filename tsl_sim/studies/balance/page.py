"""Verdicts on moves and playbooks, with the evidence and the edits."""

from collections.abc import Iterator, Sequence

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.language.metrics import CHANCES
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table
from tsl_sim.present.wording import counted, percent, with_error
from tsl_sim.studies.balance.ledger import ITEMS
from tsl_sim.studies.balance.reports import LABELS, Build, MoveReport, PlaybookReport
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.verdict import Figures, judge
from tsl_sim.studies.ties import is_tie

TERMS = (
    '"Worth" is what one use gives less what it costs, counted in Conditions. "Score" is what holding the move adds to '
    "her average roll, beyond the best basic move, given how often she can use it. Both are exact."
)
_SHOWN = 0.005


def page(result: Balance) -> Page:
    bands = result.bands
    answer = [f"{each.builds.name} is {spoken(each.verdict)}. {each.reason}" for each in result.playbook_reports]
    if result.in_depth:
        answer += (f"{each.figures.name} is {spoken(each.verdict)}. {each.reason}" for each in result.move_reports)
    elif len(result.playbook_reports) != 1:
        verdicts = list(result.verdicts.values())
        counts = (f"{verdicts.count(each)} {spoken(each)}" for each in dict.fromkeys(sorted(verdicts)))
        answer = [f"Of {len(verdicts)} official moves and features, {listed(counts)}."]
    sections: list[Section] = [*_playbooks(result)]
    if len(result.move_reports) > 1:
        sections.append(_summary(result))
    if result.in_depth:
        for report in result.move_reports:
            sections += _move(report, result)
    lines = (
        f"Among the official moves, strong starts at a score of {bands.strong:.2f} and broken at {bands.broken:.2f}; "
        f"weak is a worth under {bands.weak:.2f}."
    )
    return Page(result.scenario.name, answer, [*sections, Bullets("Assumptions", [TERMS, lines, *result.assumptions])])


def _summary(result: Balance) -> Table:
    rows = [
        (each.figures.name, spoken(each.verdict), *_numbers(each.figures), str(each.rank))
        for each in sorted(result.move_reports, key=lambda each: each.rank)
    ]
    return Table("Moves", ("", "verdict", "worth", "score", "trigger holds", "rank"), rows, labels=2)


def _numbers(move: Figures) -> tuple[str, str, str]:
    return f"{move.worth:z.2f}", f"{move.score:z.2f}", percent(move.chance, 0)


def _move(report: MoveReport, result: Balance) -> Iterator[Section]:
    name = report.figures.name
    yield Bullets(f"{name}, as it was read", report.english)
    if faults := [*report.figures.loops, *report.faults]:
        yield Bullets(f"{name}: faults of design", faults)
    if report.caveats:
        yield Bullets(f"{name}: what the verdict hangs on", report.caveats)
    for number, edit in enumerate(report.edits, 1):
        title = f"Edit {number}: {edit.change} (in line, with worth {edit.worth:z.2f} and score {edit.score:z.2f})"
        yield Listing(title, edit.yaml)
    yield _beside_the_official(report, result)
    yield from _ledger(report)
    yield from _in_play(report, result)


def _beside_the_official(report: MoveReport, result: Balance) -> Table:
    move = report.figures
    others = [*filter(None, [report.beside]), *(each for each in report.relatives if each != report.beside)]
    rows = [(move.name, spoken(report.verdict), *_numbers(move))]
    role = "displaced" if move.displaces else "counts as"
    for each in others:
        name = f"{each.name} ({role})" if each == report.beside else each.name
        rows.append((name, spoken(judge(each, result.bands)[0]), *_numbers(each)))
    note = f"{counted(report.rank - 1, 'official move')} of {len(result.official_moves)} would rank above it."
    if report.stat_bonus is not None and abs(report.stat_bonus) >= 0.05:
        note += f" It is worth about {report.stat_bonus:+.1f} to the stat that she rolls most."
    columns = ("", "verdict", "worth", "score", "trigger holds")
    return Table(f"{move.name} beside its nearest official relatives", columns, rows, note, labels=2)


def _ledger(report: MoveReport) -> Iterator[Table]:
    what = f"what it changes on {spoken(report.measured_on)}" if report.measured_on else "one use"
    items = [item for item in ITEMS if any(abs(row[item]) >= _SHOWN for row in report.ledger)]
    if not items:
        return
    sign = "+" if report.measured_on else ""
    for condition in dict.fromkeys(row["condition"] for row in report.ledger):
        columns = [row for row in report.ledger if row["condition"] == condition]
        rows = [(ITEMS[item], *(f"{column[item]:{sign}z.2f}" for column in columns)) for item in items]
        title = f"{report.figures.name}: {what}" + (f", when {condition.title()}" if condition else "")
        yield Table(title, ("at a stat of", *(f"{column['stat']:+}" for column in columns)), rows)


def _in_play(report: MoveReport, result: Balance) -> Iterator[Section]:
    rows: list[Sequence[str]] = []
    for played in (each for each in report.in_play if each.having):
        rows.append((played.scene, LABELS["uses"], "", with_error(played.uses), ""))
        for metric, difference in played.differences.items():
            is_chance = metric in CHANCES
            both = (with_error(each[metric], is_chance) for each in (played.lacking, played.having))
            change = "tie" if is_tie(difference) else with_error(difference, is_chance, signed=True)
            rows.append(("", LABELS[metric], *both, change))
    idle = [each.scene for each in report.in_play if not each.having]
    unused = [f"It never comes up in {listed(idle, 'or')}."] if idle else []
    if rows:
        note = " ".join(
            [f"From {result.trials:,} scenes each way, seed {result.seed}; ± gives a 95% interval.", *unused]
        )
        yield Table(f"{report.figures.name} in play", ("scene", "", "without", "with", "difference"), rows, note, 2)
    elif unused:
        yield Bullets(f"{report.figures.name} in play", unused)


def _playbooks(result: Balance) -> Iterator[Section]:
    if not result.playbook_reports:
        return
    own = [report.builds for report in result.playbook_reports]
    every = [*own, *(each for each in result.official_playbooks if each not in own)]
    rows = [
        (
            f"{each.name} *" if each in own and len(every) > len(own) else each.name,
            f"{len(each.starting):,}",
            *(f"{value:.2f}" for value in (each.starting[-1].value, each.middle, each.best, each.advanced.value)),
        )
        for each in sorted(every, key=lambda each: -each.best)
    ]
    columns = ("", "starting builds", "worst", "middling", "best", "fully advanced")
    yield Table("What an average roll is worth to each playbook", columns, rows, "Exact, in Conditions.")
    if len(every) == len(own):  # a survey of the official playbooks
        return
    for report in result.playbook_reports:
        yield _builds(report)
        if faults := [*report.builds.loops, *report.faults]:
            yield Bullets(f"{report.builds.name}: faults of design", faults)


def _builds(report: PlaybookReport) -> Table:
    def row(label: str, build: Build) -> Sequence[str]:
        stats = " ".join(f"{value:+}" for value in build.stats.values())
        return label, stats, ", ".join(map(spoken, build.picks)), f"{build.value:.2f}"

    builds = report.builds
    rows = [row("best", builds.starting[0]), row("worst", builds.starting[-1]), row("advanced", builds.advanced)]
    note = "Stats run Daring, Grace, Heart, Wit, Spirit."
    return Table(f"{builds.name}: builds", ("", "stats", "picks", "a roll"), rows, note, labels=3)
