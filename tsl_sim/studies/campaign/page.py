"""A campaign in words and tables."""

from collections.abc import Iterator
from math import ceil
from statistics import fmean

from tsl_sim.errors import listed
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS, XP_SOURCE_NAMES
from tsl_sim.language.ids import titled
from tsl_sim.language.metrics import amounts_among
from tsl_sim.language.state import XP_SOURCES
from tsl_sim.present.cut_offs import cut_off_notes, mean_length
from tsl_sim.present.evening import how_it_goes, length_of_the_evening
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.panel import amount_across, each_table, own_metrics, what_matters
from tsl_sim.present.sheets import sheets
from tsl_sim.present.wording import counted, figure, how_often, with_error
from tsl_sim.scenario.idleness import is_alone, why_idle
from tsl_sim.scenario.schedule import skipped_moves
from tsl_sim.studies.campaign.growth import advancing, growth_across_tables, more_on_advances, what_it_is
from tsl_sim.studies.campaign.result import CampaignResult, Milestone, PlayedScene

_MOST_SESSIONS_SHOWN = 12
_SPIRAL = 3  # Conditions a PC, at which most of her basic moves are penalised
_BY_TABLE = {"advances": "Advances", "xp": "XP", "conditions": "Conditions at the end"}
_INTERVALS = "± gives a 95% interval."


def page(result: CampaignResult) -> Page:
    schedule, is_one_session = result.schedule, result.last_session == 1
    own = {name: metric for name, metric in schedule.metrics.items() if name not in CAMPAIGN_METRICS}
    answer = [
        *(length_of_the_evening(result.across, result.scenario) if is_one_session else ()),
        advancing(result),
        *more_on_advances(result),
        conditions(result),
        *filter(None, map(why_idle, schedule.scenes)),
        _strings(result),
        *_foes(result),
        *own_metrics(result.across, own, f"{what_it_is(result)}s"),
        *_across_tables(result),
        *skipped_moves(result.scenario).values(),
        *cut_offs(result),
        f"Estimated from {result.trials:,} {what_it_is(result)}s, seed {result.seed}.",
    ]
    sections: list[Section] = [sheets(result.scenario)] if result.request.sheets else []
    sections += [_scene_by_scene(result), _metrics(result)]
    if result.across.others:
        sections.append(each_table(result.across, _BY_TABLE, amounts_among(schedule.metrics)))
    sections += [_pcs(result), _advances(result), *([] if is_one_session else [_sessions(result)])]
    return Page(result.scenario.name, answer, [*sections, _scenes(result), Bullets("Assumptions", result.assumptions)])


def _scene_by_scene(result: CampaignResult) -> Bullets:
    latest = [times[-1] for times in _by_position(result).values()]
    lines = [f"{each.name}: {how_it_goes(result.schedule.scenes[each.position], each.across)}" for each in latest]
    return Bullets("Scene by scene" + ", as last played" * (result.last_session > 1), lines)


def _across_tables(result: CampaignResult) -> Iterator[str]:
    across, pcs = result.across, len(result.scenario.party)
    if not across.others:
        return
    marked = f"A PC ends with {amount_across(across, 'conditions', 'Condition', pcs)}."
    yield f"Those figures are for a typical table. {growth_across_tables(result)} {marked}"
    yield from what_matters(across, "conditions", "the Conditions that the whole party ends with")


def conditions(result: CampaignResult) -> str:
    pcs, sessions = len(result.scenario.party), result.last_session
    first, last = (result.by_session[session]["conditions"].mean / pcs for session in (1, sessions))
    if sessions == 1:
        most = len(result.scenario.game.conditions)
        sentence = f"A PC ends the session with about {last:.1f} of her {most} Conditions marked."
    elif all(map(is_alone, result.schedule.scenes)):
        sentence = (
            f"With nobody to support her, {result.scenario.party[0].name} ends the first session with {first:.1f} "
            f'Conditions and the last with {last:.1f}. A friendly NPC, under "allies", would change that.'
        )
    else:
        verdict = _trend(first, last)
        sentence = f"Conditions {verdict}: a PC ends the first session with {first:.1f} and the last with {last:.1f}."
    recovery = result.recovery
    if recovery is None or recovery.to_clear.mean < 0.5:
        return sentence
    if recovery.a_roll <= 0:
        return f"{sentence} With these stats and this GM, Emotional Support costs as many as it clears."
    rolls = recovery.to_clear.mean / recovery.a_roll
    uses = counted(max(round(rolls), 1), "more roll" if recovery.is_rolled else "more use")
    needs = f"{sentence} To end a session no worse than it began, the party needs about {uses} of Emotional Support"
    condition, cleared = recovery.hampered_by, recovery.a_guilty_roll
    if not condition:
        return f"{needs}."
    if cleared > 0.05:
        return f"{needs}, or {recovery.to_clear.mean / cleared:.0f} from {condition} supporters."
    return f"{needs}, and a supporter who is {condition} does about as much harm as good."


def _trend(first: float, last: float) -> str:
    if last >= _SPIRAL:
        return "spiral"
    return "build up" if last > first + 0.5 else "do not spiral"


