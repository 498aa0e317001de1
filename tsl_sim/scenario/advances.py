"""The Advances that a PC will take, in order. Her habit fixes what they are; play decides only when."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tsl_sim.errors import InputError
from tsl_sim.language.game import Game
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.campaigns import Campaign
from tsl_sim.scenario.characters import ADVANCE_KINDS, PC, Playbook
from tsl_sim.scenario.resolving import STARTING_PICKS, new_character, playbook_of, usual_stats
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
    resumes_at: int = 0  # after a retirement, where in the plan the new PC starts


def advances_of(pc: PC, next_playbook: str | None, campaign: Campaign, file: ScenarioFile) -> list[Advance]:
    """Those still to come. `pc` is resolved. Advances past the end of the list change nothing."""
    now, past = Advance("retire", "", pc.stats, pc.moves, pc.playbook), _kinds_taken(pc, campaign, file)
    habit = pc.advances or _without(past, campaign.advances, _playbook(pc.playbook, file), file.rules)
    plan = _from_the_list(now, habit, campaign, file, pc.name, past)
    before_a_change = plan[: max(BEFORE_A_CHANGE - len(past), 0)]
    if campaign.after_five == "retire" and past:
        return [*before_a_change, *_successor(now, len(before_a_change) + 1, campaign, file, pc.name)]
    if campaign.after_five == "retire":
        return [*before_a_change, now]
    if campaign.after_five == "carry_on" or next_playbook is None:
        return plan
    old, (stats, moves) = [now, *before_a_change][-1], new_character(playbook_of(next_playbook, file), file.rules)
    kept = [name for name in old.moves if name not in moves and _may_be_taken(name, file)][:1]
    switched = Advance("switch", next_playbook, stats, (*moves, *kept), next_playbook)
    return [*before_a_change, switched, *_from_the_list(switched, (), campaign, file, pc.name)]


def _successor(veteran: Advance, position: int, campaign: Campaign, file: ScenarioFile, name: str) -> list[Advance]:
    """A veteran's retirement, then the whole career of a new PC of her playbook, which starts at this `position`."""
    new = replace(veteran, resumes_at=position)
    if veteran.playbook:
        stats, moves = new_character(playbook_of(veteran.playbook, file), file.rules)
        new = replace(new, stats=stats, moves=moves)
    return [new, *_from_the_list(new, (), campaign, file, name)[:BEFORE_A_CHANGE], new]


def _kinds_taken(pc: PC, campaign: Campaign, file: ScenarioFile) -> list[str]:
    """A mere count stands for those that her sheet shows, then for the usual order, leaving room for her wishes."""
    playbook, game = _playbook(pc.playbook, file), file.rules
    if not isinstance(pc.advances_taken, int):
        kinds = _kinds_of(pc.advances_taken, playbook, game)
        if any(count > OF_EACH_KIND for count in Counter(kinds).values()):
            raise InputError(f'{pc.name} cannot have had those "advances_taken": the list allows two of each kind')
        return kinds
    usual = _kinds_of((*campaign.advances, *rulebook.usual_campaign().advances), playbook, game)
    wished = Counter(_kinds_of(pc.advances, playbook, game))
    kinds = []
    for kind in (*_kinds_on_her_sheet(pc, playbook, game), *usual):
        if kinds.count(kind) + wished[kind] < OF_EACH_KIND:
            kinds.append(kind)
    for kind in usual:
        if kinds.count(kind) < OF_EACH_KIND:
            kinds.append(kind)
    return kinds[: pc.advances_taken]


def _kinds_on_her_sheet(pc: PC, playbook: Playbook, game: Game) -> list[str]:
    """What she has beyond a new PC of her playbook."""
    if not pc.playbook:
        return []
    stats = sum(pc.stats.values()) - sum(usual_stats(playbook, game).values())
    hers = [move for move in pc.moves if move not in game.everyone]
    own_moves = sum(move in playbook.optional for move in hers) - STARTING_PICKS
    other_moves = sum(move not in playbook.moves for move in hers)
    return ["stat"] * stats + ["own_move"] * own_moves + ["any_move"] * other_moves


def _kinds_of(wishes: Sequence[str], playbook: Playbook, game: Game) -> list[str]:
    kinds: list[str] = []
    for wish in wishes:
        kinds.append(_kind_of(wish, playbook, Counter(kinds), game))
    return kinds


