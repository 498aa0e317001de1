"""A campaign ready to play: each of its scenes as a scenario, and each PC's Advances."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from tsl_sim.errors import InputError, Problem, listed
from tsl_sim.files.documents import Place
from tsl_sim.language.campaign_metrics import CAMPAIGN_METRICS
from tsl_sim.language.habits import Habits
from tsl_sim.language.ids import titled
from tsl_sim.language.metrics import Metric
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.advances import Advance, advances_of, is_open_to, next_playbooks
from tsl_sim.scenario.campaigns import Campaign, CampaignScene
from tsl_sim.scenario.characters import Npc
from tsl_sim.scenario.merging import laid_over
from tsl_sim.scenario.resolving import playbook_of, resolve
from tsl_sim.scenario.scenario import Scenario, ScenarioFile

N = TypeVar("N", bound=Npc)

_LAID_OVER = ("moves", "fiction", "rulings", "metrics")  # entry by entry


@dataclass(frozen=True)
class Schedule:
    campaign: Campaign  # with every default filled in
    scenes: tuple[Scenario, ...]
    advances: Mapping[str, list[Advance]]
    past_advances: Mapping[str, int]  # how many each PC has taken before it begins
    npcs: tuple[Npc, ...]  # everyone who appears in any scene
    recurring: frozenset[str]  # the NPCs who are the same person each time
    already_hurt: Mapping[str, int]  # the Conditions that the file's own entries give them
    sessions: tuple[tuple[int, ...], ...]  # the positions of the scenes that each plays

    @property
    def advance_cost(self) -> int:
        game = self.scenes[0].game
        usual = game.xp_per_advance_in_a_one_shot if self.campaign.one_shot else game.xp_per_advance
        return self.campaign.xp_per_advance or usual

    @property
    def finale(self) -> tuple[int, int] | None:
        """The session and position of the last scene that has a foe, or else of the last scene."""
        last = self.campaign.sessions
        played = self.campaign.scenes_of(last)
        fights = [position for position in played if self.scenes[position].foes]
        return (last, (fights or played)[-1]) if played else None

    @property
    def next_session(self) -> int:
        """The first that plays any scene."""
        for session, positions in enumerate(self.sessions, 1):
            if positions:
                return session
        raise InputError(
            Problem('no session plays any scene; lower "every" or raise "sessions"', self.scenes[0].origin)
        )

    @property
    def metrics(self) -> dict[str, Metric]:
        """The record of each result. One of the file's own is as the last scene to have it left it."""
        own = {name: metric for scene in self.scenes for name, metric in scene.own_metrics.items()}
        return CAMPAIGN_METRICS | own

    @cached_property
    def keeping_conditions(self) -> frozenset[str]:
        allies = (ally.name for scene in self.scenes for ally in scene.allies)
        return frozenset((*allies, *(foe.name for scene in self.scenes for foe in scene.foes if foe.keeps_conditions)))

    def until(self, session: int, position: int | None = None) -> "Schedule":
        """Play stops after that scene, or that whole session."""
        last = tuple(each for each in self.sessions[session - 1] if position is None or each <= position)
        return replace(self, sessions=(*self.sessions[: session - 1], last))

    def only(self, position: int) -> "Schedule":
        """The party comes to that scene just as the file has it."""
        return replace(self, sessions=((position,),))


def schedule_of(scenario: Scenario, advancing: bool = True) -> Schedule:
    """Unless they are `advancing`, the PCs' Advances change nothing."""
    file, usual = scenario.file, rulebook.usual_campaign()
    written = file.campaign or Campaign()
    own_scene = CampaignScene.model_construct(name=scenario.name, foes=file.foes, endings=file.endings)
    campaign = usual.model_copy(
        update={key: getattr(written, key) for key in written.model_fields_set}
        | {"end_of_session": usual.end_of_session | written.end_of_session, "scenes": written.scenes or (own_scene,)}
    )
    if not scenario.party or not (written.scenes or file.says_when_it_stops):
        message = 'a campaign needs a "party" and "campaign: {scenes: ...}"; see `tsl-sim examples season`'
        raise InputError(Problem(message, scenario.origin))
    past = {pc.name: _count(pc.advances_taken) for pc in scenario.party}
    if campaign.one_shot is None:
        # In a one-shot she would have spent that much XP already.
        has_played = any(past[pc.name] or pc.xp >= scenario.game.xp_per_advance_in_a_one_shot for pc in scenario.party)
        campaign = campaign.model_copy(update={"one_shot": campaign.sessions == 1 and not has_played})
    switches = next_playbooks(scenario.party)
    advances = {
        pc.name: advances_of(pc, switches[pc.name], campaign, file) if advancing else [] for pc in scenario.party
    }
    scenes = tuple(
        _staged(scenario, scene, scene.name or f"Scene {number}", advances)
        for number, scene in enumerate(campaign.scenes, 1)
    )
    npcs = {npc.name: npc for each in (*scenes, scenario) for npc in each.npcs}
    recurring = frozenset((*(npc.name for npc in scenario.npcs), *_coming_back(scenes)))
    hurt = {npc.name: npc.conditions for npc in scenario.npcs}
    sessions = tuple(tuple(campaign.scenes_of(session)) for session in range(1, campaign.sessions + 1))
    return Schedule(campaign, scenes, advances, past, tuple(npcs.values()), recurring, hurt, sessions)


