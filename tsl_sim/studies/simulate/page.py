"""A simulated scene in words and tables."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil, fsum

from tsl_sim.figures.measured import Measured
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import METRICS
from tsl_sim.present.endings import WORTH_SAYING
from tsl_sim.present.labels import label_of, option_name
from tsl_sim.present.page import Bullets, Page, Section, Table
from tsl_sim.present.panel import each_table
from tsl_sim.present.sheets import sheets
from tsl_sim.present.wording import figure, percent, with_error
from tsl_sim.scenario.loading import only_one_scene
from tsl_sim.studies.simulate.answer import drivers, headline, suggestions, warnings
from tsl_sim.studies.simulate.result import Simulation

_MOST_ROWS = 12
_BY_TABLE = {"turns": "rolls", "conditions_taken": "Conditions taken", "any_pc_defeated": "a Defeat"}
_MORE = "Add --details for every figure with its error, and for the habits that are assumed, which are not rules."


def page(result: Simulation) -> Page:
    scene, across = result.scene, result.across
    answer = [*headline(result), *only_one_scene(scene), *warnings(result)]
    asked_for: list[Section] = [sheets(scene)] if result.request.sheets else []
    why = Bullets("What drives it", list(drivers(result)))
    sections = [*asked_for, why, _metrics(result), *_endings(result)]
    own = {name: metric.label for name, metric in scene.own_metrics.items()}
    if across.others:
        sections.append(each_table(across, _BY_TABLE | own, scene.amounts))
    sections += (_spread(result.measured, name, label_of(name, scene)) for name in result.charted)
    sections += [_pcs(result), _moves(result), Bullets("Assumptions", result.assumptions)]
    advice = Bullets("What to try", [*suggestions(result), _MORE])
    brief = Page(scene.name, [*answer, *scene.notes, _method(result)], [*asked_for, why, advice])
    return Page(scene.name, [*answer, _method(result)], sections, brief)


def _method(result: Simulation) -> str:
    usually = '"Usually" means at least 8 scenes in 10.'
    if result.trials is not None:
        scenes = "scenes" if result.trials > 1 else "scene"
        tables = f", and from {len(result.across.others)} other kinds of table" if result.across.others else ""
        return f"Estimated from {result.trials:,} {scenes}{tables}, seed {result.seed}. {usually}"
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
        (label_of(name, scenario), *figure(estimate, is_chance=name not in scenario.amounts))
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
        if "turns" in costs and (costs["chance"].mean > WORTH_SAYING or name in result.scene.file.endings)
    ]
    if len(rows) > 1:
        yield Table("What each ending costs", ("", "chance", "rolls", "Conditions taken"), rows)


def _spread(measured: Measured, name: str, heading: str) -> Table:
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
        so_far += (chance := fsum(chances[value] for value in inside))
        rows.append((label, percent(chance), percent(1 if is_last else so_far)))
    note = f"At 95%, each is within {98 / measured.trials**0.5:.2g} percentage points." if measured.trials else ""
    return Table("", (heading, "chance", "running total"), rows, note)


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
