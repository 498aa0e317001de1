"""What a scenario's text can ever look at. Play keeps nothing else, which lets more rows merge."""

from dataclasses import dataclass

from tsl_sim.model import rulebook
from tsl_sim.model.effects import Effect
from tsl_sim.model.formulas import Formula, Read
from tsl_sim.model.resolving import parts_of
from tsl_sim.model.scenario import Scenario

TEMPT = "influence_with_a_string"


@dataclass(frozen=True)
class Reads:
    turns: bool
    totals: bool  # a roll's total, once its tier is known
    picked: frozenset[str]  # options, of which it matters whether anyone picked them
    own_picks: bool  # what the roller has picked so far
    foes_strings: bool
    absent_strings: bool  # Strings between a PC and a foe who is out


def reads_of(scenario: Scenario) -> Reads:
    basic = tuple(move for name, move in rulebook.basic_moves().items() if name not in scenario.file.moves)
    others = tuple(move for move in scenario.moves.values() if not any(move is each for each in basic))
    parts = list(parts_of((scenario.file, *scenario.party, *scenario.playbooks.values(), *others)))
    effects = [part for part in parts if isinstance(part, Effect)]
    formulas = [part for part in parts if isinstance(part, Formula)]
    in_basic = [part for part in parts_of(basic) if isinstance(part, Formula)]
    reads = {read for formula in formulas + in_basic for read in formula.reads()}
    # The basic moves look at a foe's Strings only when she tempts someone.
    of_strings = [(formula, read) for formula in formulas for read in formula.reads() if read.fact == "strings"]
    loses_strings = any(effect.word in ("spend_string", "remove_string") or effect.move == TEMPT for effect in effects)
    gm, foes = scenario.gm, scenario.foes
    return Reads(
        turns=Read("scene", "turns") in reads,
        totals=any(read.subject == "roll" for read in reads) or any(foe.daunting or foe.won_over_by for foe in foes),
        picked=frozenset(read.fact for read in reads if read.subject == "picked"),
        own_picks=any(effect.word == "extra_pick" for effect in effects),
        foes_strings=bool(of_strings or loses_strings or gm.spend_strings != "never" or gm.tempt_chance),
        absent_strings=any(scenario.file.endings or _reaches_anyone(*each) for each in of_strings),
    )


def _reaches_anyone(formula: Formula, read: Read) -> bool:
    """`me` and `them` are in the scene, but a name or a group can mean someone who is out."""
    return read.subject not in ("me", "them", "") or read not in formula.reads(within_groups=False)
