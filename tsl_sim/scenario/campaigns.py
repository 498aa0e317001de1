"""A campaign: scenes that make a session, played again and again by a party that changes."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tsl_sim import limits
from tsl_sim.language.moves import Track
from tsl_sim.language.references import MoveId
from tsl_sim.language.values import Chance, Described, Flag, Id, Keyed, Many, Words, one_of, read_whole
from tsl_sim.scenario.characters import AdvanceHabit
from tsl_sim.scenario.scenes import Scene

END_OF_SESSION = ("confessed_love", "struck_a_blow", "leapt_into_danger", "used_a_safety_practice")
XP_AN_ADVANCE = 5
XP_AN_ADVANCE_IN_A_ONE_SHOT = 3
AFTER_FIVE = ("carry_on", "switch", "retire")

Sessions = Annotated[int, Field(ge=1, le=limits.SESSIONS), BeforeValidator(read_whole)]


class CampaignScene(Scene):
    """One scene of a session. A foe who is also under the file's `foes` recurs, and keeps her Strings."""

    every: Sessions = 1
    """It is played in one session out of this many: with 3, in the third, the sixth and so on."""
    tracks: Annotated[dict[Id, Track], Keyed] = {}
    """Shared tracks of this scene alone. They start afresh each time it is played, unless they give a `reset`."""


class Campaign(Described):
    sessions: Sessions = 1
    """How many are played."""
    scenes: Annotated[Many[CampaignScene], Field(max_length=limits.SCENES)] = ()
    """The scenes of a session, in order. Default: the file's own scene."""
    one_shot: Flag | None = None
    """It is the whole game. Default: true for one session, unless a PC has past Advances, or 3 XP or more."""
    xp_per_advance: Annotated[int, Field(ge=1, le=limits.NUMBER), BeforeValidator(read_whole)] | None = None
    """Default: 5, or 3 in a one-shot."""
    end_of_session: Annotated[dict[Annotated[str, one_of("question", END_OF_SESSION)], Chance], Keyed] = {}
    """Assumed: how often the table answers yes to each End of Session question."""
    act_out: Chance = 0.0
    """Assumed: how often a PC with a Condition clears one by a destructive action as a scene ends."""
    advances: AdvanceHabit = ()
    """The order in which PCs take their Advances."""
    any_moves: Words[MoveId] = ()
    """What they take, in order, as a move from any playbook."""
    after_five: Annotated[Literal["carry_on", "switch", "retire"], one_of("choice", AFTER_FIVE)] = "carry_on"
    """What the sixth Advance buys: the last one on the list, a new playbook, or retirement and a new PC."""

    @property
    def advance_cost(self) -> int:
        return self.xp_per_advance or (XP_AN_ADVANCE_IN_A_ONE_SHOT if self.one_shot else XP_AN_ADVANCE)

    def scenes_of(self, session: int) -> list[int]:
        """The positions of the scenes played in a session. Sessions are counted from 1."""
        return [position for position, scene in enumerate(self.scenes) if session % scene.every == 0]
