"""Pairs of moves that are much stronger together than apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import Estimate
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.cases import Case
from tsl_sim.studies.balance.gains import beyond_ordinary_turns, estimate_of
from tsl_sim.studies.balance.hands import Hand, holding, library_holding, score_of
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.links import Ties, closeness
from tsl_sim.studies.balance.loops import is_at_will, loops
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.reports import Pair
from tsl_sim.studies.balance.sessions import play
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.balance.ways import Way, without_it
from tsl_sim.studies.request import Work

Two = tuple[Judged, Judged]

_MOST_PARTNERS = 8  # official ones, among all her moves
_MOST_PAIRS = 40
_MOST_MEASURED = 6


def strong_pairs(own: Hand, in_a_playbook: bool, method: Method, work: Work) -> list[Pair]:
    """Her moves with each other, and with the official ones that seem likeliest to feed them."""
    pairs = _likely(own, in_a_playbook)
    ways = {judged: Way(chance=judged.chance) for pair in pairs for judged in pair} | dict(own)
    looping = dict(_loops_in(pairs))
    rough = _extras([pair for pair in pairs if pair in looping], ways, method.rough, work.part(0, 2))
    line = standard().lines.pair
    promising = sorted((pair for pair in rough if rough[pair][1].high > line), key=lambda pair: -rough[pair][1].mean)
    wanted = [*promising[:_MOST_MEASURED], *(pair for pair, loop in looping.items() if loop)]
    found = [
        Pair((one.name, other.name), (one.title, other.title), together, extra, looping[one, other])
        for (one, other), (together, extra) in _extras(wanted, ways, method, work.part(1, 2)).items()
        if looping[one, other] or (extra.mean > line and extra.low > line / 2)
    ]
    return sorted(found, key=lambda pair: (not pair.loop, -pair.extra.mean))


def _likely(own: Hand, in_a_playbook: bool) -> list[Two]:
    hers = list(own)
    if not hers:
        return []
    library, names = hers[0].library, {judged.name for judged in hers}
    on_offer = [
        name for name, move in rulebook.playbook_moves(library.game).items() if not (in_a_playbook and move.exclusive)
    ]
    others = [Judged.called(name, library) for name in on_offer if name not in names]
    ties = cache(Ties.of)

    def closest(pairs: Iterable[Two]) -> list[Two]:
        # A move that cannot work without another is judged with it already.
        apart = [pair for pair in pairs if pair[0].name not in pair[1].kit and pair[1].name not in pair[0].kit]
        return sorted(apart, key=lambda pair: (-closeness(*map(ties, pair)), -pair[1].usual_chance))

    mixed = closest((one, other) for one in hers for other in others if closeness(ties(one), ties(other)))
    partners = list(dict.fromkeys(other for _, other in mixed))[:_MOST_PARTNERS]
    among_hers = [(one, other) for position, one in enumerate(hers) for other in hers[position + 1 :]]
    return closest([*among_hers, *(pair for pair in mixed if pair[1] in partners)])[:_MOST_PAIRS]


def _loops_in(pairs: Sequence[Two]) -> Iterator[tuple[Two, str]]:
    """Each pair that can be played, with any loop that neither move opens alone."""
    alone = cache(loops)

    def opened(one: Judged, other: Judged) -> list[str]:
        ties = Ties.of(one), Ties.of(other)
        if not (is_at_will(one) and is_at_will(other) and closeness(*ties)) or alone(one) or alone(other):
            return []
        return loops(one, other) or loops(other, one)

    for pair in pairs:
        with suppress(InputError):  # too many ways to go
            yield pair, next(iter(opened(*pair)), "")


def _extras(pairs: Sequence[Two], ways: Hand, method: Method, work: Work) -> Mapping[Two, tuple[float, Estimate]]:
    """The score of holding both, and how much of that is over the sum of their own."""
    if not pairs:
        return {}
    cases = {pair: _cases(pair, ways) for pair in pairs}
    library = library_holding({judged for pair in pairs for judged in pair}, pairs[0][0].library)
    played = play(library, (case for each in cases.values() for case in each), method.trials, method.seed, work)
    lines, found = method.lines, {}
    for pair, (neither, *hands) in cases.items():
        one, other, both = (
            beyond_ordinary_turns(played[each], played[neither], method.yardsticks.turns) for each in hands
        )
        # Two moves that each do harm gain nothing by doing less of it together.
        axes = [
            estimate_of(whole - sum(part for part in parts if part.mean() > 0)) / line
            for line, whole, *parts in (
                (lines.strong, both.ease, one.ease, other.ease),
                (lines.strong_growth, both.growth, one.growth, other.growth),
            )
        ]
        found[pair] = score_of(both, lines).mean, max(axes, key=lambda each: each.mean)
    return found


def _cases(pair: Two, ways: Hand) -> list[Case]:
    """With neither, with each and with both, and always with whatever either needs."""
    needs = [without_it(judged, ways[judged]) for judged in pair]
    usages = {usage.move: usage for case in needs for usage in case.usages}
    neither = Case(tuple(sorted({name for case in needs for name in case.holds})), tuple(usages.values()))
    hands = ((), pair[:1], pair[1:], pair)
    return [holding({judged: ways[judged] for judged in hand}, neither) for hand in hands]
