"""Not choosing one's own Defeat, and not helping where help can do nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from tsl_sim.language import state
from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula, read_formula
from tsl_sim.language.game import Game
from tsl_sim.language.habits import USE
from tsl_sim.language.moves import Move
from tsl_sim.language.walk import effects_in
from tsl_sim.language.words import Good
from tsl_sim.rules.columns import NO, Column, any_of
from tsl_sim.rules.decisions import Offer, Pick
from tsl_sim.rules.formulas import holds
from tsl_sim.rules.table import Moment
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T")

# For each help that can come to nothing, when it does not, by whom it lands on.
_IS_OF_USE = {
    "clear_condition": {"me": "me.clearable > 0", "them": "them.clearable > 0"},
    "become_smitten": {"me": "not me.smitten", "them": "not them.smitten"},
}
_PRICES = ("mark_condition", "give_string", "spend_string", "lower", "gm_move", "stagger")


def is_left_to_her_style(scenario: Scenario, name: str, decision: str) -> bool:
    """What the file itself says about a decision is followed to the end."""
    position = [pc.name for pc in scenario.party].index(name)
    written = (scenario.file.players, *scenario.file.party[position : position + 1])
    return not any(each and decision in each.choices for each in written)


def tests_before_making(move: Move, pc: PC, game: Game) -> Iterator[Formula]:
    """What must hold for her to make one of her own moves unbidden."""
    cost = _conditions_marked((*move.before, *move.do, *move.after))
    if pc.avoids_defeat and cost:
        yield read_formula(f"me.conditions + {cost} <= {len(game.conditions)}")
    if pc.avoids_waste and not (move.modifies or move.reacts):
        either_may_pick = effects_in(*move.options.values())
        if test := _of_use_when(effects_in(move, skipping=("options",)), either_may_pick):
            yield test


def without_waste(offer: Offer, thrifty: Column) -> Offer:
    """In the `thrifty` rows, an offer that could do nothing for anyone is closed."""
    test = _of_use_when(_flattened(offer.effects[USE])) if thrifty.high else None
    if test is None:
        return offer
    in_vain = (offer.at.rows & thrifty).unless(holds(test, offer.at))
    return replace(offer, options={**offer.options, USE: offer.options[USE] | in_vain})


def without_her_defeat(decision: Pick[T], careful: Column) -> Pick[T]:
    """In the `careful` rows, an option that could Defeat her is closed, so long as one that could not is open."""
    if not careful.high:
        return decision
    risks = {option: _ends_her(effects, decision.at) for option, effects in decision.effects.items()}
    fatal = {option: careful & rows for option, rows in risks.items() if rows.high}
    if not fatal:
        return decision
    closed = dict(decision.options)
    has_a_way_out = any_of(~(mask | fatal[option]) if option in fatal else ~mask for option, mask in closed.items())
    for option, rows in fatal.items():
        closed[option] |= rows & has_a_way_out
    return replace(decision, options=closed)


def _ends_her(effects: Sequence[Effect], at: Moment) -> Column:
    """Where they could Defeat her, or lose the scene by taking the last PC out of it."""
    table, fatal = at.table, NO
    if cost := _conditions_marked(effects):
        fatal = table.conditions(at.me) > len(table.cast.game.conditions) - cost
    if any(effect.word == "leave_scene" and effect.lands_on == "me" for effect in effects):
        fatal |= ~any_of(table.standing(pc) for pc in table.cast.party if pc is not at.me)
    return fatal


def _conditions_marked(effects: Sequence[Effect]) -> int:
    """The most that they could have her mark. Picks and offers among them are weighed when she comes to those."""
    most = 0
    for effect in effects:
        if effect.word in ("if", "each"):
            most += max(map(_conditions_marked, (effect.then, effect.else_, effect.do)))
        elif _marks(effect) and effect.lands_on in ("me", "party"):
            most += effect.count.tree if isinstance(effect.count.tree, int) else 1
    return most


def _marks(effect: Effect) -> bool:
    return state.MARKED in effect.record.writes and effect.record.good is Good.LESS


def _flattened(effects: Sequence[Effect]) -> list[Effect]:
    return [
        each
        for effect in effects
        for each in (effect, *_flattened(effect.pay + effect.then + effect.else_ + effect.do))
    ]


def _of_use_when(effects: Sequence[Effect], either_may_pick: Sequence[Effect] = ()) -> Formula | None:
    """None if they do anything that is always of use, or if we cannot tell whom they help."""
    tests: list[str] = []
    for effect in (*effects, *either_may_pick):
        if effect.list_ or effect.word == "each" or effect.on or (effect.who and effect.word == "may"):
            return None
        if effect.record.role == "pick" and not either_may_pick:
            return None
        if effect.record.role in ("pick", "steer") or _is_a_price(effect):
            continue
        by_person = _IS_OF_USE.get(effect.word, {})
        if effect.lands_on not in by_person:
            return None
        tests += by_person.values() if effect in either_may_pick else [by_person[effect.lands_on]]
    return read_formula(" or ".join(dict.fromkeys(tests))) if tests else None


def _is_a_price(effect: Effect) -> bool:
    return effect.who is None and effect.word in _PRICES
