"""A simulated scene in words and tables."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from tsl_sim.errors import listed
from tsl_sim.figures.estimates import Estimate
from tsl_sim.figures.measured import Measured
from tsl_sim.language.ids import spoken
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import AMOUNTS, LABELS, METRICS
from tsl_sim.present.cut_offs import cut_off_notes, mean_length, usual_length
from tsl_sim.present.labels import label_of, option_name
from tsl_sim.present.midway import picked_up
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.sheets import sheets
from tsl_sim.present.wording import capitalized, counted, figure, how_often, percent, span, with_error
from tsl_sim.scenario.loading import only_one_scene
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.simulate.result import Simulation

_MOST_ROWS = 12
_WORTH_SAYING = 0.005


def page(result: Simulation) -> Page:
    sections: list[Section] = [sheets(result.scene)] if result.request.sheets else []
    sections += [_metrics(result), *_endings(result)]
    sections += (_spread(result.measured, name) for name in ("turns", "conditions_taken"))
    sections += [_pcs(result), _moves(result), Bullets("Assumptions", result.assumptions)]
    answer = [*headline(result), *only_one_scene(result.scene), *_warnings(result), _method(result)]
    return Page(result.scene.name, answer, sections)


def headline(result: Simulation) -> list[str]:
    scenario, measured, metrics = result.scene, result.measured, result.metrics
    players = len(scenario.in_play)
    rolls_each = mean_length(metrics["turns"], players)
    each = f", on average {rolls_each} for each player" if players > 1 else ""
    cost = f"takes {span(measured.usual('conditions_taken'), 'Condition')}"
    someone = "; someone" if players > 1 else ", and"
    risk = f"{someone} is Defeated {_how_often(defeated := metrics['any_pc_defeated'])}"
    if players > 1 and not defeated.mean:
        risk = "; nobody is Defeated" + " in any scene played" * bool(defeated.error)
    if metrics["any_pc_out"].mean - metrics["any_pc_defeated"].mean > _WORTH_SAYING:
        risk += f" (Defeated or left helpless, {_how_often(metrics['any_pc_out'])})"
    return [
        *picked_up(scenario),
        f"The scene usually lasts {usual_length(measured, 'roll')}{each}. {_outcomes(result)}",
        f"{_the_party(scenario, 'The')} usually {cost}{risk}.",
    ]


def _how_often(estimate: Estimate) -> str:
    return how_often(estimate.mean, sampled=bool(estimate.error))


def _the_party(scenario: Scenario, the: str = "the") -> str:
    return f"{the} party" if len(scenario.in_play) > 1 else scenario.in_play[0].name


def _outcomes(result: Simulation) -> str:
    scenario, metrics = result.scene, result.metrics
    blanks = {"party": _the_party(scenario), "max_turns": counted(scenario.file.max_turns, "roll")}
    clauses = {name: ("it", f'ends as "{spoken(name)}"') for name in scenario.file.endings}
    for name, metric in METRICS.items():
        if metric.told:
            clauses.setdefault(name, (metric.told[0].format_map(blanks), metric.told[1].format_map(blanks)))
    likely = sorted((name for name in clauses if metrics[name].mean > _WORTH_SAYING), key=lambda n: -metrics[n].mean)
    sentence = "; ".join(
        f"{subject} {listed(f'{clauses[name][1]} {_how_often(metrics[name])}' for name in names)}"
        for subject, names in groupby(likely, lambda name: clauses[name][0])
    )
    return f"{capitalized(sentence)}."


def _warnings(result: Simulation) -> Iterator[str]:
    scenario = result.scene
    yield from cut_off_notes(result.measured.cut_off)
    if unused := result.unused_moves:
        yield f"Never came up: {listed([scenario.title_of(name) for name in unused])}."
    yield from result.warnings
    if (
        result.request.precision
        and max(estimate.error for estimate in result.metrics.values()) > result.request.precision
    ):
        yield f"The trials ran out before every interval was within {result.request.precision:g}; allow more."


def _method(result: Simulation) -> str:
    usually = '"Usually" means at least 8 scenes in 10.'
    if result.trials is not None:
        scenes = "scenes" if result.trials > 1 else "scene"
        return f"Estimated from {result.trials:,} {scenes}, seed {result.seed}. {usually}"
    dropped = result.measured.totals.dropped
    bound = f" (outcomes with a combined chance under {dropped * 1.1:.1e} are left out)" if dropped else ""
    return f"These figures are exact{bound}. {usually}"


def _metrics(result: Simulation) -> Table:
    scenario = result.scene
    beside_the_point = {
        "success": not scenario.file.endings,
        "won": not scenario.foes,
        "mutual": not scenario.foes,
        "won_early": len(scenario.in_play) == 1 or not scenario.foes,
    }
    for name, metric in METRICS.items():
        if metric.only_if_seen and name not in scenario.file.endings:
            beside_the_point[name] = not result.metrics[name].mean
    rows = [
        (label_of(name, scenario), *figure(estimate, is_chance=name not in AMOUNTS))
        for name, estimate in result.metrics.items()
        if not beside_the_point.get(name)
    ]
    columns = ("", "chance or average", "95% interval" if result.trials else "method")
    return Table("Results", columns, rows, '"Out" means Defeated or left helpless.')


def _endings(result: Simulation) -> Iterator[Table]:
    rows = [
        (
            label_of(name, result.scene),
            with_error(costs["chance"], is_chance=True),
            *(with_error(costs[metric]) for metric in ("turns", "conditions_taken")),
        )
        for name, costs in result.by_ending.items()
        if "turns" in costs and (costs["chance"].mean > _WORTH_SAYING or name in result.scene.file.endings)
    ]
    if len(rows) > 1:
        yield Table("What each ending costs", ("", "chance", "rolls", "Conditions taken"), rows)


def _spread(measured: Measured, name: str) -> Table:
    chances = measured.distribution(name)
    first, last = measured.quantile(name, 0.002), measured.quantile(name, 0.99)
    width = ceil((last - first + 1) / _MOST_ROWS)
    rows, so_far = [], 0.0
    for low in range(first, last + 1, width):
        is_first, is_last, high = low == first, low + width > last, low + width - 1
        inside = [v for v in chances if (is_first or v >= low) and (is_last or v <= high)]
        label = str(low) if width == 1 else f"{low} to {high}"
        if is_last and (max(chances) > high or measured.metrics[name].at_least):
            label = f"{min([low, *inside])} or more"
        elif is_first and min(chances) < low:
            label = f"{high} or fewer"
        so_far += (chance := sum(chances[value] for value in inside))
        rows.append((label, percent(chance), percent(1 if is_last else so_far)))
    note = f"At 95%, each is within {98 / measured.trials**0.5:.2g} percentage points." if measured.trials else ""
    return Table("", (LABELS[name], "chance", "running total"), rows, note)


def _from_how_many(result: Simulation) -> str:
    tallied = int(result.measured.totals.tallied_scenes)
    if result.trials is None:
        return "Exact."
    return "± gives a 95% interval" + (f", from the first {tallied:,} scenes." if tallied < result.trials else ".")


def _pcs(result: Simulation) -> Table:
    amounts = {
        "turns": "rolls",
        "conditions_taken": "Conditions taken",
        "xp": "XP",
        "strings_spent": "Strings spent",
    }
    rows = [
        (
            name,
            *(with_error(lot[key]) for key in amounts),
            *(with_error(lot[key], True) for key in ("defeated", "out")),
        )
        for name, lot in result.by_pc.items()
        if any(pc.name == name for pc in result.scene.in_play)
    ]
    return Table("Each PC, on average", ("", *amounts.values(), "Defeated", "out"), rows, _from_how_many(result))


def _moves(result: Simulation) -> Table:
    rows = []
    for move, uses in groupby(result.uses.items(), lambda use: use[0].move):
        title = result.scene.title_of(move)
        for tally, estimate in uses:
            rows.append((title, _use(tally), "<0.01" if estimate.high < 0.01 else with_error(estimate)))
            title = ""
    return Table("Moves and options", ("", "", "times a scene"), rows, _from_how_many(result), labels=2)


def _use(tally: Tally) -> str:
    if tally.kind == "pick":
        return f"{'a PC' if tally.who == 'players' else 'the GM'} picks {option_name(tally.detail)}"
    if tally.kind == "tier":
        return f"rolls {tally.detail}"
    return tally.detail or ("made" if tally.who == "players" else "made by a foe")
