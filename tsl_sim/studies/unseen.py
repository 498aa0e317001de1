"""What a file says that never comes up: first by reading it, then by looking through the log of play."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tsl_sim.figures.measured import Measured
from tsl_sim.files.documents import Place
from tsl_sim.language import log
from tsl_sim.language.events import EVENTS
from tsl_sim.language.ids import spoken
from tsl_sim.language.log import Tally, part_called
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Reaction, Rider
from tsl_sim.present.wording import counted
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.dead_ends import dead_ends, is_ahead
from tsl_sim.studies.evaluate import evaluate
from tsl_sim.studies.findings import Finding, Kind

FIRST_LOOK = 2_000
SECOND_LOOK = 20_000  # so that what is merely rare is seldom reported
_SEED = 0  # fixed, so that the same file always gets the same warnings

_LOOK_AT_IT = 'Look at its "if", and at any action that comes before it and is always taken.'
_ADD_A_HABIT = 'Give it a weight under "prefer" or "choices" if anyone would pick it.'


class Subject(NamedTuple):
    """Something that the file says, which play may or may not come to."""

    place: Place
    called: str
    signs: Collection[Tally]  # any of which shows that it came up
    advice: str = ""
    kind: Kind = "never_fires"
    needs: Place = ()  # another subject, whose absence would explain this one's
    move: str = ""  # if it is a whole move


class Unseen(NamedTuple):
    findings: list[Finding]
    moves: dict[Place, str]  # those of the findings that are about a whole move


def never_comes_up(
    scene: Scenario, measured: Measured | None = None, known: Collection[Place] = (), most: int = SECOND_LOOK
) -> Unseen:
    """It plays only while something has not been seen, whether in `measured` or since, and up to `most` scenes.

    Whatever lies at a place in `known` has been warned of already.
    """
    findings = list(dead_ends(scene))
    known = {*known, *(finding.place for finding in findings)}
    unseen = [each for each in _subjects(scene) if not known & {each.place, each.place[:2], each.needs}]
    looked = 0
    if measured:
        unseen, looked = _not_in(measured, unseen), int(measured.totals.tallied_scenes)
    is_exact = measured is not None and measured.trials is None
    for trials in (FIRST_LOOK, most):
        if unseen and not is_exact and looked < trials:
            unseen, looked = _not_in(looked_at(scene, trials), unseen), trials
    verdict = "never comes up" if is_exact else f"never came up in {looked:,} scenes, so it is rare or out of reach"
    places = {each.place for each in unseen}
    for each in unseen:
        if each.needs not in places:
            findings.append(
                Finding(each.kind, each.place, f"{each.called} {verdict}. {each.advice}".strip(), "trial_run")
            )
    return Unseen(findings, {each.place: each.move for each in unseen if each.move})


def looked_at(scene: Scenario, trials: int) -> Measured:
    (measured,) = evaluate([scene], trials, _SEED, details=True, exact_if_cheap=False)
    return measured


def written_moves(scene: Scenario) -> dict[str, Place]:
    """The moves that someone holds and that the file itself names, as opposed to those that a playbook fills in."""
    held = {*rulebook.basic_moves(), *(name for pc in scene.party for name in pc.moves)}
    places: dict[str, Place] = {name: ("moves", name) for name in scene.file.moves if name in held}
    for seat, pc in enumerate(scene.file.party):
        for position, name in enumerate(pc.moves):
            places.setdefault(name, ("party", seat, "moves", position))
    return places


def is_missing_from(measured: Measured, name: str, scene: Scenario) -> bool:
    """Whether a move that could come up in a scene did not."""
    return _acts_in_a_scene(scene.moves[name]) and _seen_in(measured).isdisjoint(_signs_of(name, scene))


def _not_in(measured: Measured, subjects: list[Subject]) -> list[Subject]:
    seen = _seen_in(measured)
    return [subject for subject in subjects if seen.isdisjoint(subject.signs)]


def _seen_in(measured: Measured) -> set[Tally]:
    """On either side. A move is there with no kind too, if anything at all was counted under it."""
    tallies = [tally for tally, times in measured.totals.sums.items() if times]
    seen = {tally._replace(who="") if tally.move else tally for tally in tallies}
    seen |= {Tally("", move=tally.move) for tally in tallies}
    # The metrics may cover more scenes than the log does.
    return seen | {_ending(name) for name, estimate in measured.metrics.items() if estimate.mean}


def _ending(name: str) -> Tally:
    return Tally(log.FINAL_ENDING.kind, detail=name)


def _part(*names: object) -> Tally:
    return Tally(log.COMES_UP.kind, detail=part_called(*names))


def _subjects(scene: Scenario) -> Iterator[Subject]:
    yield from _of_the_foes(scene)
    for name, track in scene.file.tracks.items():
        for level in track.at:
            called = f'What happens when "{spoken(name)}" comes to {level}'
            yield Subject(("tracks", name, "at", str(level)), called, [_part("track", name, level)])
    for name in scene.file.endings:
        yield Subject(("endings", name), f'The ending "{spoken(name)}"', [_ending(name)], kind="unreachable_ending")
    for name, place in written_moves(scene).items():
        if _acts_in_a_scene(scene.moves[name]):
            yield Subject(place, scene.title_of(name), _signs_of(name, scene), _LOOK_AT_IT, move=name)
            if name in scene.file.moves:
                yield from _inside(name, scene)


def _of_the_foes(scene: Scenario) -> Iterator[Subject]:
    for position, foe in enumerate(scene.foes):
        if foe.is_down:
            continue
        arrival = ("foes", position, "waiting")
        if foe.waiting:
            yield Subject(arrival, f"{foe.name}'s arrival", [Tally(log.ARRIVES.kind, foe.name)], kind="never_arrives")
        for level, effects in foe.at.items():
            if effects and is_ahead(level, foe):
                called = f"{foe.name}'s phase at {counted(level, 'Condition')}"
                yield Subject(
                    ("foes", position, "at", str(level)), called, [_part("at", foe.name, level)], needs=arrival
                )
        for cause, chance in foe.won_over_by.items():
            way = "a String Advance" if cause == "string_advance" else spoken(cause).title()
            way = scene.title_of(cause) if cause in scene.moves else way
            advice = 'If the players would try it, put a move that leads there under their "actions".'
            place, signs = ("foes", position, "won_over_by", cause), [_part("won over", foe.name, cause)]
            if chance:
                yield Subject(place, f"Winning {foe.name} over by {way}", signs, advice, "never_tried", arrival)


def _inside(name: str, scene: Scenario) -> Iterator[Subject]:
    """The riders, reactions and options of a homebrew move."""
    move, title, whole = scene.moves[name], scene.title_of(name), ("moves", name)
    official = rulebook.basic_moves()[name].options if name in rulebook.basic_moves() else {}
    for option, offered in move.options.items():
        if offered.do and option not in official:
            called, signs = f'{title}: the pick "{spoken(option)}"', [Tally(log.PICK.kind, "", name, option)]
            yield Subject((*whole, "options", option), called, signs, _ADD_A_HABIT, "never_picked", whole)
    for key, position, part in _parts_of(move):
        place = (*whole, key, position)
        called = f"{title}: {'rider' if key == 'modifies' else 'reaction'} {position + 1}"
        yield Subject(place, called, _signs_of_part(name, key, position, part, scene), needs=whole)
        if isinstance(part, Rider):
            for option in (option for option, offered in part.options.items() if offered.do):
                called, signs = f'{title}: the pick "{spoken(option)}"', _picks_of(option, part, scene)
                yield Subject((*place, "options", option), called, signs, _ADD_A_HABIT, "never_picked", place)


def _parts_of(move: Move) -> Iterator[tuple[str, int, Rider | Reaction]]:
    """Those that can act within a scene."""
    for position, rider in enumerate(move.modifies):
        yield "modifies", position, rider
    for position, reaction in enumerate(move.reacts):
        if any(not EVENTS[event].between_scenes for event in reaction.to):
            yield "reacts", position, reaction


def _acts_in_a_scene(move: Move) -> bool:
    return not move.narrative and (move.is_action or any(_parts_of(move)))


def _signs_of(name: str, scene: Scenario) -> list[Tally]:
    signs = [Tally("", move=name)]
    for key, position, part in _parts_of(scene.moves[name]):
        signs += _signs_of_part(name, key, position, part, scene)
    return signs


def _signs_of_part(name: str, key: str, position: int, part: Rider | Reaction, scene: Scenario) -> list[Tally]:
    signs = [_part(name, key, position)]
    if isinstance(part, Rider):
        for option in part.options:
            signs += _picks_of(option, part, scene)
    return signs


def _picks_of(option: str, rider: Rider, scene: Scenario) -> list[Tally]:
    """An added option is counted under whichever move it was picked in."""
    moves = (name for name, move in scene.moves.items() if name in rider.move or option not in move.options)
    return [Tally(log.PICK.kind, "", name, option) for name in moves]
