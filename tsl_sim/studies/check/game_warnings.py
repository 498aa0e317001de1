"""What no longer makes sense under a hack's game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tsl_sim.dice.tiers import Tier
from tsl_sim.errors import listed
from tsl_sim.files.documents import Place
from tsl_sim.language.book import BOOK
from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import GET_CLOSE, SUPPORT, TEMPT, Game
from tsl_sim.language.habits import Action, GmHabits
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Steps
from tsl_sim.language.walk import effects_in, found_in, walk
from tsl_sim.present.english.games import title_of
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.adapting import Adapting
from tsl_sim.scenario.characters import Ally, Foe
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.check.bounds import AnyScene
from tsl_sim.studies.findings import Finding, Kind

_KIND: Kind = "no_longer_fits"


def in_the_game(scenario: Scenario) -> Iterator[Finding]:
    file = scenario.file
    if not (file.game or file.moves.keys() & rulebook.basic_moves().keys()):
        return
    officials = {
        name: move
        for name, move in (rulebook.basic_moves() | rulebook.playbook_moves()).items()
        if name not in (*file.moves, *scenario.game.without)
    }
    for place, message in (
        *_lost_by_official_moves(scenario, officials),
        *_out_of_reach(scenario, officials),
        *_idle_words(scenario),
        *_left_without(scenario),
        *_other_tiers(scenario),
        *_nobody_hurts_a_foe(scenario),
    ):
        yield Finding(_KIND, place, message)


def _lost_by_official_moves(scenario: Scenario, officials: Mapping[str, Move]) -> Iterator[tuple[Place, str]]:
    losers: dict[tuple[Place, str], dict[str, None]] = defaultdict(dict)
    for name, move in officials.items():
        for loss in _losses(move, scenario):
            losers[loss][title_of(name, scenario)] = None
    for (place, message), titles in losers.items():
        yield place, f"{message}: {listed(titles)}."


def _losses(move: Move, scenario: Scenario) -> Iterator[tuple[Place, str]]:
    game, adapting = scenario.game, Adapting(BOOK, scenario.game)
    for steps in found_in(Steps, move):
        if steps.roll and all(map(adapting.lacks_its_stat, steps.roll)):
            stats = listed((str(stat).title() for stat in steps.roll), "or")
            yield ("game", "stats"), f"With no {stats}, these official moves add nothing in its place"
    for name in _moves_named(move):
        title = title_of(name, scenario)
        if name in game.without:
            yield ("game", "without"), f"With no {title}, these official moves lose some or all of their use"
    for rider in move.modifies:
        for name in set(rider.move) & scenario.file.moves.keys():
            needs_a_roll = (
                rider.roll or rider.bonus.tree or rider.tiers or rider.after_dice or rider.penalty is not None
            )
            if needs_a_roll and not scenario.moves[name].roll:
                yield ("moves", name), f"{title_of(name, scenario)} has no roll now, which these official moves change"
    for effect in effects_in(move):
        if effect.list_ in scenario.file.moves and set(effect.from_) - scenario.moves[effect.list_].options.keys():
            lost = f"{title_of(effect.list_, scenario)} has lost options from which these official moves pick"
            yield ("moves", effect.list_), lost


def _moves_named(move: Move) -> list[str]:
    named = [name for rider in move.modifies for name in rider.move]
    for reaction in move.reacts:
        named += (*reaction.only, *(event.removeprefix("would_") for event in reaction.to))
    for effect in effects_in(move):
        named += (effect.move or "", *effect.for_, effect.word.removeprefix("inflict_"))
    return [name for name in named if name in rulebook.basic_moves()]


def _out_of_reach(scenario: Scenario, officials: Mapping[str, Move]) -> Iterator[tuple[Place, str]]:
    """Rules keep their numbers, so one may wait for more Conditions or Strings than a PC can have."""
    game = scenario.game
    if len(game.conditions) >= len(BOOK.conditions) and game.most_strings >= BOOK.most_strings:
        return
    bounds = AnyScene(scenario)
    for name in officials:
        parts = walk(rulebook.move_called(name, {}, game))
        tests = (part.value for part in parts if part.field == "if_" and isinstance(part.value, Formula))
        for test in filter(_counts_only_conditions_or_strings, tests):
            if (why := bounds.never(test, by_pc=True)) is not None:
                key = "conditions" if "conditions" in test.text else "string_advance"
                yield ("game", key), f'{title_of(name, scenario)} waits for "{test}", which can never hold{why}.'


def _counts_only_conditions_or_strings(test: Formula) -> bool:
    return {read.fact for read in test.reads()} in ({"conditions"}, {"strings"})


def _idle_words(scenario: Scenario) -> Iterator[tuple[Place, str]]:
    game = scenario.game
    basic = [scenario.moves[name] for name in (*rulebook.basic_moves(), *game.everyone)]
    formulas = found_in(Formula, *basic, *scenario.file.moves.values())
    for stat in game.stats:
        if not any(read.fact == stat for formula in formulas for read in formula.reads()):
            yield ("game", "stats"), f"No basic move or homebrew rolls {game.title_of(stat)}."
    for condition, penalised in game.penalises.items():
        moves = [name for name in penalised if name in scenario.moves]
        if penalised and len(moves) == len(penalised) and not any(scenario.moves[name].roll for name in moves):
            titles = listed(title_of(name, scenario) for name in moves)
            place = ("game", "without") if moves[0] in game.without else ("moves", moves[0])
            yield place, f"{game.title_of(condition)} costs nothing, since nobody rolls {titles}."


def _left_without(scenario: Scenario) -> Iterator[tuple[Place, str]]:
    """What the file itself still says of a move that its game lacks."""
    without = scenario.game.without
    for part in walk(scenario.file, skipping=("game",)) if without else ():
        value, named = part.value, list[str]()
        if isinstance(value, Action | Effect):
            named = [value.move or ""]
        elif isinstance(value, Move):
            named = [*_moves_named(value), value.counts_as or ""]
        elif isinstance(value, Foe):
            named = [*value.won_over_by, GET_CLOSE if value.daunting else ""]
        elif isinstance(value, Ally | GmHabits):
            named = [SUPPORT if isinstance(value, Ally) else TEMPT if value.tempt_chance else ""]
        for name in sorted(set(named) & set(without)) if not part.within(Move) else ():
            yield part.place, f"This counts on {title_of(name, scenario)}, which the game does without."


def _other_tiers(scenario: Scenario) -> Iterator[tuple[Place, str]]:
    game = scenario.game
    for name, written in scenario.file.moves.items():
        played, title = scenario.moves[name], title_of(name, scenario)
        for old, new in zip((written, *written.modifies), (played, *played.modifies), strict=True):
            labels = [listed(tier.label for tier in steps.tiers) for steps in (old, new) if old.tiers]
            if labels and labels[0] != labels[1] and not written.dice:
                yield ("moves", name), f"{title}: the book's {labels[0]} are played as this game's {labels[1]}."
            elif labels and not new.dice and _may_mean_the_books(new.tiers, game):
                yield ("moves", name), f"{title}: {labels[0]} is played as written, though this game has other tiers."


def _may_mean_the_books(tiers: Iterable[Tier], game: Game) -> bool:
    floors = {tier.floor for tier in tiers}
    moved = {books for books, hers in zip(BOOK.floors, game.floors, strict=True) if books != hers}
    return bool(floors & moved - set(game.floors)) or (len(floors) == 1 and floors <= moved)


def _nobody_hurts_a_foe(scenario: Scenario) -> Iterator[tuple[Place, str]]:
    moves = [scenario.moves[name] for name in (*rulebook.basic_moves(), *scenario.game.everyone)]
    hers = [move for move in moves if any(effect.word == "choose" for effect in effects_in(move)) or not move.options]
    effects = effects_in(*(move for move in hers if move.is_action))
    if not any(effect.word == "inflict_condition" for effect in effects):
        place = ("game", "without") if scenario.game.without else ("moves",)
        yield place, "No basic move lets a PC inflict a Condition, so only her own moves can Defeat a foe."
