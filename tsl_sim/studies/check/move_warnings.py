"""Warnings about homebrew moves, from reading them."""

from collections.abc import Iterator, Sequence

from tsl_sim.errors import listed
from tsl_sim.files.documents import Place
from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import EVERY_ROLL, GM_MOVES
from tsl_sim.language.habits import OWN_MOVES
from tsl_sim.language.ids import spoken
from tsl_sim.language.moves import Move, Track
from tsl_sim.language.narrative import changes_of
from tsl_sim.language.steps import Gated, Option, Rider, Steps
from tsl_sim.language.walk import Part, effects_in, walk
from tsl_sim.reading.advice import wording_like
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.check.bounds import AnyScene
from tsl_sim.studies.check.idle_parts import Rulebook, idle_parts
from tsl_sim.studies.findings import Finding, Kind


def in_moves(scenario: Scenario) -> Iterator[Finding]:
    """Each message starts with the name of its move."""
    if not scenario.file.moves:
        return
    bounds, book = AnyScene(scenario), Rulebook(scenario)
    for name in scenario.file.moves:
        move = scenario.moves[name]
        for kind, place, message, _ in (
            *_unread(move),
            *_dropped_gm_move(move, scenario),
            *_nothing_sets_it_off(name, move, scenario, bounds),
            *_nobody_makes_it(name, move, scenario, bounds.effects),
            *idle_parts(name, move, book),
            *_impossible_tests(move, bounds),
            *_tiers_out_of_reach(name, move, bounds),
            *_options_not_offered(name, move, bounds.effects),
            *_tracks_that_stand_still(move, bounds),
            *_not_narrative(move),
        ):
            yield Finding(kind, ("moves", name, *place), f"{scenario.title_of(name)}: {message}")


def _unread(move: Move) -> Iterator[Finding]:
    for clause in move.unread:
        yield Finding("unread", ("unread",), f'"{clause}" was not read. This wording works: "{wording_like(clause)}"')


def _dropped_gm_move(move: Move, scenario: Scenario) -> Iterator[Finding]:
    for part in walk(move):
        steps = part.value
        if not isinstance(steps, Steps):
            continue
        replaces = steps.instead if isinstance(steps, Rider) else scenario.rulings.own_miss_replaces_gm_move
        for tier, effects in steps.tiers.items():
            keeps_it = any(effect.word == "gm_move" or effect.list_ == GM_MOVES for effect in effects_in(effects))
            if replaces and tier.floor is None and not keeps_it:
                message = f"its {tier.label} replaces the GM's move on a down beat. Add gm_move to it to keep both."
                yield Finding("drops_gm_move", (*part.place, tier.label), message)


def _nothing_sets_it_off(name: str, move: Move, scenario: Scenario, bounds: AnyScene) -> Iterator[Finding]:
    is_a_list = name == GM_MOVES or any(effect.list_ == name for effect in bounds.effects)
    if not (
        move.is_action or move.modifies or move.reacts or move.tracks or move.narrative or move.unread or is_a_list
    ):
        message = 'it has no "roll", "do", "modifies" or "reacts", so it never fires. If that is meant, add'
        yield Finding("never_fires", (), f'{message} "narrative: true".')
    if scenario.fiction.get(name) == 0:
        key = "scene_chance" if move.chance is None else "chance"
        yield Finding("never_fires", (key,), "its chance is 0, so it never fires.")
    for word in dict.fromkeys(effect.word for effect in effects_in(move) if effect.chance == 0):
        yield Finding("never_holds", (), f'"{word}" has a chance of 0, so it never happens.')


def _nobody_makes_it(name: str, move: Move, scenario: Scenario, effects: Sequence[Effect]) -> Iterator[Finding]:
    if not scenario.party or name in rulebook.basic_moves() or any(name in (e.move, e.list_) for e in effects):
        return
    if scenario.file.campaign:
        return  # Advances bring moves, and each scene may have its own actions
    holders = [pc for pc in scenario.party if name in pc.moves]
    on_offer = (scenario.playbooks[pc.playbook].optional for pc in scenario.party if pc.playbook)
    if not holders and not any(name in moves for moves in on_offer):
        yield Finding("not_held", (), f"nobody holds it, so it never fires. Give a PC moves: [{name}].")
    reached = any(action.move in (name, OWN_MOVES) for pc in holders for action in pc.actions)
    if holders and move.is_action and not move.free and not reached:
        who = listed(pc.name for pc in holders)
        yield Finding("never_fires", (), f'the "actions" of {who} never come to it. Add {name} or {OWN_MOVES} to them.')


