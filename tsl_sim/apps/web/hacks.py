"""A `game` block as the designer's form shows it, and her changes to it."""

from collections.abc import Sequence
from typing import Any

from tsl_sim.apps.web.messages import FormEdit, Text
from tsl_sim.apps.web.shown import shown
from tsl_sim.apps.web.texts import scenario_in
from tsl_sim.errors import InputError
from tsl_sim.files.documents import Place
from tsl_sim.files.editing import Draft
from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import EVERY_ROLL, Game, as_a_title
from tsl_sim.language.ids import titled
from tsl_sim.language.rewording import TERMS
from tsl_sim.present.english import describe
from tsl_sim.present.english.games import changes_in_words
from tsl_sim.present.own_words import reworded, rewording_for
from tsl_sim.present.page import Page, Record
from tsl_sim.reading.advice import wording_like
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.places import matching
from tsl_sim.scenario.scenario import Scenario

_AS_THEY_ARE = ("xp_for_a_miss", "xp_per_advance", "penalty", "without")
_SET_AS_TYPED = (*_AS_THEY_ARE, "dice", "tiers", "string_advance")


def outline(file: Text) -> Record:
    scenario = scenario_in(file)
    game, basic = scenario.game, rulebook.basic_moves()
    rolls = {name: move.name or titled(name) for name, move in basic.items() if move.roll}
    stats = {stat: titled(stat) for stat in BOOK.stats if game.own(stat) in game.stats}
    words = stats | {term: TERMS[term] for term in ("string", "condition")} | rolls
    penalised = {EVERY_ROLL: "Every roll"} | {name: as_a_title(game.rename.get(name, rolls[name])) for name in rolls}
    return {key: getattr(game, key) for key in _AS_THEY_ARE} | {
        "changes": reworded(changes_in_words(scenario), rewording_for(scenario)),
        "dice": game.dice.notation,
        "tiers": ", ".join(tier.label for tier in game.tiers),
        "string_advance": {"at": game.string_advance_at, "xp": game.string_advance_xp},
        "conditions": [_condition(name, game) for name in game.conditions],
        "rules": [_rule(name, scenario) for name in game.everyone],
        "rename": {word: game.rename.get(word, "") for word in words},
        "books_words": words,
        "rolls": rolls,
        "penalised": penalised
        | {each: titled(each) for held in game.penalises.values() for each in held if each not in penalised},
    }


def _condition(name: str, game: Game) -> Record:
    return {"name": game.title_of(name), "penalises": game.penalises[name], "penalty": game.own_penalties.get(name)}


def _rule(name: str, scenario: Scenario) -> Record:
    """One that is not written in English is shown in the English that reads back as it."""
    move, words = rulebook.move_called(name, scenario.file.moves, scenario.game), rewording_for(scenario)
    said = [words(line) for line in describe(move.model_copy(update={"text": "", "unread": ()}), scenario)]
    unread = [
        f'"{words(clause)}" was not read. One wording that is known: "{wording_like(clause)}"' for clause in move.unread
    ]
    return {
        "id": name,
        "name": move.name or titled(name),
        "text": move.text or "\n".join(said),
        "said": said,
        "unread": unread,
    }


def glance(file: Text) -> Record:
    scenario = scenario_in(file)
    changes = " ".join(changes_in_words(scenario)) or "It changes no rule."
    return shown(reworded(Page("", [f"Your game has not been played yet. {changes}"]), rewording_for(scenario)))


def edited(file: Text, edits: Sequence[FormEdit]) -> str:
    draft, scenario = Draft(file.text, file.name), scenario_in(file)
    game = scenario.game
    everyone, without, conditions = list(game.everyone), list(game.without), None
    for edit in edits:
        value = edit.value
        match (edit.verb, *edit.place):
            case ("set", "name"):
                _put(draft, ("name",), value.strip() or None)
            case ("set", key, *inner) if key in _SET_AS_TYPED:
                _put(draft, ("game", key, *inner), _filled(value))
                without = value if key == "without" else without
            case ("set", "rename", word):
                _put(draft, ("game", "rename", word), value.strip() or None)
            case ("set", "conditions"):
                conditions = value
            case ("add", "rules"):
                everyone.append(value["id"])
                _put(draft, ("moves", value["id"]), {"name": value["name"], "text": value["text"]})
            case ("set", "rules", int(position), "text"):
                title = scenario.title_of(name) if (name := everyone[position]) in scenario.moves else titled(name)
                _put(draft, ("moves", name), {"name": title, "text": _filled(value)})
            case ("remove", "rules", int(position)):
                _put(draft, ("moves", everyone.pop(position)), None)
            case _:
                raise InputError("the form has no such field")
    if conditions is None and scenario.file.game and scenario.file.game.conditions and game.hampering(without):
        conditions = [_condition(name, game) for name in game.conditions]
    if conditions is not None:
        _put(draft, ("game", "conditions"), _conditions(conditions, without))
    if everyone != list(game.everyone):
        _put(draft, ("game", "everyone"), everyone or None)
    return draft.text


def _filled(value: Any) -> Any:
    if isinstance(value, str) and not value.strip():
        raise InputError("this cannot be empty")
    return value


def _conditions(rows: Sequence[Record], without: Sequence[str]) -> Record:
    """None may penalise a move that her game lacks."""
    if len({fold(row["name"]) for row in rows}) < len(rows):
        raise InputError("two Conditions have the same name")
    written = {}
    for row in rows:
        moves = [move for move in row["penalises"] if move not in without]
        written[_filled(row["name"]).strip()] = (
            moves if row["penalty"] is None else {"penalises": moves, "penalty": row["penalty"]}
        )
    return written


def _put(draft: Draft, place: Place, value: Any) -> None:
    """In the text itself, since a `Patch` would spell out what her English was read as. None takes the key out."""
    at: Place = ()
    for depth, step in enumerate(place):
        holder = draft.at(at)
        if not isinstance(holder, dict) or (key := matching(str(step), holder)) is None:
            if value is not None:
                _put_anew(draft, at, place[depth:], value)
            return
        at = (*at, key)
    if value is None:
        draft.remove(at)
    else:
        draft.replace(at, value)


def _put_anew(draft: Draft, at: Place, missing: Place, value: Any) -> None:
    for step in reversed(missing[1:]):
        value = {step: value}
    if draft.at(at):
        draft.insert((*at, missing[0]), value)
    else:
        draft.replace(at, {missing[0]: value})
