"""A playbook, played as its builds. Each is set against a PC with the standard stats and no playbook moves."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from tsl_sim.figures.estimates import chance_of
from tsl_sim.language.game import Game
from tsl_sim.language.ids import titled
from tsl_sim.scenario.advances import OF_EACH_KIND
from tsl_sim.scenario.characters import Playbook
from tsl_sim.scenario.resolving import STARTING_PICKS, new_character, playbook_of, usual_stats
from tsl_sim.studies.balance import signs
from tsl_sim.studies.balance.cases import Case, Library
from tsl_sim.studies.balance.gains import Gain, beyond_ordinary_turns, estimate_of
from tsl_sim.studies.balance.hands import holding, library_holding, score_of
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.measuring import Shortlists
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.playbook_reports import Build, Builds, Meter, Sheet
from tsl_sim.studies.balance.sessions import Played, play
from tsl_sim.studies.balance.standard import StatLine
from tsl_sim.studies.request import Work

_MOST_BUILDS = 48  # of more, a sample is played


def moves_to_play(name: str, library: Library) -> list[Judged]:
    moves = (Judged.called(each, library) for each in playbook_of(name, library.file).moves)
    return [judged for judged in moves if not judged.is_narrative and judged.name not in library.game.everyone]


def builds_of(name: str, library: Library, shortlists: Shortlists, method: Method, work: Work) -> Builds:
    """Every starting build is tried on a few trials. The best and the worst are then measured on fresh ones."""
    playbook = playbook_of(name, library.file)
    ways = {judged: each[0] for judged, each in shortlists.items() if judged.name in playbook.moves}
    library, kit = library_holding(ways, library), playbook.feature + playbook.starting

    def played(sheets: Sequence[Sheet], how: Method, part: Work) -> Mapping[Sheet, tuple[Played, Gain]]:
        def case(sheet: Sheet) -> Case:
            hand = {judged: way for judged, way in ways.items() if judged.name in kit + sheet.picks}
            return holding(hand, Case(stats=sheet.stats, playbook=name))

        plain, cases = Case(playbook=name), {sheet: case(sheet) for sheet in sheets}
        found = play(library, [plain, *cases.values()], how.trials, how.seed, part)
        turns = method.yardsticks.turns
        return {
            sheet: (found[each], beyond_ordinary_turns(found[each], found[plain], turns))
            for sheet, each in cases.items()
        }

    def build(sheet: Sheet | None, gain: Gain) -> Build:
        return Build(sheet, score_of(gain, method.lines), estimate_of(gain.ease), estimate_of(gain.growth))

    rough = {
        sheet: gain
        for sheet, (_, gain) in played(_starting(playbook, library.game), method.rough, work.part(0, 2)).items()
    }
    scores = {sheet: build(sheet, gain).score.mean for sheet, gain in rough.items()}
    worst, best = min(scores, key=scores.__getitem__), max(scores, key=scores.__getitem__)
    advanced, usual = _advanced(best, scores, library.game), _usual(playbook, library.game)
    fresh = played([worst, best, advanced, usual], method, work.part(1, 2))
    average = Gain(*np.mean([(gain.ease, gain.growth) for gain in rough.values()], axis=0))
    return Builds(
        id=name,
        name=playbook.name or titled(name),
        stats=library.game.stats,
        count=len(rough),
        worst=build(worst, fresh[worst][1]),
        middling=build(None, average),
        best=build(best, fresh[best][1]),
        advanced=build(advanced, fresh[advanced][1]),
        meters=tuple(_meters(playbook, library, fresh[usual][0])),
    )


def _line(stats: Mapping[str, int], game: Game) -> StatLine:
    return tuple(stats.get(stat, 0) for stat in game.stats)


def _usual(playbook: Playbook, game: Game) -> Sheet:
    stats, moves = new_character(playbook, game)
    return Sheet(_line(stats, game), tuple(name for name in moves if name in playbook.optional))


def _starting(playbook: Playbook, game: Game) -> list[Sheet]:
    """Each column with its two best stats raised, and each pair of optional moves."""
    alone = [playbook.model_copy(update={"columns": (column,), "stats": {}}) for column in playbook.columns]
    lines = dict.fromkeys(_line(usual_stats(each, game), game) for each in alone or [playbook])
    optional = [name for name in dict.fromkeys(playbook.optional) if name not in playbook.feature + playbook.starting]
    sheets = [
        Sheet(line, picks) for line in lines for picks in combinations(optional, min(STARTING_PICKS, len(optional)))
    ]
    return random.Random(0).sample(sheets, _MOST_BUILDS) if len(sheets) > _MOST_BUILDS else sheets


def _advanced(best: Sheet, scores: Mapping[Sheet, float], game: Game) -> Sheet:
    """After two Advances to her best stats and two to the best of her other moves. Any playbook can borrow the rest."""
    stats = list(best.stats)
    for _ in range(OF_EACH_KIND):
        if below_the_top := [place for place, value in enumerate(stats) if value < game.highest_stat]:
            stats[max(below_the_top, key=stats.__getitem__)] += 1

    def with_it(name: str) -> float:
        return float(np.mean([score for sheet, score in scores.items() if name in sheet.picks]))

    others = dict.fromkeys(name for sheet in scores for name in sheet.picks if name not in best.picks)
    return Sheet(tuple(stats), (*best.picks, *sorted(others, key=with_it, reverse=True)[:OF_EACH_KIND]))


def _meters(playbook: Playbook, library: Library, played: Played) -> Iterator[Meter]:
    tracks = {name: track for move in playbook.feature for name, track in library.move(move).tracks.items()}
    for name, track in tracks.items():
        if track.start < track.max > 1:
            times = played[signs.reaches(name, track.max)]
            turns = played[signs.turns_before_filling(name)][times > 0]
            fills = chance_of(len(turns), played.trials)
            soon = estimate_of(turns) if len(turns) > 1 else None
            yield Meter(titled(name), track.max, fills, estimate_of(times / played.sessions), soon)
