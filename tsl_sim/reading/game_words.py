"""The words that story cannot hold. A clause that has one and was not understood is unread."""

import re
from functools import lru_cache

from tsl_sim.language.book import BOOK, being_read
from tsl_sim.language.game import Game
from tsl_sim.reading.blanks import NUMBERS
from tsl_sim.reading.own_words import any_of, conditions, stats

_NUMBER = "|".join(NUMBERS)
_ENDS = r"(?= ?(?:$|[,;:).]|(?:too|as well|instead|more|and|but|or|on|from|of(?! wh| you\b)|yourself|herself)\b))"

_NOUNS = (
    r"\d+|strings?|conditions?|xp|experience points?|marks? experience|stagger(?:s|ed)?|smitten|re-?roll\w*|dice|d\d+",
    r"roll(?:s|ed|ing)?(?! (?:(?:your|her|his|their) \w+|in|out|over|up|away|off|across|through|down)\b)",
    r"(?:up|down|mixed)[ -]?beats?|(?:on|with|after) a (?:hit|miss|success|failure)|a (?:hit|miss) (?:also|lets)",
    r"(?:the|that|your|this|any|takes?|gets?|gains?) forward|ongoing|bonus\w*|penalt\w+|stats?|playbooks?|tiers?",
    r"(?:with|have|has|gains?|at a) (?:dis)?advantage|(?:this|basic|a|another|any|other|hard|soft|GM) moves?",
    r"options?|twice|double[sd]?(?! down)|once (?:per|a|each|every)|(?:per|each|every|next) (?:scene|session)",
    r"(?:spends?|your|no|any|loses?|gains?) hold|(?:is|are|be|you're|they're|she's) defeated",
)
# These stand for mechanics that are spelled out elsewhere.
_ECHOES = (
    rf"(?:choose|pick|select)s? (?:{_NUMBER}|both|all|again|another|nothing|none|no|first|fewer|more|instead|from)",
    r"(?:mark|clear|inflict|spend|take|gain|lose|get|give|hold|add)s? (?:just |only )?"
    rf"(?:{_NUMBER}|both|all|none|another){_ENDS}",
    rf"(?:mark|clear|inflict|spend|erase|reset)s? (?:it|them|that)(?: all)?{_ENDS}",
    rf"(?:{_NUMBER}) (?:more|fewer|less|extra|times)",
    rf"(?:do|does|get|gets) (?:the same|so|too|both|neither){_ENDS}|the same (?:goes|applies|happens|is true)",
    rf"as above|vice versa|likewise|the reverse|the opposite|^(?:both|neither|{_NUMBER}){_ENDS}",
    rf"(?:{_NUMBER}) or (?:more|fewer|less)|of (?:them|you) does{_ENDS}|(?:it's|is|are) marked{_ENDS}",
    r"one or the other|not both|either one|one of (?:these|those|the two)|(?:more|fewer) on \w+ than",
    r"(?:only|works|just|than|used) once|once only|(?:is|was|still|up) an? (?:hit|miss)",
    r"^(?:you|they|she|he) (?:do|does)(?: ?n[o']t)?$",
)
# After one of these, an effect is only being talked about.
_MENTIONS = re.compile(
    r"\b(?:not|never|cannot|would|could|might|without|instead of|rather than|neither|nor)\b|n't\b"
    r"|\b(?:ask|tell|dar|offer|order|beg|invit|tempt|urg|challeng|forc|convinc|persuad|want)\w* [\w ]*?\bto\b"
    r"(?! (?:you|them|her|him|the|an?)\b)"
    r"|\b(?:demand|threaten|promis|pretend|suggest|refus)\w* (?:that|to)\b",
    re.IGNORECASE,
)
_IN_ADDITION = re.compile(r"\b(?:also|too|as well|then|later|again|additionally)\b", re.IGNORECASE)
_DENIES = re.compile(
    r"n't\b|\b(?:not|never|refus\w+|declin\w+|reject\w*|fails?|lies?|ignores?|resists?|wrong|false|breaks?|says? no)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=8)
def _in_any_case_and_mid_sentence(game: Game) -> tuple[re.Pattern[str], re.Pattern[str]]:
    stat = f"(?:{any_of(stats())})"
    of_stats = rf"\+ ?{stat}|{stat} (?:scores?|(?:and|or|for|with|instead of|in place of) (?:your )?{stat})"
    titles = (*stats(), *conditions(), *map(str.title, (*BOOK.stats, *BOOK.conditions)))  # even those that she lacks
    return (
        re.compile(rf"(?<![\w'-])(?:{'|'.join((*_NOUNS, of_stats, *_ECHOES))})(?![\w']|-[a-z])", re.IGNORECASE),
        re.compile(rf"(?<=[\w,] )(?:{any_of(titles)}|Advances?|Defeat(?:ed)?)\b"),
    )


def game_word_in(words: str) -> str | None:
    any_case, mid_sentence = _in_any_case_and_mid_sentence(being_read())
    found = any_case.search(words) or mid_sentence.search(words)
    return found[0] if found else None


def only_mentions_what_follows(words: str) -> bool:
    return bool(_MENTIONS.search(words))


def is_another_way(test: str, earlier: str) -> bool:
    """As "if they refuse" is to "if they accept", and "if you comply" to "if you defy her"."""
    is_opposite = bool(_DENIES.search(test)) != bool(_DENIES.search(earlier))
    subject, earlier_subject = (words.lower().split()[1:2] for words in (test, earlier))
    return not _IN_ADDITION.search(test) and (is_opposite or subject in (earlier_subject, ["it"]))


def tells_more_of(test: str, earlier: str) -> bool:
    """As "if you listen and it goes badly" does of "if you listen"."""
    return test.lower().startswith((f"{earlier.lower()} and ", f"{earlier.lower()} but "))
