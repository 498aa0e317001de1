"""Filling in what a file leaves to its defaults: styles, playbooks, and the official moves that it uses."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import Any, TypeVar
from weakref import finalize

from tsl_sim.language.effects import Effect
from tsl_sim.language.formulas import Formula
from tsl_sim.language.game import Game
from tsl_sim.language.habits import OWN_MOVES, Action, GmHabits, PartyHabits, PlayerHabits
from tsl_sim.language.moves import Move
from tsl_sim.language.references import sheet_facts
from tsl_sim.language.walk import effects_in, found_in
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.adapting import with_its_beats
from tsl_sim.scenario.characters import PC, Playbook
from tsl_sim.scenario.rulings import Rulings
from tsl_sim.scenario.scenario import Scenario, ScenarioFile

H = TypeVar("H", PartyHabits, GmHabits)

STARTING_PICKS = 2
STARTING_BOOSTS = 2
_NAMERS = (Effect, Formula, Move)  # the parts that can name a move or a counter
_namers_by_id: dict[int, tuple[object, ...]] = {}


def resolve(file: ScenarioFile, name: str, paths: tuple[Path, ...] = (), also: Iterable[str] = ()) -> Scenario:
    """`also` names moves that nobody holds yet but that may come up."""
    playbooks = {pc.playbook: playbook_of(pc.playbook, file) for pc in file.party if pc.playbook}
    game = file.rules
    styles = rulebook.styles(game)
    players = _styled(file.players, styles.players, styles.default_players)
    weights = file.spotlight_weights or _learned_weights(file)
    spotlight = "random" if weights else file.spotlight or players.spotlight
    common = _like_basic_moves(file, game)
    party = tuple(_complete(pc, playbooks.get(pc.playbook or ""), players, game, common) for pc in file.party)
    gm = _styled(file.gm, styles.gm, styles.default_gm)
    if gm.generic_strings is None:
        gm = gm.model_copy(update={"generic_strings": len(party)})
    moves, borrowed = _moves_in_use(file, game, party, playbooks, also)
    moves |= {name: with_its_beats(move, game).among(moves) for name, move in file.moves.items()}
    tracks = {name: track for move in (*borrowed, *moves.values()) for name, track in move.tracks.items()}
    # A move may name the track of one scene. In any other, that track sets nothing off.
    idle = {
        name: track.model_copy(update={"at": {}, "reset": "scene"}) for name, track in file.tracks_of_scenes.items()
    }
    fiction = {fact: chance for move in borrowed for fact, chance in move.fiction.items()}
    fiction |= {fact: chance for move in moves.values() for fact, chance in move.fiction.items()}
    for identifier, move in moves.items():
        if move.stated_chance is None and identifier in file.fiction and identifier not in fiction:
            moves[identifier] = move.model_copy(update={"chance": 1.0})  # which the file's own then overrides
        elif move.stated_chance is not None:
            fiction[identifier] = move.stated_chance
    return Scenario(
        name=name,
        party=party,
        foes=file.foes,
        players=players.model_copy(update={"spotlight": spotlight}),
        gm=gm,
        moves=moves,
        playbooks=playbooks | file.playbooks,
        tracks=idle | tracks | file.tracks,
        fiction=fiction | file.fiction,
        rulings=file.rulings or Rulings(),
        game=game,
        file=file,
        paths=paths,
        spotlight_weights=weights,
    )


def _learned_weights(file: ScenarioFile) -> dict[str, float]:
    is_stated = file.spotlight or (file.players and "spotlight" in file.players.model_fields_set)
    return file.learned.weights_of(pc.name for pc in file.party) if file.learned and not is_stated else {}


def playbook_of(identifier: str, file: ScenarioFile) -> Playbook:
    return file.playbooks[identifier] if identifier in file.playbooks else rulebook.playbook(identifier, file.rules)


def usual_stats(playbook: Playbook, game: Game) -> dict[str, int]:
    if playbook.stats or not playbook.columns:
        return playbook.stats
    column = dict.fromkeys(game.stats, 0) | playbook.columns[0]
    best = sorted(column, key=lambda stat: -column[stat])[:STARTING_BOOSTS]
    return {stat: value + (stat in best) for stat, value in column.items()}


def new_character(
    playbook: Playbook, game: Game, picks: tuple[str, ...] | None = None
) -> tuple[dict[str, int], tuple[str, ...]]:
    """Her stats and moves, with the playbook's usual optional moves unless she has her own `picks`."""
    if picks is None:
        picks = playbook.picks or playbook.optional[:STARTING_PICKS]
    moves = with_everyones(playbook.feature + playbook.starting + picks, game)
    return dict.fromkeys(game.stats, 0) | usual_stats(playbook, game), moves


def with_everyones(moves: Iterable[str], game: Game) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*moves, *(name for name in game.everyone if name not in rulebook.basic_moves()))))


def _styled(written: H | None, styles: Mapping[str, H], default: str = "") -> H:
    first = next(iter(styles))
    name = default if written is None else written.style or first
    style = styles[first].overridden_by(styles[name]).model_copy(update={"style": name})
    return style.overridden_by(written) if written else style


