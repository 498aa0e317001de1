"""Reading dice as people type them. Text is understood, shown back as a label, or refused; never ignored."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple, get_args

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.exceptions import VisitError

from tsl_sim.dice.dice import Dice, dice_of
from tsl_sim.dice.phrases import AmbiguousError, Dialect, Reader
from tsl_sim.dice.sums import Sum
from tsl_sim.errors import InputError, unknown
from tsl_sim.files.typed import plain, quoted

LONGEST_ROLL = 300
MOST_DIGITS = 6
USUAL_DICE = "2d6"

_CHAT = r"[/!](?:(?:gm|blind|self|public|private)?roll|[gbsp]r|gmr|r)(?![a-z])"
_WRAPPING = re.compile(
    rf"(?:(?P<chat>{_CHAT})|output\b|roll\b)? ?(?P<roll>.*?)"
    r'(?:(?: ?(?:#|//|\\)| !(?= \S|[a-z]{2})) ?(?P<comment>.*)| named "(?P<name>[^"]*)")?',
    re.IGNORECASE,
)
_INLINE = re.compile(rf"\[\[ ?(?P<roll>{_CHAT}.*?) ?\]\](?:\{{(?P<title>[^{{}}]*)\}})?", re.IGNORECASE)  # Foundry's
_PROMPT = re.compile(r"\?\{(?P<name>[^{}|]*)(?:\|(?:[^{}|,]*,)?(?P<first>[^{}|]*)[^{}]*)?\}")  # Roll20's
_TRACKER = re.compile(r" ?&\{tracker[^{}]*\}", re.IGNORECASE)
_AS_A_SIZE = re.compile(r"@\{[^{}]+\}(?=d[0-9])", re.IGNORECASE)
_NAMES_DICE = re.compile(r"(?<![a-z])d(?:[0-9%]| ?\{|f\b)|[0-9]d", re.IGNORECASE)
_LEAVES_OUT_DICE = re.compile(r"[-+]|0$|(?:with )?(?:dis)?adv", re.IGNORECASE)
_SPACED_DICE = re.compile(r"^([0-9]+) d ?(?=[0-9])", re.IGNORECASE)
_SIZE = re.compile(r"(?<![\w)])\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))+)\) ?(?=d(?:[0-9%{]|f\b))", re.IGNORECASE)
_EXPLOSION = re.compile(r"!|xo?(?![a-z0-9 ])|e[0-9]|explod", re.IGNORECASE)
# Chat takes any words after a roll as a comment. Those that might be meant to change the roll are refused.
_MIGHT_MATTER = re.compile(
    r"[^\w ',.?]|\d|\b(?:adv|dis|drop|keep|re-?r|expl|high|low|best|worst|plus|minus|times|twice|doubl|half)",
    re.IGNORECASE,
)


class Sized(NamedTuple):
    """A roll whose number of dice is worked out first, as in (1+daring)d6kh1."""

    before: str
    size: str
    after: str

    def with_count(self, count: int, dialect: Dialect | None = None, most_faces: int | None = None) -> "Roll":
        return _read(f"{self.before}{max(count, 0)}{self.after}", dialect, most_faces, is_sized=True)


@dataclass(frozen=True)
class Roll:
    """Dice, with the rest of what was typed around them."""

    dice: Dice
    stats: tuple[str, ...]  # named but given no value
    labels: tuple[str, ...]  # comments, which change nothing
    by_stat: Callable[[int], Dice] | None = None  # where the stat sizes the pool, and is not added
    readings: tuple[str, ...] = ()  # that were taken where there was more than one


def sized_in(text: str) -> Sized | None:
    typed = plain(text)
    found = [each for each in _SIZE.finditer(typed.partition("#")[0]) if not _NAMES_DICE.search(each[1])]
    if len(found) > 1:
        raise InputError(f"only one pool of {quoted(text)} can have its size in brackets")
    return Sized(typed[: found[0].start()], found[0][1], typed[found[0].end() :]) if found else None


@lru_cache(maxsize=256)
def read_dice(text: str, most_faces: int | None = None) -> Dice:
    return without_stats(read_roll(text, most_faces=most_faces), text)


def without_stats(roll: Roll, text: str) -> Dice:
    if roll.stats:
        raise InputError(
            f'the dice {quoted(text)} name "{roll.stats[0]}"; give only dice and numbers, as in "{roll.dice.notation}"'
        )
    return roll.dice


def read_roll(text: str, dialect: Dialect | None = None, most_faces: int | None = None) -> Roll:
    if dialect is not None and dialect not in get_args(Dialect):
        raise InputError(unknown("dialect", dialect, get_args(Dialect)))
    try:
        bare, answers = _out_of_its_sheet(text)
        sized = sized_in(bare)
        roll = _sized_roll(sized, dialect, most_faces) if sized else _read(bare, dialect, most_faces)
    except InputError as error:
        raise InputError(f"cannot read the roll {quoted(text)}: {error}") from None
    stats = tuple(re.sub(r"^@\{(.*)\}$", r"\1", stat) for stat in roll.stats)
    return replace(roll, stats=stats, readings=tuple(dict.fromkeys((*answers, *roll.readings))))


def _out_of_its_sheet(text: str) -> tuple[str, list[str]]:
    """With each prompt answered as it would be by default. One that would add nothing is left open, as a stat is."""
    if len(text) > LONGEST_ROLL:
        raise InputError(f"it is too long: the limit is {LONGEST_ROLL} characters")
    answers = []

    def answer(prompt: re.Match[str]) -> str:
        name, first = prompt["name"].strip() or "prompt", (prompt["first"] or "").strip()
        if first.lstrip("+") in ("", "0"):
            return f"{first[:-1]}@{{{name}}}"
        answers.append(f'The prompt "{name}" is taken to be answered with its first choice, {first}.')
        return first

    typed = _TRACKER.sub("", _PROMPT.sub(answer, plain(text)))
    if inline := _INLINE.fullmatch(typed):
        typed = inline["roll"] + (f" # {inline['title']}" if inline["title"] else "")
    return _AS_A_SIZE.sub(r"(\g<0>)", typed), answers


def _read(text: str, dialect: Dialect | None, most_faces: int | None, is_sized: bool = False) -> Roll:
    tree, comments = _parse(text)
    roll = _meaning(tree, dialect, is_sized)
    pools = (*roll.pools, *filter(None, [roll.against]))
    if most_faces and sum(len(die.faces) * count for pool in pools for die, count in pool.dice) > most_faces:
        raise InputError(f"its dice are over the limit of {most_faces} faces in all")
    return Roll(
        dice_of(roll.pools, roll.bonus, roll.against), roll.stats, roll.labels + comments, readings=roll.readings
    )


def _sized_roll(sized: Sized, dialect: Dialect | None, most_faces: int | None) -> Roll:
    count = _meaning(_parse(f"d1+{sized.size.removeprefix('+')}")[0], dialect)  # read as the bonus of any die
    roll = sized.with_count(count.bonus, dialect, most_faces)
    if not count.stats:
        return roll
    if re.search("- ?@", sized.size):
        raise InputError("a stat cannot be taken off the size of a pool; write its value as a number")
    if roll.stats or len(count.stats) > 1:
        raise InputError("with a stat in the size of its pool, write any other as a number")
    return replace(roll, stats=count.stats, by_stat=lambda stat: sized.with_count(count.bonus + stat, dialect).dice)


def looks_like_roll(text: str) -> bool:
    """Whether `text` has the form of one whole roll, which may still be impossible or too large."""
    try:
        bare, _ = _out_of_its_sheet(text)
        sized = sized_in(bare)
        _parse(f"{sized.before}1{sized.after}" if sized else bare)
    except InputError:
        return False
    return True


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("dice.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="roll", parser="lalr", g_regex_flags=re.IGNORECASE | re.UNICODE)


def _parse(text: str) -> tuple[Tree[Token], tuple[str, ...]]:
    """The roll's tree, and the comments around it."""
    parts = _WRAPPING.fullmatch(plain(text).strip("`"))
    assert parts, "the pattern matches any one line"
    roll = _with_dice(_SPACED_DICE.sub(r"\1d", parts["roll"]))
    comments = tuple(filter(None, parts.group("comment", "name")))
    try:
        return _parser().parse(roll), comments
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        at = len(roll) if ended else error.pos_in_stream or 0
    head, rest = roll[:at], roll[at:]
    if parts["chat"] and head.endswith(" ") and not _MIGHT_MATTER.search(rest) and looks_like_roll(head):
        return _parse(head)[0], (rest, *comments)
    raise InputError(_complaint(rest))


