"""A small table at which one move is made once, and every way that it can go is worked out exactly."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.engines.tape import Values
from tsl_sim.engines.weighing import Weighing
from tsl_sim.errors import InputError
from tsl_sim.language import state
from tsl_sim.language.book import BOOK
from tsl_sim.language.effects import Effect
from tsl_sim.language.events import EVENTS
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import EVERY_ROLL, GM_MOVES, STAGGER, Game
from tsl_sim.language.habits import WHICH_CONDITION, GmHabits, PlayerHabits
from tsl_sim.language.log import Line
from tsl_sim.language.moves import Move, Track
from tsl_sim.language.state import Field, Slot
from tsl_sim.language.walk import found_in
from tsl_sim.policies.habits import Habits
from tsl_sim.policies.solver import every_option
from tsl_sim.rules.cast import Cast, Part, Person
from tsl_sim.rules.columns import NO, YES, Column
from tsl_sim.rules.decisions import Decision, Manner, Pick, pick
from tsl_sim.rules.moves import make
from tsl_sim.rules.reactions import allowed
from tsl_sim.rules.table import Moment, Table
from tsl_sim.rules.turns import announce, moment_of
from tsl_sim.scenario.adapting import Adapting
from tsl_sim.scenario.characters import PC, Foe
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.studies.balance.cases import Library, knowing_the_names, with_habits_for
from tsl_sim.studies.balance.ledger import FRIEND, HER, MADE, OPEN_UP, RIVAL, accounts_of
from tsl_sim.studies.balance.standard import Occasion, Situation, StatLine, standard

TINY = 1e-9

_STATES = 400_000
_LEVELS = 13  # of a track, at most
_FRIENDS_STAT = 1
_KEPT_HABITS = (*WHICH_CONDITION, GM_MOVES, OPEN_UP)  # they are the same whatever move is being judged
# The rival cannot fall, so that no threshold hides how much a move deals.
_RIVAL = Foe.model_construct(name=RIVAL, threshold=1000)
_CONDITION_COLUMNS = (state.MARKED, state.CONDITIONS, state.FOES_CONDITIONS, state.STANDING, state.LOCKED)

Ledger = dict[Hashable, Values]  # each account, by stat line and situation


class Grid(NamedTuple):
    """Every stat line in every situation."""

    lines: tuple[StatLine, ...]  # one of a single value has that for every stat
    situations: tuple[Situation, ...]

    @staticmethod
    def at(stats: Sequence[int], situations: Sequence[Situation] = ()) -> "Grid":
        """All her stats alike, at each of these values."""
        lines = tuple((stat,) for stat in stats)
        return Grid(lines, tuple(situations or standard().situations))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lines), len(self.situations)

    def mean(self, values: Values | float) -> Values:
        """Over the situations, for each line."""
        weights = [each.weight for each in self.situations]
        return np.asarray(np.average(np.broadcast_to(values, self.shape), axis=1, weights=weights))


@dataclass(eq=False)
class Trial:
    """One occasion, played out in every way that it can go."""

    grid: Grid
    engine: Weighing

    def ledger(self, aim: Mapping[Hashable, float] | None = None) -> Ledger:
        """Where picks were searched, she seeks the most of her `aim`, and the GM the least."""
        sums = self.engine.settle(aim or {})
        return {account: sums[:, place].reshape(self.grid.shape) for account, place in self.engine.accounts.items()}


@dataclass(eq=False)
class Bench:
    """Picks go by habit, unless it is `searching`: then either side tries every option."""

    library: Library
    searching: bool = False
    _casts: dict[Hashable, Cast] = field(default_factory=dict)

    def cast(self, held: tuple[str, ...], staggering: bool = False) -> Cast:
        if (held, staggering) not in self._casts:
            cast = Cast(self._scenario(held, staggering))
            self._casts[held, staggering] = knowing_the_names(cast, self.library.file, cast.foes[0])
        return self._casts[held, staggering]

    def trial(self, held: tuple[str, ...], occasion: Occasion, grid: Grid, repeats: int = 0) -> Trial:
        """With `repeats`, her tracks start where they do in play and the occasion comes that many times running."""
        cast = self.cast(held, occasion.move == STAGGER)
        engine = Weighing(partial(accounts_of, cast=cast), _STATES)
        policy = _EveryPick(cast, engine) if self.searching else Habits(cast.scenario)
        try:
            _play(Table(cast, engine, policy, _starts(cast, engine, occasion, grid)), occasion, repeats)
        except TooLargeError:
            title = cast.scenario.title_of(held[0] if held else occasion.move)
            raise InputError(f"{title} can go too many ways to work them all out; give it fewer picks") from None
        return Trial(grid, engine)

    def _scenario(self, held: tuple[str, ...], staggering: bool) -> Scenario:
        """In the plainest styles, so that nothing but the move happens."""
        library = self.library
        friend = PC.model_construct(name=FRIEND, stats=dict.fromkeys(library.game.stats, _FRIENDS_STAT))
        file = ScenarioFile.model_construct(
            party=(PC.model_construct(name=HER, moves=held), friend),
            foes=(_RIVAL.model_copy(update={"holds_back": True}),),
            players=PlayerHabits.model_construct(spend_strings="never"),
            gm=GmHabits.model_construct(style=library.gm_style, spend_strings="never"),
            moves=library.moves,
            **library.rules,
        )
        scenario = resolve(file, "")
        moves = dict(scenario.moves)
        if not staggering:  # it is counted, and not played
            moves[STAGGER] = moves[STAGGER].model_copy(update={"do": ()})
        triggers = {name: 1.0 for name in moves if name in scenario.fiction}
        scenario = replace(scenario, moves=moves, fiction={**scenario.fiction, **triggers})
        return _without_habits(scenario) if self.searching else with_habits_for(library.moves, scenario)


def _without_habits(scenario: Scenario) -> Scenario:
    def open_minded(habits: Any) -> Any:
        kept = {key: habit for key, habit in habits.choices.items() if key in _KEPT_HABITS}
        return habits.model_copy(update={"choices": kept})

    moves = {name: move.model_copy(update={"prefer": None}) for name, move in scenario.moves.items()}
    return replace(scenario, party=tuple(map(open_minded, scenario.party)), gm=open_minded(scenario.gm), moves=moves)


class _EveryPick(Habits):
    """Either side tries every option wherever it has no habit."""

    def __init__(self, cast: Cast, engine: Weighing) -> None:
        super().__init__(cast.scenario)
        self.engine = engine

    @property
    def reads(self) -> frozenset[Field]:
        return frozenset({state.FOES_STRINGS})

    def choose(self, decision: Decision[Any]) -> dict[Any, Column]:
        if isinstance(decision, Pick) and not self.habits_for(decision)[0].value:
            return every_option(self.engine.branch, decision.options, decision.at)
        return super().choose(decision)


def penalties_on(move: str, cast: Cast) -> list[str]:
    rolled = [read.fact for stat in cast.moves[move].roll for read in stat.reads()] if move else []
    return cast.game.hampering((*cast.family_of(move), *rolled, EVERY_ROLL)) if move else []


def _parts_at_work(move: Move, occasion: Occasion) -> Move:
    """The move without the reactions to events that cannot come up on this occasion."""
    others = {each.event for each in standard().occasions} - {occasion.event}
    return move.model_copy(update={"reacts": tuple(each for each in move.reacts if set(each.to) - others)})


def tracks_in_use(cast: Cast, occasion: Occasion) -> list[tuple[Person, str]]:
    """Those that her moves could move or read on this occasion, with whose they are."""
    her, named = cast.party[0], set[tuple[bool, str | None]]()
    at_work = (_parts_at_work(cast.moves[name], occasion) for name in (*her.moves, occasion.move) if name)
    for part in found_in((Formula, Effect), *at_work):
        if isinstance(part, Formula):
            named |= {(read.subject != "them", read.fact) for read in part.reads()}
        elif isinstance(part, Effect) and part.lands_on == "me":
            named.add((True, part.track))
    people = (*cast.party, *cast.foes)
    return [(each, track) for track in cast.scenario.tracks for each in people if (each is her, track) in named]


def _levels(track: Track) -> tuple[int, ...]:
    """Where it may stand when a move is made."""
    top = track.max - (track.max in track.at and track.max > 0)  # one that acts on filling does not rest there
    most = _LEVELS if track.at or top < 5 else 3
    return tuple(dict.fromkeys(np.linspace(0, top, most).round().astype(int).tolist()))


def _starts(cast: Cast, engine: Weighing, occasion: Occasion, grid: Grid) -> dict[Slot, Column]:
    penalties = [] if occasion.by_friend else penalties_on(occasion.move, cast)
    situations = [dict(_columns(situation, penalties, cast.game)) for situation in grid.situations]
    starts = {key: np.tile([each[key] for each in situations], len(grid.lines)) for key in situations[0]}
    for stat, values in zip(cast.game.stats, cycle(zip(*grid.lines, strict=True))):
        starts[state.STAT.of(HER, None, stat)] = np.repeat(values, len(situations))
    rows = np.arange(len(grid.lines) * len(situations))
    return engine.restart({slot: Column.measured(each) for slot, each in starts.items()}, rows)


def _columns(situation: Situation, penalties: list[str], game: Game) -> Iterator[tuple[Slot, int]]:
    marks = (like for each in situation.marks for like in Adapting(BOOK, game).like(each))
    strings = min(situation.strings, game.most_strings)
    harmless = [each for each in dict.fromkeys((*marks, *game.conditions)) if each not in penalties]
    forced = penalties[:1] if situation.penalised else []
    hers = (forced + harmless + penalties)[: max(situation.conditions, len(forced))]
    for name, marked in ((HER, hers), (FRIEND, game.conditions[: situation.conditions])):
        yield state.CONDITIONS.of(name), len(marked)
        yield from ((state.MARKED.of(name, None, condition), condition in marked) for condition in game.conditions)
    yield state.FOES_CONDITIONS.of(RIVAL), min(situation.conditions, 2)
    for other in (FRIEND, RIVAL):
        yield state.STRINGS.of(HER, other), strings
        yield (state.FOES_STRINGS if other == RIVAL else state.STRINGS).of(other, HER), strings
        yield state.SMITTEN.of(HER, other), situation.smitten


def _play(table: Table, occasion: Occasion, repeats: int) -> None:
    her, friend = table.cast.party
    for person, name in () if repeats else tracks_in_use(table.cast, occasion):
        levels = _levels(table.cast.scenario.tracks[name])
        table[table.cast.track_of(person, name)] = table.engine.draw((), levels, (1,) * len(levels), YES)
    conditions = {key: column for key, column in table.state.items() if key.field in _CONDITION_COLUMNS}
    for _ in range(repeats or 1):
        stale = [key for key in table.state if key.field in _CONDITION_COLUMNS or key.field.counter]
        table.state = {key: column for key, column in table.state.items() if key not in stale} | conditions
        if occasion.event:
            announce(table, EVENTS[occasion.event])
        else:
            _make(occasion.move, moment_of(table, friend if occasion.by_friend else her, YES))


def _make(name: str, turn: Moment) -> None:
    """She makes the move where it is open, on the target and in the manner that serve her best."""
    cast, move = turn.table.cast, turn.table.cast.moves[name]
    other, rival = next(pc for pc in cast.party if pc is not turn.me), cast.foes[0]
    targets = {"ally": [other], "self": [cast.bystander], "anyone": [rival, other]}.get(move.target, [rival])
    closed = {}
    for target in targets:
        rows = allowed(
            Part(name), move, turn.between(turn.me, target, turn.rows if name not in cast.game.without else NO)
        )
        closed[target, Manner()] = ~rows
        if move.string_bonus and move.roll:
            closed[target, Manner(string_bonus=True)] = ~(rows & (turn.table.strings(turn.me, target) > NO))
    for (target, manner), rows in pick("how to make it", closed, turn).items():
        (at := turn.between(turn.me, target, rows)).note(Line(MADE, ""))
        make(name, at, manner)
