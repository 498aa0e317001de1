"""Warnings from playing a file a little."""

from collections.abc import Collection, Iterator, Mapping

from tsl_sim import limits
from tsl_sim.errors import InputError
from tsl_sim.files.documents import Place
from tsl_sim.rules.effects import EndlessLoopError
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.findings import Finding
from tsl_sim.studies.unseen import FIRST_LOOK, looked_at, never_comes_up

_STAND_IN_TURNS = 12


def in_play(scenario: Scenario, scenes: Mapping[Place, Scenario], known: Collection[Place]) -> Iterator[Finding]:
    """What a short run shows, apart from the moves and endings already `known` never to come up."""
    for scene in scenes.values() or ([_stand_in(scenario)] if scenario.file.moves or scenario.file.game else []):
        # A campaign's scenes are played here from a fresh start, so what they miss may yet happen.
        is_whole = scene is scenario and not scenario.file.campaign
        try:
            measured = looked_at(scene, FIRST_LOOK)
            if is_whole:
                findings = never_comes_up(scene, measured, known).findings
                yield from (finding for finding in findings if finding.evidence == "trial_run")
        except InputError as error:
            yield _stopped(error, scenario)
            return


def _stopped(error: InputError, scenario: Scenario) -> Finding:
    message = f"Play stops with an error: {error.problems[0].message}."
    if not isinstance(error, EndlessLoopError):
        return Finding("cannot_play", ("moves",), message, "trial_run")
    place = ("moves", error.move) if error.move in scenario.file.moves else ("moves",)
    return Finding("endless_loop", place, message, "trial_run")


def _stand_in(scenario: Scenario) -> Scenario:
    """A scene for a file that has none, in which two PCs hold all its moves and make every move that they can."""
    written, basic = scenario.written(), rulebook.basic_moves()
    own = [name for name in scenario.file.moves if name not in basic]
    actions = [{"move": name, "weight": 1} for name in (*basic, *own) if scenario.moves[name].is_action]
    names = [f"Stand-in {number}" for number in range(3)]
    pcs = [{"name": name, "moves": own, "actions": actions} for name in names[1:]]
    party, foes = (
        [*written.get("party", ()), *pcs][: limits.PARTY],
        written.get("foes") or [{"name": names[0], "threshold": scenario.game.highest_threshold}],
    )
    return Patch.update((), {"party": party, "foes": foes, "max_turns": _STAND_IN_TURNS}).apply(scenario)
