"""Each PC's XP by source; and for several sessions, her Advances and Conditions as they go by."""

from itertools import cycle

from tsl_sim.language.campaign_metrics import XP_SOURCE_NAMES
from tsl_sim.present.charts.chart import (
    HUES,
    SHADES,
    SHAPES,
    Axis,
    Box,
    Chart,
    Mark,
    Panel,
)
from tsl_sim.present.charts.marks import around, curve, styles_of, whisker
from tsl_sim.present.wording import provenance
from tsl_sim.studies.campaign.growth import advancing
from tsl_sim.studies.campaign.page import cut_offs
from tsl_sim.studies.campaign.result import CampaignResult


def chart(result: CampaignResult) -> Chart:
    footer = f"Whiskers are 95% intervals. {styles_of(result.scenario)}; {provenance(result.trials, result.seed)}"
    most = len(result.scenario.game.conditions)
    over_time = [
        _by_session(result, "advances", "Advances so far", None),
        _by_session(result, "conditions", "Conditions as it ends", most),
    ]
    groups = [over_time] * (result.last_session > 1) + [[_sources(result)]]
    return Chart(advancing(result), " ".join([*cut_offs(result), footer]), groups)


def _by_session(result: CampaignResult, metric: str, title: str, most: int | None) -> Panel:
    marks: list[Mark] = []
    for pc, colour, shape in zip(result.scenario.party, cycle(HUES), cycle(SHAPES)):
        lots = result.by_pc[pc.name]
        marks += curve({session: lots[session][metric] for session in result.by_session}, colour, shape, pc.name)
    return Panel(Axis("Session", is_whole=True), Axis(low=0, high=most), marks, title)


def _sources(result: CampaignResult) -> Panel:
    names, sessions, marks = [pc.name for pc in result.scenario.party], result.last_session, list[Mark]()
    for place, name in enumerate(names):
        lot, so_far = result.by_pc[name][sessions], 0.0
        for (source, label), shade in zip(XP_SOURCE_NAMES.items(), SHADES, strict=True):
            xp = lot[f"xp_from_{source}"].mean / sessions
            marks.append(Box((so_far, so_far + xp), around(place), shade, key=label))
            so_far += xp
        marks += whisker(place, lot["xp"] / sessions)
    return Panel(Axis("XP a session, by source"), Axis(names=names), marks)
