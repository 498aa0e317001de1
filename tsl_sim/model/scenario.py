"""A scenario: as a file writes it, and with every default filled in."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tsl_sim import limits
from tsl_sim.model.characters import PC, Foe, LooseEffects, Playbook
from tsl_sim.model.fields import (
    Chance,
    Described,
    Flag,
    Id,
    Keyed,
    Many,
    Name,
    Text,
    Weight,
    one_of,
    read_whole,
)
from tsl_sim.model.habits import GmHabits, PlayerHabits
from tsl_sim.model.moves import Move, Track
from tsl_sim.model.references import Character, Expression, reference
from tsl_sim.model.terms import METRICS

FORMAT = 1


def _a_known_format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"this tsl-sim reads format {FORMAT}, not {version}; a newer one may read it")
    return version


def _not_a_metric(name: str) -> str:
    if name in METRICS:
        raise ValueError(f'"{name}" already names a result; call this ending something else')
    return name


class Rulings(Described):
    """Points that the book leaves open, and on which tables differ."""

    defeated_foe_picks: Flag = True
    """A foe still takes its pick on the roll that Defeats it."""
    defeated_foe_reacts: Flag = False
    """A foe also reacts to the Condition that Defeats it."""
    own_miss_replaces_gm_move: Flag = True
    """A move's own 6- takes the place of the GM's move."""
    bonus_string_is_the_one: Flag = True
    """A String spent for +3 is her one String on that roll."""


class Ending(Described):
    """Another way for the scene to end."""

    if_: Expression = Field(alias="if")
    """The scene ends this way when this holds, before the first turn or after any."""
    success: Flag = False
    """It counts as ending well."""
    text: Text = ""
    """What it means, in a few words."""


class ScenarioFile(Described):
    """Any tsl-sim file: a scene, homebrew, house rules, or all of them."""

    format: Annotated[int, BeforeValidator(read_whole), AfterValidator(_a_known_format)] = FORMAT
    name: Name | None = None
    """The title in output. Default: the file's name."""
    about: Text = ""
    include: Many[Name] = ()
    """Other files to read first. This file's own keys win."""
    party: Annotated[Many[PC], Field(max_length=limits.PARTY)] = ()
    foes: Annotated[Many[Foe], Field(max_length=limits.FOES)] = ()
    players: PlayerHabits | None = None
    gm: GmHabits | None = None
    moves: Annotated[dict[Id, Move], Keyed] = {}
    """Homebrew, by id. The id of an official move replaces that move."""
    playbooks: Annotated[dict[Id, Playbook], Keyed] = {}
    tracks: Annotated[dict[Id, Track], Keyed] = {}
    """Tracks that the whole table shares, such as a countdown."""
    fiction: Annotated[dict[Annotated[str, reference("fact of the fiction")], Chance], Keyed] = {}
    """How often the story allows a move or makes a fact true, in place of the default."""
    rulings: Rulings | None = None
    endings: Annotated[dict[Annotated[Id, AfterValidator(_not_a_metric)], Ending], Keyed] = {}
    each_turn: LooseEffects = ()
    """What happens after every turn, read from the side of the PC who took it."""
    spotlight: Annotated[Literal["order", "random"], one_of("spotlight", ("order", "random"))] = "order"
    """Whether PCs act in the order listed or at random."""
    spotlight_weights: Annotated[dict[Character, Annotated[Weight, Field(gt=0)]], Keyed] = {}
    """Passes the spotlight at random by these weights. A PC left out has 1."""
    max_turns: Annotated[int, Field(ge=0, le=limits.TURNS), BeforeValidator(read_whole)] = 100
    """Where a scene is cut off as unresolved."""


@dataclass(frozen=True)
class Scenario:
    """A scene ready to play. Each PC has all her stats, moves and habits."""

    name: str
    party: tuple[PC, ...]
    foes: tuple[Foe, ...]
    gm: GmHabits
    moves: Mapping[str, Move]  # basic, homebrew, and the official ones that anything here refers to
    playbooks: Mapping[str, Playbook]
    tracks: Mapping[str, Track]  # each holder has her own, unless `file.tracks` shares it
    fiction: Mapping[str, float]
    rulings: Rulings
    file: ScenarioFile  # as written, with its includes merged in
    paths: tuple[Path, ...] = ()  # every file that it was read from

    def written(self) -> dict[str, Any]:
        """Plain data for one self-contained file, to edit and load again."""
        return {"name": self.name} | dict(self.file.written())

    def title_of(self, move: str) -> str:
        return self.moves[move].name or move.replace("_", " ").title()
