"""The events that a move can react to."""

from dataclasses import dataclass

LEAD_FOE = "the first standing foe"
_OTHER = "the other party to that effect"


@dataclass(frozen=True)
class Event:
    name: str
    when: str  # as it follows "When"
    them: str  # who `them` is in the reaction
    cancellable: bool = False
    even_when_out: bool = False


SCENE_STARTS = Event("scene_starts", "the scene starts", LEAD_FOE)
SCENE_ENDS = Event("scene_ends", "the scene ends", LEAD_FOE, even_when_out=True)
SESSION_ENDS = Event("session_ends", "the session ends", LEAD_FOE, even_when_out=True)
MY_TURN = Event("my_turn", "your turn begins", LEAD_FOE)
I_MARK_CONDITION = Event("i_mark_condition", "you mark a Condition", _OTHER)
I_INFLICT_CONDITION = Event("i_inflict_condition", "you inflict a Condition on someone", "whoever marked it")
I_CLEAR_CONDITION = Event("i_clear_condition", "you clear a Condition", _OTHER)
I_GAIN_STRING = Event("i_gain_string", "you gain a String on someone", "on whom")
THEY_GAIN_STRING = Event("they_gain_string", "someone gains a String on you", "who gained it")
STRING_ADVANCE = Event("string_advance", "you earn a String Advance on someone", "on whom")
I_BECOME_SMITTEN = Event("i_become_smitten", "you become Smitten with someone", "with whom")
THEY_BECOME_SMITTEN = Event("they_become_smitten", "someone becomes Smitten with you", "that person")
I_PICK = Event("i_pick", "you pick an option", "the other party to the pick")
THEY_MAKE_MOVE = Event("they_make_move", "someone has made a move aimed at you", "who made it")
ALLY_MAKES_MOVE = Event("ally_makes_move", "a fellow PC has made a move", "who made it")
WOULD_MARK_CONDITION = Event("would_mark_condition", "you are about to mark a Condition", _OTHER, cancellable=True)
ALLY_WOULD_MARK_CONDITION = Event(
    "ally_would_mark_condition",
    "someone else is about to inflict a Condition on a fellow PC",
    "that PC",
    cancellable=True,
)
WOULD_STAGGER = Event("would_stagger", "you are about to Stagger", _OTHER, cancellable=True)
WOULD_LOWER_TRACK = Event("would_lower_track", "a track of yours is about to fall", _OTHER, cancellable=True)

EVENTS = {event.name: event for event in list(globals().values()) if isinstance(event, Event)}
