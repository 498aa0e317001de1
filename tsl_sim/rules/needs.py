"""What a scenario's text can ever read, going by the records. Play keeps nothing else, which lets more rows merge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from tsl_sim.language import state
from tsl_sim.language.effects import SAME, Effect
from tsl_sim.language.facts import fact_called
from tsl_sim.language.formulas import Formula, Read
from tsl_sim.language.game import TEMPT, Game
from tsl_sim.language.moves import Move
from tsl_sim.language.state import Field
from tsl_sim.language.steps import Reaction
from tsl_sim.language.walk import effects_in, effects_of, found_in
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario


@dataclass(frozen=True)
class Needs:
    fields: frozenset[Field]
    of_the_absent: frozenset[Field]  # those that may be read of someone who is out
    picks: frozenset[str]  # options, of which it matters whether anyone picked them
    facts: frozenset[str]  # of the story, and moves' triggers, that one move may ask about more than once
    revisited: frozenset[str]  # moves, from whose options someone may be told to pick more than once
    stats: frozenset[str]  # and tracks, of which it matters whether they were rolled
    last_made: tuple[str, ...]  # moves
    which_condition: bool  # a reaction tells one Condition from another
    late_help: bool  # a total may be changed from outside its own move


def needs_of(variants: Sequence[Scenario]) -> Needs:
    """Variants in one batch have the same rules, so each move is read once."""
    scenario, game = variants[0], variants[0].game
    moves = {name: move for each in variants for name, move in each.moves.items()}
    basic = {name: move for name, move in rulebook.basic_moves(game).items() if name not in scenario.file.moves}
    others = {name: move for name, move in moves.items() if name not in basic}
    foes = tuple(foe for each in variants for foe in each.foes)
    actions = tuple(action for each in variants for pc in each.party for action in pc.actions)
    own = found_in((Effect, Formula, Reaction), scenario.file, scenario.playbooks, *others.values(), foes, actions)
    in_basic = found_in((Effect, Formula), *basic.values())
    fields = set(_fields_read(own, scenario))
    # The basic moves look at a foe's Strings only when she tempts someone.
    fields |= set(_fields_read(in_basic, scenario)) - {state.FOES_STRINGS}
    if any(isinstance(part, Effect) and part.move == TEMPT for part in own):
        fields.add(state.FOES_STRINGS)
    if any(foe.daunting or foe.won_over_by for foe in foes):
        fields.add(state.TOTAL)  # both turn on whether a roll hit
    if any(tier.sixes for move in others.values() for steps in (move, *move.modifies) for tier in steps.tiers):
        fields.add(state.FACES)
    reads = [read for part in own + in_basic if isinstance(part, Formula) for read in part.reads()]
    in_parts = {name for name, move in others.items() if move.modifies and move.reacts and not move.is_action}
    effects = [part for part in own if isinstance(part, Effect)]
    named = chain(*(effect.for_ for effect in effects), *game.penalises.values())
    stats = {name for name in named if name in game.stats}
    return Needs(
        fields=frozenset(fields),
        of_the_absent=frozenset(_read_of_the_absent(own, scenario)),
        picks=frozenset(read.fact for read in reads if read.subject == "picked"),
        facts=frozenset(read.fact for read in reads if read.subject == "fiction") | in_parts,
        revisited=frozenset(_revisited(own, others)),
        stats=frozenset(read.fact for read in reads if read.subject == "rolled") | stats,
        last_made=tuple(dict.fromkeys(_asked_if_last_made(reads, scenario))),
        which_condition=any(_tells_conditions_apart(part, game) for part in own),
        late_help=any(effect.who and effect.record.place == "after_dice" for effect in effects),
    )


def _asked_if_last_made(reads: Iterable[Read], scenario: Scenario) -> Iterator[str]:
    for read in reads:
        if (fact := fact_called(read.subject, read.fact, scenario.tracks)) and state.LAST_MADE in fact.reads:
            yield fact.move_in(read.fact)


def _tells_conditions_apart(part: object, game: Game) -> bool:
    if isinstance(part, Reaction):
        return any(name in game.conditions for name in part.only)
    return isinstance(part, Effect) and part.condition == SAME


def _revisited(parts: Iterable[object], moves: Mapping[str, Move]) -> Iterator[str]:
    yield from (part.list_ for part in parts if isinstance(part, Effect) and part.list_)
    for name, move in moves.items():
        by_tier = [_picks_among(effects_in(effects)) for effects in move.tiers.values()]
        outside_the_tiers = _picks_among(effects_of(move)) - sum(by_tier)
        if outside_the_tiers + max(by_tier, default=0) > 1:
            yield name


def _picks_among(effects: Iterable[Effect]) -> int:
    return sum(effect.record.role == "pick" for effect in effects)


def _fields_read(parts: Iterable[object], scenario: Scenario) -> Iterator[Field]:
    for part in parts:
        if isinstance(part, Effect):
            yield from part.record.reads
        elif isinstance(part, Formula):
            for read in part.reads():
                yield from _fields_of(read, scenario)


def _read_of_the_absent(parts: Iterable[object], scenario: Scenario) -> Iterator[Field]:
    for formula in parts:
        if not isinstance(formula, Formula):
            continue
        for read in formula.reads():
            if scenario.file.endings or scenario.file.metrics or _reaches_anyone(formula, read):
                yield from _fields_of(read, scenario)


def _fields_of(read: Read, scenario: Scenario) -> tuple[Field, ...]:
    fact = fact_called(read.subject, read.fact, scenario.tracks)
    return fact.reads if fact else ()


def _reaches_anyone(formula: Formula, read: Read) -> bool:
    """`me` and `them` are in the scene, but a name or a group can mean someone who is out."""
    return read.subject not in ("me", "them", "") or read in formula.reads_within_groups()
