"""The ways in which she might use a move, each as a case to play and the case that it is set against."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from tsl_sim.language.effects import Effect
from tsl_sim.language.game import STAGGER
from tsl_sim.language.habits import TYPICAL
from tsl_sim.language.walk import effects_in
from tsl_sim.policies.usage import Usage
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.cases import Case
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.picking import favour
from tsl_sim.studies.balance.standard import When, standard

_MOST_FAVOURITES = 4


@dataclass(frozen=True)
class Way:
    when: When | None = None  # None is as its writer expects
    favourite: str | None = None
    leans_on: str | None = None  # a move that it changes, which she therefore makes more often
    chance: float = 1.0  # that its trigger holds
    table: str = ""


def ways_of(judged: Judged) -> list[Way]:
    """The writer's own comes first."""
    if judged.is_everyones:  # so each uses it as written
        return [Way(chance=1 if judged.displaces else judged.chance)]
    chance, favourites = judged.chance, (None, *_favourites(judged))
    ways = [Way(when, option, None, chance) for when, option in product((None, *whens_of(judged)), favourites)]
    ridden = filter(_is_hers_to_make, judged.ridden)
    return ways + [Way(None, option, name, chance) for name, option in product(ridden, favourites)]


def whens_of(judged: Judged) -> Iterator[When]:
    """Those that could make a difference."""
    move, parts = judged.move, (*judged.move.modifies, *judged.move.reacts)
    offers_after_a_roll = any(effect.word == "may" for effect in effects_in(move, skipping=("before", "do")))
    offers = any(effect.word == "may" for effect in effects_in(move)) or any(each.once or each.use_if for each in parts)
    if not (offers or move.is_action):
        return
    for when in standard().whens:
        reads_the_roll = any(read.subject == "roll" for read in when.if_.reads())
        is_never = when.scenes == ()
        if reads_the_roll and not (offers_after_a_roll or (offers and move.reacts)):
            continue
        if parts or not is_never:
            yield when


def _favourites(judged: Judged) -> list[str]:
    """The options that a rider adds, and of its own those that are not already her first pick."""
    move = judged.stand_in
    added = [name for rider in move.modifies for name, option in rider.options.items() if option.do]
    own = [name for name, option in move.options.items() if not all(map(_is_a_price, effects_in(option)))]
    is_hers_to_pick = any(effect.word in ("choose", "extra_pick") for effect in effects_in(move))
    return (added + own * is_hers_to_pick * (len(own) > 1))[:_MOST_FAVOURITES]


def _is_a_price(effect: Effect) -> bool:
    return effect.who is None and favour(effect) < 0


def with_it(judged: Judged, way: Way) -> Case:
    lacking = without_it(judged, way)
    if judged.displaces:
        return replace(lacking, replacing=(judged.displaces, judged.id))
    return replace(
        lacking,
        holds=tuple(sorted((*lacking.holds, judged.id))),
        usages=lacking.usages if judged.is_a_house_rule else (usage_of(judged, way, judged.id), *lacking.usages),
        chances=((judged.id, way.chance),),
    )


def usage_of(judged: Judged, way: Way, name: str) -> Usage:
    if way.when:
        return Usage(name, way.when.scenes, way.when.if_, 1, way.favourite)
    # With nothing to hold her back she would make it on every turn, which no player does.
    at_will = judged.takes_a_turn and judged.move.use_if is None and way.chance >= standard().lines.sure_trigger
    return Usage(name, share=standard().now_and_then if at_will else 1, favourite=way.favourite)


def without_it(judged: Judged, way: Way) -> Case:
    """She makes a move that it waits for now and then, if the typical table never would."""
    usual = {action.move for action in rulebook.styles().players[TYPICAL].actions}
    waited_for = (judged.displaces,) if judged.displaces else judged.ridden
    shares = {name: standard().now_and_then for name in waited_for if name not in usual and _is_hers_to_make(name)}
    if way.leans_on:
        shares[way.leans_on] = standard().leaning
    usages = tuple(Usage(name, share=share) for name, share in shares.items())
    return Case(judged.kit, usages, for_everyone=judged.is_a_house_rule, table=way.table)


def _is_hers_to_make(name: str) -> bool:
    return name != STAGGER and (name not in rulebook.basic_moves() or rulebook.basic_moves()[name].is_action)
