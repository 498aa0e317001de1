"""What a spreadsheet's headings mean."""

import re
from functools import lru_cache

from tsl_sim.files.text import fold
from tsl_sim.language.book import being_read
from tsl_sim.language.game import Game
from tsl_sim.reading.own_words import with_the_books_terms

TRACKS = ("feral", "tradition", "feelings")
NUMBERS = ("xp", "forward", "ongoing")
TIES = ("strings", "strings_on_her", "smitten_with", "smitten_with_her")
LISTS = ("conditions", "locked", "moves", *TIES)

_SPELLINGS = {
    "name": ("names", "character", "characters", "character_name", "pc", "pcs", "pc_name"),
    "pronouns": ("pronoun",),
    "playbook": ("playbooks", "play_book"),
    "xp": ("experience", "exp"),
    "conditions": ("condition", "marked_conditions", "conditions_marked"),
    "locked": ("locked_conditions",),
    "out": ("out_of_the_scene",),
    "moves": ("move", "playbook_moves", "playbook_move"),
    "strings": ("string", "strings_on", "strings_held"),
    "smitten_with": ("smitten",),
}
_LONGEST_HEADING = 100

# These match a whole heading, folded, so "Strings (on me)" and "Strings on me" are alike.
_HER = "(me|her|you|self|myself|herself|this_(pc|character))"
_OTHERS = "(others?|other_pcs|other_people)"
_PHRASES = {
    "strings_on_her": rf"strings?_((held_)?(on|against|over)_{_HER}|held_by_{_OTHERS}|{_OTHERS}_(hold|have)|incoming)"
    rf"(_on_{_HER})?|({_OTHERS}|who_(has|holds))_strings?_on_{_HER}",
    "strings": rf"strings?_((i|she|you)_(holds?|have|has)|held|held_by_{_HER}|mine|outgoing|on_({_OTHERS}|them|whom?))"
    rf"(_on_{_OTHERS})?|my_strings",
    "smitten_with_her": rf"(who_is_|whos_)?smitten_(with|by)_{_HER}",
    "locked": "conditions?_locked",
    "unclear": r"strings?_(given|owed|received|taken|in|out|against|from|by|held_by|theirs|they_hold|they_have)",
}
_HELD_ON = re.compile(r"strings?(?:[ _]on[ _:]|\s?:|\s*\(on )\s*(.+)", re.IGNORECASE)
_HELD_BY = re.compile(r"strings?[ _(]+held[ _]by[ _:]\s*(.+)", re.IGNORECASE)
# In brackets, these words make a heading mean something other than her present state.
_OTHER_THINGS = {"player", "players", "real", "irl", "discord", "spent", "used", "cleared", "old", "former", "previous"}
_OTHER_THINGS |= {"not", "available", "planned", "wanted", "next", "past"}


@lru_cache(maxsize=8)
def fields_of(game: Game) -> dict[str, str]:
    """By each heading that means one."""
    fields = {word: word for word in (*_SPELLINGS, *game.stats, *game.conditions, *TRACKS, *NUMBERS)}
    return {each: word for word, spellings in _SPELLINGS.items() for each in spellings} | game.aliases | fields


def field_of(heading: str) -> str | None:
    """What stands under a heading. Most hints in brackets, and the 2 of "Move 2", change nothing."""
    return None if len(heading) > _LONGEST_HEADING else _field_of(heading, being_read())


@lru_cache(maxsize=4096)
def _field_of(heading: str, game: Game) -> str | None:
    heading, fields = with_the_books_terms(heading), fields_of(game)
    for word, phrase in _PHRASES.items():
        if re.fullmatch(phrase, fold(heading)):
            return word
    word = fold(heading.partition("(")[0])
    if _HELD_ON.match(heading) and word != "strings_on":
        return "count_held"
    if _HELD_BY.match(heading):
        return "count_on_her"
    if _OTHER_THINGS.intersection(hint_in(heading).split("_")):
        return None
    if word.endswith("_track"):
        return "track"
    numbered = fields.get(word.rstrip("0123456789_"))
    return numbered if numbered in LISTS else fields.get(word)


def hint_in(heading: str) -> str:
    """What stands in brackets, unless it is part of a phrase that is understood."""
    if any(re.fullmatch(phrase, fold(heading)) for phrase in _PHRASES.values()):
        return ""
    return fold(heading.partition("(")[2])


def person_in(heading: str) -> str:
    """Bree, for "Strings on Bree" or "Strings (held by Bree)"."""
    heading = with_the_books_terms(heading)
    found = _HELD_ON.match(heading) or _HELD_BY.match(heading)
    name = found[1] if found else ""
    return name.removesuffix(")") if "(" not in name else name


def stacked(upper: str, lower: str) -> str:
    """The one heading that two amount to, where `upper` spans a group."""
    group, both = field_of(upper), f"{upper} ({lower})"
    if not lower or lower == upper:
        return upper
    if group in TIES and not hint_in(both):
        return both
    if group in ("strings", "strings_on_her") and not field_of(lower) and not re.fullmatch(r"[1-9]", lower):
        return f"Strings on {lower}" if group == "strings" else f"Strings held by {lower}"
    if group == "locked" and field_of(lower) in being_read().conditions:
        return f"{upper} {lower}"
    if field_of(lower):
        return f"{lower} ({upper})" if fold(upper) in _OTHER_THINGS else lower
    return upper if group in LISTS else lower
