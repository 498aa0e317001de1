"""The Advances that a PC will take, in order. Her habit fixes what they are; play decides only when."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from tsl_sim.errors import InputError
from tsl_sim.language.game import BOOK
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.campaigns import Campaign
from tsl_sim.scenario.characters import ADVANCE_KINDS, PC, Playbook
from tsl_sim.scenario.resolving import new_character, playbook_of
from tsl_sim.scenario.scenario import ScenarioFile

OF_EACH_KIND = 2  # to stats, to moves of her own playbook, and to moves of any
BEFORE_A_CHANGE = 5


@dataclass(frozen=True)
class Advance:
    """Her sheet once she has taken it."""

    kind: str  # one of ADVANCE_KINDS, "switch" or "retire"
    gain: str  # the stat, move or playbook; empty when there was nothing left that is modelled
    stats: Mapping[str, int]
    moves: tuple[str, ...]
    playbook: str | None


def advances_of(pc: PC, next_playbook: str | None, campaign: Campaign, file: ScenarioFile) -> list[Advance]:
    """`pc` is resolved. Advances past the end of the list change nothing."""
    new = Advance("retire", "", pc.stats, pc.moves, pc.playbook)
    plan = _from_the_list(new, pc.advances or campaign.advances, campaign, file, pc.name)
    if campaign.after_five == "retire":
        return [*plan[:BEFORE_A_CHANGE], new]
    if campaign.after_five == "carry_on" or next_playbook is None:
        return plan
    old, (stats, moves) = plan[BEFORE_A_CHANGE - 1], new_character(playbook_of(next_playbook, file))
    kept = [name for name in old.moves if name not in moves and _may_be_taken(name, file)][:1]
    switched = Advance("switch", next_playbook, stats, (*moves, *kept), next_playbook)
    return [*plan[:BEFORE_A_CHANGE], switched, *_from_the_list(switched, (), campaign, file, pc.name)]


def next_playbooks(party: tuple[PC, ...]) -> dict[str, str | None]:
    """What each would switch to: her own choice, else the next playbook that nobody has."""
    taken = {playbook for pc in party for playbook in (pc.playbook, pc.next_playbook)}
    free = (playbook for playbook in rulebook.PLAYBOOK_FILES if playbook not in taken)
    return {pc.name: pc.next_playbook or next(free, None) for pc in party}


def _from_the_list(
    sheet: Advance, habit: tuple[str, ...], campaign: Campaign, file: ScenarioFile, name: str
) -> list[Advance]:
    playbook = playbook_of(sheet.playbook, file) if sheet.playbook else Playbook()
    plan, used = list[Advance](), Counter[str]()
    usual = rulebook.usual_campaign().advances
    for position, wish in enumerate((*habit, *usual)):
        kind = _kind_of(wish, playbook, used)
        if used[kind] == OF_EACH_KIND:
            if position < len(habit):
                raise InputError(f'{name} cannot take "{wish}" as an Advance: the list allows two of each kind')
            continue
        used[kind] += 1
        if kind == "stat":
            sheet = _with_a_stat(sheet, wish, name)
        elif wish == kind:
            sheet = _with_a_move(sheet, kind, playbook.optional if kind == "own_move" else campaign.any_moves, file)
        elif wish in playbook.optional or _may_be_taken(wish, file):
            sheet = _with_a_move(sheet, kind, (wish,), file)
        else:
            raise InputError(f'{name} cannot take "{wish}" as an Advance: it is kept to its own playbook')
        plan.append(sheet)
    return plan


def _kind_of(wish: str, playbook: Playbook, used: Counter[str]) -> str:
    if wish in ADVANCE_KINDS:
        return wish
    if wish in BOOK.stats:
        return "stat"
    return "own_move" if wish in playbook.optional and used["own_move"] < OF_EACH_KIND else "any_move"


def _with_a_stat(sheet: Advance, wish: str, name: str) -> Advance:
    """The stat named, or else her best that can still rise."""
    can_rise = [stat for stat in BOOK.stats if sheet.stats[stat] < BOOK.highest_stat and wish in (stat, "stat")]
    if not can_rise and wish != "stat":
        raise InputError(f"{name} cannot raise {wish} with an Advance: it would pass +{BOOK.highest_stat}")
    best = max(can_rise, key=sheet.stats.__getitem__, default="")
    return replace(sheet, kind="stat", gain=best, stats={s: value + (s == best) for s, value in sheet.stats.items()})


def _with_a_move(sheet: Advance, kind: str, offered: tuple[str, ...], file: ScenarioFile) -> Advance:
    """The first on offer that she lacks, with those that are only story last."""
    if not (lacking := [move for move in offered if move not in sheet.moves]):
        return replace(sheet, kind=kind, gain="")
    gain = min(lacking, key=lambda move: rulebook.move_called(move, file.moves).narrative)
    return replace(sheet, kind=kind, gain=gain, moves=(*sheet.moves, gain))


def _may_be_taken(name: str, file: ScenarioFile) -> bool:
    features = (playbook_of(playbook, file).feature for playbook in (*rulebook.PLAYBOOK_FILES, *file.playbooks))
    return not rulebook.move_called(name, file.moves).exclusive and all(name not in feature for feature in features)
