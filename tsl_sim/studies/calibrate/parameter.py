"""The one number that is tuned: a foe's threshold, where a shared track starts, or the cost of an Advance."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import ClassVar

from tsl_sim import limits
from tsl_sim.errors import InputError
from tsl_sim.files.text import fold
from tsl_sim.files.typed import quoted
from tsl_sim.language.ids import spoken
from tsl_sim.present.wording import counted
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.phases import following_her_fall
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule, schedule_of
from tsl_sim.studies.calibrate.spots import ALONE, Spot

ADVANCE_COST = "xp_per_advance"

_FIRST_LENGTHS = 12


@dataclass(frozen=True)
class Parameter(ABC):
    key: ClassVar[str]  # in the JSON

    scenario: Scenario  # the whole file
    name: str  # of the foe or the track
    spot: Spot = ALONE

    @cached_property
    def scene(self) -> Scenario:
        return self.spot.scene_of(self.scenario)

    @property
    def least(self) -> int:
        return 1

    @property
    @abstractmethod
    def most(self) -> int: ...

    @property
    def first_values(self) -> list[int]:
        return list(range(self.least, self.most + 1))

    @abstractmethod
    def set_to(self, value: int) -> Patch: ...

    def at(self, value: int) -> Scenario:
        return self.set_to(value).apply(self.scenario)

    @property
    @abstractmethod
    def heading(self) -> str:
        """Of a column or an axis."""

    @property
    @abstractmethod
    def each(self) -> str:
        """The title of a table of its values."""

    @abstractmethod
    def advice(self, value: int) -> str: ...

    @abstractmethod
    def failure(self, nearest: int) -> str: ...


class Threshold(Parameter):
    key = "threshold"

    @property
    def foe(self) -> Foe:
        return next(foe for foe in self.scene.foes if foe.name == self.name)

    @property
    def least(self) -> int:
        """She must still be standing with the Conditions that she has."""
        return self.foe.conditions + 1

    @property
    def most(self) -> int:
        return max(self.least, self.scenario.game.highest_threshold)

    def set_to(self, value: int) -> Patch:
        return self.for_the_foe(threshold=value) + following_her_fall(self.foe, value, self.spot.place)

    def for_the_foe(self, **keys: object) -> Patch:
        return Patch.update((*self.spot.place, "foes", self.name), keys)

    @property
    def heading(self) -> str:
        return "Threshold"

    @property
    def each(self) -> str:
        return f"Each threshold for {self.name}"

    def advice(self, value: int) -> str:
        where = f' in "{self.scene.name}"' if self.spot.place else ""
        return f"Give {self.name} a threshold of {counted(value, 'Condition')}{where}."

    def failure(self, nearest: int) -> str:
        where = f' in "{self.scene.name}"' if self.spot.place else ""
        return f"No legal threshold for {self.name}{where} meets the target by itself; {nearest} comes nearest."


class TrackLength(Parameter):
    key = "start"

    @property
    def most(self) -> int:
        return limits.NUMBER

    @property
    def first_values(self) -> list[int]:
        """Up to twice its own length, spaced out if those are many."""
        start = self.scene.tracks[self.name].start
        top = min(self.most, max(_FIRST_LENGTHS, 2 * start))
        return sorted({start, top, *range(1, top, ceil(top / _FIRST_LENGTHS))})

    def set_to(self, value: int) -> Patch:
        track = self.scene.tracks[self.name]
        most = min(limits.NUMBER, max([value + track.max - track.start, *track.at]))
        is_the_files = self.scenario.file.tracks.get(self.name) is track
        home = () if is_the_files else self.spot.place
        return Patch.update((*home, "tracks", self.name), {"start": value, "max": most})

    @property
    def heading(self) -> str:
        return f"Start of {spoken(self.name)}"

    @property
    def each(self) -> str:
        return f'Each length of "{spoken(self.name)}"'

    def advice(self, value: int) -> str:
        return f'Start "{spoken(self.name)}" at {value}.'

    def failure(self, nearest: int) -> str:
        return f'No length of "{spoken(self.name)}" that was tried meets the target; {nearest} comes nearest.'


@dataclass(frozen=True)
class AdvanceCost(Parameter):
    key = ADVANCE_COST

    break_after: int | None = None  # the position of a scene, if a break is part of the advice

    @cached_property
    def schedule(self) -> Schedule:
        return schedule_of(self.scenario)

    @property
    def most(self) -> int:
        return max(self.schedule.scenes[0].game.xp_per_advance, self.schedule.advance_cost)

    def set_to(self, value: int) -> Patch:
        cost = Patch.set(("campaign", ADVANCE_COST), value)
        return cost if self.break_after is None else cost + a_break_after(self.break_after)

    @property
    def heading(self) -> str:
        return "XP for an Advance"

    @property
    def each(self) -> str:
        return "Each cost of an Advance" + (", with that break" if self.break_after is not None else "")

    def advice(self, value: int) -> str:
        cost = "Keep an Advance at" if value == self.schedule.advance_cost else "Let an Advance cost"
        if self.break_after is None:
            return f"{cost} {value} XP."
        scene = self.schedule.scenes[self.break_after].name
        return f'Ask the End of Session questions at a break after "{scene}". {cost} {value} XP.'

    def failure(self, nearest: int) -> str:
        even = "" if self.break_after is None else ", even with a break before the finale"
        return f"No cost of an Advance meets the target{even}; {nearest} XP comes nearest."


def a_break_after(position: int) -> Patch:
    return Patch.set(("campaign", "scenes", position, "break_after"), True)


def where_a_break_would_help(schedule: Schedule) -> int | None:
    """The scene just before the finale, unless a break follows it already."""
    if not schedule.finale:
        return None
    session, finale = schedule.finale
    earlier = [position for position in schedule.sessions[session - 1] if position < finale]
    return earlier[-1] if earlier and not schedule.campaign.scenes[earlier[-1]].break_after else None


def parameter_for(scenario: Scenario, foe: str | None, tune: str | None, spot: Spot = ALONE) -> Parameter:
    scene = spot.scene_of(scenario)
    if tune is None:
        parameter = Threshold(scenario, _foe_called(foe, scene), spot)
        if parameter.foe.conditions and parameter.foe.is_down:
            raise InputError(f"{parameter.name} is already Defeated; name another foe")
        return parameter
    if foe is not None:
        raise InputError("tune either a foe or a track, not both")
    if fold(tune) == ADVANCE_COST and spot.place:
        return AdvanceCost(scenario, ADVANCE_COST, spot)
    return TrackLength(scenario, _track_called(tune, scene), spot)


def _foe_called(typed: str | None, scenario: Scenario) -> str:
    names = [foe.name for foe in scenario.foes]
    if not names:
        tracks = f" ({', '.join(scenario.file.tracks)})" if scenario.file.tracks else ""
        raise InputError(f"this scene has no foe to calibrate; add one, or name a shared track{tracks} to --tune")
    if typed is None:
        return (scenario.main_foe or scenario.foes[-1]).name
    if typed in names:
        return typed
    if found := next((name for name in names if fold(name) == fold(typed) != ""), None):
        return found
    raise InputError(f"unknown foe {quoted(typed)}; choose from {', '.join(names)}")


def _track_called(typed: str, scenario: Scenario) -> str:
    tracks, name = scenario.file.tracks, fold(typed.removeprefix("scene."))
    if name not in tracks:
        choices = f"choose from {', '.join(tracks)}" if tracks else 'this scene has none under "tracks"'
        raise InputError(f"unknown shared track {quoted(typed)}; {choices}")
    if not tracks[name].start:
        raise InputError(
            f'the track "{name}" starts at 0, so it has no length to tune; '
            f'start it at its length, lower it, and end the scene with "if: scene.{name} == 0"'
        )
    return name
