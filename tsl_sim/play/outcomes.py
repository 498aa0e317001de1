"""Closing finished scenes and measuring them."""

from tsl_sim.model.terms import ENDINGS
from tsl_sim.play.cast import CLEARED, SPENT, TURNS, XP, Cast, Key, Person
from tsl_sim.play.columns import NO, YES, Column, any_of, total
from tsl_sim.play.requests import Event
from tsl_sim.play.table import Table
from tsl_sim.play.turns import announce

# Metrics that grow by what each turn adds to a counter, whatever else they take from the final state.
COUNTERS: dict[str, Key] = {"turns": TURNS, "xp": XP, "strings_spent": SPENT, "conditions_taken": CLEARED}

_MEASURED = {
    "standing",
    "conditions",
    "conditions_at_start",
    "helpless",
    "won_over",
    "ended",
    "acted",
    "tally",
}


def is_measured(key: Key, cast: Cast) -> bool:
    """Whether closing a scene reads this column. An engine may drop the others first."""
    return key[0] in _MEASURED or key in COUNTERS.values() or "scene_ends" in cast.events


def close_scene(table: Table) -> dict[str, Column]:
    """Every metric, for a table whose scenes have all ended."""
    party, file = table.cast.party, table.cast.scenario.file
    metrics = _endings(table)
    announce(table, "scene_ends")
    out = {pc: ~table.standing(pc) for pc in party}
    defeated = {pc: out[pc].unless(table["helpless", pc.name]) for pc in party}
    conditions = total(table.conditions(pc) for pc in party)
    at_start = total(table["conditions_at_start", pc.name] for pc in party)
    if table.cast.scenario.file.passes_in_order:
        someone_idle = table[TURNS] < len(party)
    else:
        someone_idle = any_of(~table["acted", pc.name] for pc in party)
    metrics |= {
        "success": any_of([metrics["won"], *(metrics[name] for name, e in file.endings.items() if e.success)]),
        "won_early": metrics["won"] & someone_idle,
        "any_pc_out": any_of(out.values()),
        "any_pc_defeated": any_of(defeated.values()),
        "any_foe_won_over": any_of(table["won_over", foe.name] for foe in table.cast.foes),
        "turns": table[TURNS],
        "conditions": conditions,
        "conditions_taken": conditions + table[CLEARED] - at_start,
        "pcs_out": total(out.values()),
        "xp": table[XP],
        "strings_spent": table[SPENT],
    }
    if table.engine.listening:
        _note_the_end(table, metrics, out, defeated)
    return metrics


def _endings(table: Table) -> dict[str, Column]:
    cast = table.cast
    own = {name: table["ended", name] for name in cast.scenario.file.endings}
    usual = ~any_of(own.values())
    foes_left = any_of(table.standing(foe) for foe in cast.foes) if cast.foes else YES
    pcs_left = any_of(table.standing(pc) for pc in cast.party)
    return {
        "won": (usual & pcs_left).unless(foes_left),
        "lost": (usual & foes_left).unless(pcs_left),
        "mutual": usual.unless(foes_left | pcs_left),
        "unresolved": usual & foes_left & pcs_left,
    } | own


def _note_the_end(
    table: Table, metrics: dict[str, Column], out: dict[Person, Column], defeated: dict[Person, Column]
) -> None:
    def note(event: Event, amount: Column) -> None:
        if amount is not NO:
            table.engine.note(table, event, YES, amount)

    for pc in table.cast.party:
        note(Event("final_conditions", pc.name), table.conditions(pc))
        note(Event("final_out", pc.name), out[pc])
        note(Event("final_defeated", pc.name), defeated[pc])
    for ending in (*ENDINGS, *table.cast.scenario.file.endings):
        note(Event("final_ending", detail=ending), metrics[ending])
        for metric in ("turns", "conditions_taken"):
            note(Event(f"final_{metric}", detail=ending), metrics[ending] * metrics[metric])
