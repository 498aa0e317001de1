"""What a campaign says of XP and Advances."""

from collections.abc import Iterator

from tsl_sim.errors import listed
from tsl_sim.language.campaign_metrics import XP_SOURCE_NAMES
from tsl_sim.language.state import XP_SOURCES
from tsl_sim.present.panel import amount_across, chance_across
from tsl_sim.present.wording import counted, how_often, percent
from tsl_sim.studies.campaign.result import CampaignResult

_ADVANCES_A_PLAYBOOK = 6
_HARDLY_EVER = 0.005


def what_it_is(result: CampaignResult) -> str:
    if result.last_session > 1:
        return "campaign"
    return "one-shot" if result.schedule.campaign.one_shot else "session"


def advancing(result: CampaignResult) -> str:
    metrics, sessions, pcs = result.metrics, result.last_session, len(result.scenario.party)
    xp = metrics["xp"].mean / pcs / sessions
    if not xp:
        return "Nobody gained any XP."
    source = max(XP_SOURCES, key=lambda name: metrics[f"xp_from_{name}"].mean)
    share = metrics[f"xp_from_{source}"].mean / metrics["xp"].mean
    earning = f"A PC earns about {xp:.1f} XP a session, {share:.0%} of it from {XP_SOURCE_NAMES[source]}."
    if what_it_is(result) == "one-shot":
        return f"{_in_time(result)} {earning}"
    if sessions == 1:
        return f"Everyone takes an Advance {how_often(metrics['everyone_advances'].mean, 'session', True)}. {earning}"
    pace = result.schedule.advance_cost / xp
    taken = metrics["advances"].mean / pcs
    return f"A PC takes an Advance about every {pace:.1f} sessions, {taken:.1f} in all by session {sessions}. {earning}"


def _in_time(result: CampaignResult) -> str:
    if result.metrics["advances_in_time"].mean < _HARDLY_EVER:
        return "Nobody gets an Advance in time to use it."
    chance = how_often(result.metrics["everyone_advances_in_time"].mean, "one-shot", True)
    return f"Everyone has an Advance before the finale {chance}."


def more_on_advances(result: CampaignResult) -> Iterator[str]:
    yield from _of_a_one_shot(result) if what_it_is(result) == "one-shot" else _running_out(result)


def _of_a_one_shot(result: CampaignResult) -> Iterator[str]:
    schedule = result.schedule
    if schedule.finale is None:
        return
    finale = schedule.finale[1]
    if result.metrics["advances_in_time"].mean >= _HARDLY_EVER:
        each = listed(f"{name} in {percent(chance.mean, 0)}" for name, chance in result.in_time.items())
        yield f'Who has one before "{schedule.scenes[finale].name}": {each} of one-shots.'
    earlier = [schedule.campaign.scenes[position] for position in schedule.sessions[0] if position < finale]
    if result.metrics["xp_from_end_of_session"].mean and not any(scene.break_after for scene in earlier):
        where = "give a scene" if earlier else "split the evening into scenes, and give one"
        yield f'End of Session XP comes too late to use. To ask its questions sooner, {where} "break_after: true".'


def _running_out(result: CampaignResult) -> Iterator[str]:
    past = result.schedule.past_advances
    usual = [each.sessions[1] for each in result.milestones if past[each.pc] + each.number == _ADVANCES_A_PLAYBOOK]
    if reached := [session for session in usual if session]:
        sessions = " to ".join(map(str, sorted({min(reached), max(reached)})))
        who = "" if len(reached) == len(result.scenario.party) else f" for {counted(len(reached), 'PC')}"
        yield f"A playbook's {_ADVANCES_A_PLAYBOOK} Advances usually run out in session {sessions}{who}."


def growth_across_tables(result: CampaignResult) -> str:
    across = result.across
    match what_it_is(result):
        case "one-shot":
            chance = chance_across(across, "everyone_advances_in_time", "one-shots")
            return f"Everyone has an Advance before the finale {chance}."
        case "session":
            return f"Everyone takes an Advance {chance_across(across, 'everyone_advances', 'sessions')}."
    return f"A PC takes {amount_across(across, 'advances', 'Advance', len(result.scenario.party))}."
