"""A recommended threshold in words and tables."""

from collections.abc import Iterable, Iterator
from math import isfinite

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.files.typed import quoted
from tsl_sim.present.cut_offs import cut_off_notes, mean_length, usual_length
from tsl_sim.present.labels import label_of
from tsl_sim.present.midway import picked_up
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.panel import amount_across, chance_across, each_table, what_matters
from tsl_sim.present.wording import counted, how_often, percent, with_error
from tsl_sim.scenario.loading import only_one_scene
from tsl_sim.studies.calibrate.parameter import AdvanceCost
from tsl_sim.studies.calibrate.plans import LeverAdvice
from tsl_sim.studies.calibrate.result import Calibration
from tsl_sim.studies.calibrate.targets import Target
from tsl_sim.studies.calibrate.versions import Version

_RARE = 0.001
_MORE = "Seed {seed}. Add --details for each threshold with its error, and for the assumed habits, which are not rules."
_IN_TIME = "everyone_advances_in_time"
_NO_CHANGE = "no change"
_SIDES = {"players": "{} players", "gm": "a {} GM"}


def page(result: Calibration) -> Page:
    answer = [f"{headline(result)} {_experience(result, result.best)}", *_caveats(result, result.best)]
    answer += _arrival(result)
    sections: list[Section] = [_candidates(result)]
    if result.levers:
        answer += _plan(result, result.levers)
        sections += _levers(result, result.levers)
    answer += [
        *result.warnings,
        *picked_up(result.scene),
        *cut_offs(result),
        *([] if result.arrival else only_one_scene(result.scene)),
        *_wanted(result),
    ]
    if result.across.others:
        answer += across_tables(result)
        columns = {metric: label(result, metric) for metric in _compared(result)}
        sections.append(each_table(result.across, columns, result.amounts))
    elif result.styles:
        answer.append(_robustness(result))
    if result.styles:
        sections.append(_styles(result))
    title = result.parameter.scenario.name
    brief = Page(title, [*answer, *result.scene.notes, _MORE.format(seed=result.seed)])
    return Page(title, answer, [*sections, Bullets("Assumptions", result.assumptions)], brief)


def across_tables(result: Calibration) -> Iterator[str]:
    across = result.across
    held = len(result.holds_at) + result.advised.meets
    holds = f"The advice meets the target at {held} of {len(across.others) + 1} kinds of table."
    if isinstance(result.parameter, AdvanceCost):
        yield holds
    else:
        length, risk = amount_across(across, "turns", "roll"), chance_across(across, "any_pc_defeated")
        yield f"{holds} The scene lasts {length}. Someone is Defeated {risk}."
        yield from what_matters(across, "turns", "the number of rolls")
    if _IN_TIME in across.metrics:
        yield f"Everyone has an Advance before the finale {chance_across(across, _IN_TIME, 'games')}."


def headline(result: Calibration) -> str:
    parameter = result.parameter
    return parameter.advice(result.recommended) if result.reachable else parameter.failure(result.recommended)


def _arrival(result: Calibration) -> Iterator[str]:
    if isinstance(result.parameter, AdvanceCost):
        return
    if (arrival := result.arrival) and (arrival.after or arrival.session > 1):
        after = f" after {listed(map(quoted, arrival.after))}" if arrival.after else ""
        session = f" in session {arrival.session}" if arrival.session > 1 else ""
        conditions = round(arrival.conditions)
        state = f"with about {counted(conditions, 'Condition')} in all" if conditions else "mostly unhurt"
        yield f"That is for the party as it arrives{session}{after}: {state}."


def _in_time(version: Version) -> str:
    return f"Everyone then has one before the finale {how_often(version.metrics[_IN_TIME].mean, 'game', True)}."


def label(result: Calibration, metric: str) -> str:
    scenario = result.scene
    if metric == "won_early" and len(scenario.foes) == 1:
        return "Foe falls before everyone has acted"
    return label_of(metric, scenario)


def _in_a_sentence(result: Calibration, metric: str) -> str:
    words = label(result, metric)
    if metric not in result.amounts:
        return f'the chance of "{words}"'
    return f"average {words.lower() if metric == 'turns' else words}"


