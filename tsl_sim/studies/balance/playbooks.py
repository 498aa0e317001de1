"""A playbook's verdict: its builds beside those of the official nine."""

from collections.abc import Iterator, Sequence

from tsl_sim.errors import listed
from tsl_sim.language.game import Game
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import Playbook
from tsl_sim.studies.balance.builds import builds_of, moves_to_play
from tsl_sim.studies.balance.cache import cached
from tsl_sim.studies.balance.measuring import shortlisted
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.playbook_reports import KINDS, Builds, PlaybookReport
from tsl_sim.studies.balance.reports import MoveReport
from tsl_sim.studies.balance.standard import standard
from tsl_sim.studies.balance.verdict import Verdict
from tsl_sim.studies.request import Work

_JUDGED_ON = ("best", "middling", "advanced")
_GRAVEST: tuple[Verdict, ...] = ("broken", "strong", "weak", "in_line")


def official_playbooks(method: Method, work: Work) -> list[Builds]:
    names = rulebook.PLAYBOOK_FILES
    return [official_playbook(name, method, work.part(position, len(names))) for position, name in enumerate(names)]


def official_playbook(name: str, method: Method, work: Work) -> Builds:
    def work_out() -> Builds:
        shortlists = shortlisted(moves_to_play(name, method.house), method, work.part(0, 2))
        return builds_of(name, method.house, shortlists, method, work.part(1, 2))

    return cached(Builds, f"playbook {name} {method.settings}", work_out)


def judge_playbook(builds: Builds, official: Sequence[Builds], moves: Sequence[MoveReport]) -> PlaybookReport:
    """`moves` are its own."""
    if broken := [each.name for each in moves if each.verdict == "broken"]:
        return PlaybookReport(builds, "broken", None, f"It holds {listed(broken)}, which must be mended first.")
    placings = [_placed(kind, builds, official) for kind in _JUDGED_ON]
    verdict, _, reason = min(placings, key=lambda each: (_GRAVEST.index(each[0]), each[1] is None))
    nears = [near for each, near, _ in placings if each == verdict]
    # One figure that is clearly out of line settles it.
    is_settled = verdict != "in_line" and None in nears
    return PlaybookReport(builds, verdict, None if is_settled else next(filter(None, nears), None), reason)


def _placed(kind: str, builds: Builds, official: Sequence[Builds]) -> tuple[Verdict, Verdict | None, str]:
    score, others = getattr(builds, kind).score, [getattr(each, kind).score.mean for each in official]
    low, high, lines = min(others), max(others), standard().lines

    def at(value: float) -> Verdict:
        if value > high + lines.strong_playbook:
            return "broken" if value > high + lines.broken_playbook else "strong"
        return "weak" if value < low - lines.strong_playbook else "in_line"

    verdict, margin = at(score.mean), max(score.error, lines.near)
    near = next((each for shift in (margin, -margin) if (each := at(score.mean + shift)) != verdict), None)
    scores = f"Its {KINDS[kind]} scores {score.mean:z.1f} ±{max(score.error, 0.1):.1f}"
    return verdict, near, f"{scores}, where the official playbooks run from {low:z.1f} to {high:z.1f}."


def stat_faults(playbook: Playbook, game: Game) -> Iterator[str]:
    def shape(column: dict[str, int]) -> tuple[int, ...]:
        return tuple(sorted((column.get(stat, 0) for stat in game.stats), reverse=True))

    shapes = {shape(column) for name in rulebook.PLAYBOOK_FILES for column in rulebook.playbook(name, game).columns}
    usual = listed((", ".join(f"{value:+}" for value in each) for each in sorted(shapes)), "or")
    if not playbook.columns:
        yield f'It has no stat "columns". Each official column holds {usual}.'
    for number, column in enumerate(playbook.columns, 1):
        if shape(column) not in shapes:
            own = ", ".join(f"{value:+}" for value in shape(column))
            yield f"Column {number} holds {own}, where each official column holds {usual}."
