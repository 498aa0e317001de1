"""What is said of playbooks."""

from collections.abc import Iterable, Iterator

from tsl_sim.language.ids import spoken, titled
from tsl_sim.present.page import Bullets, Section, Table
from tsl_sim.present.wording import percent
from tsl_sim.studies.balance.playbook_reports import KINDS, Builds
from tsl_sim.studies.balance.reports import Pair
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.verdict import ease_in_words, growth_in_words


def brief(result: Balance) -> Iterator[Section]:
    if not result.playbook_reports:
        return
    yield _side_by_side(result)
    own = [report.builds for report in result.playbook_reports]
    if any(builds.meters for builds in own):
        yield _meters(everyone(result))
    for report in result.playbook_reports:
        yield from pairs(report.pairs)
        if report.faults:
            yield Bullets(f"{report.builds.name}: its stats", report.faults)


def sections(result: Balance) -> Iterator[Section]:
    yield from brief(result)
    for report in result.playbook_reports:
        yield _builds(report.builds)


def everyone(result: Balance) -> list[Builds]:
    """Hers first."""
    own = [report.builds for report in result.playbook_reports]
    return [*own, *(each for each in result.official_playbooks if each not in own)]


def pairs(found: Iterable[Pair]) -> Iterator[Bullets]:
    if sentences := [pair_in_words(pair) for pair in found]:
        yield Bullets("Stronger together", sentences)


def pair_in_words(pair: Pair) -> str:
    both = " and ".join(pair.names)
    if pair.loop:
        return f"{both} make a loop together. {pair.loop}"
    extra = f"{pair.extra.mean:.1f} ±{max(pair.extra.error, 0.1):.1f}"
    return f"{both} score {pair.together:z.1f} together, which is {extra} more than they do apart."


def _side_by_side(result: Balance) -> Table:
    every, own = everyone(result), [report.builds for report in result.playbook_reports]
    rows = [
        (
            f"{each.name} *" if each in own and len(every) > len(own) else each.name,
            *(f"{getattr(each, kind).score.mean:z.1f}" for kind in KINDS),
        )
        for each in sorted(every, key=lambda each: -each.middling.score.mean)
    ]
    error = max(getattr(each, kind).score.error for each in every for kind in KINDS)
    note = f"Over a PC with no playbook, to within ±{max(error, 0.1):.1f}. +1 to all her rolls would score 1."
    return Table("What each playbook's builds score", ("", "worst", "average", "best", "advanced"), rows, note)


def _meters(playbooks: Iterable[Builds]) -> Table:
    rows = [
        (
            f"{meter.name} ({builds.name})",
            percent(meter.fills.mean, 0),
            f"{meter.times.mean:.1f}",
            f"{meter.turns.mean:.0f}" if meter.turns else "",
        )
        for builds in playbooks
        for meter in builds.meters
    ]
    error = max(meter.fills.error for builds in playbooks for meter in builds.meters)
    columns = ("", "fills within two sessions", "times a session", "her turns until it first does")
    return Table(
        "How each feature's track fills", columns, rows, f"Chances are to within ±{max(100 * error, 1):.0f} points."
    )


def _builds(builds: Builds) -> Table:
    rows = []
    for kind, label in KINDS.items():
        build = getattr(builds, kind)
        stats = " ".join(f"{value:+}" for value in build.sheet.stats) if build.sheet else ""
        picks = ", ".join(map(spoken, build.sheet.picks)) if build.sheet else ""
        rows.append((label, stats, picks, ease_in_words(build.ease), growth_in_words(build.growth)))
    note = f"Of {builds.count} starting builds. Stats run {', '.join(map(titled, builds.stats))}."
    return Table(f"{builds.name}: builds", ("", "stats", "picks", "ease", "growth"), rows, note, labels=3)
