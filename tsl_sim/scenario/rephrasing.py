"""A change to a move, made in its author's own English. Each attempt is read back, so none is taken on trust."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher

from tsl_sim.errors import InputError
from tsl_sim.reading.blanks import NUMBERS
from tsl_sim.scenario.english import english, reading_of
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.scenario import Scenario

_MOST_CHANGES = 3
_IN_WORDS = {number: word for word, number in NUMBERS.items()}
_AMOUNT = re.compile(rf"(?<![\d-])\b(\d|an?|{'|'.join(NUMBERS)})\b(?![+–-])( (?:String|Condition)s?)?", re.IGNORECASE)


def rephrased(text: str, name: str, wanted: Scenario, said: Callable[[Scenario], list[str]]) -> str:
    """`text`, with its move `name` as it is in `wanted`. Where no small change will do, it is said afresh."""
    moves = reading_of(document := english(text, name)).moves
    starts = [move.line for move in moves]
    move = next(move for move in moves if move.id == name)
    lines = text.splitlines(keepends=True)
    end = next((line - 1 for line in starts if line > move.line), len(lines))
    before, own, after = ("".join(part) for part in (lines[: move.line - 1], lines[move.line - 1 : end], lines[end:]))
    goal = said(wanted)

    def likeness(words: str) -> float:
        with suppress(InputError, KeyError):
            read = load(english(before + words + after, name))
            if read.moves[name].name != wanted.moves[name].name:  # the change ran into her title
                return 0
            return SequenceMatcher(None, " ".join(said(read)).split(), " ".join(goal).split(), autojunk=False).ratio()
        return 0

    added = _sentences(goal) - _sentences(said(load(document)))
    clauses = [clause.text for clause in move.clauses if clause.kind == "mechanics"]
    changed = own
    for _ in range(_MOST_CHANGES):
        changed = max(_attempts(changed, sorted(added), clauses), key=likeness, default=changed)
        if likeness(changed) == 1:
            return before + changed + after
    afresh = "\n".join([f"## {wanted.title_of(name)}", *goal]) + own[len(own.rstrip()) :]
    return before + afresh + after


def _sentences(lines: list[str]) -> set[str]:
    return {
        each[0].upper() + each[1:] for line in lines for each in re.split(r"(?<=[.:]) ", line) if each.endswith(".")
    }


def _attempts(text: str, added: list[str], clauses: list[str]) -> Iterator[str]:
    yield re.sub(r"(?i)(once (?:per|a|each)) scene", r"\1 session", text, count=1)
    yield re.sub(r"(?i)(once (?:per|a|each)) session", r"\1 scene", text, count=1)
    yield re.sub(r"Once (?:per|a|each) \w+, (\w)", lambda found: found[1].upper(), text, count=1)
    for found in re.finditer(r"\b(When|You)", text):
        for period in ("scene", "session"):
            yield f"{text[: found.start()]}Once per {period}, {found[0].lower()}{text[found.end() :]}"
    for found in _AMOUNT.finditer(text):
        yield from (text[: found.start()] + amount + text[found.end() :] for amount in _other_amounts(found))
    for found in re.finditer(r"\.(?=\s|$)|(?<=[\w)])(?=:?[ \t]*(?:\r?\n|$))", text):
        yield from (f"{text[: found.start()]}. {each.removesuffix('.')}{text[found.start() :]}" for each in added)
    for clause in clauses:
        for found in re.finditer(rf",? (?:and|but) {re.escape(clause)}|{re.escape(clause)},? (?:and|but) ", text):
            yield text[: found.start()] + text[found.end() :]


def _other_amounts(found: re.Match[str]) -> Iterator[str]:
    typed, noun = found[1].lower(), (found[2] or "").removesuffix("s")
    if typed in ("a", "an") and not noun:
        return
    number = int(typed) if typed.isdigit() else NUMBERS.get(typed, 1)
    for other in (each for each in (number - 1, number + 1) if each in _IN_WORDS and each):
        amount = "a" if noun and other == 1 else str(other) if typed.isdigit() else _IN_WORDS[other]
        yield amount + noun + "s" * (bool(noun) and other > 1)
