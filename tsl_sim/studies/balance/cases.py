"""What is played: a case says what she holds and how she uses it, and a library has the moves that cases name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import Game
from tsl_sim.language.habits import GmHabits
from tsl_sim.language.moves import Move
from tsl_sim.policies.usage import Usage
from tsl_sim.rules.cast import Cast, Person
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.adapting import Adapting
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.resolving import resolve, with_everyones
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.scenario.schedule import Schedule, schedule_of
from tsl_sim.scenario.trimming import house_rules
from tsl_sim.studies.balance.picking import gm_habit, players_habit
from tsl_sim.studies.balance.standard import StatLine, standard


@dataclass(frozen=True)
class Case:
    holds: tuple[str, ...] = ()
    usages: tuple[Usage, ...] = ()
    chances: tuple[tuple[str, float], ...] = ()  # of triggers, in place of the moves' own
    stats: StatLine | None = None  # None is each of the standard lines in turn
    raised: str = ""  # a stat in which every PC has one more
    for_everyone: bool = False  # her friends hold the moves too
    playbook: str | None = None  # one whose moves work only while something holds
    replacing: tuple[str, str] | None = None  # a basic move, and the move that takes its place for everyone
    table: str = ""  # of the panel, unless it is the typical one

    @property
    def sheet(self) -> "Case":
        """All of it that a scenario says."""
        return replace(self, usages=())


@dataclass(frozen=True)
class Library:
    file: ScenarioFile = field(default_factory=ScenarioFile.model_construct)  # the designer's
    stand_ins: Mapping[str, Move] = field(default_factory=dict)  # for the moves under test; nobody holds two
    gm_style: str | None = None

    @cached_property
    def game(self) -> Game:
        return self.file.rules

    @property
    def moves(self) -> dict[str, Move]:
        return self.file.moves | dict(self.stand_ins)

    @property
    def rules(self) -> dict[str, Any]:
        """The keys that any file that plays these moves takes from the designer's."""
        return {key: getattr(self.file, key) for key in ("game", "rulings", "tracks", "fiction", "playbooks")}

    @cached_property
    def house(self) -> "Library":
        """Only what holds for any party. The yardsticks and the official figures are worked out under this."""
        file = house_rules(resolve(self.file, "")).file
        kept = {key: getattr(file, key) for key in file.model_fields_set - {"name", "format"}}
        return Library(ScenarioFile.model_construct(**kept), gm_style=self.gm_style)

    @property
    def key(self) -> str:
        return f"{self.gm_style} {self.house.file.written()}"

    def move(self, name: str) -> Move:
        return rulebook.move_called(name, self.moves, self.game)

    def before(self, name: str) -> "Library":
        """The game as it would be if this move were no house rule, which is what the move is set against."""
        file, block = self.file, self.file.game
        if name in rulebook.basic_moves():
            file = file.model_copy(update={"moves": {key: move for key, move in file.moves.items() if key != name}})
        if block and name in block.everyone:
            others = tuple(each for each in block.everyone if each != name)
            file = file.model_copy(update={"game": block.model_copy(update={"everyone": others})})
        return replace(self, file=file)

    def with_stand_ins(self, more: Mapping[str, Move]) -> "Library":
        return replace(self, stand_ins={**self.stand_ins, **more})


def staged(frame: ScenarioFile, library: Library, like: Case, held: Iterable[str]) -> Schedule:
    """The frame with every move that is `held` on her sheet, from which `seated` makes each case of this kind."""
    moves, (her, *friends) = library.moves, frame.party
    if like.replacing:
        basic, name = like.replacing
        moves[basic] = library.move(name)
    gm = GmHabits.model_construct(style=library.gm_style) if library.gm_style else None
    her = her.model_copy(update={"moves": tuple(held), "playbook": like.playbook})
    file = frame.model_copy(update=library.rules | {"moves": moves, "party": (her, *friends), "gm": gm})
    styles = rulebook.styles()
    with rulebook.using(styles.at(styles.tables[like.table]) if like.table else styles):
        schedule = schedule_of(resolve(file, ""), advancing=False)
    return replace(schedule, scenes=tuple(with_habits_for(moves, scene) for scene in schedule.scenes))


def with_habits_for(moves: Mapping[str, Move], scene: Scenario) -> Scenario:
    """The PCs share one style."""
    theirs = {name: players_habit(move, scene.party[0]) for name, move in moves.items()}
    gms = {name: gm_habit(move, scene.gm) for name, move in moves.items()}
    party = tuple(pc.model_copy(update={"choices": pc.choices | theirs}) for pc in scene.party)
    return replace(scene, party=party, gm=scene.gm.model_copy(update={"choices": scene.gm.choices | gms}))


def knowing_the_names(cast: Cast, file: ScenarioFile, foe: Person) -> Cast:
    """A formula may name someone from the designer's own scene."""
    cast.by_id |= {fold(pc.name): cast.party[-1] for pc in file.party}
    cast.by_id |= {fold(each.name): foe for each in file.foes}
    return cast


def seated(schedule: Schedule, case: Case, seating: int) -> Schedule:
    """The case, with the standard stat lines moved so many seats round the table."""
    game = schedule.scenes[0].game
    lines = [Adapting(BOOK, game).line(line) for line in standard().stat_lines]

    def sheet(pc: PC, seat: int) -> PC:
        marked = pc.choices["mark"] if pc.conditions else ()  # as many, in whichever words this game has
        line = case.stats if case.stats and not seat else lines[(seating + seat) % len(lines)]
        holds = case.holds if case.for_everyone or not seat else ()
        # In one seating she is Smitten with a friend, for the moves that turn on that.
        smitten = tuple(pc.strings_on)[:1] if seat == seating == 0 else ()
        stats = {stat: value + (stat == case.raised) for stat, value in zip(game.stats, line, strict=True)}
        return pc.model_copy(
            update={
                "stats": stats,
                "moves": with_everyones(holds, game),
                "smitten_with": smitten,
                "conditions": tuple(marked)[: len(pc.conditions)],
            }
        )

    def played(scene: Scenario) -> Scenario:
        party = tuple(sheet(pc, seat) for seat, pc in enumerate(scene.party))
        return replace(scene, party=party, fiction={**scene.fiction, **dict(case.chances)})

    return replace(schedule, scenes=tuple(map(played, schedule.scenes)))