def _strings(result: CampaignResult) -> str:
    party, metrics = result.scenario.party, result.metrics
    at_start = sum(sum(pc.strings_on.values()) for pc in party) / len(party)
    sentence = f"A PC starts with {at_start:.1f} Strings and ends with {metrics['strings_held'].mean / len(party):.1f}"
    if held := metrics["foes_strings"].mean:
        sentence += f"; recurring foes end with {held / len(party):.1f} on each PC"
    return f"{sentence}."


def _by_position(result: CampaignResult) -> dict[int, list[PlayedScene]]:
    """Each scene, in every session in which it is played."""
    positions = sorted({scene.position for scene in result.played})
    return {position: [scene for scene in result.played if scene.position == position] for position in positions}


def cut_offs(result: CampaignResult) -> list[str]:
    shares = {
        f'"{times[0].name}"': fmean(scene.cut_off for scene in times)
        for times in _by_position(result).values()
        if any(scene.cut_off for scene in times)
    }
    if not shares:
        return []
    return cut_off_notes(max(shares.values()), f"the playings of {listed(shares)}", most=len(shares) > 1)


def _foes(result: CampaignResult) -> Iterator[str]:
    """How the hardest scene changes from its first playing to its last."""
    scenes = result.schedule.scenes
    played = {position: times for position, times in _by_position(result).items() if len(times) > 1}
    fights = [position for position in played if scenes[position].foes]
    if not fights:
        return
    hardest = max(fights, key=lambda position: sum(foe.threshold for foe in scenes[position].foes))
    clauses = []
    for scene in (played[hardest][0], played[hardest][-1]):
        metrics = scene.metrics
        rolls = mean_length(metrics["turns"])
        cost = f"{rolls} rolls and {metrics['conditions_taken'].mean:.1f} Conditions"
        risk = how_often(metrics["any_pc_defeated"].mean, sampled=True)
        clauses.append(f"{cost} in session {scene.session}, with a Defeat {risk}")
    yield f'"{scenes[hardest].name}" takes {clauses[0]}; and {clauses[1]}.'


def _metrics(result: CampaignResult) -> Table:
    rows = [
        (metric.label, *figure(result.metrics[name], metric.kind == "chance"))
        for name, metric in result.schedule.metrics.items()
    ]
    return Table("The whole party", ("", "chance or mean", "95% interval"), rows)


def _pcs(result: CampaignResult) -> Table:
    rows = []
    for pc in result.scenario.party:
        metrics = result.by_pc[pc.name][result.last_session]
        numbers = (metrics[name] for name in ("advances", *(f"xp_from_{source}" for source in XP_SOURCES)))
        rows.append((pc.name, titled(pc.playbook or ""), *map(with_error, numbers)))
    columns = ("", "playbook", "Advances", *(f"XP from {source}" for source in XP_SOURCE_NAMES.values()))
    return Table("Each PC", columns, rows, _INTERVALS, labels=2)


def _advances(result: CampaignResult) -> Table:
    rows = [
        (
            milestone.pc if milestone.number == 1 else "",
            f"{milestone.number}. {_gain(milestone, result)}",
            with_error(milestone.chance, is_chance=True),
            *(str(session or "later") for session in milestone.sessions),
        )
        for milestone in result.milestones
        if milestone.number == 1 or milestone.chance.mean > 0.01
    ]
    columns = ("", "Advance", "taken by the end", "early", "usually", "late")
    if result.last_session == 1:
        return Table("Advances", columns[:3], [row[:3] for row in rows], _INTERVALS, labels=2)
    note = "The session by which one campaign in ten, half, and nine in ten have reached it."
    return Table("Advances", columns, rows, note, labels=2)


def _gain(milestone: Milestone, result: CampaignResult) -> str:
    gain, scene = milestone.gain, result.schedule.scenes[0]
    if gain in scene.game.stats:
        return f"+1 {gain.title()}"
    if gain in scene.playbooks:
        return f"becomes {scene.playbooks[gain].name or titled(gain)}"
    if gain in scene.moves:
        return scene.title_of(gain)
    return "retires" if gain else "no modelled effect"


def _sessions(result: CampaignResult) -> Table:
    sessions, names = list(result.by_session), ("advances", "conditions", "strings_held", "foes_strings")
    stride = ceil(len(sessions) / _MOST_SESSIONS_SHOWN)
    shown = sorted({1, *sessions[stride - 1 :: stride], sessions[-1]})
    rows = [(str(s), *(with_error(result.by_session[s][name]) for name in names)) for s in shown]
    columns = ("session", "Advances so far", "Conditions", "Strings held", "foes' Strings")
    return Table("The party as each session ends", columns, rows, _INTERVALS)


def _scenes(result: CampaignResult) -> Table:
    rows = []
    for first, *later in _by_position(result).values():
        for scene in (first, *later[-1:]):
            metrics = scene.metrics
            rows.append(
                (
                    scene.name if scene is first else "",
                    str(scene.session),
                    *(with_error(metrics[name]) for name in ("turns", "conditions_taken")),
                    *(with_error(metrics[name], is_chance=True) for name in ("any_pc_defeated", "success")),
                )
            )
    note = f'"Ends well" means won or ended in a success, and not just played to its last roll. {_INTERVALS}'
    return Table("Each scene", ("", "session", "rolls", "Conditions taken", "a Defeat", "ends well"), rows, note)