def _mean(version: Version, metric: str) -> str:
    estimate, is_chance = version.metrics[metric], metric not in version.measured.amounts
    if is_chance and 0 < estimate.high < _RARE:
        return f"<{_RARE:.1%}"
    return with_error(estimate, is_chance)


def cut_offs(result: Calibration) -> list[str]:
    """For the advice itself, or else for the versions that it was weighed against."""
    if share := result.advised.measured.cut_off:
        return cut_off_notes(share, "the scenes as advised")
    levers = result.levers.singles.values() if result.levers else ()
    others = (*result.candidates.values(), *levers, *result.styles.values())
    return cut_off_notes(max(each.measured.cut_off for each in others), "scenes in other versions tried", most=True)


def _experience(result: Calibration, version: Version) -> str:
    players, rolls = len(version.scene.in_play), version.metrics["turns"]
    if isinstance(result.parameter, AdvanceCost):
        return _in_time(version)
    about = "" if rolls.at_least else "about "
    if result.across.others:  # the range across tables makes finer figures idle
        length = counted(round(rolls.mean), "roll")
        cost = counted(round(version.metrics["conditions_taken"].mean), "Condition")
        return f"At a typical table the scene then takes {about or 'at least '}{length} and costs about {cost}."
    each = f", {about}{mean_length(rolls, players)} for each player" if players > 1 else ""
    return (
        f"The scene then takes {mean_length(rolls)} rolls on average "
        f"(usually {usual_length(version.measured)}{each}) "
        f"and costs {version.metrics['conditions_taken'].mean:.1f} Conditions; "
        f"the chance that someone is Defeated is {_mean(version, 'any_pc_defeated')}."
    )


def _caveats(result: Calibration, version: Version) -> Iterator[str]:
    for target in result.targets:
        estimate = version.metrics[target.metric]
        gap = target.shortfall(estimate.mean)
        what, value = _in_a_sentence(result, target.metric), _mean(version, target.metric)
        if estimate.at_least and gap >= 0 and not version.meets:
            yield f"The cut-off hides whether {what}, {value}, are on target."
        elif gap:
            yield f"Too {'low' if gap > 0 else 'high'}: {what}, {'' if estimate.at_least else 'at '}{value}."
    if version.borderline:
        yield "Whether that meets the target is within sampling error; more --trials may settle it."


def _plan(result: Calibration, found: LeverAdvice) -> Iterator[str]:
    if not found.plan.levers:
        yield f"No other lever helps: {found.tried} mixes were tried."
        return
    changes = "; ".join([f"threshold {found.plan.threshold}", *(lever.text for lever in found.plan.levers)])
    failure = f"None of the {found.tried} mixes of other levers tried meets it. The nearest plan"
    yield (
        f"{'This plan meets it' if found.winner.meets else failure}: {changes}. "
        f"{_experience(result, found.winner)} --output FILE saves this scene."
    )
    yield from _caveats(result, found.winner)


def _band(target: Target) -> str:
    def number(value: float) -> str:
        return f"{value * 100:.4g}%" if target.is_chance else f"{value:.4g}"

    low, high = target.band
    if target.is_limit:
        return f"{'at least' if isfinite(low) else 'at most'} {number(target.aim)}"
    between = (
        f"{number(max(0, low) if target.low >= 0 else low)} to {number(min(1, high) if target.is_chance else high)}"
    )
    return f"about {number(target.aim)} ({between} will do)" if target.is_point else between


def _wanted(result: Calibration) -> Iterator[str]:
    bands = "; ".join(f"{_in_a_sentence(result, target.metric)} {_band(target)}" for target in result.targets)
    if not (feel := result.feel):
        yield f"The target: {bands}."
        return
    opening = "No target was given, so this aims for the default feel," if feel.is_default else "The feel is"
    yield f'{opening} "{feel.name}"{f" ({feel.about})" if feel.about else ""}: {bands}.'


