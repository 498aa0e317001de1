"""Whom a sentence is about. Play reads each effect from someone's side, and the words follow it."""

from typing import NamedTuple

from tsl_sim.language.book import BOOK
from tsl_sim.language.game import Game

_IRREGULAR = {"are": "is", "have": "has", "do": "does"}


class Someone(NamedTuple):
    subject: str
    object: str
    possessive: str
    singular: bool = True  # takes "marks", not "mark"

    @staticmethod
    def called(phrase: str) -> "Someone":
        return Someone(phrase, phrase, f"{phrase}'s")

    def does(self, action: str) -> str:
        """A clause from `action` as it would follow "you"."""
        verb, _, rest = action.partition(" ")
        if self.singular and verb not in ("may", "must", "can"):
            verb = _IRREGULAR.get(verb, f"{verb}s")
        return f"{self.subject} {verb} {rest}".rstrip()


YOU = Someone("you", "you", "your", singular=False)
THEY = Someone("they", "them", "their", singular=False)
LEAD_FOE = Someone.called("the first standing foe")


class Terms(NamedTuple):
    """The file's own names, on which the reading of a formula depends."""

    tracks: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()  # tracks that are only ever 0 or 1, and so read as had or not
    per_person: frozenset[str] = frozenset()
    characters: frozenset[str] = frozenset()
    game: Game = BOOK


class Voice(NamedTuple):
    """Who `me`, `them`, `roller` and `target` are at some point in a move."""

    me: Someone = YOU
    them: Someone = THEY
    roller: Someone = Someone.called("the acting PC")
    target: Someone = Someone.called("the move's target")
    terms: Terms = Terms()

    def person(self, word: str) -> Someone:
        if word in ("me", "them", "roller", "target"):
            someone: Someone = getattr(self, word)
            return someone
        mine = self.me.possessive
        phrases = {
            "ally": f"{mine} most hurt ally",
            "partner": f"{mine} partner",
            "anyone": "anyone",
            "anyone_else": f"anyone but {self.them.object}",
            "foe": f"{mine} current foe",
            "allies": f"each of {mine} allies",
            "party": "each PC",
            "foes": f"each of {mine} foes",
            "everyone": "everyone else" if self.me == YOU else f"everyone but {self.me.object}",
            "bystander": "someone outside the scene",
            "another_foe": "another opponent",
            "friend_with_string": f"a fellow PC on whom {self.me.does('hold')} one",
        }
        return Someone.called(phrases[word])

    def between(self, me: Someone, them: Someone) -> "Voice":
        return self._replace(me=me, them=them)


MAKING = Voice(roller=YOU, target=THEY)
EITHER = Voice(Someone("whoever picks", "whoever picks", "the picker's"), Someone.called("the other"))
