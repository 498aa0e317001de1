"""Each PC's odds on each move, by the rules, as her sheet stands."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from tsl_sim import limits
from tsl_sim.engines.weighing import Weighing
from tsl_sim.language import log
from tsl_sim.language.log import Entry
from tsl_sim.policies.unaided import Unaided
from tsl_sim.rules.actions import targets
from tsl_sim.rules.cast import Cast, Person
from tsl_sim.rules.columns import YES
from tsl_sim.rules.decisions import Manner, Policy
from tsl_sim.rules.moves import begin
from tsl_sim.rules.table import Table
from tsl_sim.rules.turns import moment_of, open_scene
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.prep.result import Odds

_MODIFIER, _HIT, _BEST = "modifier", "hit", "best"


def odds_in(scene: Scenario) -> dict[str, list[Odds]]:
    """With no String, nothing optional, and nothing that waits on the story."""
    bare = replace(scene, fiction=dict.fromkeys(scene.fiction, 0.0))
    cast, policy = Cast(bare), Unaided(bare)
    return {pc.name: [_odds(name, pc, cast, policy) for name in _rolled_by(pc, scene)] for pc in cast.party}


def _rolled_by(pc: Person, scene: Scenario) -> Iterator[str]:
    for name in dict.fromkeys((*rulebook.basic_moves(), *(pc.pc.moves if pc.pc else ()))):
        if scene.moves[name].roll and any(tier.floor is not None for tier in scene.moves[name].tiers):
            yield name


def _odds(move: str, pc: Person, cast: Cast, policy: Policy) -> Odds:
    def accounts(entry: Entry) -> Sequence[Hashable]:
        if (entry.who, entry.move) != (pc.name, move):
            return ()
        return [_MODIFIER] if entry.line is log.MODIFIER else [entry.detail] if entry.line is log.TIER else []

    engine = Weighing(accounts, limits.STATES)
    table = Table(cast, engine, policy)
    open_scene(table)
    turn = moment_of(table, pc, YES)
    target = next((each for each, _ in targets(cast.moves[move].target, turn)), cast.bystander)
    _, use, layers = begin(move, turn.between(pc, target, YES), Manner())
    layers[0].at.where(use.hit).note(log.TIER, _HIT)
    layers[0].at.where(use.result >= use.floors[-1]).note(log.TIER, _BEST)
    sums = dict(zip(engine.accounts, engine.settle({})[0], strict=True))
    return Odds(move, *(round(float(sums.get(name, 0)), 12) for name in (_MODIFIER, _HIT, _BEST)))
