"""Warnings about riders and reactions that can never do what they say, from reading them."""

from collections.abc import Iterator, Mapping, Sequence

from tsl_sim.errors import listed
from tsl_sim.language.effects import Effect
from tsl_sim.language.events import EVENTS
from tsl_sim.language.formulas import Formula, Read
from tsl_sim.language.game import EVERY_ROLL, GM_MOVES, TEMPT
from tsl_sim.language.ids import spoken, titled
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import CHOSEN_MOVES, ON_PICKS, Reaction, Rider, Steps
from tsl_sim.language.walk import effects_in, found_in, walk
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.findings import Finding

_NEED_A_ROLL = (
    *("roll", "must_roll", "cannot_roll", "dice", "advantage", "disadvantage", "bonus", "penalty"),
    *("string_bonus", "string_worth", "after_dice", "tiers", "miss_xp"),
)
_NEED_PICKS = ("options", *ON_PICKS)
_ON_ANY_MOVE = ("before", "after", "pay", "instead")
_FRIENDS = ("ally", "allies", "party", "partner")

# For each key, what is not yet known when it is read.
_OF_THE_TOTAL = ("roll.total", "roll.hit", "roll.miss", "roll.doubles", "roll.sixes")
_OF_THE_ROLL = (*_OF_THE_TOTAL, "roll.string_bonus", "rolled")
_NOT_YET = {
    **dict.fromkeys(("if_", "use_if"), (*_OF_THE_ROLL, "picked")),
    **dict.fromkeys(("pay", "before", "string_bonus"), _OF_THE_ROLL),
    **dict.fromkeys(("roll", "must_roll", "dice"), (*_OF_THE_TOTAL, "rolled")),
    "bonus": _OF_THE_TOTAL,
}


