"""Places in a file: the steps that lead to one, and what stands there when the file leaves it to a default."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from tsl_sim.dice.tiers import Tier, looks_like_tier, read_tier
from tsl_sim.errors import InputError, unknown
from tsl_sim.files.documents import Place
from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOKS_BLOCK
from tsl_sim.language.game_block import GameBlock, in_full
from tsl_sim.language.values import Described, as_list
from tsl_sim.language.walk import children
from tsl_sim.language.words import WORDS
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.glossary import entries
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.scenario.scenes import Scene
from tsl_sim.scenario.schedule import schedule_of

_NOT_SETTINGS = ("format", "name", "about", "include")
_LAID_OVER_DEFAULTS = (
    "players",
    "gm",
    "rulings",
    "stats",
    "choices",
    "fiction",
    "metrics",
    "string_advance",
)  # entry by entry
_BARE_WORDS = {
    "party": "name",
    "foes": "name",
    "allies": "name",
    "actions": "move",
}  # what a word stands for in each of these lists


def filled_in(scenario: Scenario) -> ScenarioFile:
    """The file as if it had spelled out every default."""
    resolved = {key: getattr(scenario, key) for key in ("party", "gm", "moves", "playbooks", "fiction", "rulings")}
    game = in_full(scenario.file.game or GameBlock(), BOOKS_BLOCK)
    if written := scenario.file.campaign:
        schedule = schedule_of(scenario)
        scenes = tuple(map(_with_habits, written.scenes, schedule.scenes))
        resolved["campaign"] = schedule.campaign.model_copy(update={"scenes": scenes})
        for key in ("moves", "fiction"):  # Advances bring more of both
            resolved[key] = {name: each for scene in schedule.scenes for name, each in getattr(scene, key).items()}
    return scenario.file.model_copy(update=resolved | {"players": scenario.players, "game": game})


def _with_habits(scene: Scene, staged: Scenario) -> Scene:
    return scene.model_copy(update={"players": staged.players, "gm": staged.gm})


def settings_in(node: Any) -> dict[Any, Any]:
    """What can be set one step inside `node`."""
    left_out = _NOT_SETTINGS if isinstance(node, ScenarioFile) else ()
    return {key: item for key, item in children(node).items() if key not in left_out}


def is_laid_over_its_default(place: Place) -> bool:
    """Whether a file can change one entry here, and keep the rest without writing them."""
    return place[-1] in _LAID_OVER_DEFAULTS or place in (
        ("moves",),
        ("playbooks",),
        ("campaign",),
        ("game",),
        ("game", "rename"),
    )


def blank_at(place: Place, written: Mapping[str, Any]) -> dict[str, Any]:
    """The mapping that means the same as writing nothing at such a place."""
    side, styles = place[-1], rulebook.styles()
    is_of_a_scene = len(place) == 1 or place[:2] == ("campaign", "scenes")
    if side in ("players", "gm") and is_of_a_scene and written.get(str(side)) is None and styles.default:
        return {"style": styles.default}  # habits with no style would start from another
    return {}


def default_at(place: Place, scenario: Scenario) -> Any:
    """What a file must write at `place` to change one part of it and keep the rest. None if nothing stands there."""
    node: Any = filled_in(scenario)
    for step in place:
        node = settings_in(node).get(step)
    return _written(node)


def _written(node: Any) -> Any:
    if isinstance(node, Described):
        return node.written()
    if isinstance(node, tuple):
        return [_written(item) for item in node]
    return {str(key): _written(item) for key, item in node.items()} if isinstance(node, dict) else node


def long_form(part: Any, place: Place, step: str | int) -> Any:
    """A copy of `part`, the plain data at `place`, in a form in which `step` can be taken."""
    holder = place[-2] if len(place) > 1 else None
    if isinstance(step, int) and place[-1:] != ("at",):
        return list(as_list(part))
    if isinstance(part, list) and holder == "options":
        return {"do": part}
    if isinstance(part, dict | list):
        return part.copy()
    if place[-1] in ("players", "gm"):
        return {"style": part}
    if holder in _BARE_WORDS:
        return {_BARE_WORDS[str(holder)]: part}
    if fold(str(part)) in WORDS:
        return {part: None}
    raise LookupError(f'there is nothing here to hold "{step}"')


def step_in(part: dict[str, Any] | list[Any], typed: str | int, adding: bool = False) -> Any:
    """The key or the position in `part` that `typed` means. A key may be a new one."""
    if isinstance(part, dict):
        if adding:
            raise LookupError("this is not a list")
        # To a new tier of a move, such as 12, the key 12+ is no match.
        found = matching(str(typed), part)
        is_another_tier = found and str(typed).isdigit() and found != str(typed)
        return str(typed) if is_another_tier else found or str(typed)
    if isinstance(typed, int):
        if not 0 <= typed < len(part) + adding:
            raise LookupError(f"there is no position {typed} in a list of {len(part)} (positions count from 0)")
        return typed
    names = [str(entries(item).get("name", item)) for item in part]
    if (name := matching(typed, names)) is None:
        raise LookupError(unknown("name", typed, names))
    return names.index(name)


def matching(typed: str, known: Collection[str]) -> str | None:
    """The word in `known` that `typed` spells, the closest spelling first."""
    if typed in known:
        return typed
    if looks_like_tier(typed) and (tier := _tier_among(typed, known)):
        return tier
    # Folding drops signs, and position -1 is not position 1, nor the tier 10+ the tier 10.
    is_signed = typed.startswith("-") or (looks_like_tier(typed) and typed.endswith(("+", "-")))
    spellings: tuple[Callable[[str], str], ...] = (str.casefold,) if is_signed else (str.casefold, fold)
    return next((word for same in spellings for word in known if same(word) == same(typed) != ""), None)


def _tier_among(typed: str, known: Collection[str]) -> str | None:
    """A miss that the file writes as 2-6 is known as 6-."""
    with suppress(InputError):
        tier = read_tier(typed)
        labels = [tier.label] if tier.floor == tier.ceiling else [tier.label, Tier(None, tier.ceiling).label]
        return next((label for label in labels if label in known), None)
    return None