def _with_dice(roll: str) -> str:
    if re.search(rf"[0-9]{{{MOST_DIGITS + 1}}}", roll):
        raise InputError(f"a number is too large: the limit is {MOST_DIGITS} digits")
    if _NAMES_DICE.search(roll):
        if roll.startswith("+"):
            raise InputError(f"say what the dice are added to, as in {quoted(USUAL_DICE + roll)}")
        return roll
    if _LEAVES_OUT_DICE.match(roll):
        return f"{USUAL_DICE} {'+0' if roll == '0' else roll}"
    raise InputError(f'it has no dice; write something like "2d6+1", or "+1" for {USUAL_DICE}+1')


def _complaint(rest: str) -> str:
    if not rest:
        return "it stops short; a number, dice or a closing bracket is missing"
    if _EXPLOSION.match(rest):
        return "exploding dice are not supported, because their totals have no end"
    return (
        f'{quoted(rest)} is not understood. Rolls look like "2d6+1", "3d6kh2" or "4d6 drop lowest", '
        'and a comment goes after "#"'
    )


def _meaning(tree: Tree[Token], dialect: Dialect | None, is_sized: bool = False) -> Sum:
    try:
        roll = Reader(dialect, is_sized).transform(tree)
    except VisitError as error:
        if isinstance(error.orig_exc, AmbiguousError):
            readings = "; ".join(f"{each}: {_reading(tree, each)}" for each in get_args(Dialect))
            raise InputError(
                f"{error.orig_exc}. Write ro (once) or rr (repeatedly) with =, <= or >=, "
                f"or name a dialect (odds --dialect). In {readings}"
            ) from None
        raise error.orig_exc from None
    if not roll.pools:
        raise InputError("it has no dice")
    return roll


def _reading(tree: Tree[Token], dialect: Dialect) -> str:
    try:
        roll = _meaning(tree, dialect)
        dice = dice_of(roll.pools, roll.bonus)
    except InputError as error:
        return str(error)
    return f"{dice.notation}, which is {dice.reading}"
