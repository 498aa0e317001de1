"""What sets one scene apart from another with the same party: its foes, its habits and how it ends."""

from typing import Annotated, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from tsl_sim import limits
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.habits import GmHabits, PartyHabits, Spotlight
from tsl_sim.language.metrics import METRIC_ALIASES, METRICS, ROW_LABELS
from tsl_sim.language.references import ByCharacter, Character, Expression, reference
from tsl_sim.language.values import (
    Chance,
    Characters,
    Described,
    Flag,
    Id,
    Keyed,
    Name,
    Text,
    Weight,
    one_of,
    read_whole,
)
from tsl_sim.scenario.characters import Ally, Foe, LooseEffects

Fiction = Annotated[dict[Annotated[str, reference("fact of the fiction or move")], Chance], Keyed]


def _not_a_metric(name: str) -> str:
    if name in METRICS and METRICS[name].reserved:
        raise ValueError(f'"{name}" already names a result; call this ending something else')
    return name


def _a_new_name(name: str) -> str:
    if name in (*METRICS, *METRIC_ALIASES, *CAMPAIGN_METRICS, *ROW_LABELS):
        raise ValueError(f'"{name}" already names a result; call this metric something else')
    return name


class Ending(Described):
    """Another way for the scene to end."""

    if_: Expression = Field(alias="if")
    """The scene ends this way when this holds, before the first turn or after any, for any PC as `me` and any other
    character as `them`.
    """
    success: Flag = False
    """It counts as ending well."""
    text: Text = ""
    """What it means, in a few words."""


class Scene(Described):
    name: Name | None = None
    """The title in output."""
    foes: Annotated[Characters[Foe], Field(max_length=limits.FOES)] = ()
    """The opponents, in the order in which they are taken on."""
    allies: Annotated[Characters[Ally], Field(max_length=limits.FOES)] = ()
    """Friendly NPCs. The file's own are in every scene of a campaign that does not list others."""
    players: PartyHabits | None = None
    """The PCs' style, or their habits."""
    gm: GmHabits | None = None
    """The GM's style, or her habits."""
    endings: Annotated[dict[Annotated[Id, AfterValidator(_not_a_metric)], Ending], Keyed] = {}
    """Other ways for the scene to end, by id, checked in this order and ahead of `won` and `lost`. Each becomes a
    metric.
    """
    metrics: Annotated[dict[Annotated[Id, AfterValidator(_a_new_name)], Expression], Keyed] = {}
    """Results of your own, by id: formulas that are read as the scene ends. A comparison gives a chance, and a number
    an average.
    """
    each_turn: LooseEffects = ()
    """What happens after every turn, read from the side of the PC who took it."""
    spotlight: Annotated[Spotlight, one_of("spotlight", get_args(Spotlight))] | None = None
    """Whether PCs act in the order listed, with some passed over, or at random. Default: as the style has it."""
    spotlight_weights: Annotated[dict[Character, Annotated[Weight, Field(gt=0)]], ByCharacter] = {}
    """Passes the spotlight at random by these weights. A PC left out has 1."""
    max_turns: Annotated[int, Field(ge=0, le=limits.TURNS), BeforeValidator(read_whole)] = 100
    """Where a scene is cut off as unresolved. With no foes and no endings it is the scene's length."""
    minutes_a_roll: Annotated[Weight, Field(gt=0, le=limits.NUMBER)] = 5.0
    """Assumed: the table's pace, talk included. Only `prep` uses it."""

    @property
    def has_an_end(self) -> bool:
        """Other than its cut-off."""
        return bool(self.foes or self.endings)

    @property
    def says_when_it_stops(self) -> bool:
        return self.has_an_end or "max_turns" in self.model_fields_set
