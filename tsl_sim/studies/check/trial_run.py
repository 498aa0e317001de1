"""Warnings from playing a file a little."""

from collections.abc import Collection, Iterator, Mapping

from tsl_sim import limits
from tsl_sim.errors import InputError
from tsl_sim.figures.measured import Measured
from tsl_sim.files.documents import Place
from tsl_sim.language.ids import spoken
from tsl_sim.language.moves import Move
from tsl_sim.rules.effects import EndlessLoopError
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.check.findings import Finding
from tsl_sim.studies.evaluate import evaluate

SCENES = 2_000
_SECOND_LOOK = 20_000  # so that what is merely rare is seldom reported
_SEED = 0  # fixed, so that the same file always gets the same warnings
_STAND_IN_TURNS = 12


def in_play(scenario: Scenario, scenes: Mapping[Place, Scenario], known: Collection[Place]) -> Iterator[Finding]:
    """What a short run shows, apart from the moves and endings already `known` never to come up."""
    for scene in scenes.values() or ([_stand_in(scenario)] if scenario.file.moves else []):
        # A campaign's scenes are played here from a fresh start, so what they miss may yet happen.
        is_whole = scene is scenario and not scenario.file.campaign
        try:
            measured = _played(scene, SCENES)
            if is_whole and any(_never_seen(scene, measured, known)):
                yield from _never_seen(scene, _played(scene, _SECOND_LOOK), known)
        except InputError as error:
            yield _stopped(error, scenario)
            return


def _played(scene: Scenario, trials: int) -> Measured:
    (measured,) = evaluate([scene], trials, _SEED, details=True, exact_if_cheap=False)
    return measured


def _never_seen(scenario: Scenario, measured: Measured, known: Collection[Place]) -> Iterator[Finding]:
    seen = {tally.move for tally, times in measured.totals.sums.items() if times and tally.kind == "move"}
    held = {*rulebook.basic_moves(), *(name for pc in scenario.party for name in pc.moves)}
    for name, move in scenario.file.moves.items():
        if name in held - seen and _acts_in_a_scene(move) and ("moves", name) not in known:
            advice = 'Look at its "if", and at any action that comes before it and is always taken.'
            message = f"{scenario.title_of(name)}: it never came up in {_SECOND_LOOK:,} scenes. {advice}"
            yield Finding("never_fires", ("moves", name), message, "trial_run")
    for name in scenario.file.endings:
        if not measured.metrics[name].mean and ("endings", name) not in known:
            unseen = f"never came up in {_SECOND_LOOK:,} scenes"
            message = f'The ending "{spoken(name)}" {unseen}, so it is rare or out of reach.'
            yield Finding("unreachable_ending", ("endings", name), message, "trial_run")


def _acts_in_a_scene(move: Move) -> bool:
    reacts = any(event != "session_ends" for reaction in move.reacts for event in reaction.to)
    return not move.narrative and (move.is_action or bool(move.modifies) or reacts)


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