def _robustness(result: Calibration) -> str:
    styles = result.styles
    failing = [_SIDES[side].format(name) for (side, name), version in styles.items() if not version.meets]
    meeting = [_SIDES[side].format(name) for (side, name), version in styles.items() if version.meets]
    if not failing:
        verdict = "The target is met in every shipped style of play"
    elif not meeting:
        verdict = "The target is met in none of the shipped styles of play"
    elif result.advised.meets:
        verdict = f"This depends on how your table plays: it misses the target with {listed(failing, 'or')}"
    else:
        verdict = f"This depends on how your table plays: it does meet the target with {listed(meeting, 'or')}"
    rolls = sorted((each.metrics["turns"] for each in styles.values()), key=lambda length: length.mean)
    risk = [each.metrics["any_pc_defeated"].mean for each in styles.values()]
    # What was never seen may still happen, so it reads as "<0.1%".
    chances = " to ".join(dict.fromkeys(percent(max(end, _RARE / 10)) for end in (min(risk), max(risk))))
    return (
        f"{verdict}. Across styles it averages {mean_length(rolls[0])} to {mean_length(rolls[-1])} rolls, "
        f"and the chance that someone is Defeated is {chances}."
    )


def _verdict(version: Version) -> str:
    verdict = "yes" if version.meets else "no"
    return f"{verdict}?" if version.borderline else verdict


def _method(versions: Iterable[Version], result: Calibration) -> str:
    versions = list(versions)
    trials = sorted({each.measured.trials for each in versions if each.measured.trials})
    if not trials:
        return "These figures are exact."
    exact = " Rows without ± are exact." if any(each.measured.trials is None for each in versions) else ""
    doubt = " A ? marks a verdict within sampling error." if any(each.borderline for each in versions) else ""
    scenes = listed([f"{number:,}" for number in trials], "or")
    return f"± gives a 95% interval, from {scenes} scenes a row, seed {result.seed}.{exact}{doubt}"


def _candidates(result: Calibration) -> Table:
    _, *others = result.key_metrics
    rows = [
        (
            f"{value} *" if value == result.recommended else str(value),
            _mean(version, "turns"),
            usual_length(version.measured),
            *(_mean(version, metric) for metric in others),
            _verdict(version),
        )
        for value, version in result.candidates.items()
    ]
    columns = (
        "Start" if result.track else result.parameter.heading,
        "Rolls",
        "Usually",
        *(label(result, m) for m in others),
    )
    note = f'* {"Recommended" if result.reachable else "Nearest"}. "Usually" means at least 8 scenes in 10. '
    return Table(
        result.parameter.each, (*columns, "On target"), rows, note + _method(result.candidates.values(), result)
    )


def _compared(result: Calibration) -> list[str]:
    targeted = [target.metric for target in result.targets]
    return [metric for metric in result.key_metrics if metric != "won_early" or metric in targeted]


def _added(difference: Estimate, is_chance: bool) -> str:
    if difference == Estimate.exactly(0):
        return _NO_CHANGE
    return with_error(difference, is_chance, signed=True)


def _levers(result: Calibration, found: LeverAdvice) -> Iterator[Table]:
    metrics = _compared(result)
    rows = [
        (
            lever.text,
            *(_added(found.adds(lever, metric), metric not in result.amounts) for metric in metrics),
            _verdict(version),
        )
        for lever, version in found.singles.items()
    ]
    note = f"Ranked by {_in_a_sentence(result, found.metric)}; chances change by percentage points. "
    note += _method(found.singles.values(), result)
    note += " Each is set against the same dice without the lever."
    if any(_NO_CHANGE in row[1:] for row in rows):
        note += f' "{_NO_CHANGE.capitalize()}" means that the lever altered none of those scenes.'
    if found.plan.levers and (trials := found.winner.measured.trials):
        note += f" The plan above was played again on {trials:,} fresh scenes."
    columns = ("", *(label(result, metric) for metric in metrics), "On target")
    if rows:
        yield Table(f"What each lever adds, alone, at threshold {result.recommended}", columns, rows, note)


def _styles(result: Calibration) -> Table:
    metrics = _compared(result)
    rows = [
        (_SIDES[side].format(name), *(_mean(version, metric) for metric in metrics), _verdict(version))
        for (side, name), version in result.styles.items()
    ]
    subject = "The plan" if result.levers and result.levers.plan.levers else "The recommendation"
    note = "One side changes at a time, on the same dice. To calibrate for a style, add --players-style or --gm-style. "
    columns = ("", *(label(result, metric) for metric in metrics), "On target")
    return Table(f"{subject} in each style", columns, rows, note + _method(result.styles.values(), result))
