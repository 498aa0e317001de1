"""A campaign: scenes that make a session, played again and again by a party that changes."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tsl_sim import limits
from tsl_sim.language.book import Shelved
from tsl_sim.language.moves import Move, Track
from tsl_sim.language.references import MoveId
from tsl_sim.language.values import Chance, Described, Flag, Id, Keyed, Many, Name, Text, Words, one_of, read_whole
from tsl_sim.scenario.characters import AdvanceHabit, Playbook
from tsl_sim.scenario.rulings import Rulings
from tsl_sim.scenario.scenes import Fiction, Scene

END_OF_SESSION = ("confessed_love", "struck_a_blow", "leapt_into_danger", "used_a_safety_practice")
AFTER_FIVE = ("carry_on", "switch", "retire")

Sessions = Annotated[int, Field(ge=1, le=limits.SESSIONS), BeforeValidator(read_whole)]


class CampaignScene(Scene):
    """One scene of a session. A foe who is also under the file's `foes` recurs, and keeps her Strings."""

    every: Sessions = 1
    """It is played in one session out of this many: with 3, in the third, the sixth and so on."""
    break_after: Flag = False
    """A break follows, at which the End of Session questions are asked for the play so far. Each still gives XP at most
    once a session, with its chance spread evenly over the scenes.
    """
    about: Text = ""
    """A description, for people to read."""
    include: Many[Name] = ()
    """Files that hold the scene; a bare name is short for this. Keys given here win, and their party is left out."""
    moves: Shelved[Move] = {}
    """Homebrew. An official move, or one of the file's, is replaced in this scene alone."""
    playbooks: Shelved[Playbook] = {}
    """Homebrew playbooks, which the whole file may use."""
    tracks: Annotated[dict[Id, Track], Keyed] = {}
    """Shared tracks of this scene alone. They start afresh each time it is played, unless they give a `reset`."""
    fiction: Fiction = {}
    """In place of the file's chances, entry by entry."""
    rulings: Rulings | None = None
    """In place of the file's, key by key."""


class Campaign(Described):
    sessions: Sessions = 1
    """How many are played."""
    scenes: Annotated[Many[CampaignScene], Field(max_length=limits.SCENES)] = ()
    """The scenes of a session, in order, each written out or the name of its file. Default: the file's own scene."""
    one_shot: Flag | None = None
    """It is the whole game. Default: true for one session, unless a PC has past Advances, or 3 XP or more."""
    xp_per_advance: Annotated[int, Field(ge=1, le=limits.NUMBER), BeforeValidator(read_whole)] | None = None
    """Default: the game's, which in the book is 5, or 3 in a one-shot."""
    end_of_session: Annotated[dict[Annotated[str, one_of("question", END_OF_SESSION)], Chance], Keyed] = {}
    """Assumed: how often the table answers yes to each End of Session question."""
    act_out: Chance = 0.0
    """Assumed: how often a PC with a Condition clears one by a destructive action as a scene ends."""
    advances: AdvanceHabit = ()
    """The order in which PCs take their Advances, two of each kind at most: `stat` (her best that can rise), `own_move`
    (story-only ones last) or `any_move`. Name a stat or a move to take just that.
    """
    any_moves: Words[MoveId] = ()
    """What they take, in order, as a move from any playbook. One that is kept to another playbook is skipped."""
    after_five: Annotated[Literal["carry_on", "switch", "retire"], one_of("choice", AFTER_FIVE)] = "carry_on"
    """What the sixth Advance buys: the last one on the list; a new playbook, once, keeping her Strings, her Conditions
    and one move; or retirement, and a new PC with her first sheet.
    """

    def scenes_of(self, session: int) -> list[int]:
        """The positions of the scenes played in a session. Sessions are counted from 1."""
        return [position for position, scene in enumerate(self.scenes) if session % scene.every == 0]

    def share_asked_about(self, session: int, position: int | None) -> float:
        """The part of a session that the End of Session questions cover after this scene, or with None at its end."""
        played = self.scenes_of(session)
        breaks = [count for count, each in enumerate(played, 1) if self.scenes[each].break_after]
        so_far = len(played) if position is None else played.index(position) + 1
        if position is not None and so_far not in breaks:
            return 0.0
        earlier = [count for count in breaks if count < so_far or position is None]
        return (so_far - max(earlier, default=0)) / len(played) if earlier or position is not None else 1.0
