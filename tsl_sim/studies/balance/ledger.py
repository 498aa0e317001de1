"""The accounts in which a move's gains and costs are kept, and their prices."""

from collections.abc import Hashable, Mapping
from dataclasses import fields
from typing import NamedTuple

from tsl_sim.language.game import GM_MOVES, STAGGER
from tsl_sim.language.log import Entry, Side
from tsl_sim.rules.cast import Cast
from tsl_sim.studies.balance.standard import USUAL_THRESHOLD, Rates

HER, FRIEND, RIVAL = "her", "friend", "rival"
OPEN_UP = "open_up"

ITEMS = {
    "dealt": "Conditions dealt",
    "taken": "Conditions taken",
    "cleared": "Conditions cleared",
    "healed": "foe's Conditions cleared",
    "strings_gained": "Strings gained",
    "strings_spent": "Strings spent",
    "strings_given": "Strings given",
    "strings_removed": "Strings removed",
    "xp": "XP",
    "miss_xp": "XP for a miss",
    "forward": "forward",
    "ongoing": "ongoing",
    "staggers": "Staggers",
    "pcs_out": "PCs out",
    "foes_out": "foes out",
    "story": "story benefits",
    "story_costs": "story costs",
}
MADE = "made"  # counts the times that the move was open to her
HELPS, HURTS = "helps", "hurts"  # count what a move's own text does, leaving out what any down beat brings

# For each kind of event, its account when it happens to a PC and to anyone else.
_ACCOUNTS = {
    "mark": ("taken", "dealt"),
    "clear": ("cleared", "healed"),
    "forward": ("forward", ""),
    "ongoing": ("ongoing", ""),
    "ask": ("story", "story_costs"),
    "defeated": ("pcs_out", ""),
    "helpless": ("pcs_out", "foes_out"),
    "won_over": ("", "foes_out"),
}
# Their events do not show whether the move's own text did it, or whether it was for the better.
_OF_EITHER_KIND = ("miss_xp", "staggers", "forward", "ongoing")
# A String Advance's XP is left out, because the rate for a String already holds it.
_XP = {"move": "xp", "down_beat": "miss_xp"}


class Pick(NamedTuple):
    """The account that counts how often a side takes an option."""

    side: Side
    move: str
    option: str


def prices(rates: Rates) -> dict[str, float]:
    return {
        "dealt": rates.dealt,
        "taken": -1,
        "cleared": rates.cleared,
        "healed": -rates.dealt,
        "strings_gained": rates.string,
        "strings_spent": -rates.string,
        "strings_given": -rates.string,
        "strings_removed": rates.string,
        "xp": rates.xp,
        "miss_xp": rates.xp,
        "forward": rates.forward,
        "ongoing": rates.ongoing,
        "staggers": -rates.stagger,
        "pcs_out": -rates.out,
        "foes_out": rates.dealt * USUAL_THRESHOLD,
        "story": rates.story,
        "story_costs": -rates.story,
    }


COSTS = tuple(item for item, price in prices(Rates(*(1 for _ in fields(Rates)))).items() if price < 0)


def with_ties_broken(priced: Mapping[str, float]) -> dict[Hashable, float]:
    """Prices under which two different ledgers never tie, so that the order of options cannot show in one."""
    return {
        item: price + (-1e-9 if item in COSTS else 1e-9) * rank**0.5
        for rank, (item, price) in enumerate(priced.items(), 2)
    }


def accounts_of(event: Entry, cast: Cast) -> list[Hashable]:
    accounts: list[Hashable] = [Pick(event.side, event.move, event.detail)] if event.kind == "pick" else []
    if item := _item(event, cast):
        accounts.append(item)
        on_a_total = event.kind == "spend_string" and event.detail
        if event.move != GM_MOVES and item not in _OF_EITHER_KIND and not on_a_total:
            accounts.append(HURTS if item in COSTS else HELPS)
    return [MADE] if event.kind == MADE else accounts


def _item(event: Entry, cast: Cast) -> str:
    if event.kind in _ACCOUNTS:
        return _ACCOUNTS[event.kind][event.side != "players"]
    # A String held on her counts against her, even in a friend's hands.
    ours = event.side == "players" and event.other != HER
    match event.kind:
        case "gain_string":
            return "strings_gained" if ours else "strings_given"
        case "spend_string" | "lose_string":
            return "strings_spent" if event.side == "players" and (ours or event.detail) else "strings_removed"
        case "xp":
            return _XP.get(event.detail, "")
        case "move" if event.move == STAGGER and not event.detail and not cast.moves[STAGGER].do:
            return "staggers"
        case "pick" if event.side == "players" and event.move not in (OPEN_UP, STAGGER):
            homes = (event.move, *cast.by_name[HER].moves)
            options = (cast.moves[home].all_options.get(event.detail) for home in homes)
            return "" if next(filter(None, options)).do else "story"
    return ""
