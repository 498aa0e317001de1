"""Playing the book, a hack, and each of its changes alone."""

from collections.abc import Mapping, Sequence

import numpy as np

from tsl_sim.errors import InputError, Problem
from tsl_sim.language.habits import TYPICAL
from tsl_sim.language.ids import titled
from tsl_sim.present.english.games import changes_in_words, label_of
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.changes import Change, changes_in, with_only
from tsl_sim.scenario.loading import Source
from tsl_sim.scenario.resolving import playbook_of
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.studies.balance.cases import Case, Library
from tsl_sim.studies.balance.gains import Gain, estimate_of
from tsl_sim.studies.balance.method import Methods, playing
from tsl_sim.studies.balance.request import USUAL_SEED
from tsl_sim.studies.balance.sessions import Trials, play
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.balance.verdict import EASE
from tsl_sim.studies.hack.chapter import HackChapter
from tsl_sim.studies.hack.measures import figures_of
from tsl_sim.studies.hack.request import HackRequest
from tsl_sim.studies.hack.result import TOGETHER, Cause, Hack, Shift, Worth
from tsl_sim.studies.hack.worths import worths_under
from tsl_sim.studies.request import Progress, Study, Work

TRIALS = 3_000

Figures = Mapping[str, Trials]

_OUTSIDE_PLAY = ("xp_per_advance", "highest_threshold")  # alone, they change no roll


def hack(
    file: Source,
    *,
    settings: Given = (),
    gm_style: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Hack:
    """Say what a file's `game` block and house rules do, by playing them and the book on the same dice."""
    request = HackRequest(
        scenario=load_with(file, settings=settings),
        gm_style=gm_style,
        trials=trials,
        seed=USUAL_SEED if seed is None else int(seed),
    )
    return run(request, Work(progress=progress))


def run(request: HackRequest, work: Work) -> Hack:
    scenario = request.scenario
    file, changes = scenario.file, changes_in(scenario.file)
    if not (file.game or changes):
        message = 'there is no "game" block here, and no basic move is replaced; `tsl-sim examples hack` shows one'
        raise InputError(Problem(message, scenario.origin))
    names = list(dict.fromkeys([*rulebook.PLAYBOOK_FILES, *file.playbooks]))
    with playing(request.gm_style, request.trials or TRIALS, request.seed) as how:
        games = [Library(each, gm_style=how.gm_style) for each in (with_only(file, ()), file)]
        found = [worths_under(game, names, how, work.part(position, 3)) for position, game in enumerate(games)]
        book, whole = (
            figures_of(each.plain, game.game.xp_per_advance) for each, game in zip(found, games, strict=True)
        )
        causes = _causes(scenario, changes, book, whole, how, work.part(2, 3))
    stats, playbooks = [each.stats for each in found], [each.playbooks for each in found]
    return Hack(
        request=request,
        changes=changes_in_words(scenario),
        shifts={name: _shift(book[name], whole[name]) for name in book},
        causes_found=causes,
        playbook_worths=[_worth(name, playbook_of(name, file).name or titled(name), playbooks) for name in names],
        stat_worths=[_worth(stat, scenario.game.title_of(stat), stats) for stat in {**stats[1], **stats[0]}],
        trials=how.trials,
        assumptions=_assumptions(how),
    )


def _causes(
    scenario: Scenario, changes: Sequence[Change], book: Figures, whole: Figures, how: Methods, work: Work
) -> list[Cause]:
    def alone(change: Change, part: Work) -> Figures:
        library = Library(with_only(scenario.file, [change]), gm_style=how.gm_style)
        if change.key in _OUTSIDE_PLAY:
            return {**book, "advances": book["xp"] / library.game.xp_per_advance}
        played = play(library, [Case()], how.trials, how.seed, part, standard().for_a_hack)
        return figures_of(played[Case()], library.game.xp_per_advance)

    def cause(identifier: str, label: str, figures: Figures) -> Cause:
        return Cause(identifier, label, {name: estimate_of(figures[name] - book[name]) for name in book})

    if len(changes) < 2:
        return [cause(change.id, label_of(change, scenario), whole) for change in changes]
    found = {change: alone(change, work.part(position, len(changes))) for position, change in enumerate(changes)}
    rest = {name: whole[name] - np.sum([each[name] - book[name] for each in found.values()], 0) for name in book}
    return [
        *(cause(change.id, label_of(change, scenario), figures) for change, figures in found.items()),
        cause(TOGETHER, "Their interplay", rest),
    ]


def _shift(book: Trials | None, hack: Trials | None) -> Shift:
    difference = None if book is None or hack is None else hack - book
    return Shift(*(None if each is None else estimate_of(each) for each in (book, hack, difference)))


def _worth(identifier: str, name: str, gains: Sequence[Mapping[str, Gain]]) -> Worth:
    book, hack = (each.get(identifier) for each in gains)
    ease = _shift(book.ease if book else None, hack.ease if hack else None)
    return Worth(identifier, name, ease, _shift(book.growth if book else None, hack.growth if hack else None))


def _assumptions(how: Methods) -> list[str]:
    return [
        "Parties of three play a talk, a skirmish, a rest and a villain of threshold 4. Each PC starts with two "
        "Conditions and two Strings, and has one of three standard sets of stats and no playbook moves.",
        f'The players are "{TYPICAL}", and the GM is "{how.gm_style or TYPICAL}". Their habits are adapted to the '
        "hack's Conditions and moves, but they do not learn what it rewards.",
        "A fight that is not won counts for all the rolls that it was allowed.",
        'Each change is also played alone, with the rest as in the book. "Their interplay" is what is left over.',
        f"{EASE} A stat has that of one more for every PC. A playbook has that of its usual build, against a PC who "
        "has none.",
        "The sessions and the habits are this project's choices, not rules.",
    ]


STUDY = Study(HackRequest, run, hack, HackChapter())
