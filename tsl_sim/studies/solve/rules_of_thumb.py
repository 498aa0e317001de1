"""A change of habit as one would say it at the table."""

from collections import Counter
from collections.abc import Mapping

from tsl_sim.language.formulas import read_formula
from tsl_sim.language.game import GM_MOVES
from tsl_sim.language.habits import OWN_MOVES, USE, WHICH_CONDITION
from tsl_sim.language.ids import spoken
from tsl_sim.language.log import Tally
from tsl_sim.present.english.formulas import claim
from tsl_sim.present.english.people import Someone, Voice
from tsl_sim.present.wording import capitalized
from tsl_sim.studies.solve.changes import ALWAYS, NEVER, Change, HabitSpace, habit_of, ranked

_SETTINGS = {
    "never": "never spend a String on a total",
    "to_hit": "spend a String only to turn a miss into a hit",
    "to_improve": "spend a String whenever it reaches a better tier",
    "to_miss": "spend a String only to turn a hit into a miss",
    "to_worsen": "spend a String whenever it forces a worse tier",
    "first": "take the foes in the order listed",
    "focus": "go for the foe who is nearest to Defeat",
    "spread": "go for the foe who is least hurt",
    "minions_first": "go for the foe with the lowest threshold",
}
_OPTIONS = {
    "inflict_condition": "inflict a Condition",
    "mark_condition": "mark a Condition",
    "clear_condition": "clear a Condition",
    "gain_string": "gain a String",
    "give_string": "give a String",
    "create_opportunity": "create an opportunity",
    "mark_xp": "mark XP",
    "forward": "+1 forward",
    "stagger": "Stagger",
}


def rule_of_thumb(change: Change, space: HabitSpace, seen: Counter[Tally]) -> str:
    """`seen` is what comes up once all the changes are made."""
    words = _order(change, space, seen) if change.topic == "order" else _other(change, space)
    return f"For {change.who}, {words}" if change.who else capitalized(words)


def _other(change: Change, space: HabitSpace) -> str:
    _, topic, subject, value = change
    if topic in ("setting", "target"):
        return _SETTINGS[value] if topic == "setting" else f"go for {value} first"
    name = subject[0] if topic == "threshold" else subject
    title = "your own moves" if name == OWN_MOVES else space.scenario.title_of(name)
    if topic == "optional":
        return f"{'always take' if value == USE else 'pass up'} what {title} offers"
    if topic == "bonus":
        bonus = space.scenario.moves[name].string_bonus
        return f"{'spend' if value else 'do not spend'} a String for {bonus:+} on {title}"
    if value in (ALWAYS, NEVER):
        return f"make {title} your usual move" if value == ALWAYS else f"never use {title}"
    ally = name != OWN_MOVES and space.scenario.moves[name].target == "ally"
    voice = Voice(them=Someone.called("a friend" if ally else "the foe"))
    return f"use {title} when {claim(read_formula(value).tree, voice)}"


def _order(change: Change, space: HabitSpace, seen: Counter[Tally]) -> str:
    decision, order = change.subject, change.value
    if decision in WHICH_CONDITION:
        return _which_condition(change, space)
    taken = [option for option in order if seen[Tally("pick", space.side, decision, option)]] or order
    picks = ", then ".join(f'"{_OPTIONS.get(option, spoken(option))}"' for option in taken)
    occasion = "for a GM move" if decision == GM_MOVES else f"on {space.scenario.title_of(decision)}"
    return f"{occasion}, {'pick' if len(taken) > 1 else 'always pick'} {picks}"


def _which_condition(change: Change, space: HabitSpace) -> str:
    decision, order = change.subject, change.value
    habits = [habit_of(each, decision, space.scenario) for each in space.habits(space.scenario, change.who)]
    for condition, place in ((order[-1], "last"), (order[0], "first")):
        others = [other for other in order if other != condition]
        if all(
            not isinstance(habit, Mapping)
            and list(ranked(habit, (c for c in space.options(decision) if c != condition))) == others
            for habit in habits
        ):
            return f"{decision} {condition.title()} {place}"
    return f"{decision} Conditions in the order {', '.join(condition.title() for condition in order)}"
