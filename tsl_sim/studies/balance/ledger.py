"""The accounts in which what one use of a move gives and costs is counted."""

from collections.abc import Hashable

from tsl_sim.language.game import STAGGER
from tsl_sim.language.log import Entry
from tsl_sim.rules.cast import Cast

HER, FRIEND, RIVAL = "her", "friend", "rival"
OPEN_UP = "open_up"

MADE = "made"  # counts the times that the move was open to her
MISSES = "misses"
COSTS = ("taken", "healed", "strings_spent", "strings_given", "staggers", "pcs_out")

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
# A String Advance's XP is left out, since it comes of the Strings that she held before.
_XP = {"move": "xp", "down_beat": "miss_xp"}


def accounts_of(event: Entry, cast: Cast) -> list[Hashable]:
    account = MADE if event.kind == MADE else _item(event, cast)
    return [account] if account else []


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
        case "tier" if event.detail.endswith("-"):
            return MISSES
        case "xp":
            return _XP.get(event.detail, "")
        case "move" if event.move == STAGGER and not event.detail and not cast.moves[STAGGER].do:
            return "staggers"
        case "pick" if event.side == "players" and event.move not in (OPEN_UP, STAGGER):
            homes = (event.move, *cast.by_name[HER].moves)
            options = (cast.moves[home].all_options.get(event.detail) for home in homes)
            return "" if next(filter(None, options)).do else "story"
    return ""
