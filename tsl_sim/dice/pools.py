"""A handful of dice that are rolled, rerolled and kept together, and how to say it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from tsl_sim.errors import InputError, listed

End = Literal["highest", "lowest"]


def _is_run(faces: Sequence[int]) -> bool:
    return list(faces) == list(range(faces[0], faces[0] + len(faces)))


@dataclass(frozen=True, order=True)
class Die:
    faces: tuple[int, ...]  # ascending, with repeats
    rerolled: tuple[int, ...] = ()  # ascending
    repeats: bool = False  # rerolled for as long as it shows one of those faces, rather than once
    # A roll that is kept or dropped whole counts as one die, whose faces are its totals.
    weights: tuple[int, ...] = ()
    stands_for: str = ""  # that roll's notation

    def ways(self) -> dict[int, int]:
        """How many ways each face can be the one that stands."""
        if self.stands_for:
            return dict(zip(self.faces, self.weights, strict=True))
        rerolled = set(self.rerolled)
        standing = Counter(face for face in self.faces if face not in rerolled)
        if self.repeats or not rerolled:
            return standing
        again = len(self.faces) - standing.total()
        return {face: standing[face] * len(self.faces) + again * ways for face, ways in Counter(self.faces).items()}

    def mean(self) -> Fraction:
        ways = self.ways()
        return Fraction(sum(face * n for face, n in ways.items()), sum(ways.values()))

    def notation(self) -> str:
        return self._shape() + "".join(f"{'rr' if self.repeats else 'ro'}{test}" for test in self._tests())

    def reading(self, count: int) -> str:
        if self.stands_for:
            return f"{'the total' if count == 1 else f'{count} totals'} of {self.stands_for}"
        noun = "die" if count == 1 else "dice"
        if self._is_plain():
            words = f"{count} {noun} with {len(self.faces)} sides"
        elif _is_run(self.faces):
            words = f"{count} {noun} numbered {self.faces[0]} to {self.faces[-1]}"
        else:
            words = f"{count} {noun} with faces {', '.join(map(str, self.faces))}"
        if not self.rerolled:
            return words
        long_run = len(self.rerolled) > 3 and _is_run(self.rerolled)
        faces = f"{self.rerolled[0]} to {self.rerolled[-1]}" if long_run else listed(self.rerolled, "or")
        return f"{words} (rerolling any {faces} {'until it shows something else' if self.repeats else 'once'})"

    def _is_plain(self) -> bool:
        return self.faces[0] == 1 and _is_run(self.faces)

    def _shape(self) -> str:
        if self._is_plain():
            return f"d{len(self.faces)}"
        if _is_run(self.faces):
            return f"d{{{self.faces[0]}..{self.faces[-1]}}}"
        return f"d{{{','.join(map(str, self.faces))}}}"

    def _tests(self) -> list[str]:
        faces, count = tuple(dict.fromkeys(self.faces)), len(self.rerolled)
        if count > 1 and self.rerolled == faces[:count]:
            return [f"<={self.rerolled[-1]}"]
        if count > 1 and self.rerolled == faces[-count:]:
            return [f">={self.rerolled[0]}"]
        return [f"={face}" if face < 0 else str(face) for face in self.rerolled]


@dataclass(frozen=True)
class Pool:
    """Roll the dice, drop some from either end, perhaps reroll the lowest that is left, and add them up."""

    dice: tuple[tuple[Die, int], ...]  # each kind of die, and how many
    drop_lowest: int = 0
    drop_highest: int = 0
    rerolls_lowest: bool = False
    sign: int = 1

    @property
    def size(self) -> int:
        return sum(count for _, count in self.dice)

    @property
    def kept(self) -> int:
        return self.size - self.drop_lowest - self.drop_highest

    @property
    def is_plain(self) -> bool:
        return self.kept == self.size and not self.rerolls_lowest

    @property
    def is_of_totals(self) -> bool:
        return any(die.stands_for for die, _ in self.dice)

    def dropping(self, count: int, end: End) -> "Pool":
        if count >= self.kept:
            raise InputError(f"dropping {count} of {self.kept} leaves no dice")
        if end == "lowest":
            return replace(self, drop_lowest=self.drop_lowest + count)
        return replace(self, drop_highest=self.drop_highest + count)

    def keeping(self, count: int, end: End) -> "Pool":
        if not 0 < count <= self.kept:
            raise InputError(f"cannot keep {count} of {self.kept} dice")
        return self.dropping(self.kept - count, "lowest" if end == "highest" else "highest")

    def biggest_die(self) -> Die:
        return max((die for die, _ in self.dice), key=Die.mean)

    def with_extra_die(self, dropping: End) -> "Pool":
        extra = self.biggest_die()
        dice = tuple((die, count + (die == extra)) for die, count in self.dice)
        return replace(self, dice=dice).dropping(1, dropping)

    def notation(self) -> str:
        if self == NO_DICE:
            return "0"
        text = "+".join(f"{count}{die.notation()}" for die, count in self.dice)
        if self.is_of_totals:
            members = (die.stands_for or f"1{die.notation()}" for die, count in self.dice for _ in range(count))
            text = f"{{{','.join(members)}}}"
        elif len(self.dice) > 1:
            text = f"{{{text}}}"
        if self.drop_lowest and self.drop_highest:
            text += f"dl{self.drop_lowest}dh{self.drop_highest}"
        elif self.kept < self.size:
            text += f"{'kh' if self.drop_lowest else 'kl'}{self.kept}"
        return f"{text}rol1" if self.rerolls_lowest else text

    def reading(self) -> str:
        if self == NO_DICE:
            return "no dice, which come to 0"
        words = listed(die.reading(count) for die, count in self.dice)
        if self.drop_lowest and self.drop_highest:
            words += f", dropping the lowest {self.drop_lowest} and the highest {self.drop_highest}"
        elif self.kept < self.size:
            words += f", keeping the {'highest' if self.drop_lowest else 'lowest'} {self.kept}"
        if self.rerolls_lowest:
            which = "lowest" if self.kept == self.size else "lowest kept"
            words += f", always rerolling the {which} die once"
        return words


NO_DICE = Pool(((Die((0,)), 1),))  # what is left of a pool that a stat has sized down to nothing
