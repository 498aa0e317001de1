"""Every field of a scene's state, declared once.

What carries over between scenes, how a state is packed, and what an engine may forget all follow from here.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple

from tsl_sim import limits
from tsl_sim.language.game import Game

Owner = Literal["table", "person", "pair"]


class Lifetime(IntEnum):
    ROLL = 0
    SCENE = 1
    SESSION = 2
    CAMPAIGN = 3


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """A kind of number that each scene keeps.

    The rules hold it within `low` and `high`. Where one is None they set no bound, and play refuses a value that
    passes `limits.VALUE`.
    """

    name: str  # as a message says it
    owner: Owner
    lifetime: Lifetime
    low: int | None = 0
    high: int | Callable[[Game], int] | None = 1
    default: int = 0
    counter: bool = False  # play only adds to it, so unless a formula reads it, it is no part of a position
    only_if_read: bool = False  # a lone scene keeps it only if something there could read it
    face_to_face: bool = False  # once one of its pair is out, only a formula that reaches for her can read it
    history: bool = False  # it goes when a PC retires

    def of(self, who: str | None = None, other: str | None = None, detail: Hashable = None) -> "Slot":
        return tuple.__new__(Slot, (self, who, other, detail))  # three times as fast as Slot(...)

    def bounds(self, game: Game) -> tuple[int, int]:
        high = self.high(game) if callable(self.high) else self.high
        return -limits.VALUE if self.low is None else self.low, limits.VALUE if high is None else high

    def __repr__(self) -> str:
        return f"<{self.name}>"


class Slot(NamedTuple):
    """One number of a scene, such as the Strings that Ash holds on the Countess."""

    field: Field
    who: str | None
    other: str | None
    detail: Hashable


ROLL, SCENE, SESSION, CAMPAIGN = Lifetime

# The move being made
TOTAL = Field("total", "table", ROLL, None, None, only_if_read=True)
FACES = Field("faces", "table", ROLL, high=None, only_if_read=True)  # a pair, and sixes
PICKED = Field("picks", "table", ROLL, only_if_read=True)  # by option
OWN_PICKS = Field("own picks", "table", ROLL, only_if_read=True)  # the same, for whoever makes the move
STRING_BONUS = Field("String's bonus", "table", ROLL, only_if_read=True)  # she took it
ROLLED = Field("stat rolled", "table", ROLL, only_if_read=True)  # by stat or track

# What play never changes, though variants may differ in it
VARIANT = Field("variant", "table", CAMPAIGN, high=None)
WAY = Field("way of using a move", "table", CAMPAIGN, high=None)
MAX_TURNS = Field("cut-off", "table", SCENE, high=limits.TURNS)
IN_ORDER = Field("spotlight in order", "table", SCENE)
THRESHOLD = Field("threshold", "person", SCENE, high=limits.NUMBER)
HOLDS_BACK = Field("holds back", "person", SCENE)
LASHES_OUT = Field("may lash out", "person", SCENE)  # she has no reaction of her own, and does not hold back
DAUNTING = Field("daunting", "person", SCENE)

# The course of the scene
LIVE = Field("in play", "table", SCENE, default=1)
UNDER_WAY = Field("past the first scene", "table", CAMPAIGN)
MET = Field("has been in a scene", "person", CAMPAIGN)
ENDED = Field("ending", "table", SCENE)  # by each of the file's own endings
TURNS = Field("turns", "table", SCENE, high=None, counter=True)
SEAT = Field("next seat", "table", SCENE, high=limits.PARTY)
ACTED = Field("has acted", "person", SCENE)

# Who is in it
STANDING = Field("standing", "person", SCENE)
WAITING = Field("waiting", "person", SCENE)
ALREADY_OUT = Field("out from the start", "person", SCENE)
HELPLESS = Field("helpless", "person", SCENE)  # out, though not Defeated
WON_OVER = Field("won over", "person", SCENE)
ESCAPED = Field("escaped", "person", SCENE)
CLOSE = Field("close", "pair", SCENE)  # a PC has reached a daunting foe

# Conditions
CONDITIONS = Field("Conditions", "person", CAMPAIGN, high=lambda game: len(game.conditions), history=True)
MARKED = Field("marked", "person", CAMPAIGN, history=True)  # by Condition
LOCKED = Field("locked", "person", CAMPAIGN, history=True)  # by Condition
FOES_CONDITIONS = Field("Conditions", "person", SCENE, high=limits.NUMBER)
OLD_WOUNDS = Field("Conditions in the first scene only", "person", SCENE, high=limits.NUMBER)  # of a recurring NPC
KEEPS_CONDITIONS = Field("keeps her Conditions", "person", SCENE)
# Those with which an NPC last left a scene. If they Defeated her, they last only for that session.
LEFT_WITH = {lasts: Field("Conditions carried", "person", lasts, high=limits.NUMBER) for lasts in (SESSION, CAMPAIGN)}
ARRIVED_WITH = Field("Conditions at the start", "person", SCENE, high=lambda game: len(game.conditions))
REACHED = Field("has reacted at", "person", SCENE)  # by a foe's count of Conditions
BROUGHT_IN = Field("Conditions at the start", "table", SCENE, high=None)
CLEARED = Field("Conditions cleared", "table", SCENE, high=None, counter=True)

# Strings and hearts
STRINGS = Field("Strings", "pair", CAMPAIGN, high=lambda game: game.most_strings, face_to_face=True, history=True)
FOES_STRINGS = Field("Strings", "pair", CAMPAIGN, high=None, only_if_read=True, face_to_face=True, history=True)
GENERIC_STRINGS = Field("generic Strings", "table", SCENE, high=limits.NUMBER)
GENERIC_SPENT = Field("generic Strings spent in earlier scenes", "table", SESSION, high=None)
SPENT = Field("Strings spent", "table", SCENE, high=None, counter=True)
SMITTEN = Field("Smitten", "pair", CAMPAIGN, history=True)
PARTNER = Field("partner", "pair", CAMPAIGN, history=True)

# A PC's sheet. A bonus is kept by whom it is against, if anyone, and by the moves or stats that it is for.
STAT = Field("stat", "person", CAMPAIGN, -limits.NUMBER, limits.NUMBER)  # by stat
SHIFT = Field("change to a stat", "person", CAMPAIGN, None, None, history=True)  # by stat; Advances leave it alone
FORWARD = Field("forward", "pair", CAMPAIGN, None, None, history=True)
ONGOING = Field("ongoing", "pair", SCENE, None, None)
BONUSES = (FORWARD, ONGOING)
AT_ITS_TOP = Field("starts at the top of", "person", SCENE)  # by track

# Her moves, by move
KNOWS = Field("knows", "person", CAMPAIGN)
BORROWED = Field("has borrowed", "person", SCENE)
LAST_MADE = Field("last made", "person", SCENE)
IDLE = Field("has no occasion for", "person", SCENE)
USED = {lasts: Field("has used", "pair", lasts, history=True) for lasts in (SCENE, SESSION, CAMPAIGN)}

# Growth
XP = Field("XP", "table", SCENE, high=None, counter=True)
EARNED = Field("XP", "person", CAMPAIGN, high=None, only_if_read=True)  # by source
ADVANCES = Field("Advances", "person", CAMPAIGN, high=None)
NEXT_ADVANCE = Field("next Advance", "person", CAMPAIGN, high=None, history=True)  # its place in her plan
IN_TIME = Field("Advances before the finale", "person", CAMPAIGN, high=None)
ANSWERED = Field("answered yes", "table", SESSION)  # by End of Session question
LAST_READ = Field("metric as last read", "table", CAMPAIGN, None, None)  # by each of the file's own
SUM = Field("sum over the campaign", "table", CAMPAIGN, high=None)  # by metric

# What a sampling engine counts of the log, by tally
TALLY = Field("count", "table", SCENE, None, None)

TRACK = Field("track", "person", CAMPAIGN)  # in a record, stands for whichever track a file names
COUNTERS = (TURNS, XP, SPENT, CLEARED)
ON_HER_SHEET = "sheet"  # the source of the XP that she starts with
XP_SOURCES = ("down_beat", "string_advance", "move", "end_of_session")


@cache
def track_field(name: str, owner: Owner, start: int, top: int, lifetime: Lifetime) -> Field:
    """A track is a field that a file declares. The same declaration gives the same field in every scene."""
    return Field(name, owner, lifetime, high=top, default=start)