class Rulebook:
    """Every move that a rider could meet."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.moves = scenario, rulebook.playbook_moves(scenario.game) | dict(scenario.moves)

    def title_of(self, name: str) -> str:
        return self.moves[name].name or titled(name)

    def family_of(self, name: str) -> list[str]:
        family = [name]
        while (parent := self.moves[family[-1]].counts_as) and parent not in family:
            family.append(parent)
        return family

    def rolls_of(self, name: str) -> list[str]:
        """Each word by which a Condition could penalise it."""
        return [*self.family_of(name), *self.scenario.game.stats, EVERY_ROLL]

    def changed_by_way_of(self, name: str) -> dict[str, Move]:
        """It and those that count as it, if they can be made."""
        return {each: move for each, move in self.moves.items() if move.is_action and name in self.family_of(each)}


def idle_parts(name: str, move: Move, book: Rulebook) -> Iterator[Finding]:
    yield from _read_too_early(move, ())
    for position, rider in enumerate(move.modifies):
        place = ("modifies", position)
        yield from _read_too_early(rider, place)
        yield from (Finding("never_fires", place, why) for why in _why_a_rider_is_idle(rider, name, book))
    for position, reaction in enumerate(move.reacts):
        place = ("reacts", position)
        yield from (Finding("never_fires", (*place, "only"), why) for why in _why_it_never_matches(reaction, book))
    yield from _help_with_no_roll_waiting(name, move, book)
    yield from _picks_turned_on_her(move, book)


def _read_too_early(steps: Steps, place: tuple[str | int, ...]) -> Iterator[Finding]:
    for field, unknown in _NOT_YET.items():
        reads = (read for formula in found_in(Formula, getattr(steps, field, None)) for read in formula.reads())
        if early := [_typed(read) for read in reads if read.subject in unknown or _typed(read) in unknown]:
            key = field.removesuffix("_")
            message = f'"{key}" comes before {early[0]} is known. Test that under "after_dice", a tier or "after".'
            yield Finding("too_early", (*place, key), message)


def _typed(read: Read) -> str:
    return f"{read.subject}.{read.fact}"


def _given(rider: Rider, keys: Sequence[str]) -> list[str]:
    """Those that it sets to something."""
    return [key for key in keys if getattr(rider, key) != Rider.model_fields[key].default]


def _why_a_rider_is_idle(rider: Rider, home: str, book: Rulebook) -> Iterator[str]:
    if not _given(rider, (*_NEED_A_ROLL, *_NEED_PICKS, *_ON_ANY_MOVE)):
        yield "this rider changes nothing."
        return
    named = [name for name in rider.move if name != CHOSEN_MOVES]
    if CHOSEN_MOVES in rider.move and not named and not _chosen_for(home, book):
        yield f'nobody has chosen any moves for it. List some under "{CHOSEN_MOVES}".'
    if rider.whose == "foes" and (not named or all(book.moves[name].roll for name in named)):
        yield "foes never roll, so this rider never fires."
    if rider.whose == "me" and rider.against == "me":
        yield 'no move of hers is aimed at herself. For the moves of others, add "whose".'
    for name in named:
        yield from _why_it_is_idle_on(name, rider, book)


def _chosen_for(home: str, book: Rulebook) -> bool:
    return bool(book.moves[home].chosen_moves) or any(pc.chosen_moves.get(home) for pc in book.scenario.party)


def _why_it_is_idle_on(name: str, rider: Rider, book: Rulebook) -> Iterator[str]:
    title, moves = book.title_of(name), book.changed_by_way_of(name)
    if not moves:
        yield f"{title} is not a move that a PC makes, so no rider changes it."
    elif not any(move.roll for move in moves.values()) and (keys := _given(rider, _NEED_A_ROLL)):
        advice = ' To change what a String adds to a total, use "string_worth" on the move that is rolled.'
        yield f"{title} has no roll, so {_quoted(keys)} can do nothing there.{advice if name == TEMPT else ''}"
    else:
        yield from _why_its_picks_are_idle(title, rider, moves, book)
        if rider.penalty is not None and not any(book.scenario.game.hampering(book.rolls_of(each)) for each in moves):
            yield f'no Condition hampers {title}, so "penalty" can do nothing there.'
        if rider.roll and all(_offers_no_more(rider, move) for move in moves.values()):
            yield f'{title} can be rolled with that already. To force it, use "must_roll".'


def _offers_no_more(rider: Rider, move: Move) -> bool:
    return rider.whose == "me" and {stat.tree for stat in rider.roll} <= {stat.tree for stat in move.roll}


def _why_its_picks_are_idle(title: str, rider: Rider, moves: Mapping[str, Move], book: Rulebook) -> Iterator[str]:
    picks = [each for each in effects_in(*moves.values()) if each.record.role == "pick" and not each.list_]
    hers = [each for each in picks if each.word == "choose"]
    more = [each for each in effects_in(rider) if each.word == "extra_pick" or each.list_ in moves]
    needed = {"options": picks + more, "their_picks": [each for each in picks if each.word == "they_choose"]}
    needed["picks"] = hers
    if keys := [key for key in _given(rider, _NEED_PICKS) if not needed.get(key, hers + more)]:
        yield f"{title} has no such picks, so {_quoted(keys)} can do nothing there."
        return
    riders = [
        each for each in found_in(Rider, *book.scenario.moves.values()) if not each.move or moves.keys() & each.move
    ]
    options = {option for part in (*moves.values(), *riders) for option in part.options}
    for option in (*rider.must_pick, *rider.cannot_pick, *rider.twice):
        if option not in options and len(rider.move) == 1:
            yield f'{title} has no option "{spoken(option)}".'


def _quoted(keys: Sequence[str]) -> str:
    return listed("its tiers" if key == "tiers" else f'"{key}"' for key in keys)


def _why_it_never_matches(reaction: Reaction, book: Rulebook) -> Iterator[str]:
    concerns = {concern for event in reaction.to for concern in EVENTS[event].concerns}
    for name in reaction.only:
        is_a = {
            "cause": name in book.moves,
            "move": name in book.moves and (book.moves[name].is_action or "option" in concerns),
            "option": any(name in move.all_options for move in book.moves.values()),
            "track": name in book.scenario.tracks or any(name in move.tracks for move in book.moves.values()),
            "Condition": name in book.scenario.game.conditions,
        }
        if not any(is_a[concern] for concern in concerns):
            kinds = sorted({"move" if concern == "cause" else concern for concern in concerns})
            takes = f"can name only a {listed(kinds, 'or')}" if kinds else "can name nothing"
            yield f'for {listed(reaction.to, "or")}, "only" {takes}, so "{spoken(name)}" never matches.'


def _help_with_no_roll_waiting(name: str, move: Move, book: Rulebook) -> Iterator[Finding]:
    """Outside `after_dice` and reactions, a total is open only to a move that another one makes."""
    if any(effect.move == name for effect in effects_in(book.scenario.file)):
        return
    for part in walk(move, skipping=("after_dice", "reacts", "tracks", "options")):
        if isinstance(effect := part.value, Effect) and effect.record.place == "after_dice" and not part.within(Rider):
            advice = 'Make this move under some "after_dice", or use a rider with "whose: allies".'
            yield Finding("never_holds", part.place, f'no total is waiting for "{effect.word}". {advice}')


def _picks_turned_on_her(move: Move, book: Rulebook) -> Iterator[Finding]:
    for part in walk(move):
        effect = part.value
        if not isinstance(effect, Effect) or effect.record.role != "pick" or effect.who not in _FRIENDS or effect.on:
            continue
        options = book.moves[effect.list_].options if effect.list_ else move.options
        offered = effects_in(*(option for name, option in options.items() if name in (effect.from_ or options)))
        if effect.list_ != GM_MOVES and any(each.word == "inflict_condition" and not each.who for each in offered):
            message = (
                "a friend who picks reads the options from her own side, so she inflicts the Condition on you. "
                f'To let her decide a pick of yours, write "chooser: {effect.who}" in place of "who".'
            )
            yield Finding("turned_on_you", part.place, message)
