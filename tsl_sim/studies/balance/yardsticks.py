"""What a designer can picture, played as any move is: +1 to all her rolls, always rolling 10+, and ordinary turns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.formulas import Formula
from tsl_sim.language.references import ONE
from tsl_sim.policies.usage import Usage
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.cache import cached
from tsl_sim.studies.balance.cases import Case, Library
from tsl_sim.studies.balance.gains import TurnWorth, estimate_of, gain_of, turns_given
from tsl_sim.studies.balance.sessions import play
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.balance.verdict import Marks
from tsl_sim.studies.request import Work

SEED = 0  # of everything that is cached
_TRIALS, _AT_OTHER_TABLES = 6_000, 1_500
_FOR_A_TURN = 1_500


@dataclass(frozen=True)
class Yardsticks:
    hers: Marks
    everyones: Marks
    turns: dict[str, TurnWorth]  # by scene


def yardsticks(house: Library, work: Work) -> Yardsticks:
    def work_out() -> Yardsticks:
        library = _with_the_yardsticks(house)
        hers, everyones = _marks(library, [Case(), Case(for_everyone=True)], _TRIALS, work.part(0, 2))
        return Yardsticks(hers, everyones, _turns(library, work.part(1, 2)))

    return cached(Yardsticks, f"yardsticks {house.key}", work_out)


def marks_across_tables(house: Library, for_everyone: bool, work: Work) -> dict[str, Marks]:
    def work_out() -> dict[str, Marks]:
        library, tables = _with_the_yardsticks(house), rulebook.styles().tables
        cases = [Case(for_everyone=for_everyone, table=table) for table in tables]
        return dict(zip(tables, _marks(library, cases, _AT_OTHER_TABLES, work), strict=True))

    return cached(dict[str, Marks], f"tables {house.key} {for_everyone}", work_out)


def _with_the_yardsticks(house: Library) -> Library:
    return replace(house, file=house.file.model_copy(update={"moves": house.moves | standard().yardsticks.moves}))


def _marks(library: Library, cases: Iterable[Case], trials: int, work: Work) -> list[Marks]:
    trios = [
        (Case(table=case.table), replace(case, holds=("plus_one",)), replace(case, holds=("always_ten",)))
        for case in cases
    ]
    played = play(library, (case for trio in trios for case in trio), trials, SEED, work)

    def ease(case: Case, plain: Case) -> Estimate:
        return estimate_of(gain_of(played[case], played[plain]).ease)

    everyone, cost = len(standard().sessions.party), library.game.xp_per_advance
    return [
        Marks(ease(plus_one, plain), ease(always_ten, plain), everyone if plus_one.for_everyone else 1, cost)
        for plain, plus_one, always_ten in trios
    ]


def _turns(library: Library, work: Work) -> dict[str, TurnWorth]:
    def habit(scene: str, move: str, test: Formula = ONE) -> Case:
        return Case((move,) if move in standard().yardsticks.moves else (), (Usage(move, (scene,), test),))

    support, scenes = standard().healing_turn, standard().scenes
    healing = {scene: habit(scene, support.move, support.if_ or ONE) for scene in scenes}
    ordinary = {scene: [habit(scene, move) for move in standard().ordinary_turns] for scene in scenes}
    played = play(library, [Case(), *healing.values(), *chain(*ordinary.values())], _FOR_A_TURN, SEED, work)

    def a_turn(case: Case, scene: str) -> tuple[float, float, float]:
        """Its ease, its growth and the Conditions that it clears."""
        having, usual = played[case], played[Case()]
        gain, turns = gain_of(having, usual), max(turns_given(having, usual, scene).mean(), 1)
        cleared = having[scene, "cleared"] - usual[scene, "cleared"]
        return gain.ease.mean() / turns, gain.growth.mean() / turns, cleared.mean() / turns

    worths = {}
    for scene in scenes:
        ease, growth, _ = np.max([(0, 0, 0), *(a_turn(case, scene) for case in ordinary[scene])], axis=0)
        healing_ease, _, cleared = a_turn(healing[scene], scene)
        worths[scene] = TurnWorth(*map(float, (ease, growth, healing_ease, cleared)))
    return worths
