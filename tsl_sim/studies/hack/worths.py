"""What each playbook and each stat is worth under one game."""

from collections.abc import Collection, Iterator, Mapping

from tsl_sim.scenario.resolving import new_character, playbook_of
from tsl_sim.studies.balance.cases import Case, Library
from tsl_sim.studies.balance.gains import Gain, gain_of
from tsl_sim.studies.balance.sessions import Played, play
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.request import Work


def stat_cases(library: Library) -> dict[str, Case]:
    return {stat: Case(raised=stat) for stat in library.game.stats}


def of_stats(library: Library, played: Mapping[Case, Played]) -> dict[str, Gain]:
    return {stat: gain_of(played[case], played[Case()]) for stat, case in stat_cases(library).items()}


def of_playbooks(names: Collection[str], library: Library, trials: int, seed: int, work: Work) -> dict[str, Gain]:
    """Its usual build, over one session, against a PC with the standard stats and no moves of her own."""
    sessions, cases = standard().for_a_hack, dict(_cases(names, library))
    assert sessions.campaign, "the standard sessions are a campaign"
    one_session = sessions.campaign.model_copy(update={"sessions": 1, "one_shot": False})
    plain = {name: Case(playbook=case.playbook) for name, case in cases.items()}
    frame = sessions.model_copy(update={"campaign": one_session})
    played = play(library, [*plain.values(), *cases.values()], trials, seed, work, frame)
    return {name: gain_of(played[case], played[plain[name]]) for name, case in cases.items()}


def _cases(names: Collection[str], library: Library) -> Iterator[tuple[str, Case]]:
    """A case names a playbook only for what its moves need, and each one named costs a pass. So others share one."""
    playbooks = {name: playbook_of(name, library.file) for name in names}
    needy = {name: {*each.starting, *each.optional} for name, each in playbooks.items() if each.moves_need}
    for name, playbook in playbooks.items():
        stats, moves = new_character(playbook, library.game)
        host = name if name in needy else next((each for each in needy if needy[each].isdisjoint(moves)), None)
        line = tuple(stats[stat] for stat in library.game.stats)
        yield name, Case(holds=tuple(sorted(moves)), stats=line, playbook=host)
