"""Playing one game whole: a plain party, one more in each stat, and each playbook in the first seat."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from tsl_sim.scenario.resolving import new_character, playbook_of
from tsl_sim.studies.balance.cases import Case, Library
from tsl_sim.studies.balance.gains import Gain, gain_of
from tsl_sim.studies.balance.method import Methods
from tsl_sim.studies.balance.sessions import Played, play
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.request import Work


class Worths(NamedTuple):
    plain: Played
    stats: Mapping[str, Gain]
    playbooks: Mapping[str, Gain]


def worths_under(library: Library, names: Collection[str], how: Methods, work: Work) -> Worths:
    playbooks = dict(_cases(names, library))
    plain = Case(playbook=next(iter(playbooks.values())).playbook)
    stats = {stat: replace(plain, raised=stat) for stat in library.game.stats}
    cases = [plain, *stats.values(), *playbooks.values()]
    played = play(library, cases, how.trials, how.seed, work, standard().for_a_hack)

    def gains(cases: Mapping[str, Case]) -> dict[str, Gain]:
        return {name: gain_of(played[case], played[plain]) for name, case in cases.items()}

    return Worths(played[plain], gains(stats), gains(playbooks))


def _cases(names: Collection[str], library: Library) -> Iterator[tuple[str, Case]]:
    """A case names a playbook only for what its moves need, and each one named costs a pass. So others share one."""
    playbooks = {name: playbook_of(name, library.file) for name in names}
    needy = {name: {*each.starting, *each.optional} for name, each in playbooks.items() if each.moves_need}
    for name, playbook in playbooks.items():
        stats, moves = new_character(playbook, library.game)
        host = name if name in needy else next((each for each in needy if needy[each].isdisjoint(moves)), None)
        line = tuple(stats[stat] for stat in library.game.stats)
        yield name, Case(holds=tuple(sorted(moves)), stats=line, playbook=host)
