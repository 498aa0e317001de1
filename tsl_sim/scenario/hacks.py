"""Reading `game` blocks before anything else in their files, and finding where they contradict themselves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from typing import Any, NamedTuple

from tsl_sim.errors import InputError, Problem, listed
from tsl_sim.files.documents import Document, Place
from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOK, BOOKS_BLOCK, game_with
from tsl_sim.language.dice import MODIFIER, STAT
from tsl_sim.language.effects import SAME
from tsl_sim.language.facts import facts_about
from tsl_sim.language.formulas import Read, read_formula
from tsl_sim.language.game import EVERY_ROLL, Game
from tsl_sim.language.game_block import TO_RENAME, GameBlock, in_full
from tsl_sim.language.rewording import TERMS
from tsl_sim.language.steps import BEST
from tsl_sim.language.values import Described, as_list, read_id
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.adapting import Adapting
from tsl_sim.scenario.characters import ADVANCE_KINDS
from tsl_sim.scenario.glossary import Glossary, entries
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.validation import validate

_TAKEN = (*facts_about("character"), *ADVANCE_KINDS, EVERY_ROLL, SAME, BEST, STAT, MODIFIER, "name", "playbook")
_MANY_DICE = 10  # more than a stat would put in a pool


class Clash(NamedTuple):
    message: str
    here: Place
    there: Place | None = None  # the other half, unless the book supplies that


class _OnlyTheGame(Described):
    game: GameBlock


class _AnyMove(Glossary):
    """The moves that a block names are checked later, with the rest of its file."""

    def look_up(self, kind: str, typed: str) -> str | None:
        return None if kind == "own track" else read_id(typed)

    def find(self, kind: str, typed: str, also: Collection[str] = (), called: str = "") -> str:
        return super().find(kind, typed) if kind == TO_RENAME else read_id(typed)


def game_of(documents: Sequence[Document]) -> Game:
    """Enough of it to read the rest of them in its words."""
    if (block := _merged_block(documents)) is None:
        return BOOK
    _refuse(_among_the_words(block), documents)
    return game_with(block)


def check_the_game(scenario: Scenario, documents: Sequence[Document]) -> None:
    if scenario.file.game:
        _refuse([*_among_the_moves(scenario), *_among_the_numbers(scenario.game)], documents)


def _merged_block(documents: Sequence[Document]) -> GameBlock | None:
    blocks = [_block_in(each) for each in documents if entries(each.data).get("game") is not None]
    return reduce(GameBlock.overridden_by, blocks) if blocks else None


def _block_in(document: Document) -> GameBlock:
    alone = Document({"game": entries(document.data)["game"]}, document.name, lines=document.lines)
    return validate(_OnlyTheGame, alone, _AnyMove([])).game


def _among_the_words(block: GameBlock) -> Iterator[Clash]:
    whole, game = in_full(block, BOOKS_BLOCK), game_with(block)
    for (one, word), (other, same) in combinations(block.rename.items(), 2):
        if fold(word) == fold(same) and not (one in TERMS and other.removesuffix("s") == one.removesuffix("s")):
            yield Clash(f'"{word}" is the new word for both {one} and {other}', ("rename", other), ("rename", one))
            return
    for old, word in block.rename.items():
        yield from _in_one_new_word(old, word, block, game)
    for key, words in (("stats", whole.stats or ()), ("conditions", whole.conditions or ())):
        for word in words:
            if why := _why_taken(fold(word)):
                yield Clash(f'"{word}" {why}; choose another word', _source_of(word, key, block))
    for word in set(game.stats) & set(game.conditions):
        places = _source_of(word, "conditions", block), _source_of(word, "stats", block)
        yield Clash(f'"{word}" is both a stat and a Condition', *places)


def _in_one_new_word(old: str, word: str, block: GameBlock, game: Game) -> Iterator[Clash]:
    new, here = fold(word), ("rename", old)
    for key, books in (("stats", BOOK.stats), ("conditions", BOOK.conditions)):
        if old not in books:
            continue
        stated = [fold(each) for each in getattr(block, key) or ()]
        if new not in getattr(game, key):
            yield Clash(f'{old} is renamed "{word}", but "{key}" has neither', here, (key,))
        elif old != new and {old, new} <= set(stated) and game.in_the_book(old) == old:
            yield Clash(f'{old} is renamed "{word}", but "{key}" has both', here, (key,))
        elif old != new and not stated and new in books and new not in block.rename:
            yield Clash(f'{old} is renamed "{word}", which the game has already; rename that too', here)
        return
    if old not in TERMS and new in (*game.stats, *game.conditions):
        key = "stats" if new in game.stats else "conditions"
        yield Clash(f'"{word}" names both a move and one of the {key}', here, _source_of(new, key, block))
    elif old not in TERMS and Glossary([]).look_up("move or playbook", word) not in (None, old):
        yield Clash(f'{old} is renamed "{word}", which is another official move or playbook', here)


def _why_taken(word: str) -> str:
    if word in _TAKEN or word in rulebook.basic_moves():
        return "already means something in a file"
    try:
        return "" if read_formula(word).tree == Read("", word) else "means something else in a formula"
    except ValueError:
        return "cannot be written in a formula"


def _source_of(word: str, key: str, block: GameBlock) -> Place:
    renamed = (("rename", old) for old, new in block.rename.items() if fold(new) == fold(word))
    stated = [fold(each) for each in getattr(block, key) or ()]
    if fold(word) in stated:
        return (key, stated.index(fold(word)) if key == "stats" else fold(word))
    return next((place for place in renamed if place[1] in getattr(BOOK, key)), (key,))


def _among_the_moves(scenario: Scenario) -> Iterator[Clash]:
    game, file, basic = scenario.game, scenario.file, rulebook.basic_moves()
    block = file.game or GameBlock()
    for name in game.without:
        gone, here = f'{name} is under "without"', ("without", name)
        if name not in basic or not basic[name].is_action:
            yield Clash(f'"without" takes basic moves, and {name} is not one', here)
        if name in file.moves:
            yield Clash(f'{gone}, but "moves" replaces it', here, ("..", "moves", name))
        if name in game.everyone:
            yield Clash(f"{gone}, but everyone holds it", here, ("everyone", name))
        if name in game.rename:
            yield Clash(f"{gone}, but it is renamed", here, ("rename", name))
        for condition in game.hampering([name]) if block.conditions else ():
            yield Clash(f"{gone}, but {condition} penalises it", here, ("conditions", condition))
    for name, move in basic.items():
        is_as_printed = name not in (*file.moves, *game.without)
        if is_as_printed and move.roll and all(map(Adapting(BOOK, game).lacks_its_stat, move.roll)):
            advice = 'use "rename" to say which of yours stands in, replace the move, or put it under "without"'
            yield Clash(f'{move.name} rolls {listed(move.roll, "or")}, which "stats" leaves out; {advice}', ("stats",))
    glossary = Glossary([scenario.written()])
    for key in ("stats", "conditions"):
        for word in getattr(game, key):
            if word not in getattr(BOOK, key) and glossary.look_up("track", word):
                yield Clash(f'"{word}" is already the name of a track', _source_of(word, key, block))


def _among_the_numbers(game: Game) -> Iterator[Clash]:
    if game.lowest_stat > game.highest_stat:
        message = f"stats cannot run from {game.lowest_stat:+} up to {game.highest_stat:+}"
        yield Clash(message, ("lowest_stat",), ("highest_stat",))
    dice, (down, _, up) = game.dice.usual, game.tiers
    most = dice.results[-1] + (0 if dice.against or game.dice.takes_over else max(game.highest_stat, 0))
    if game.dice.sized:
        most += game.dice.of_size(_MANY_DICE).results[-1] - dice.results[-1]
    if not up.holds(most):
        message = f'{game.dice.notation} comes to {most} at most, so it never gives {up.label}; fit "tiers" to "dice"'
        yield Clash(message, ("tiers",), ("dice",))
    elif not game.dice.sized and not down.holds(dice.results[0] + min(game.lowest_stat, 0) * (not dice.against)):
        yield Clash(f'{game.dice.notation} never gives {down.label}; fit "tiers" to "dice"', ("tiers",), ("dice",))


def _refuse(clashes: Iterable[Clash], documents: Sequence[Document]) -> None:
    problems = []
    for message, *places in clashes:
        found = dict.fromkeys(_line_of(place, documents) for place in places if place)
        first, *others = sorted(found, key=lambda each: each.line is None)
        also = [str(each).removesuffix(": ") for each in others if each.line]
        problems.append(Problem(f"{message} (see also {also[0]})" if also else message, first.file, first.line))
    if problems:
        raise InputError(*dict.fromkeys(problems))


def _line_of(place: Place, documents: Sequence[Document]) -> Problem:
    """In the last file to say it. A move may be written under any of its names."""
    section, key, *inner = place[1:] if place[0] == ".." else ("game", *place)
    homes = [each for each in reversed(documents) if entries(each.data).get(str(section)) is not None]
    names = Glossary([], game_with(_merged_block(documents)))

    def is_it(typed: object, name: object) -> bool:
        return name in (fold(str(typed)), names.look_up("move or playbook", str(typed)))

    for home in homes:
        for typed, written in entries(entries(home.data)[str(section)]).items():
            if not is_it(typed, key):
                continue
            items: dict[Any, Any] = {each: each for each in entries(written)}
            items = items or dict(enumerate(as_list(written)))
            steps = [step for step, each in items.items() if inner and (step == inner[0] or is_it(each, inner[0]))]
            if steps or not inner or isinstance(written, str):
                return home.problem((section, typed, *steps[:1]), "")
    return Problem("", homes[0].name if homes else None)
