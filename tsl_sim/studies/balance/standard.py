"""The sessions, stats, ways of using a move and lines against which every move is measured."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from tsl_sim.files.documents import read_document
from tsl_sim.language.book import Condition
from tsl_sim.language.game import RULEBOOK
from tsl_sim.language.habits import Action
from tsl_sim.language.references import ONE, Expression
from tsl_sim.language.values import Chance, Count, Described, Flag, Text, Weight, Whole
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.scenario import ScenarioFile

StatLine = tuple[int, ...]  # a PC's stats, in the game's order
File = Annotated[ScenarioFile, PlainValidator(lambda written: load(written).file)]


class When(Described):
    said: Text
    scenes: tuple[str, ...] | None = None
    if_: Expression = Field(ONE, alias="if")


class Lines(Described):
    weak: float
    strong_growth: Weight
    broken_growth: Weight
    near: Chance
    cannot_fall: Chance
    sure_trigger: Chance
    pair: Weight
    strong_playbook: Weight
    broken_playbook: Weight


class Situation(Described):
    weight: Weight = 1
    conditions: Count = 0
    marks: tuple[Condition, ...] = ()  # which ones, passing over any that would penalise the move
    penalised: Flag = False
    strings: Count = 0
    smitten: Flag = False


class Occasion(Described):
    """A move that she or her friend makes, or an event that comes round."""

    move: str = ""
    event: str = ""
    by_friend: Flag = False


class Standard(Described):
    sessions: File
    for_a_hack: File
    fights: tuple[str, ...]
    stat_lines: tuple[tuple[Whole, ...], ...]
    alone: File
    whens: tuple[When, ...]
    now_and_then: Chance
    leaning: Chance
    ordinary_turns: tuple[str, ...]
    healing_turn: Action
    yardsticks: File
    lines: Lines
    situations: tuple[Situation, ...]
    occasions: tuple[Occasion, ...]

    @property
    def scenes(self) -> list[str]:
        return [scene.name or "" for scene in self.sessions.campaign.scenes] if self.sessions.campaign else []


@cache
def standard() -> Standard:
    written: Any = read_document(RULEBOOK / "balance.yaml").data
    return Standard.model_validate(written)
