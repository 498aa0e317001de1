"""What one use of a move is worth, and how much holding it adds to a PC's average roll.

Both figures are built only from sums, maxima and minima of ledgers, so that a benefit cannot lower them and a cost
cannot raise them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tsl_sim.engines.tape import Values
from tsl_sim.language.game import BOOK
from tsl_sim.language.ids import titled
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import CHOSEN_MOVES
from tsl_sim.language.walk import effects_in
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.bench import Bench, Grid, Trial
from tsl_sim.studies.balance.ledger import HELPS, HURTS, ITEMS, MADE
from tsl_sim.studies.balance.standard import TINY, Occasion, Rates, standard

_LONG_LIMITS = ("session", "person")


def rounded(number: float) -> float:
    """Without the noise in its last digits, and never -0.0."""
    return round(float(number), 9) + 0.0


def is_a_roll(occasion: Occasion) -> bool:
    """Whether it is one of the basic rolls on which she spends her turns."""
    basic = rulebook.basic_moves().get(occasion.move)
    return bool(basic and basic.roll and not occasion.by_friend)


def basic_rolls() -> list[Occasion]:
    return [occasion for occasion in standard().occasions if is_a_roll(occasion)]


def occasion_of(move: str) -> Occasion:
    """Her making this move."""
    listed = (each for each in standard().occasions if each.move == move and not each.by_friend)
    return next(listed, Occasion(move=move))


def ordinary(bench: Bench, target: str, grid: Grid, rates: Rates | None = None) -> Values:
    """What the turn would otherwise buy: the best basic move aimed at a foe or at this kind of target."""
    rolls = [each for each in basic_rolls() if rulebook.basic_moves()[each.move].target in ("foe", target)]
    worths = [bench.official.trial((), each, grid).worth(rates or bench.rates) for each in rolls]
    return np.asarray(np.max(worths, axis=0))


def _beyond_ordinary(trial: Trial, target: str, bench: Bench, rates: Rates, basic_rates: Rates) -> Values:
    """What making a move gains over the best basic one, for each stat line.

    It is also weighed in a calm scene, with nobody to hurt or heal, so that a glut of XP or Strings cannot hide
    behind the worth of a Fight.
    """
    made, grid = trial.account(MADE, rates), trial.grid
    calm, basic_calm = (replace(each, dealt=0, cleared=0) for each in (rates, basic_rates))
    gains = (
        trial.worth(rates) - made * ordinary(bench, target, grid, basic_rates),
        trial.worth(calm) - made * ordinary(bench, "ally", grid, basic_calm),
    )
    return grid.mean(np.maximum(np.max(gains, axis=0), 0))


def suited_to(move: Move, grid: Grid) -> Grid:
    """A stat that a rider swaps in is one higher than the rest, or nobody would take the move."""
    swapped = {read.fact for rider in move.modifies for stat in rider.roll for read in stat.reads()}
    lines = (
        tuple(value + (stat in swapped) for stat, value in zip(BOOK.stats, line, strict=True)) for line in grid.lines
    )
    return grid._replace(lines=tuple(lines))


def stat_step(bench: Bench) -> float:
    """What +1 to a stat adds to an ordinary roll."""
    low = min(standard().stats)
    grid = Grid.at((low, low + 1))
    return float(np.diff(grid.mean(ordinary(bench, "foe", grid)))[0])


@dataclass(eq=False)
class Scales:
    """One move on the bench. `displaces` names the basic move whose place it takes for everyone."""

    bench: Bench
    name: str
    grid: Grid
    displaces: str | None = None

    @cached_property
    def move(self) -> Move:
        return self.bench.move(self.name)

    def title_of(self, move: str) -> str:
        return self.bench.move(move).name or titled(move)

    def in_words(self, occasion: Occasion) -> str:
        """The move made on this occasion, and by whom."""
        title = self.title_of(occasion.move)
        return f"a friend's {title}" if occasion.by_friend else title

    @property
    def reacts_in_moves(self) -> bool:
        announced = {each.event for each in standard().occasions}
        return any(event not in announced for reaction in self.move.reacts for event in reaction.to)

    @cached_property
    def action(self) -> Trial | None:
        return self.having(occasion_of(self.name)) if self.move.is_action else None

    @cached_property
    def occasions(self) -> list[Occasion]:
        """Those, other than her making it, on which it could change anything."""
        move = self.move
        events = {event for reaction in move.reacts for event in reaction.to}
        # Other moves lean on the basic ones that are lists, such as the GM's moves.
        anywhere = self.reacts_in_moves or (self.name in rulebook.basic_moves() and not move.is_action)
        named = [name for rider in move.modifies for name in rider.move]
        named += move.chosen_moves if CHOSEN_MOVES in named else ()
        if any(not rider.move for rider in move.modifies):
            named += (each.move for each in basic_rolls())
        found = [each for each in standard().occasions if each.event in events or (anywhere and each.move)]
        found += (occasion_of(name) for name in named if name != CHOSEN_MOVES and self.bench.move(name).is_action)
        return [each for each in dict.fromkeys(found) if each.move != self.name]

    def having(self, occasion: Occasion, *others: str) -> Trial:
        return self.bench.trial(self.held(self.name, *others, occasion.move), occasion, self.grid)

    def lacking(self, occasion: Occasion, *others: str) -> Trial:
        held = self.held(*others, occasion.move)
        return (self.bench if self.bench.file.moves.keys() & held else self.bench.official).trial(
            held, occasion, self.grid
        )

    @staticmethod
    def held(*names: str) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys(names) if name and name not in rulebook.basic_moves())

    def change(self, occasion: Occasion, rates: Rates) -> Values:
        return self.having(occasion).worth(rates) - self.lacking(occasion).worth(rates)

    @cached_property
    def main_occasion(self) -> Occasion | None:
        """Her making it, or else the occasion that it changes most."""
        if self.action:
            return occasion_of(self.name)
        sizes = {each: abs(self.grid.mean(self.change(each, self.bench.rates)).mean()) for each in self.occasions}
        return max(sizes, key=lambda each: round(sizes[each], 9), default=None)

    def ledger(self, occasion: Occasion | None = None) -> dict[str, Values]:
        """Each item of one use, for each stat line. For a rider or reaction, the change on its main occasion."""
        rates, occasion = self.bench.rates, occasion or self.main_occasion
        if occasion is None:
            return {item: np.zeros(len(self.grid.lines)) for item in ITEMS}
        if self.action:
            return {item: self._when_open(self.action.account(item, rates)) for item in ITEMS}
        having, lacking = self.having(occasion), self.lacking(occasion)
        return {item: self.grid.mean(having.account(item, rates) - lacking.account(item, rates)) for item in ITEMS}

    def _when_open(self, values: Values) -> Values:
        made = self.grid.mean(self.action.account(MADE, self.bench.rates)) if self.action else 1
        return np.asarray(self.grid.mean(values) / np.maximum(made, TINY))

    def worth(self, rates: Rates | None = None) -> float:
        """One use. A rider or reaction counts for the most that it adds on any occasion, less the most it costs."""
        rates = rates or self.bench.rates
        changes = [0, *(self.grid.mean(self.change(each, rates)).mean() for each in self.occasions)]
        own = self._when_open(self.action.worth(rates)).mean() if self.action else 0
        return float(own + max(changes) + min(changes))

    def can(self) -> tuple[bool, bool]:
        """Whether its own text can ever help, and whether it can ever hurt."""
        changes = [self.change(each, self.bench.rates) for each in self.occasions]
        heard = set(self.action.engine.accounts if self.action else ())
        for each in self.occasions:
            heard |= self.having(each).engine.accounts.keys() - self.lacking(each).engine.accounts.keys()
        effects = effects_in(self.move)
        bonuses = [e.count.tree for e in effects if e.word in ("forward", "ongoing") and e.word in heard]
        penalties = [size for size in bonuses if isinstance(size, int) and size < 0]
        harsh = any(e.word in ("gm_move", "stagger", "inflict_stagger") for e in effects) and "staggers" in heard
        boon = len(bonuses) > len(penalties) or any(rider.roll for rider in self.move.modifies)
        return (
            HELPS in heard or boon or any((each > TINY).any() for each in changes),
            HURTS in heard or bool(penalties) or harsh or any((each < -TINY).any() for each in changes),
        )

    @property
    def chance(self) -> float:
        """How often the story is assumed to allow it."""
        stated = self.move.stated_chance
        return self.bench.file.fiction.get(self.name, 1.0 if stated is None else stated)

    def share(self, once: str | None, times: float | None = None, chance: float | None = None) -> float:
        """The share of a scene's occasions on which it is used, given its trigger and a limit."""
        chance = self.chance if chance is None else chance
        times = standard().rolls_a_scene if times is None else times
        of_scenes, each_time = (chance, 1.0) if self.move.scene_chance is not None else (1.0, chance)
        tries = times * (standard().scenes_a_session if once in _LONG_LIMITS else 1)
        if once is None or tries <= 1:
            return chance
        return float(of_scenes * (1 - (1 - each_time) ** tries) / tries)

    def scores(self, rates: Rates | None = None, chance: float | None = None) -> Values:
        """What holding it adds to her average roll, for each stat line."""
        rates = rates or self.bench.rates
        total = self._edge(rates) * self.share(self.move.once, chance=chance)
        limits = [part.once for part in (*self.move.modifies, *self.move.reacts) if part.once]
        once = min(limits, key=lambda limit: limit in _LONG_LIMITS, default=None)
        unlimited = self._unlimited.lifts(rates) if once else {}
        for times, lift in self.lifts(rates).items():
            always = unlimited.get(times, 0)
            total = total + always * self.share(None, times, chance) + (lift - always) * self.share(once, times, chance)
        return total

    def score(self, rates: Rates | None = None, chance: float | None = None) -> float:
        return float(self.scores(rates, chance).mean())

    def _edge(self, rates: Rates) -> Values:
        """What making it gains over what she would have had without it."""
        if not self.action:
            return np.zeros(len(self.grid.lines))
        worth, made = self.action.worth(rates), self.action.account(MADE, rates)
        if self.displaces:
            displaced = self.bench.official.trial((), occasion_of(self.displaces), self.grid)
            return self.grid.mean(worth - made * displaced.worth(self.bench.rates))
        if self.move.free:
            return self.grid.mean(np.maximum(worth, 0) if self.move.use_if else worth)
        return _beyond_ordinary(self.action, self.move.target, self.bench, rates, self.bench.rates)

    def lifts(self, rates: Rates) -> dict[float, Values]:
        """What its riders and reactions add to each roll, by how many times a scene the occasion comes."""
        rolls, nothing = standard().rolls_a_scene, np.zeros(len(self.grid.lines))
        lifts, mixed, favoured = dict[float, Values](), nothing, nothing
        for occasion in self.occasions:
            lift = self.grid.mean(self.change(occasion, rates)) * occasion.times / rolls
            if is_a_roll(occasion):
                target = self.bench.move(occasion.move).target
                gain = _beyond_ordinary(self.having(occasion), target, self.bench, rates, rates)
                mixed, favoured = mixed + lift, np.maximum(favoured, gain)
            else:
                lifts[occasion.times] = lifts.get(occasion.times, nothing) + lift
        # She keeps the usual mix of moves, unless making the improved one every time gains more.
        lifts[rolls] = lifts.get(rolls, nothing) + np.minimum(mixed, 0) + np.maximum(mixed, favoured)
        return lifts

    @cached_property
    def _unlimited(self) -> "Scales":
        """The same move without the riders and reactions that have a limit."""
        parts = {
            key: tuple(part for part in getattr(self.move, key) if not part.once) for key in ("modifies", "reacts")
        }
        return Scales(self.bench.with_move(self.name, self.move.model_copy(update=parts)), self.name, self.grid)
