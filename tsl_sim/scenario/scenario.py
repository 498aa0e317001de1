"""A scenario: as a file writes it, and with every default filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from tsl_sim import limits
from tsl_sim.language.book import Shelved, game_with
from tsl_sim.language.game import Game
from tsl_sim.language.game_block import GameBlock
from tsl_sim.language.habits import TYPICAL, GmHabits, PartyHabits
from tsl_sim.language.ids import titled
from tsl_sim.language.metrics import METRICS, Metric, amounts_among
from tsl_sim.language.moves import Move, Track
from tsl_sim.language.own_metrics import ending_called, metric_of
from tsl_sim.language.values import (
    Characters,
    Id,
    Keyed,
    Many,
    Name,
    Text,
    read_whole,
)
from tsl_sim.scenario.campaigns import Campaign
from tsl_sim.scenario.characters import PC, Ally, Foe, Npc, Playbook
from tsl_sim.scenario.learned import Learned
from tsl_sim.scenario.rulings import Rulings
from tsl_sim.scenario.scenes import Fiction, Scene

FORMAT = 1

Written = dict[str, Any]  # a file, or a part of one, as plain data


def _a_known_format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"this tsl-sim reads format {FORMAT}, not {version}; a newer one may read it")
    return version


class ScenarioFile(Scene):
    """Any tsl-sim file: a scene, homebrew, house rules, or all of them."""

    format: Annotated[int, BeforeValidator(read_whole), AfterValidator(_a_known_format)] = FORMAT
    """The version of the file format."""
    about: Text = ""
    """A description, for people to read."""
    include: Many[Name] = ()
    """Other files to read first, from this file's folder or the current one. This file's own keys win."""
    game: GameBlock | None = None
    """How your game differs from the book. Across includes, `rename`, `everyone` and `without` add up."""
    party: Annotated[Characters[PC], Field(max_length=limits.PARTY)] = ()
    """The PCs, in their order round the table. An entry may be a name alone, or the name of a roster file in this
    folder or the current one, such as roster.csv.
    """
    moves: Shelved[Move] = {}
    """Homebrew, by id. The id of an official move replaces that move."""
    playbooks: Shelved[Playbook] = {}
    """Homebrew playbooks, by id."""
    tracks: Annotated[dict[Id, Track], Keyed] = {}
    """Tracks that the whole table shares, such as a countdown. A formula reads one as scene.NAME."""
    fiction: Fiction = {}
    """How often the story allows a move or makes a fact true, by the move's id or the fact's name."""
    rulings: Rulings | None = None
    """How the table settles what the book leaves open."""
    campaign: Campaign | None = None
    """Scenes to play one after another, over one session or many."""
    learned: Learned | None = None
    """What `tsl-sim learn` found in the table's logs."""

    @property
    def rules(self) -> Game:
        """The game that it plays."""
        return game_with(self.game)

    @property
    def has_scenes(self) -> bool:
        """In place of its own."""
        return bool(self.campaign and self.campaign.scenes)

    @property
    def tracks_of_scenes(self) -> dict[str, Track]:
        """Those that a campaign's scenes declare for themselves."""
        scenes = self.campaign.scenes if self.campaign else ()
        return {name: track for scene in scenes for name, track in scene.tracks.items()}


@dataclass(frozen=True)
class Scenario:
    """A scene ready to play. Each PC has all her stats, moves and habits."""

    name: str
    party: tuple[PC, ...]
    foes: tuple[Foe, ...]
    players: PartyHabits  # what the PCs share, with the spotlight as the scene has it
    gm: GmHabits
    moves: Mapping[str, Move]  # basic, homebrew, and the official ones that anything here refers to
    playbooks: Mapping[str, Playbook]
    tracks: Mapping[str, Track]  # each holder has her own, unless `file.tracks` shares it
    fiction: Mapping[str, float]
    rulings: Rulings
    game: Game
    file: ScenarioFile  # as written, with its includes merged in
    paths: tuple[Path, ...] = ()  # every file that it was read from
    notes: tuple[str, ...] = ()  # what reading its rosters left out or assumed, in words that are fit to publish
    source: Path | None = None  # its own file, if it has one; never a party's, whose name may be a player's
    spotlight_weights: Mapping[str, float] = field(default_factory=dict)  # as stated, or else as learned
    text: str | None = field(default=None, repr=False, compare=False)  # of `source`, before any patch
    is_english: bool = False  # that text is, and not YAML

    @property
    def origin(self) -> str | None:
        """The file to name in a message."""
        return str(self.paths[-1]) if self.paths else None

    @property
    def allies(self) -> tuple[Ally, ...]:
        return self.file.allies

    @property
    def npcs(self) -> tuple[Npc, ...]:
        return (*self.foes, *self.allies)

    @property
    def main_foe(self) -> Foe | None:
        """She on whom the scene's length hangs: the toughest who fights to the end, and the last on a tie."""
        standing = [foe for foe in reversed(self.foes) if not foe.is_down]
        return max(standing, key=lambda foe: (not foe.yields_with, foe.threshold), default=None)

    @property
    def own_metrics(self) -> dict[str, Metric]:
        return {name: metric_of(name, formula, self.tracks, self.game) for name, formula in self.file.metrics.items()}

    @property
    def metrics(self) -> dict[str, Metric]:
        """The record of each result that the scene has."""
        endings = {name: ending_called(name, each.text, each.success) for name, each in self.file.endings.items()}
        return METRICS | endings | self.own_metrics

    @property
    def amounts(self) -> tuple[str, ...]:
        """The metrics that are means. The rest are chances."""
        return amounts_among(METRICS | self.own_metrics)

    @property
    def in_play(self) -> tuple[PC, ...]:
        """The PCs who are not out from the start."""
        return tuple(pc for pc in self.party if not pc.out)

    @property
    def typical_sides(self) -> tuple[str, ...]:
        """Of "players" and "gm", those whose habits are the typical ones, wholly or in part."""
        styles = {"players": {pc.style for pc in self.party}, "gm": {self.gm.style}}
        return tuple(side for side, names in styles.items() if TYPICAL in names)

    def written(self) -> Written:
        """Plain data for one self-contained file, to edit and load again."""
        return {"name": self.name} | dict(self.file.written())

    def title_of(self, move: str) -> str:
        return self.moves[move].name or titled(move)
