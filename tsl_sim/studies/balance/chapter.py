"""Verdicts on homebrew in a report."""

from dataclasses import replace

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.trimming import Needs
from tsl_sim.studies.balance.in_play import is_playable
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.subjects import Subjects
from tsl_sim.studies.chapter import Chapter, Keys, NamedStyles


class BalanceChapter(Chapter[Balance]):
    heading = "How fair it is"
    keys = Keys(
        rows={"moves": ("id",), "playbooks": ("id",), "ledger": ("stat", "condition"), "in_play": ("scene", "metric")},
        findings=("moves.*.verdict", "playbooks.*.verdict"),
        by_chance=("trials", "moves.*.in_play.*.without", "moves.*.in_play.*.tie"),
        paired=("moves.*.in_play",),
        if_seen=("moves.*.in_play",),
    )

    def gist(self, result: Balance) -> list[str]:
        judged = [(each.builds.name, each.verdict) for each in result.playbook_reports]
        judged += [(each.figures.name, each.verdict) for each in result.move_reports]
        return [f"Beside the official ones, {listed(f'{name} is {spoken(word)}' for name, word in judged)}."]

    def needs(self, result: Balance, scenario: Scenario) -> Needs:
        subjects = Subjects(scenario, list(result.verdicts), [each.builds.id for each in result.playbook_reports])
        is_played = is_playable(scenario) and any(each.in_play for each in result.move_reports)
        needs = needed_to_judge(subjects, is_played, by_id=bool(result.request.moves))
        return replace(needs, whole=frozenset(subjects.playbooks), quoted=needs.named)

    def styles(self, result: Balance) -> NamedStyles:
        return NamedStyles(gm=result.request.gm_style)


def needed_to_judge(subjects: Subjects, is_played: bool, by_id: bool) -> Needs:
    """A scene that is not played may still say which moves are judged, and what they stand in for."""
    named, file = frozenset(subjects.moves), subjects.scenario.file
    from_the_party = bool(named) and not (by_id or file.moves)
    homebrew = named - rulebook.basic_moves().keys()
    from_the_scene = any(map(subjects.displaced_by, homebrew)) or any(map(subjects.goals_moved_by, named))
    return Needs(scene=is_played or from_the_party or from_the_scene, campaign=False, named=named)