def _impossible_tests(move: Move, bounds: AnyScene) -> Iterator[Finding]:
    for formula, place, by_pc in _tests(move):
        if (why := bounds.never(formula, by_pc)) is not None:
            kind: Kind = "never_fires" if place[0] in ("if", "use_if", "modifies", "reacts") else "never_holds"
            yield Finding(kind, place, f'"{formula}" can never hold{why}, so what depends on it never happens.')


def _tests(move: Move) -> Iterator[tuple[Formula, Place, bool]]:
    """Every `if` and `use_if`, with whether `me` is sure to be a PC in it."""
    offers = (effect for effect in effects_in(move) if effect.record.role == "pick" or effect.word == "may")
    picks_are_hers = move.is_action and all(effect.lands_on == "me" for effect in offers)
    for part in walk(move):
        tested = part.value
        if isinstance(tested, Gated):
            if tested.if_:
                yield tested.if_, (*part.place, "if"), True
            if tested.use_if and tested.use_if.tree != 0:  # a plain "never" is a habit, not a slip
                yield tested.use_if, (*part.place, "use_if"), True
        elif isinstance(tested, Option | Effect) and tested.if_:
            yield tested.if_, part.place, _is_by_a_pc(part, picks_are_hers)


def _is_by_a_pc(part: Part, picks_are_hers: bool) -> bool:
    if part.within(Track) or any(effect.lands_on != "me" for effect in part.within(Effect)):
        return False
    if isinstance(part.value, Option) or part.within(Option):
        return picks_are_hers and not part.within(Rider)
    return True


def _tiers_out_of_reach(name: str, move: Move, bounds: AnyScene) -> Iterator[Finding]:
    ranges = [bounds.extremes(formula) for formula in (move.bonus, *move.roll)]
    known = [ends for ends in ranges if ends]
    dice = move.dice or bounds.cast.game.dice
    if not move.roll or move.after_dice or known != ranges or dice.sized or dice.usual.against:
        return
    bonus, *stats = known
    totals = dice.usual.totals
    game, rolled = bounds.cast.game, [read.fact for stat in move.roll for read in stat.reads()]
    penalty = sum(map(game.penalty_of, game.hampering((*bounds.cast.family_of(name), *rolled, EVERY_ROLL))))
    least = totals[0] + bonus[0] + max(low for low, _ in stats) - penalty
    most = totals[-1] + bonus[1] + max(high for _, high in stats) + max(move.string_bonus, 0)
    for tier in (tier for tier in move.tiers if not tier.sixes):
        if (tier.floor is not None and tier.floor > most) or (tier.ceiling is not None and tier.ceiling < least):
            message = f"its dice and modifier give {least} to {most}, so {tier.label} is out of their reach."
            yield Finding("unreachable_tier", (tier.label,), f"{message} Only Strings or other moves could get there.")


def _options_not_offered(name: str, move: Move, everywhere: Sequence[Effect]) -> Iterator[Finding]:
    picks = [effect for effect in effects_in(move) if effect.record.role == "pick" and not effect.list_]
    picks += [effect for effect in everywhere if effect.list_ == name]
    offered = {option for effect in picks if effect.amount.tree != 0 for option in effect.from_ or move.options}
    for option in move.options:
        if option not in offered and name != GM_MOVES:
            yield Finding("unoffered_option", ("options", option), f'no pick offers the option "{spoken(option)}".')


def _tracks_that_stand_still(move: Move, bounds: AnyScene) -> Iterator[Finding]:
    for name, track in move.tracks.items():
        low, high = bounds.track(name)
        if low == high and not any(effect.track == name for effect in bounds.effects):
            yield Finding("still_track", ("tracks", name), f"nothing raises, lowers or sets {spoken(name)}.")
            continue
        for level in track.at:
            if not low <= level <= high:
                message = f"{spoken(name)} stays from {low} to {high}, so it never comes to {level}."
                yield Finding("still_track", ("tracks", name, "at", str(level)), message)


def _not_narrative(move: Move) -> Iterator[Finding]:
    changes = changes_of(move)
    if move.narrative and changes:
        message = f"it is marked narrative, but changes the game through {listed(changes)}."
        yield Finding("not_narrative", ("narrative",), message)