def with_styles_spelled_out(scenario: Scenario) -> dict[str, Any]:
    """Like `scenario.written()`, but with the habits that each style stands for, so that none rests on its name."""
    file, styles, written = scenario.file, rulebook.styles(scenario.game), scenario.written()

    def spelled(habits: H | None, named: Mapping[str, H], default: str = "") -> dict[str, Any]:
        styled = _styled(habits, named, default)
        defaults = styled.model_dump(mode="json", exclude_none=True)
        return {key: value for key, value in (defaults | styled.written()).items() if key != "style"}

    written["players"] = spelled(file.players, styles.players, styles.default_players)
    written["gm"] = spelled(file.gm, styles.gm, styles.default_gm)
    for pc, entry in zip(file.party, written.get("party", ()), strict=True):
        if pc.style:
            own = spelled(PartyHabits().overridden_by(pc), styles.players)
            del entry["style"]
            entry |= {key: value for key, value in own.items() if key in PlayerHabits.model_fields}
    scenes = file.campaign.scenes if file.campaign else ()
    for scene, entry in zip(scenes, written.get("campaign", {}).get("scenes", ()), strict=True):
        if scene.players and scene.players.style:
            entry["players"] = spelled(scene.players, styles.players)
        if scene.gm and scene.gm.style:
            entry["gm"] = spelled(scene.gm, styles.gm)
    return written


def _like_basic_moves(file: ScenarioFile, game: Game) -> list[str]:
    """Actions that everyone holds and that wait for nothing. Left among her own, one would be all that she did."""
    moves = {name: file.moves[name] for name in with_everyones((), game) if name in file.moves}
    return [name for name, move in moves.items() if move.is_action and not (move.free or move.use_if)]


def _mixed_in(common: list[str], actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Each is as likely as the list's middling move. In a list with no weights, it comes last."""
    named = [action.move for action in actions]
    weights = {position: action.weight for position, action in enumerate(actions) if action.weight}
    weight = median(weights.values()) if weights else None
    new = (Action.model_construct(move=name, weight=weight) for name in common if name not in named)
    place = max(weights) + 1 if weights else len(actions)
    return (*actions[:place], *new, *actions[place:]) if OWN_MOVES in named else actions


def _complete(pc: PC, playbook: Playbook | None, players: PartyHabits, game: Game, common: list[str]) -> PC:
    habits = (
        _styled(PartyHabits.model_construct(style=pc.style), rulebook.styles(game).players) if pc.style else players
    )
    habits = habits.overridden_by(pc)
    stats, moves = new_character(playbook or Playbook(), game, pc.moves if "moves" in pc.model_fields_set else None)
    return pc.model_copy(
        update={key: getattr(habits, key) for key in PlayerHabits.model_fields}
        | {
            "stats": stats | pc.stats,
            "moves": moves,
            "actions": _mixed_in(common, habits.actions),
            "conditions": tuple(dict.fromkeys(pc.conditions + pc.locked)),
        }
    )


def _moves_in_use(
    file: ScenarioFile, game: Game, party: tuple[PC, ...], playbooks: Iterable[str], also: Iterable[str]
) -> tuple[dict[str, Move], list[Move]]:
    """The moves that can come up, and other official ones whose tracks or facts these may read."""
    moves = rulebook.basic_moves(game) | file.moves
    near = {
        name: move
        for playbook in playbooks
        if playbook in rulebook.PLAYBOOK_FILES
        for name, move in rulebook.moves_of(playbook, game).items()
    }
    parts = found_in(_NAMERS, file, party) + [part for move in moves.values() for part in _namers_in(move)]
    wanted = [name for pc in party for name in (*pc.moves, *(action.move for action in pc.actions))]
    wanted += also
    wanted += _moves_named(parts)
    for name in wanted:  # grows as moves name other moves
        if name not in moves and name != OWN_MOVES:
            moves[name] = near.get(name) or rulebook.playbook_moves(game)[name]
            inside = _namers_in(moves[name])
            parts += inside
            wanted += _moves_named(inside)
    declared = {name for move in (*near.values(), *moves.values()) for name in (*move.tracks, *move.fiction)}
    used = {*_counters_named(parts, game), *(name for pc in party for name in pc.tracks)}
    elsewhere = used - declared - file.tracks.keys() - file.tracks_of_scenes.keys() - moves.keys()
    borrowed = list((rulebook.playbook_moves(game) if elsewhere else near).values())
    tracks = (track for move in borrowed for name, track in move.tracks.items() if name in used)
    if set_off := [name for name in _moves_named(effects_in(*tracks)) if name not in moves]:
        return _moves_in_use(file, game, party, playbooks, [*also, *set_off])
    return moves, borrowed


def _namers_in(move: Move) -> tuple[object, ...]:
    """Remembered while the move lives, since every variant of a scene asks about the same official moves."""
    if id(move) not in _namers_by_id:
        _namers_by_id[id(move)] = tuple(found_in(_NAMERS, move)[1:])  # holding the move itself would keep it alive
        finalize(move, _namers_by_id.pop, id(move), None)
    return (move, *_namers_by_id[id(move)])


def _moves_named(parts: Iterable[object]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Effect):
            yield from filter(None, (part.move, part.list_))
        elif isinstance(part, Move) and part.counts_as:
            yield part.counts_as


def _counters_named(parts: Iterable[object], game: Game) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Effect) and part.track and part.track not in game.stats:
            yield part.track
        elif isinstance(part, Formula):
            reads = (read for read in part.reads() if read.subject not in ("roll", "picked", "scene"))
            yield from (read.fact for read in reads if read.fact not in sheet_facts(game))
