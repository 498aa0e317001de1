"""What the sheet says of each scene."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.panel import Figures
from tsl_sim.language.ids import titled
from tsl_sim.present.endings import outcomes
from tsl_sim.present.english.effects import Narrator
from tsl_sim.present.english.scenes import describe_foe, describe_the_rest
from tsl_sim.present.panel import amount_across, chance_across, own_metrics, rough_percent
from tsl_sim.present.wording import capitalized, counted, span
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.idleness import why_idle
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.prep.result import Contingency, PreparedScene, Remedy, Turn, brink_in

_LEFT_OUT = 0.25  # a chance of no hit in the whole scene


class Boxes(NamedTuple):
    """Something to tick off."""

    name: str
    caption: str
    boxes: int
    ticked: int
    lines: Sequence[str] = ()


class Card(NamedTuple):
    title: str
    facts: Sequence[tuple[str, str]]  # each with its label
    boxes: Sequence[Boxes]
    rules: Sequence[str]
    off_course: Sequence[str]


def card_for(prepared: PreparedScene) -> Card:
    scene, narrator = prepared.scene, Narrator(prepared.scene)
    boxes = [_foe(foe, narrator) for foe in scene.foes]
    boxes += [Boxes(ally.name, "ally", ally.threshold, ally.conditions) for ally in scene.allies]
    boxes += [Boxes(titled(name), f"starts at {each.start}", each.max, 0) for name, each in scene.file.tracks.items()]
    rules = [*describe_the_rest(scene, narrator), *filter(None, [why_idle(scene)])]
    plans = [_plan(each, scene) for each in prepared.contingencies]
    return Card(scene.name, list(_facts(prepared)), boxes, rules, plans)


def duration(minutes: float) -> str:
    """To five minutes, since the pace is itself a guess."""
    hours, rest = divmod(5 * round(minutes / 5) or round(minutes), 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest or not hours))


def _foe(foe: Foe, narrator: Narrator) -> Boxes:
    traits = {
        "Not here until called in.": foe.waiting,
        "Daunting: a PC must Defy Disaster to get close.": foe.daunting,
        "Holds back when ignored or hurt.": foe.holds_back,
        "Comes with any Conditions from before.": foe.keeps_conditions,
    }
    lines = [trait for trait, has_it in traits.items() if has_it]
    if held := [f"{count} on {name}" for name, count in foe.strings_on.items() if count]:
        lines.append(f"Starts with Strings: {listed(held)}.")
    caption = f"threshold {foe.threshold}" if foe.threshold else "falls without a roll"
    return Boxes(foe.name, caption, foe.threshold, foe.conditions, [*lines, *describe_foe(foe, narrator)])


def _facts(prepared: PreparedScene) -> Iterator[tuple[str, str]]:
    scene, across = prepared.scene, prepared.across
    rolls, usual = capitalized(amount_across(across, "turns", "roll")), prepared.usual_rolls
    luck = f" Luck makes it {span(usual, 'roll')}, 8 times in 10." if usual[0] != usual[1] else ""
    yield "Length", f"{rolls}. That is about {duration(prepared.minutes)}.{luck}"
    if scene.foes or across.metrics["any_pc_defeated"].mean:
        cost = counted(round(across.metrics["conditions_taken"].mean), "Condition")
        yield "Danger", f"Someone is Defeated {chance_across(across, 'any_pc_defeated')}. It costs about {cost}."
    if scene.file.has_an_end and (ends := outcomes(scene, across.metrics)):
        yield "Ends", ends
    if len(scene.in_play) > 1 and across.metrics["turns"].mean:
        pcs = {pc.name: prepared.pcs[pc.name] for pc in scene.in_play}
        yield from (("Most at risk", each) for each in _at_risk(pcs) if across.metrics["conditions_taken"].mean >= 1)
        yield from (("Little to do", each) for each in _left_out(pcs))
    yield from (("Also", each) for each in own_metrics(across, scene.own_metrics))


def _standing_out(pcs: Mapping[str, Figures], metric: str) -> tuple[str, Estimate] | None:
    """She who has the most, if that is surely more than the others have on average."""
    name = max(pcs, key=lambda each: pcs[each][metric].mean)
    others = fmean(figures[metric].high for each, figures in pcs.items() if each != name)
    return (name, pcs[name][metric]) if pcs[name][metric].low > others else None


def _at_risk(pcs: Mapping[str, Figures]) -> Iterator[str]:
    if found := _standing_out(pcs, "out"):
        yield f"{found[0]}, who is out by the end {rough_percent(found[1].mean)} of the time."
    elif found := _standing_out(pcs, "conditions"):
        yield f"{found[0]}, who ends with the most Conditions: {found[1].mean:.1f} on average."
    else:
        yield "Nobody more than the others."


def _left_out(pcs: Mapping[str, Figures]) -> Iterator[str]:
    usual = fmean(each["never_hits"].mean for each in pcs.values())
    if (found := _standing_out(pcs, "never_hits")) and found[1].mean >= _LEFT_OUT:
        yield f"{found[0]} gets no roll, or only misses, {rough_percent(found[1].mean)} of the time."
    elif usual >= _LEFT_OUT:
        yield f"Anyone may: each PC gets no roll, or only misses, about {rough_percent(usual)} of the time."
    else:
        yield f"Nobody: each PC has about {counted(round(fmean(each['turns'].mean for each in pcs.values())), 'roll')}."


def _plan(plan: Contingency, scene: Scenario) -> str:
    turn, threshold = plan.turn, next(foe.threshold for foe in scene.foes if foe.name == plan.turn.foe)
    before, after = (rough_percent(each["any_pc_defeated"].mean) for each in (plan.as_planned, plan.remedied))
    opening = f"If {_how_it_stands(turn, scene)}, {_what_to_do(turn, plan.remedy, threshold)}"
    if plan.remedy == Remedy(threshold):
        return f"{opening}: the chance of a Defeat is {before}."
    if turn.trouble != "too_easy":
        return f"{opening}: the chance of a Defeat falls from {before} to {after}."
    without, with_it = (round(each["turns"].mean) for each in (plan.as_planned, plan.remedied))
    return (
        f"{opening}: about {counted(with_it, 'more roll')} instead of {without}, and the chance of a Defeat is {after}."
    )


def _how_it_stands(turn: Turn, scene: Scenario) -> str:
    most = counted(max(turn.conditions.values()), "Condition")
    if turn.trouble == "too_easy":
        return f"{turn.foe} has taken {turn.marked} by roll {turn.rolls}"
    if turn.trouble == "arriving_hurt":
        return f"each PC arrives with {most}"
    who = "two PCs have" if len(scene.in_play) > 1 else f"{scene.in_play[0].name} has"
    brink = counted(brink_in(scene), "Condition")
    return f"{who} {brink} and {turn.foe} has taken {turn.marked or 'none'}"


def _what_to_do(turn: Turn, remedy: Remedy, threshold: int) -> str:
    changes = []
    if remedy.threshold != threshold:
        changes.append(
            f"let {turn.foe} {'yield at' if remedy.threshold < threshold else 'hold out to'} {remedy.threshold}"
        )
    if remedy.minions:
        changes.append(f"bring in {counted(remedy.minions, 'minion')} of threshold 1")
    if remedy.gently:
        changes.append("answer with Strings and story more than with Conditions")
    return listed(changes or ["play on"])
