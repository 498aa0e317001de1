"""From the parse tree of dice.lark to a `Sum`."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from lark import Token, Transformer, v_args

from tsl_sim.dice.counting import MOST_DICE, MOST_HANDS, hand_count
from tsl_sim.dice.dice import dice_of, with_extra_die
from tsl_sim.dice.pools import NO_DICE, Die, End, Pool
from tsl_sim.dice.sums import COMPARISONS, Sum
from tsl_sim.errors import InputError

Dialect = Literal["roll20", "foundry", "avrae"]
Phrase = Callable[[Sum], Sum]

MOST_FACES = 1000
NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


class AmbiguousError(InputError):
    """The text means different things on different platforms."""


def _end(word: str) -> End:
    return (
        "lowest"
        if word.lower() in ("lowest", "lower", "low", "worst", "worse", "bottom", "min", "w", "kl")
        else "highest"
    )


def _is_minus(sign: str | None) -> bool:
    return len(re.findall("-|minus", (sign or "").lower())) % 2 == 1


def _middle(pool: Pool, count: int) -> Pool:
    spare = pool.kept - pool.keeping(count, "highest").kept
    if spare % 2:
        raise InputError(f"{pool.kept} dice have no middle {count}")
    return pool.dropping(spare // 2, "lowest").dropping(spare // 2, "highest")


def _as_one_die(roll: Sum) -> Sum:
    if roll.stats:
        raise InputError(f'"{roll.stats[0]}" may decide which total is kept; write its value as a number')
    if not roll.bonus and [(pool.size, pool.sign, pool.is_plain) for pool in roll.pools] == [(1, 1, True)]:
        return roll
    dice = dice_of(roll.pools, roll.bonus)
    die = Die(dice.totals, weights=dice.ways, stands_for=dice.notation or "0")
    return replace(roll, pools=(Pool(((die, 1),)),), bonus=0)


def _on_last_pool(phrase: Phrase) -> Phrase:
    """Words after a sum speak of its last dice, unless they could as well speak of the others too."""

    def apply(roll: Sum) -> Sum:
        if roll.bracketed:
            return phrase(roll)
        if any(pool.is_plain and pool.sign > 0 for pool in roll.pools[:-1]):
            raise InputError(
                "the words could apply to the last dice or to all of them; "
                "use brackets, as in (1d8+2d6) drop lowest, or 1d8+(2d6 drop lowest)"
            )
        last = phrase(Sum(roll.pools[-1:]))
        return replace(roll, pools=roll.pools[:-1] + last.pools, readings=roll.readings + last.readings)

    return apply


@v_args(inline=True)
class Reader(Transformer[Token, Sum]):
    def __init__(self, dialect: Dialect | None, is_sized: bool = False) -> None:
        """A pool that `is_sized` by a formula may have no dice, or too few to keep, and then keeps what it has."""
        super().__init__()
        self.dialect, self.is_sized = dialect, is_sized

    def _pool_of(self, count: str, faces: range | list[int]) -> Sum:
        if not 0 < len(faces) <= MOST_FACES:
            raise InputError(f"a die needs from 1 to {MOST_FACES:,} faces")
        if self.is_sized and count == "0":
            return Sum((NO_DICE,))
        if not 0 < int(count or 1) <= MOST_DICE:
            raise InputError(f"a roll needs from 1 to {MOST_DICE} dice")
        return Sum((Pool(((Die(tuple(sorted(faces))), int(count or 1)),)),))

    def _keeping(self, pool: Pool, count: int, end: End) -> Pool:
        return pool.keeping(min(count, pool.kept) if self.is_sized else count, end)

    def _dropping(self, pool: Pool, count: int, end: End) -> Pool:
        return NO_DICE if self.is_sized and count >= pool.kept else pool.dropping(count, end)

    def versus(self, roll: Sum, rivals: Sum) -> Sum:
        pool = rivals.pool()
        if rivals.bonus or rivals.stats or not pool.is_plain:
            raise InputError('"vs" is followed by plain dice, each to be beaten by itself, as in "d6+1 vs 2d10"')
        if hand_count(pool) > MOST_HANDS:
            raise InputError('too many dice after "vs": the limit is about the size of 15d6, 7d10 or 2d100')
        return replace(roll + Sum(labels=rivals.labels, readings=rivals.readings), against=pool)

    def add(self, left: Sum, sign: str, right: Sum) -> Sum:
        words = [stat for stat in right.stats if not stat.startswith("@")]  # one may be a slip, as in "4d6-lowst"
        if _is_minus(sign) and words:
            raise InputError(f'"{words[0]}" is subtracted; write its value as a number')
        return left + (-right if _is_minus(sign) else right)

    def signed(self, sign: str, roll: Sum) -> Sum:
        return self.add(Sum(), sign, roll)

    def bracketed(self, roll: Sum) -> Sum:
        return replace(roll, bracketed=True)

    def number(self, digits: str) -> Sum:
        return Sum(bonus=int(digits))

    def stat(self, name: str, label: str | None) -> Sum:
        roll = Sum(bonus=NUMBER_WORDS[name.lower()]) if name.lower() in NUMBER_WORDS else Sum(stats=(str(name),))
        return self.labelled(roll, label) if label else roll

    def labelled(self, roll: Sum, label: str) -> Sum:
        return roll + Sum(labels=(label[1:-1],))

    def count(self, text: str) -> int:
        return NUMBER_WORDS.get(text.lower()) or int(text)

    def face(self, sign: str | None, digits: str) -> int:
        return -int(digits) if _is_minus(sign) else int(digits)

    def faces(self, first: int, last: int | None) -> range:
        if last is not None and not 0 <= last - first < MOST_FACES:
            raise InputError(f"a range of faces must run upwards, over at most {MOST_FACES:,}")
        return range(first, (first if last is None else last) + 1)

    def dice(self, text: str) -> Sum:
        count, sides = text.lower().split("d")
        if sides == "f":
            return self._pool_of(count, range(-1, 2))
        return self._pool_of(count, range(1, int({"%": "100", "": "6"}.get(sides, sides)) + 1))

    def custom_dice(self, start: str, *runs: range) -> Sum:
        return self._pool_of(start.lower().split("d")[0], [face for run in runs for face in run])

    def group(self, *members: Sum) -> Sum:
        """Each member is kept or dropped whole."""
        return self.bracketed(sum(map(_as_one_die, members), Sum()))

    def pick_among(self, end: str, count: int | None, *members: Sum) -> Sum:
        return self.pick(end, count, self.group(*members))

    def pick_of(self, end: str, *members: Sum) -> Sum:
        return self.pick_among(end, 1, *members)

    def pick(self, end: str, count: int | None, roll: Sum) -> Sum:
        kept = 1 if count is None else count
        if end.lower() == "middle":
            return roll.changed(lambda pool: _middle(pool, kept))
        return roll.changed(lambda pool: self._keeping(pool, kept, _end(end)))

    def pick_two(self, end: str, roll: Sum) -> Sum:
        return self.pick(end, 2 if roll.pool().kept > 2 else 1, roll)

    def pick_one(self, start: str, roll: Sum) -> Sum:
        return self.pick(start[0], 1, roll)

    def keep(self, roll: Sum, code: str, count: str | None) -> Sum:
        if self.dialect == "avrae" and code.lower() == "k":
            raise InputError('in Avrae "k" keeps the dice that show a number, which is not supported; try "kh"')
        if self.dialect is None and code.lower() == "k":
            roll = roll.noting('"k" is taken to keep the highest. In Avrae it keeps the dice that show that number.')
        is_pooled = 1 < len(roll.pools) < roll.pool().size
        if is_pooled and self.dialect != "roll20":
            roll = roll.noting(
                "Single dice are kept, as in Roll20. For the best of several totals, put commas between them."
            )
        return self.pick(code, int(count or 1), roll)

    def drop(self, roll: Sum, code: str, count: str | None) -> Sum:
        end: End = "highest" if code.lower().endswith("h") else "lowest"
        if self.dialect is None and getattr(roll.pool(), f"drop_{end}"):
            roll = roll.noting(
                "The drop is taken from the dice that are left, as in Foundry and Avrae. Some rollers count it among "
                "all the dice; for that, leave it out."
            )
        return roll.changed(lambda pool: self._dropping(pool, int(count or 1), end))

    def reroll(self, roll: Sum, code: str, comparison: str | None, face: int) -> Sum:
        code, comparison = code.lower(), comparison or "="
        if self.dialect is None and (code == "r" or comparison in ("<", ">")):
            raise AmbiguousError("platforms disagree on what this reroll means")
        if self.dialect == "avrae" and code == "r":
            raise InputError('Avrae has no "r"; write "ro" to reroll once or "rr" to keep rerolling')
        if self.dialect in ("foundry", "avrae") and any(die.rerolled for die, _ in roll.pool().dice):
            raise InputError("rerolls that follow one another are not supported; write one, such as ro<=2")
        if self.dialect in ("foundry", "avrae") and roll.pool().kept < roll.pool().size:
            raise InputError(
                "rerolling only the dice that are kept is not supported; put the reroll first, as in 4d6ro1kh3"
            )
        if self.dialect == "roll20" and comparison in ("<", ">"):
            comparison += "="
        if roll.pools == (NO_DICE,):
            return roll
        repeats = code == "rr" or (code == "r" and self.dialect == "roll20")
        return roll.rerolling(lambda shown: COMPARISONS[comparison](shown, face), repeats=repeats)

    def reroll_lowest(self, roll: Sum) -> Sum:
        return roll.rerolling_lowest()

    def phrased(self, roll: Sum, phrase: Phrase) -> Sum:
        if not roll.pools:
            raise InputError("name the dice first, as in 2d6+1 with advantage")
        return phrase(roll)

    def edge_phrase(self, word: str) -> Phrase:
        return lambda roll: replace(roll, pools=with_extra_die(roll.pools, advantage="dis" not in word.lower()))

    def keep_phrase(self, verb: str, end: str | None, count: int | None) -> Phrase:
        if end is None and count is None:
            raise InputError(f'say which dice, as in "{verb} lowest" or "{verb} highest 2"')
        number = 1 if count is None else count
        if verb.lower().startswith("d"):
            dropped = _end(end or "lowest")
            return _on_last_pool(lambda roll: roll.changed(lambda pool: self._dropping(pool, number, dropped)))
        return _on_last_pool(lambda roll: self.pick(end or "highest", number, roll))

    def keep_counted_phrase(self, verb: str, count: int, end: str) -> Phrase:
        return self.keep_phrase(verb, end, count)

    def reroll_lowest_phrase(self, end: str) -> Phrase:
        if _end(end) != "lowest":
            raise InputError("rerolling the highest die is not supported")
        return Sum.rerolling_lowest

    def reroll_phrase(self, names: str, how_often: str | None) -> Phrase:
        if how_often is None:
            raise InputError(f'say how often: "reroll {names} once" or "reroll {names} repeatedly"')
        faces = {self.count(name) for name in re.findall("[0-9]+|one|two", names.lower())}
        repeats = how_often.lower() != "once"
        return _on_last_pool(lambda roll: roll.rerolling(faces.__contains__, repeats=repeats))
