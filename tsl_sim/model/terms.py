"""The game's fixed words and numbers."""

from collections.abc import Collection

from tsl_sim.files.text import fold

STATS = ("daring", "grace", "heart", "wit", "spirit")

# Each Condition, in written order, with the basic move that it penalises.
PENALISES = {
    "angry": "figure_out_a_person",
    "frightened": "fight",
    "guilty": "emotional_support",
    "hopeless": "defy_disaster",
    "insecure": "entice",
}
CONDITIONS = tuple(PENALISES)
CONDITION_PENALTY = 2

LOWEST_STAT, HIGHEST_STAT = -1, 3
LEGAL_STATS = range(LOWEST_STAT, HIGHEST_STAT + 1)
HIGHEST_THRESHOLD = 5
STRING_ADVANCE_AT = 4
STRING_ADVANCE_XP = 2
XP_SOURCES = ("down_beat", "string_advance", "move", "end_of_session")

# What every scene reports, with the words for it.
ENDINGS = {
    "won": "Every foe is overcome",
    "lost": "The party loses",
    "mutual": "Both sides fall together",
    "unresolved": "Cut off unresolved",
}
CHANCES = ENDINGS | {
    "success": "Ends well for the party",
    "won_early": "Won before everyone has acted",
    "any_pc_out": "Someone is out",
    "any_pc_defeated": "Someone is Defeated",
    "any_foe_won_over": "A foe is won over",
}
AMOUNTS = {
    "turns": "Rolls",
    "conditions": "Conditions on the party at the end",
    "conditions_taken": "Conditions taken",
    "pcs_out": "PCs out",
    "xp": "XP gained",
    "strings_spent": "Strings spent",
}
METRICS = CHANCES | AMOUNTS
METRIC_ALIASES = {"rolls": "turns"}


def spoken(identifier: str) -> str:
    return identifier.replace("_", " ")


def titled(identifier: str) -> str:
    return spoken(identifier).title()


def metric_called(typed: str, known: Collection[str]) -> str | None:
    """The one of the `known` metrics that is meant. An ending's own name outranks an alias."""
    word = fold(typed)
    return next((name for name in (word, METRIC_ALIASES.get(word)) if name in known), None)
