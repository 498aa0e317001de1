"""What sets a rule off: an event, a move being made, a track's level, or the story."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from tsl_sim.dice.tiers import Tier
from tsl_sim.files.text import fold
from tsl_sim.language.english import ONE_OF
from tsl_sim.language.events import EVENTS, Event
from tsl_sim.language.steps import CHOSEN_MOVES
from tsl_sim.reading import values
from tsl_sim.reading.asides import limit_at
from tsl_sim.reading.cursor import END_OF_CLAUSE, PUNCTUATION, Cursor
from tsl_sim.reading.expressions import About, Expression
from tsl_sim.reading.game_words import only_mentions_what_follows
from tsl_sim.reading.own_words import beats
from tsl_sim.reading.patterns import Found, Phrasebook, Wording, inflected
from tsl_sim.reading.people import THEY, YOU, Person, person, side_in
from tsl_sim.reading.phrases import leads_to_a_step, step_at
from tsl_sim.reading.text import Span, UnreadableError
from tsl_sim.reading.values import Names


@dataclass(eq=False)
class Opening:
    span: Span
    events: list[str] = field(default_factory=list)
    only: list[str] = field(default_factory=list)
    moves: list[str] | None = None  # that she is making; with none in the list, any roll
    level: tuple[str, int] | None = None  # that a track reaches
    whose: str = "me"
    tier: Tier | None = None
    against: Person | str | None = None
    stat: str | None = None  # that she rolls
    doubles: bool = False
    tests: list[Expression] = field(default_factory=list)
    once: str | None = None
    story: str = ""  # all of a story trigger, or what the story must add to any other
    side: str | None = None
    lead: str = ""  # as a habit quotes it
    has_a_chance: bool = False
    is_chosen: bool = False
    is_unread: bool = False
    may_be_story: bool = False  # it names a move without a capital
    is_a_second_trigger: bool = False  # of the story, in a move whose action has the first

    @property
    def of_the_dice(self) -> Expression | None:
        """What it waits for that is known only with the dice."""
        facts = [f"rolled.{self.stat}"] * bool(self.stat) + ["roll.doubles"] * self.doubles
        return Expression(" and ".join(facts)) if facts else None

    @property
    def is_story(self) -> bool:
        return not self.events and self.moves is None and self.level is None


HAPPENINGS = Phrasebook[Callable[[Found, Names, Opening], None]]()

_OR = Wording("<, [or]|or> [when|whenever]")
_ONLY = Wording("{brackets}")
_AIMED = Wording(", aimed at <anyone else|{who}>")
_TRIGGER_IS_MET = Wording("and the trigger is met")
_ONLY_IF = Wording(", only if")
_COMMA = Wording(",")
_CHOSEN = Wording(", if you choose :")
_AND_GETS = Wording("and <[you] <roll~|get~|score~>|<the|your> <total|roll|result> is> {a_tier}")
_BEFORE_A_CLAIM = Wording("<while|if|when|and|whom|who|that>")
_BEFORE_A_HAPPENING = Wording("and|when|as")
_MEANWHILE = Wording("as|while|when|by|and|to")
_WITH_A_STAT = Wording("<with|using> [+] [your] {stat}|+ {stat}")
_A_PERSON = Wording("[<with|against|on|to|from>] <{anyone}|them|people>")
_A_TIER_FOLLOWS = re.compile(r"on an? (\d|hit|miss|up|down|mixed)", re.IGNORECASE)
_NEXT_WORD = re.compile(r"(?<= )\S|$|[,;:().!?]")
_SEPARATOR = re.compile(r"[,:;]| - ")
_LATER = re.compile(r"\b(next|later|again)\b", re.IGNORECASE)
_LEADS_ON = re.compile(r"\b(to|and|or|not|would|who|that|than|of|them|her)\s*$", re.IGNORECASE)
_WHOSE = {"ally": "allies", "foe": "foes"}


def group_or_person(words: str) -> Person | str:
    """ "A fellow PC" stands for a whole group, where a rule waits for any one of them."""
    return next((group for group, one in ONE_OF.items() if one == words), None) or person(words)


def _whose(found: Found, opening: Opening) -> None:
    words = found.get("who", "whose")
    who = person(words) if words else YOU
    if who == YOU:
        return
    if who.word in ("partner", "anyone_else"):
        opening.whose = "partner" if who.word == "partner" else "everyone"
    elif who.side:
        opening.whose = _WHOSE[who.side]
    else:
        raise UnreadableError("it is not clear whose move this is")
    opening.side = "foe" if opening.whose == "foes" else "ally"


def _event(event: Event, found: Found, names: Names, opening: Opening) -> None:
    _whose(found, opening)
    if opening.whose in ("foes", "everyone") or opening.moves is not None:
        raise UnreadableError("only what happens to a PC can be answered")
    opening.events.append(event.name)
    opening.only += names.moves(found) + [fold(each) for each in found.each("condition")]
    opening.only += [names.track(each) for each in found.each("counter")]
    opening.side = opening.side or side_in(found.get("anyone", "a_friend"))
    if "anyone" in found and opening.side in ("ally", "foe") and "a_friend" not in found and opening.whose == "me":
        opening.tests.append(Expression(About(THEY, "is_pc" if opening.side == "ally" else "is_npc")))


def _wordings(event: Event) -> Iterator[str]:
    yield from event.heard
    if event.when.startswith("you "):
        yield f"you {inflected(event.when.removeprefix('you '))}"
    elif "you" in event.when:
        yield re.sub(r"\byou(rs?)?\b", lambda found: "<yours|{whose}>" if found[1] else "{who}", event.when)
    else:
        yield event.when + " [, for {who}]"


# Those that name a fellow PC come first, and win over the same words with her for "you".
for _event_record in sorted(EVENTS.values(), key=lambda event: not event.name.startswith("ally")):
    for _wording in _wordings(_event_record):
        _anyones = re.sub(r"^you ", "[{who}] ", _wording)
        HAPPENINGS.reads(_anyones)(partial(_event, _event_record))

_ANY_ROLL = "<a|an|any|the|your> <roll|move>"


@HAPPENINGS.reads(
    "[{who}] [{succeeds}] [<make~|use~|roll~ [to|for]|<attempt~|try~|go~> to|<offer~|give~|provide~> [{anyone}]>] "
    "{made} [<, [or]|or> {made}] [<, [or]|or> {made}] [<, [or]|or> {made}] [<, [or]|or> {made}]",
    f"[{{who}}] <roll~|get~|score~> {{a_tier}} [{{on_moves}}|<when|while> [you] [offer~|give~|make~|use~] "
    f"{{moves}}|on {_ANY_ROLL}]",
    f"[{{who}}] <{{fails}}|{{succeeds}}> <{{on_moves}}|[on|at] <[a] {{moves}} [roll]|{_ANY_ROLL}>>",
    "{whose} [{moves}] <roll|result> <is|comes up|totals> {a_tier}",
    f"{{who}} <make~ {_ANY_ROLL}|roll~ the dice|{{bare_roll}}>",
)
def _making(found: Found, names: Names, opening: Opening) -> None:
    _whose(found, opening)
    if opening.events or opening.moves is not None:
        raise UnreadableError("a rule waits for a move or for an event, not for both")
    moves = iter(names.moves(found))
    made = [CHOSEN_MOVES if "chose" in words else next(moves, "") for words in found.each("made")]
    opening.moves = list(filter(None, made)) + list(moves)
    opening.may_be_story = bool(found.get("move")) and not any(letter.isupper() for letter in found.get("move"))
    if "tier" in found:
        opening.tier = values.tier(found.get("tier"))
    elif "fails" in found or "succeeds" in found:
        opening.tier = beats().miss if "fails" in found else beats().hit


@HAPPENINGS.reads(f"[{{who}}] <roll~|get~> doubles [{{on_moves}}|on {_ANY_ROLL}]")
def _doubles(found: Found, names: Names, opening: Opening) -> None:
    _making(found, names, opening)
    opening.doubles = True


@HAPPENINGS.reads(
    "[your] {counter} [with someone] <rises to|falls to|drops to|reach~|hit~|get~ to> {digits}",
    "you <reach~|hit~> {digits} {counter}",
)
def _level(found: Found, names: Names, opening: Opening) -> None:
    opening.level = names.track(found.get("counter"), is_certain=True), values.amount(found.get("digits"))


@HAPPENINGS.reads("you <gain|{loses}> the {mark} mark")
def _mark(found: Found, names: Names, opening: Opening) -> None:
    opening.level = fold(found.get("mark")), int("loses" not in found)


def opening_at(cursor: Cursor, start: int) -> Opening:
    """The cursor stands after "when", which began at `start`."""
    first = cursor.position
    opening = _happening(cursor, Opening(cursor.since(start))) or Opening(cursor.since(start))
    while not opening.is_story and (more := _another(cursor, opening)):
        opening = more
    if not opening.is_story:
        _what_it_concerns(cursor, opening)
    opening.lead = cursor.since(first).text
    story = _qualifiers(cursor, opening)
    opening.side = opening.side or side_in(cursor.since(first).text)
    _terms(cursor, opening)
    opening.span = cursor.since(start)
    _account_for(opening, story, cursor, first)
    return opening


def is_a_happening(cursor: Cursor) -> bool:
    return _happening(replace(cursor), Opening(cursor.since(0))) is not None


def _happening(cursor: Cursor, so_far: Opening) -> Opening | None:
    for found, meaning in cursor.matches(HAPPENINGS):
        opening = replace(so_far, events=[*so_far.events], only=[*so_far.only], tests=[*so_far.tests])
        after = replace(cursor, position=found.end)
        if "bare_roll" in found and not after.is_at(END_OF_CLAUSE):
            continue
        with suppress(UnreadableError):
            meaning(found, cursor.names, opening)
            cursor.position = found.end
            return opening
    return None


def _another(cursor: Cursor, opening: Opening) -> Opening | None:
    """After a bare comma it could as well be the first effect, unless "or" is still to come."""
    ahead = replace(cursor)
    joint = ahead.takes(_OR)
    if not joint or not opening.events or not (more := _happening(ahead, opening)):
        return None
    if "or" not in joint.text and not _another(replace(ahead), more):
        return None
    cursor.position = ahead.position
    return more


def _what_it_concerns(cursor: Cursor, opening: Opening) -> None:
    if opening.events and (found := cursor.sees(_ONLY)) and found.text.endswith(" only)"):
        opening.only += cursor.names.titles(found.text[1 : -len(" only)")])
        cursor.position = found.end
    if opening.moves is not None and (found := cursor.takes(_AIMED)):
        opening.against = group_or_person(found.get("who") or ONE_OF["everyone"])


def _qualifiers(cursor: Cursor, opening: Opening) -> list[Span]:
    """Takes the rest of the clause, and gives its stretches of story."""
    story: list[Span] = []
    ends_at_a_stop = bool(_SEPARATOR.search(cursor.rest))
    while not cursor.is_at(PUNCTUATION) and not cursor.is_at(_A_TIER_FOLLOWS):
        start = cursor.position
        is_a_next_word = bool(story) and story[-1].end == start
        if _qualifier(cursor, opening, is_first=not story) or _goes_on_to_a_move(cursor, opening):
            cursor.since(start).is_mechanics()
            continue
        if not opening.is_story and opening.span.start and leads_to_a_step(cursor):
            break
        could_end = (story or not opening.is_story) and not (story and _LEADS_ON.search(story[-1].text))
        if could_end and _begins_the_rule(cursor, ends_at_a_stop):
            break
        cursor.position = cursor.next(_NEXT_WORD)
        story[-1:] = [story[-1].to(cursor.since(start))] if is_a_next_word else [*story[-1:], cursor.since(start)]
    return story


def _begins_the_rule(cursor: Cursor, ends_at_a_stop: bool) -> bool:
    """People leave the comma out, most of all before "roll"."""
    may_begin = re.match(r"(you may )?roll\b", cursor.rest, re.IGNORECASE) or not ends_at_a_stop
    return bool(may_begin and not cursor.rest.startswith("+") and step_at(replace(cursor)))


def _qualifier(cursor: Cursor, opening: Opening, is_first: bool) -> bool:
    if once := limit_at(cursor):
        opening.once = once
    elif cursor.takes(_TRIGGER_IS_MET):
        opening.has_a_chance = True
    elif opening.moves is not None and (found := cursor.takes(_AND_GETS)):
        opening.tier = values.tier(found.get("tier"))
    elif opening.moves is not None and (found := cursor.takes(_WITH_A_STAT)):
        opening.stat = fold(found.get("stat"))
    elif opening.is_story and opening.tests and is_first and _takes_a_happening(cursor, opening):
        pass
    elif not opening.is_story and is_first and (found := cursor.takes(_A_PERSON)):
        noun = found.get("noun").lower()
        if noun in ("pc", "npc") and not set(opening.moves or ()) & cursor.names.vocabulary.for_friends:
            opening.tests.append(Expression(About(THEY, f"is_{noun}")))
    else:
        return _takes_a_claim(cursor, opening)
    return True


def _takes_a_happening(cursor: Cursor, opening: Opening) -> bool:
    """As in "When you are Smitten with someone and Fight them"."""
    ahead = replace(cursor)
    if not ahead.takes(_BEFORE_A_HAPPENING) or not (more := _happening(ahead, opening)):
        return False
    vars(opening).update(vars(more))
    cursor.position = ahead.position
    return True


def _goes_on_to_a_move(cursor: Cursor, opening: Opening) -> bool:
    """As in "When you gaze into her eyes as you Entice her"."""
    ahead, so_far = replace(cursor), cursor.since(opening.span.start).text
    if not opening.is_story or only_mentions_what_follows(so_far) or " or " in so_far or not ahead.takes(_MEANWHILE):
        return False
    more = _happening(ahead, opening)
    if not more or not more.moves or more.may_be_story:
        return False
    vars(opening).update(vars(more))
    cursor.position = ahead.position
    cursor.takes(_A_PERSON)
    return True


def _takes_a_claim(cursor: Cursor, opening: Opening) -> bool:
    if not re.match(r"(?i)while|if|when|and|who|that|you|with|on whom", cursor.rest):
        return False
    ahead = replace(cursor)
    claim = ahead.formula("claim") or (ahead.takes(_BEFORE_A_CLAIM) and ahead.formula("claim"))
    is_in_doubt = re.search(r"\b(not|or|never)\b|n't", cursor.sentence.text[opening.span.start : cursor.position])
    if not claim or is_in_doubt or not (ahead.is_at(END_OF_CLAUSE) or step_at(replace(ahead))):
        return False
    opening.tests.append(claim)
    cursor.position = ahead.position
    return True


def _terms(cursor: Cursor, opening: Opening) -> None:
    """As the product lists them."""
    start, ahead = cursor.position, replace(cursor)
    if ahead.takes(_COMMA) and (once := limit_at(ahead)):
        opening.once, cursor.position = once, ahead.position
    ahead = replace(cursor)
    if ahead.takes(_ONLY_IF) and (claim := ahead.formula("claim")) and ahead.is_at(PUNCTUATION):
        opening.tests.append(claim)
        cursor.position = ahead.position
    opening.is_chosen = bool(cursor.takes(_CHOSEN))
    cursor.since(start).is_mechanics()


def _account_for(opening: Opening, story: list[Span], cursor: Cursor, first: int) -> None:
    if not opening.is_story:
        cursor.sentence.span(opening.span.start, story[0].start if story else opening.span.end).is_mechanics()
    if story:
        opening.story = cursor.sentence.span(first, story[-1].end).text
    word = next(filter(None, (cursor.game_word_in(f" {span.text}") for span in story)), None)
    is_tangled = not opening.is_story and any(_LATER.search(s.text) or s.text.startswith("or ") for s in story)
    if word or is_tangled or (opening.is_story and not story and not opening.tests):
        opening.is_unread = True
        opening.span.is_unread("what sets this off was not understood")
    elif story and not opening.is_story:
        story[0].to(story[-1]).is_story("this is taken as story, which holds as often as the move's chance says")
