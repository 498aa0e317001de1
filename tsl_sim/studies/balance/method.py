"""How moves are played: against which yardsticks, under which GM, and on how many dice."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tsl_sim.language.habits import TYPICAL
from tsl_sim.present.english.games import changes_in_words
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load, with_styles
from tsl_sim.scenario.resolving import resolve
from tsl_sim.studies.balance.cases import Library
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.verdict import EASE, SCORE, Lines
from tsl_sim.studies.balance.yardsticks import Yardsticks, yardsticks
from tsl_sim.studies.request import Work

TRIALS = 2_100
_ROUGH_TRIALS = 300
_MOST_TRIALS = 60_000  # each trial's figures are kept


@dataclass(frozen=True)
class Method:
    yardsticks: Yardsticks
    house: Library  # the rules under which everything is played
    trials: int
    seed: int

    def lines_for(self, judged: Judged) -> Lines:
        return Lines.set_by(self.yardsticks.everyones if judged.is_everyones else self.yardsticks.hers)

    @property
    def lines(self) -> Lines:
        return Lines.set_by(self.yardsticks.hers)

    @property
    def rough(self) -> "Method":
        """On other dice, so that what is chosen for its luck loses that luck when it is measured."""
        return replace(self, trials=min(self.trials, _ROUGH_TRIALS), seed=self.seed + 1)

    @property
    def settings(self) -> str:
        return f"{self.house.key} {self.trials} {self.seed}"

    @property
    def assumptions(self) -> list[str]:
        marks, scenario = self.yardsticks.hers, resolve(self.house.file, "")
        changes = changes_in_words(scenario)
        own_game = " ".join(["The yardsticks and the official figures are played under the file's own game.", *changes])
        gm, up_beat = self.house.gm_style or TYPICAL, scenario.game.tiers[-1].label
        return [
            *([own_game] if changes else []),
            "Three PCs play two sessions, each of a talk, a skirmish, a villain and a rest, with and without what is "
            f'judged and on the same dice. The players are "{TYPICAL}", and the GM is "{gm}".',
            f"{EASE} +1 to all her rolls gives {marks.plus_one.mean:.0f}, and always rolling {up_beat} gives "
            f'{marks.always_ten.mean:.0f}. "Growth" is the party\'s extra XP a session, apart from misses.',
            SCORE,
            "She uses a move in whichever way does most. One that takes her turn is credited only with what it gains "
            "over the best basic move.",
            "The sessions, the lines and how often each trigger holds are this project's choices, not rules.",
            "The game is about drama, and a verdict covers mechanics only.",
        ]


@dataclass(frozen=True)
class Methods:
    """One for each game that is played."""

    gm_style: str | None
    trials: int
    seed: int

    def under(self, library: Library, work: Work) -> Method:
        return Method(yardsticks(library.house, work), library.house, self.trials, self.seed)


@contextmanager
def playing(gm_style: str | None, trials: int | None, seed: int) -> Iterator[Methods]:
    """A report may bring styles of its own that have no typical table."""
    styles = rulebook.styles()
    with rulebook.using(styles if styles.tables else rulebook.shipped_styles()):
        style = with_styles(load({}), gm=gm_style).gm.style if gm_style else None
        yield Methods(style, min(trials or TRIALS, _MOST_TRIALS), seed)