def _coming_back(scenes: Sequence[Scenario]) -> Iterator[str]:
    """A foe who can get away from one scene is the same person as her namesake in a later one."""
    for position, scene in enumerate(scenes):
        later = {foe.name for each in scenes[position + 1 :] for foe in each.foes}
        yield from (ally.name for ally in scene.allies)
        for foe in scene.foes:
            if foe.recurs or foe.keeps_conditions or (foe.name in later and foe.can_get_away):
                yield foe.name


def _count(taken: int | tuple[str, ...]) -> int:
    return taken if isinstance(taken, int) else len(taken)


def _staged(scenario: Scenario, scene: CampaignScene, name: str, advances: Mapping[str, list[Advance]]) -> Scenario:
    """The scene's keys laid over the file's, knowing of every move and playbook that an Advance may bring."""
    file = scenario.file
    keys = {key: getattr(scene, key) for key in scene.model_fields_set & ScenarioFile.model_fields.keys()}
    for side in ("players", "gm"):
        if isinstance(usual := getattr(file, side), Habits) and side in keys and keys[side].style is None:
            keys[side] = usual.overridden_by(keys[side])
    keys["endings"] = scene.endings
    keys["foes"] = as_in_the_scene(scene.foes, file.foes)
    if "allies" in keys:
        keys["allies"] = as_in_the_scene(scene.allies, file.allies)
    keys |= laid_over({key: getattr(file, key) for key in _LAID_OVER}, _only(scene, _LAID_OVER))
    keys["tracks"] = file.tracks | {
        name: track if "reset" in track.model_fields_set else track.model_copy(update={"reset": "scene"})
        for name, track in scene.tracks.items()
    }
    sheets = [sheet for plan in advances.values() for sheet in plan]
    staged = resolve(file.model_copy(update=keys), name, scenario.paths, [m for s in sheets for m in s.moves])
    playbooks = {sheet.playbook: playbook_of(sheet.playbook, file) for sheet in sheets if sheet.playbook}
    return replace(staged, playbooks=playbooks | dict(staged.playbooks), notes=scenario.notes)


def _only(scene: CampaignScene, keys: Collection[str]) -> CampaignScene:
    return CampaignScene.model_construct(**{key: getattr(scene, key) for key in scene.model_fields_set & set(keys)})


def as_in_the_scene(npcs: Sequence[N], of_the_file: Sequence[N]) -> tuple[N, ...]:
    """Each with the scene's keys laid over those that the file gives her."""
    usual = {npc.name: npc for npc in of_the_file}
    return tuple(
        usual.get(npc.name, npc).model_copy(update={key: getattr(npc, key) for key in npc.model_fields_set})
        for npc in npcs
    )


def skipped_moves(scenario: Scenario) -> dict[Place, str]:
    """A warning for each of `any_moves` that some PC may not take, by where it is written."""
    file, warnings = scenario.file, dict[Place, str]()
    for position, move in enumerate(file.campaign.any_moves if file.campaign else ()):
        barred = [pc.name for pc in scenario.party if move not in pc.moves and not is_open_to(pc.playbook, move, file)]
        if barred:
            title = rulebook.move_called(move, file.moves).name or titled(move)
            warning = f'{title}, under "any_moves", is skipped for {listed(barred)}: other playbooks may not take it.'
            warnings["campaign", "any_moves", position] = warning
    return warnings


def scenes_of(scenario: Scenario) -> dict[Place, Scenario]:
    """Each scene that can be played, by where it is written."""
    file = scenario.file
    if file.has_scenes:
        return {("campaign", "scenes", i): scene for i, scene in enumerate(schedule_of(scenario).scenes)}
    if file.campaign:
        schedule_of(scenario)  # for the mistakes in its Advances
    return {(): scenario} if scenario.party and file.says_when_it_stops else {}