def _without(past: Sequence[str], habit: Sequence[str], playbook: Playbook, game: Game) -> tuple[str, ...]:
    """What is left of a habit once her past Advances are struck off it."""
    to_strike, left = Counter(past), []
    for wish, kind in zip(habit, _kinds_of(habit, playbook, game), strict=True):
        to_strike[kind] -= 1
        if to_strike[kind] < 0:
            left.append(wish)
    return tuple(left)


def _playbook(name: str | None, file: ScenarioFile) -> Playbook:
    return playbook_of(name, file) if name else Playbook()


def next_playbooks(party: tuple[PC, ...]) -> dict[str, str | None]:
    """What each would switch to: her own choice, else the next playbook that nobody has."""
    taken = {playbook for pc in party for playbook in (pc.playbook, pc.next_playbook)}
    free = (playbook for playbook in rulebook.PLAYBOOK_FILES if playbook not in taken)
    return {pc.name: pc.next_playbook or next(free, None) for pc in party}


def _from_the_list(
    sheet: Advance, habit: tuple[str, ...], campaign: Campaign, file: ScenarioFile, name: str, past: Sequence[str] = ()
) -> list[Advance]:
    playbook, game = _playbook(sheet.playbook, file), file.rules
    plan, used = list[Advance](), Counter(past)
    usual = _without(past, rulebook.usual_campaign().advances, playbook, game)
    any_moves = tuple(move for move in campaign.any_moves if is_open_to(sheet.playbook, move, file))
    for position, wish in enumerate((*habit, *usual)):
        kind = _kind_of(wish, playbook, used, game)
        if used[kind] == OF_EACH_KIND:
            if position < len(habit):
                raise InputError(f'{name} cannot take "{wish}" as an Advance: the list allows two of each kind')
            continue
        used[kind] += 1
        if kind == "stat":
            sheet = _with_a_stat(sheet, wish, name, game)
        elif wish == kind:
            sheet = _with_a_move(sheet, kind, playbook.optional if kind == "own_move" else any_moves, file)
        elif is_open_to(sheet.playbook, wish, file):
            sheet = _with_a_move(sheet, kind, (wish,), file)
        else:
            raise InputError(f'{name} cannot take "{wish}" as an Advance: it is kept to its own playbook')
        plan.append(sheet)
    return plan


def _kind_of(wish: str, playbook: Playbook, used: Counter[str], game: Game) -> str:
    if wish in ADVANCE_KINDS:
        return wish
    if wish in game.stats:
        return "stat"
    return "own_move" if wish in playbook.optional and used["own_move"] < OF_EACH_KIND else "any_move"


def _with_a_stat(sheet: Advance, wish: str, name: str, game: Game) -> Advance:
    """The stat named, or else her best that can still rise."""
    can_rise = [stat for stat in game.stats if sheet.stats[stat] < game.highest_stat and wish in (stat, "stat")]
    if not can_rise and wish != "stat":
        raise InputError(f"{name} cannot raise {wish} with an Advance: it would pass +{game.highest_stat}")
    best = max(can_rise, key=sheet.stats.__getitem__, default="")
    return replace(sheet, kind="stat", gain=best, stats={s: value + (s == best) for s, value in sheet.stats.items()})


def _with_a_move(sheet: Advance, kind: str, offered: tuple[str, ...], file: ScenarioFile) -> Advance:
    """The first on offer that she lacks, with those that are only story last."""
    if not (lacking := [move for move in offered if move not in (*sheet.moves, *rulebook.basic_moves())]):
        return replace(sheet, kind=kind, gain="")
    gain = min(lacking, key=lambda move: rulebook.move_called(move, file.moves).narrative)
    return replace(sheet, kind=kind, gain=gain, moves=(*sheet.moves, gain))


def is_open_to(playbook: str | None, move: str, file: ScenarioFile) -> bool:
    """Whether a PC of this playbook may take the move as an Advance."""
    return move in _playbook(playbook, file).optional or _may_be_taken(move, file)


def _may_be_taken(name: str, file: ScenarioFile) -> bool:
    features = (playbook_of(playbook, file).feature for playbook in (*rulebook.PLAYBOOK_FILES, *file.playbooks))
    return not rulebook.move_called(name, file.moves).exclusive and all(name not in feature for feature in features)
