"""Reading dice as people type them. Text is understood, shown back as a label, or refused; never ignored."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import get_args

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

_WRAPPING = re.compile(
    r"(?:(?P<chat>[/!](?:roll|gmroll|gr|r)(?![a-z]))|output\b|roll\b)? ?(?P<roll>.*?)"
    r'(?: ?(?:#|//) ?(?P<comment>.*)| named "(?P<name>[^"]*)")?',
    re.IGNORECASE,
)
_NAMES_DICE = re.compile(r"(?<![a-z])d(?:[0-9%]| ?\{|f\b)|[0-9]d", re.IGNORECASE)
_LEAVES_OUT_DICE = re.compile(r"[-+]|0$|(?:with )?(?:dis)?adv", re.IGNORECASE)
_SPACED_DICE = re.compile(r"^([0-9]+) d ?(?=[0-9])", re.IGNORECASE)
_EXPLOSION = re.compile(r"!|xo?(?![a-z0-9 ])|e[0-9]|explod", re.IGNORECASE)
# Chat takes any words after a roll as a comment. Those that might be meant to change the roll are refused.
_MIGHT_MATTER = re.compile(
    r"[^\w ',.?]|\d|\b(?:adv|dis|drop|keep|re-?r|expl|high|low|best|worst|plus|minus|times|twice|doubl|half)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Roll:
    """Dice, with the rest of what was typed around them."""

    dice: Dice
    stats: tuple[str, ...]  # named but given no value
    labels: tuple[str, ...]  # comments, which change nothing


@lru_cache(maxsize=256)
def read_dice(text: str, most_faces: int | None = None) -> Dice:
    roll = read_roll(text, most_faces=most_faces)
    if roll.stats:
        raise InputError(
            f'the dice {quoted(text)} name "{roll.stats[0]}"; give only dice and numbers, as in "{roll.dice.notation}"'
        )
    return roll.dice


def read_roll(text: str, dialect: Dialect | None = None, most_faces: int | None = None) -> Roll:
    if dialect is not None and dialect not in get_args(Dialect):
        raise InputError(unknown("dialect", dialect, get_args(Dialect)))
    try:
        tree, comments = _parse(text)
        roll = _meaning(tree, dialect)
        if most_faces and sum(len(die.faces) * count for pool in roll.pools for die, count in pool.dice) > most_faces:
            raise InputError(f"its dice are over the limit of {most_faces} faces in all")
        return Roll(dice_of(roll.pools, roll.bonus), roll.stats, roll.labels + comments)
    except InputError as error:
        raise InputError(f"cannot read the roll {quoted(text)}: {error}") from None


def looks_like_roll(text: str) -> bool:
    """Whether `text` has the form of one whole roll, which may still be impossible or too large."""
    try:
        _parse(text)
    except InputError:
        return False
    return True


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("dice.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="sum", parser="lalr", g_regex_flags=re.IGNORECASE | re.UNICODE)


def _parse(text: str) -> tuple[Tree[Token], tuple[str, ...]]:
    """The roll's tree, and the comments around it."""
    if len(text) > LONGEST_ROLL:
        raise InputError(f"it is too long: the limit is {LONGEST_ROLL} characters")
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
        return "0" + roll if roll.startswith("-") else roll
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


def _meaning(tree: Tree[Token], dialect: Dialect | None) -> Sum:
    try:
        roll = Reader(dialect).transform(tree)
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
