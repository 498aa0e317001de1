"""A simulated scene in words and tables."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from tsl_sim.errors import listed
from tsl_sim.model.scenario import Scenario
from tsl_sim.model.terms import AMOUNTS, ENDINGS, METRICS, spoken
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.wording import figure, how_often, percent, span, with_error
from tsl_sim.studies.estimates import Estimate, Measured
from tsl_sim.studies.simulate import Simulation

_MOST_ROWS = 12
_WORTH_SAYING = 0.005


def page(result: Simulation) -> Page:
    sections: list[Section] = [_metrics(result), *_endings(result)]
    sections += (_spread(result._measured, name) for name in ("turns", "conditions_taken"))
    sections += [_pcs(result), _moves(result), Bullets("Assumptions", result.assumptions)]
    return Page(result._scenario.name, [*headline(result), *_warnings(result), _method(result)], sections)


def headline(result: Simulation) -> list[str]:
    scenario, measured, metrics = result._scenario, result._measured, result.metrics
    players = len(scenario.party)
    each = f", about {metrics['turns'].mean / players:.1f} for each player" if players > 1 else ""
    cost = f"takes {span(measured.usual('conditions_taken'), 'Condition')}"
    someone = "someone" if players > 1 else scenario.party[0].name
    risk = f"{someone} is Defeated {_how_often(metrics['any_pc_defeated'])}"
    if metrics["any_pc_out"].mean - metrics["any_pc_defeated"].mean > _WORTH_SAYING:
        risk += f", and is Defeated or left helpless {_how_often(metrics['any_pc_out'])}"
    return [
        f"The scene usually lasts {span(measured.usual('turns'), 'roll')}{each}. {_outcomes(result)}",
        f"{_the_party(scenario, 'The')} usually {cost}; {risk}.",
    ]


def _how_often(estimate: Estimate) -> str:
    """Sampling cannot show that something always or never happens."""
    if estimate.error and estimate.mean in (0, 1):
        return "in every scene played" if estimate.mean else "in none of the scenes played"
    return how_often(estimate.mean)


def _the_party(scenario: Scenario, the: str = "the") -> str:
    return f"{the} party" if len(scenario.party) > 1 else scenario.party[0].name


def _outcomes(result: Simulation) -> str:
    scenario, metrics = result._scenario, result.metrics
    clauses = {name: f'it ends as "{spoken(name)}"' for name in scenario.file.endings} | {
        "won": f"{_the_party(scenario)} wins",
        "lost": f"{_the_party(scenario)} loses",
        "mutual": "both sides fall together",
        "unresolved": f"it is still going after {scenario.file.max_turns} rolls",
    }
    likely = sorted((name for name in clauses if metrics[name].mean > _WORTH_SAYING), key=lambda n: -metrics[n].mean)
    sentence = "; ".join(f"{clauses[name]} {_how_often(metrics[name])}" for name in likely)
    return f"{sentence[:1].upper()}{sentence[1:]}."


def _warnings(result: Simulation) -> Iterator[str]:
    scenario = result._scenario
    if unused := result._unused():
        yield f"Never came up: {listed([scenario.title_of(name) for name in unused])}."


def _method(result: Simulation) -> str:
    usually = '"Usually" means at least 8 scenes in 10.'
    if result.trials is not None:
        return f"Estimated from {result.trials:,} scenes, seed {result.seed}. {usually}"
    dropped = result._measured.totals.dropped
    bound = f", but for outcomes with a combined probability under {dropped * 1.1:.1e}" if dropped else ""
    return f"These figures are exact{bound}. {usually}"


def label_of(metric: str, scenario: Scenario) -> str:
    if ending := scenario.file.endings.get(metric):
        return ending.text or spoken(metric).capitalize()
    return METRICS[metric]


def _metrics(result: Simulation) -> Table:
    scenario = result._scenario
    beside_the_point = {
        "success": not scenario.file.endings,
        "won_early": len(scenario.party) == 1 or not scenario.foes,
    }
    beside_the_point["any_foe_won_over"] = not result.metrics["any_foe_won_over"].mean
    beside_the_point["won"] = beside_the_point["mutual"] = not scenario.foes
    rows = [
        (label_of(name, scenario), *figure(estimate, is_chance=name not in AMOUNTS))
        for name, estimate in result.metrics.items()
        if not beside_the_point.get(name)
    ]
    return Table("Results", ("", "chance or mean", "95% interval" if result.trials else "method"), rows)


def _endings(result: Simulation) -> Iterator[Table]:
    rows = [
        (
            label_of(name, result._scenario),
            with_error(costs["chance"], is_chance=True),
            *(with_error(costs[metric]) for metric in ("turns", "conditions_taken")),
        )
        for name, costs in result._endings().items()
        if "turns" in costs and (costs["chance"].mean > _WORTH_SAYING or name not in ENDINGS)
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
        if is_last and max(chances) > high:
            label = f"{min([low, *inside])} or more"
        elif is_first and min(chances) < low:
            label = f"{high} or fewer"
        so_far += (chance := sum(chances[value] for value in inside))
        rows.append((label, percent(chance), percent(1 if is_last else so_far)))
    note = f"Each is within {98 / measured.trials**0.5:.2g} points." if measured.trials else ""
    return Table("", (AMOUNTS[name], "chance", "running total"), rows, note)


def _from_how_many(result: Simulation) -> str:
    tallied = int(result._measured.totals.tallied_scenes)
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
        for name, lot in result._pcs().items()
    ]
    return Table("Each PC", ("", *amounts.values(), "Defeated", "out"), rows, _from_how_many(result))


def _moves(result: Simulation) -> Table:
    rows = []
    for move, uses in groupby(result._uses().items(), lambda use: use[0].move):
        title = result._scenario.title_of(move)
        for tally, estimate in uses:
            chooser = "a PC" if tally.who == "players" else "the GM"
            what = {"move": tally.detail or "made", "tier": f"rolls {tally.detail}"}
            rows.append((title, what.get(tally.kind, f"{chooser} picks {spoken(tally.detail)}"), with_error(estimate)))
            title = ""
    return Table("Moves and options", ("", "", "times a scene"), rows, _from_how_many(result), labels=2)
