"""A small table at which one move is made once, in many situations at a time, with nothing left to habit."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tsl_sim.engines.splitting import TooLargeError
from tsl_sim.engines.tape import Values
from tsl_sim.engines.weighing import Weighing
from tsl_sim.errors import InputError
from tsl_sim.files.text import fold
from tsl_sim.language import state
from tsl_sim.language.effects import Effect
from tsl_sim.language.events import EVENTS
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import BOOK, GM_MOVES, STAGGER
from tsl_sim.language.habits import WHICH_CONDITION, GmHabits
from tsl_sim.language.log import Line as LogLine
from tsl_sim.language.log import Side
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
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC, Foe
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.scenario import ScenarioFile
from tsl_sim.studies.balance.ledger import FRIEND, HER, MADE, OPEN_UP, RIVAL, accounts_of, prices, with_ties_broken
from tsl_sim.studies.balance.standard import Occasion, Rates, Situation, standard

Line = tuple[int, ...]  # a PC's five stats

_STATES = 400_000
_LEVELS = 13  # of a track, at most
_KEPT_HABITS = (*WHICH_CONDITION, GM_MOVES, OPEN_UP)  # they are the same whatever move is being judged
# The rival cannot fall, so that no threshold hides how much a move deals.
_RIVAL = Foe.model_construct(name=RIVAL, threshold=1000)
_CONDITION_COLUMNS = (state.MARKED, state.CONDITIONS, state.FOES_CONDITIONS, state.STANDING, state.LOCKED)


class Grid(NamedTuple):
    """Every stat line in every situation."""

    lines: tuple[Line, ...]
    situations: tuple[Situation, ...]

    @staticmethod
    def at(stats: Sequence[int] = (), situations: Sequence[Situation] = ()) -> "Grid":
        """All five stats alike, at each of these values. The defaults are those at which a move is judged."""
        lines = tuple((stat,) * len(BOOK.stats) for stat in stats or standard().stats)
        return Grid(lines, tuple(situations or standard().situations))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lines), len(self.situations)

    def mean(self, values: Values) -> Values:
        """Over the situations, for each line."""
        return np.asarray(np.average(values, axis=1, weights=[each.weight for each in self.situations]))


@dataclass(eq=False)
class Trial:
    """One occasion, played out in every way that it can go."""

    grid: Grid
    engine: Weighing
    deciding: tuple[Side, ...]
    _ledgers: dict[Rates, dict[Hashable, Values]] = field(default_factory=dict)

    def at_prices(self, priced: Mapping[Hashable, float]) -> dict[Hashable, Values]:
        """Each account, by line and situation."""
        sums = self.engine.settle(priced, self.deciding)
        return {account: sums[:, place].reshape(self.grid.shape) for account, place in self.engine.accounts.items()}

    def ledger(self, rates: Rates) -> dict[Hashable, Values]:
        if rates not in self._ledgers:
            self._ledgers[rates] = self.at_prices(with_ties_broken(prices(rates)))
        return self._ledgers[rates]

    def account(self, account: Hashable, rates: Rates) -> Values:
        return self.ledger(rates).get(account, np.zeros(self.grid.shape))

    def worth(self, rates: Rates) -> Values:
        return np.asarray(sum(self.account(item, rates) * price for item, price in prices(rates).items()))


@dataclass(eq=False)
class Bench:
    """The official rules, and any homebrew in `file`."""

    rates: Rates
    file: ScenarioFile = field(default_factory=ScenarioFile.model_construct)
    gm_style: str | None = None
    deciding: tuple[Side, ...] = ("players", "gm")
    parent: "Bench | None" = None
    _casts: dict[Hashable, Cast] = field(default_factory=dict)
    _trials: dict[Hashable, Trial] = field(default_factory=dict)

    @property
    def official(self) -> "Bench":
        return self.parent or self

    @property
    def settings(self) -> str:
        return f"{self.rates} {self.gm_style}"

    def with_file(self, file: ScenarioFile) -> "Bench":
        return Bench(self.rates, file, self.gm_style, self.deciding, self.official)

    def with_move(self, name: str, move: Move) -> "Bench":
        return self.with_file(self.file.model_copy(update={"moves": self.file.moves | {name: move}}))

    def move(self, name: str) -> Move:
        return rulebook.move_called(name, self.file.moves)

    def cast(self, held: tuple[str, ...], staggering: bool = False) -> Cast:
        if (held, staggering) not in self._casts:
            self._casts[held, staggering] = self._new_cast(held, staggering)
        return self._casts[held, staggering]

    def trial(self, held: tuple[str, ...], occasion: Occasion, grid: Grid, repeats: int = 0) -> Trial:
        """With `repeats`, her tracks start where they do in play and the occasion comes that many times running."""
        if (key := (held, occasion, grid, repeats)) not in self._trials:
            cast = self.cast(held, occasion.move == STAGGER)
            engine = Weighing(partial(accounts_of, cast=cast), _STATES)
            try:
                _play(_set_table(cast, engine, occasion, grid), occasion, repeats)
            except TooLargeError:
                title = cast.scenario.title_of(held[0] if held else occasion.move)
                raise InputError(f"{title} can go too many ways to weigh them all; give it fewer picks") from None
            self._trials[key] = Trial(grid, engine, self.deciding)
        return self._trials[key]

    def _new_cast(self, held: tuple[str, ...], staggering: bool) -> Cast:
        friend = PC.model_construct(name=FRIEND, stats=dict.fromkeys(BOOK.stats, min(standard().stats)))
        file = ScenarioFile.model_construct(
            party=(PC.model_construct(name=HER, moves=held), friend),
            foes=(_RIVAL,),
            gm=GmHabits.model_construct(style=self.gm_style),
            moves=self.file.moves,
            tracks=self.file.tracks,
            fiction=self.file.fiction,
        )
        scenario = resolve(file, "")
        moves = {name: m.model_copy(update={"prefer": None}) if m.prefer else m for name, m in scenario.moves.items()}
        if not staggering:  # it has a rate of its own, since the best pick from its list would cost nothing
            moves[STAGGER] = moves[STAGGER].model_copy(update={"do": ()})
        *party, gm = (
            habits.model_copy(
                update={
                    "spend_strings": "never",
                    "choices": {key: habit for key, habit in habits.choices.items() if key in _KEPT_HABITS},
                }
            )
            for habits in (*scenario.party, scenario.gm)
        )
        fiction = dict(scenario.fiction) | {name: 1.0 for name in moves if name in scenario.fiction}
        cast = Cast(replace(scenario, party=tuple(party), gm=gm, moves=moves, fiction=fiction))  # type: ignore[arg-type]
        # A formula may name someone from the designer's own scene.
        cast.by_id |= {fold(pc.name): cast.party[1] for pc in self.file.party}
        cast.by_id |= {fold(foe.name): cast.foes[0] for foe in self.file.foes}
        return cast


class _BestPicks(Habits):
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
    return cast.game.hampering(cast.family_of(move)) if move else []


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


def _levels(track: Track) -> dict[int, int]:
    """Where it may stand when a move is made, with weights."""
    if track.max == 1 and track.reset == "scene":  # a switch, which is thrown on her first roll
        return {level: 1 if level == track.start else standard().rolls_a_scene - 1 for level in (0, 1)}
    top = track.max - (track.max in track.at and track.max > 0)  # one that acts on filling does not rest there
    most = _LEVELS if track.at or top < 5 else 3
    return dict.fromkeys(np.linspace(0, top, most).round().astype(int).tolist(), 1)


def _set_table(cast: Cast, engine: Weighing, occasion: Occasion, grid: Grid) -> Table:
    penalties = [] if occasion.by_friend else penalties_on(occasion.move, cast)
    situations = [dict(_columns(situation, penalties)) for situation in grid.situations]
    starts = {key: np.tile([each[key] for each in situations], len(grid.lines)) for key in situations[0]}
    for stat, values in zip(BOOK.stats, zip(*grid.lines, strict=True), strict=True):
        starts[state.STAT.of(HER, None, stat)] = np.repeat(values, len(situations))
    rows = np.arange(len(grid.lines) * len(situations))
    columns = engine.restart({slot: Column.measured(each) for slot, each in starts.items()}, rows)
    return Table(cast, engine, _BestPicks(cast, engine), columns)


def _columns(situation: Situation, penalties: list[str]) -> Iterator[tuple[Slot, int]]:
    harmless = [each for each in dict.fromkeys((*situation.marks, *BOOK.conditions)) if each not in penalties]
    forced = penalties[:1] if situation.penalised else []
    hers = (forced + harmless + penalties)[: max(situation.conditions, len(forced))]
    for name, marked in ((HER, hers), (FRIEND, BOOK.conditions[: situation.conditions])):
        yield state.CONDITIONS.of(name), len(marked)
        yield from ((state.MARKED.of(name, None, condition), condition in marked) for condition in BOOK.conditions)
    yield state.FOES_CONDITIONS.of(RIVAL), min(situation.conditions, 2)
    for other in (FRIEND, RIVAL):
        yield state.STRINGS.of(HER, other), situation.strings
        yield (state.FOES_STRINGS if other == RIVAL else state.STRINGS).of(other, HER), situation.strings
        yield state.SMITTEN.of(HER, other), situation.smitten


def _play(table: Table, occasion: Occasion, repeats: int) -> None:
    her, friend = table.cast.party
    for person, name in () if repeats else tracks_in_use(table.cast, occasion):
        levels = _levels(table.cast.scenario.tracks[name])
        table[table.cast.track_of(person, name)] = table.engine.draw((), tuple(levels), tuple(levels.values()), YES)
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
        rows = allowed(Part(name), move, turn.between(turn.me, target, turn.rows))
        closed[target, Manner()] = ~rows
        if move.string_bonus and move.roll:
            closed[target, Manner(string_bonus=True)] = ~(rows & (turn.table.strings(turn.me, target) > NO))
    for (target, manner), rows in pick("how to make it", closed, turn).items():
        (at := turn.between(turn.me, target, rows)).note(LogLine(MADE, ""))
        make(name, at, manner)
