"""Versions side by side, with ties marked."""

from collections.abc import Iterator
from itertools import groupby

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.campaign_metrics import CAMPAIGN_AMOUNTS, CAMPAIGN_LABELS
from tsl_sim.language.ids import spoken
from tsl_sim.language.metrics import AMOUNTS
from tsl_sim.present.cut_offs import cut_off_notes
from tsl_sim.present.labels import label_among
from tsl_sim.present.page import Bullets, Page, Table
from tsl_sim.present.wording import capitalized, counted, provenance, with_error
from tsl_sim.studies.balance.in_play import is_tie
from tsl_sim.studies.balance.ledger import ITEMS
from tsl_sim.studies.balance.page import LABELS, TERMS
from tsl_sim.studies.compare.run import Comparison, Measure

_COUNTS = (*AMOUNTS, *ITEMS, "worth", "score", "uses", "strings_gained")
_HEADLINES = ("success", "any_pc_defeated", "turns", "conditions_taken")
_CAMPAIGN_HEADLINES = ("advances", "xp", "conditions", "any_pc_defeated")


def page(result: Comparison) -> Page:
    notes = [TERMS, *result.assumptions] if result.verdicts else result.assumptions
    title = " against ".join(result.versions[:2]) if len(result.versions) == 2 else "Side by side"
    answer = [*findings(result), *_lengths(result), *cut_offs(result)]
    return Page(title, answer, [*_tables(result), Bullets("Assumptions", notes)])


def label_of(row: Measure) -> str:
    if row.of_campaigns:
        return CAMPAIGN_LABELS[row.metric]
    if row.metric.startswith("miss_at_"):
        return f"Down beats at +{row.metric.removeprefix('miss_at_')}"
    return capitalized(label_among(row.metric, ITEMS | LABELS))


def is_chance(row: Measure) -> bool:
    return row.metric not in (CAMPAIGN_AMOUNTS if row.of_campaigns else _COUNTS)


def headline_rows(result: Comparison) -> list[Measure]:
    played = _CAMPAIGN_HEADLINES if result.sessions else _HEADLINES
    wanted = ("worth", "score") if result.verdicts else played
    return [row for metric in wanted for row in result._measures if row.metric == metric and not row.scene]


def findings(result: Comparison) -> list[str]:
    first, rows = result.versions[0], headline_rows(result)
    lines = (
        [f"{listed(f'{name} is {spoken(verdict)}' for name, verdict in result.verdicts.items())}."]
        if result.verdicts
        else []
    )
    for i, name in list(enumerate(result.versions))[1:]:
        gaps = [(row, gap) for row in rows if (gap := row.differences()[i]) and not is_tie(gap)]
        changes = [f"{label_of(row)} {_change(row, gap, i)}" for row, gap in gaps]
        so_far = " before the cut-off" if cut_offs(result) and not result.verdicts else ""
        tied = f"{name} ties with {first} on {listed(label_of(row) for row in rows)}{so_far}."
        lines.append(f"{name}, beside {first}: {'; '.join(changes)}." if changes else tied)
    return lines


def _change(row: Measure, gap: Estimate, version: int) -> str:
    if gap.cut_off:  # the gap between lower bounds says nothing of the gap between the lengths
        return " against ".join(with_error(each) for each in (row.values[version], row.values[0]) if each)
    return with_error(gap, is_chance(row), signed=True)


def _lengths(result: Comparison) -> Iterator[str]:
    if result.sessions:
        each = zip(result.versions, result.sessions, strict=True)
        lengths = listed(f"{counted(sessions, 'session')} for {name}" for name, sessions in each)
        yield f"These are the whole party's figures over each campaign: {lengths}."


def cut_offs(result: Comparison) -> list[str]:
    shares = [
        (row.scene or name, value.cut_off)
        for row in result._measures
        for name, value in zip(result.versions, row.values, strict=True)
        if value and value.cut_off
    ]
    if not shares:
        return []
    where = listed(dict.fromkeys(name for name, _ in shares))
    return cut_off_notes(max(share for _, share in shares), f"the scenes of {where}", most=len(shares) > 1)


def _tables(result: Comparison) -> Iterator[Table]:
    key = f"= marks a tie with {result.versions[0]}"
    main_title = "One use" if result.verdicts else "Results"
    for scene, group in groupby(result._measures, lambda row: row.scene):
        rows = [
            row
            for row in group
            if scene or row in headline_rows(result) or any(each and each.mean for each in row.values)
        ]
        sampled = any(each and each.error for row in rows for each in row.values)
        note = f"{key}, and ± a 95% interval; {provenance(result.trials, result.seed)}" if sampled else f"{key}. Exact"
        title = f"In play: {scene}" if scene else main_title
        yield Table(title, ("", *result.versions), [(label_of(row), *_cells(row)) for row in rows], f"{note}.")


def _cells(row: Measure) -> Iterator[str]:
    for value, gap in zip(row.values, row.differences(), strict=True):
        shown = with_error(value, is_chance(row)) if value else ""
        yield f"= {shown}" if gap and is_tie(gap) else shown
