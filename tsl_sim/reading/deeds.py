"""Effects in words. Every wording comes from the effect's own record."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from tsl_sim.files.text import fold
from tsl_sim.language.effects import SAME
from tsl_sim.language.words import WORDS, Word
from tsl_sim.reading import values
from tsl_sim.reading.expressions import Expression, within
from tsl_sim.reading.own_words import beats, stat_called
from tsl_sim.reading.patterns import Found, Phrasebook, inflected
from tsl_sim.reading.people import BOTH, GM, person
from tsl_sim.reading.steps import ALL, Branch, Deed, Step, Test
from tsl_sim.reading.text import Span, UnreadableError
from tsl_sim.reading.values import Names

_NOUNS = re.compile(r"\b(string|condition|xp|hold)s?\b", re.IGNORECASE)
_TOTAL = Expression("roll.total")


@dataclass(frozen=True)
class Phrase:
    word: Word
    subject: Literal["you", "one", ""]  # whom it lands on, someone who does it to her, or nobody
    is_as_said: bool = False


def _wordings(word: Word) -> list[tuple[str, Phrase]]:
    """Of two effects that are said alike, the one that lands on "you" is read, and turned round later."""
    entries = [_by_subject(wording, word, is_as_said=False) for wording in word.heard]
    if not word.says or twin_of(word, "me") is not word:
        return entries
    said = word.says + (" [, facing {other}]" if word.role == "pick" else "")
    wording = f"you {inflected(said.removeprefix('you '))}" if said.startswith("you ") else said
    return [_by_subject(wording, word, is_as_said=True), *entries]


def twin_of(word: Word, lands_on: str) -> Word:
    """The effect that is said alike and lands there by default, if there is one."""
    return next((each for each in WORDS.values() if each.says == word.says and each.who == lands_on), word)


def _by_subject(wording: str, word: Word, is_as_said: bool) -> tuple[str, Phrase]:
    first, _, rest = wording.partition(" ")
    if first == "you":
        return rest, Phrase(word, "you", is_as_said)
    return (rest, Phrase(word, "one")) if first == "one" else (wording, Phrase(word, "", is_as_said))


_ENTRIES = [entry for word in WORDS.values() for entry in _wordings(word)]
AFTER_A_SUBJECT = Phrasebook((wording, phrase) for wording, phrase in _ENTRIES if phrase.subject)
BY_THEMSELVES = Phrasebook((wording, phrase) for wording, phrase in _ENTRIES if not phrase.subject)


@dataclass
class Memory:
    """What "it", "one" and "so does she" look back to."""

    text: str = ""  # of the move's earlier sentences
    deed: Deed | None = None
    counted: Deed | None = None  # the last pick, hold or number of questions
    track: str | None = None


def deed_of(phrase: Phrase, found: Found, span: Span, names: Names, memory: Memory) -> Deed:
    _check_what_is_left_out(found, span, memory)
    word = phrase.word
    deed = Deed(span, word, _amount(found), is_done_to_another=phrase.subject == "one")
    deed.keys = {key: value for key, value in _keys(phrase, found, names, memory).items() if value}
    if stray := deed.keys.keys() - set(word.all_keys):
        raise UnreadableError(f'"{stray.pop()}" does not go with this effect')
    if lands := found.get("whom", "whose", "their"):
        deed.whom = person(lands)
    if "both_exchange" in found:
        deed.whom = BOTH
    elif (other := found.get("other", "others")) and "on" in word.keys:
        deed.other = person(other)
    deed.is_the_usual = word.name == "mark_xp" and not re.search(r"\d|more|extra|additional|another|second", found.text)
    return deed


def _check_what_is_left_out(found: Found, span: Span, memory: Memory) -> None:
    nouns = _NOUNS.findall(memory.text + span.sentence.text[: found.start])
    if found.text.lower().startswith("mark"):  # which nobody says of a String that she has just spent
        nouns = [noun for noun in nouns if noun.lower() != "string"]
    last = nouns[-1:]
    for noun in ("condition", "string"):
        if f"elided_{noun}" in found and [word.lower() for word in last] != [noun]:
            raise UnreadableError("it does not say of what")


def _amount(found: Found) -> int:
    if "all_of" in found:
        return 0
    if "every_one" in found:
        return ALL
    if "every_option" in found:
        return 2 if found.get("every_option").lower() == "both" else ALL
    return values.amount(found.get("signed", "n"))


def _keys(phrase: Phrase, found: Found, names: Names, memory: Memory) -> dict[str, Any]:
    word = phrase.word
    keys: dict[str, Any] = {
        "condition": fold(found.get("condition", "any_condition")),
        "locked": "locked" in found,
        "once": "once" in found and "scene",
        "from": values.quoted(found, "offered"),
        "repeat": values.quoted(found, "repeated"),
        "against": person(whom) if (whom := found.get("against", "them")) else None,
    }
    if "same" in found and (phrase.is_as_said or "same" in found.get("same")):
        keys["condition"] = SAME
    if "chooser" in found and "chooser" in word.keys:
        keys["chooser"] = person(chooser) if (chooser := found.get("chosen_by", "choice_of")) else GM
    if "for" in word.keys:
        keys["for"] = names.moves(found) + [fold(stat) for stat in found.each("stat")]
    elif "move" in word.all_keys or "list" in found:
        keys["list" if "list" in found else "move"] = next(iter(names.moves(found)), None)
        keys["stat"] = fold(found.get("stat"))
    if word.main == "track":
        keys["track"] = _track(phrase, found, names, memory)
    if "name" in word.keys:
        keys["name"] = found.get("name")
    if word.main == "dice" and "lowest" in found:
        keys["dice"] = "lowest"
    return keys


def _track(phrase: Phrase, found: Found, names: Names, memory: Memory) -> str:
    if "mark" in found:
        return fold(found.get("mark"))
    if "holds" in found:
        return names.hold
    if "elided_track" in found:
        if memory.track is None:
            raise UnreadableError("it does not say which track")
        return memory.track
    track = names.track(found.get("counter"), is_certain=phrase.is_as_said and "whose" in found)
    if stat_called(track) and "track" not in found:
        raise UnreadableError("a stat is not gained or spent")
    return track


def with_its_terms(deed: Deed, found: Found) -> Step:
    """ "Treat a 6- as a 7-9" holds a test as well as an effect."""
    if "better" not in found:
        return deed
    *before, after = (values.tier(words) for words in found.each("tier"))
    source = before[0] if before else None
    if after not in (beats().mixed, beats().hit, beats().up) or source not in (
        None,
        beats().miss,
        beats().mixed,
        beats().hit,
    ):
        raise UnreadableError("only the usual three tiers can be changed into each other")
    if after != beats().up and source in (None, beats().miss):
        test = Expression("roll.miss")
    elif after != beats().up:
        raise UnreadableError("a result can only be made better")
    elif source is None:
        test, deed.amount = Expression(_TOTAL, f" <= {beats().mixed.ceiling}"), Expression("1 + roll.miss")
    else:
        test = Expression("roll.miss") if source == beats().miss else within(_TOTAL, beats().mixed)
        deed.amount = 2 if source == beats().miss else 1
    return Branch(deed.span, Test(deed.span, test), [deed], is_an_afterthought=True)
