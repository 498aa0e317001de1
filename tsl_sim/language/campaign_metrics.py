"""One record for each result of a campaign, for the whole party as a session ends."""

from tsl_sim.language import state
from tsl_sim.language.metrics import Metric
from tsl_sim.language.words import Good

XP_SOURCE_NAMES = dict(zip(state.XP_SOURCES, ("down beats", "String Advances", "moves", "End of Session"), strict=True))

_METRICS = (
    Metric("everyone_advances", "Every PC takes an Advance", "chance", Good.MORE, (state.ADVANCES,)),
    Metric("any_pc_defeated", "Someone is Defeated at least once", "chance", Good.LESS, (state.SUM,)),
    # As things stand
    Metric("conditions", "Conditions at the end", "amount", Good.LESS, (state.CONDITIONS,)),
    Metric("strings_held", "Strings held at the end", "amount", Good.MORE, (state.STRINGS,)),
    Metric("foes_strings", "Recurring foes' Strings at the end", "amount", Good.LESS, (state.FOES_STRINGS,)),
    # Summed over the sessions so far
    Metric("advances", "Advances", "amount", Good.MORE, (state.ADVANCES,)),
    Metric("xp", "XP gained", "amount", Good.MORE, (state.EARNED,)),
    *(
        Metric(f"xp_from_{source}", f"XP from {words}", "amount", Good.MORE, (state.EARNED,))
        for source, words in XP_SOURCE_NAMES.items()
    ),
    Metric("turns", "Rolls", "amount", Good.NEITHER, (state.SUM,)),
    Metric("conditions_taken", "Conditions taken", "amount", Good.LESS, (state.SUM,)),
    Metric("conditions_cleared", "Conditions cleared by moves", "amount", Good.MORE, (state.SUM,)),
    Metric("acted_out", "Conditions cleared by acting out", "amount", Good.NEITHER, (state.SUM,)),
    Metric("strings_spent", "Strings spent", "amount", Good.NEITHER, (state.SUM,)),
    Metric("scenes_ended_well", "Scenes that end well", "amount", Good.MORE, (state.SUM,)),
    Metric("scenes_with_a_defeat", "Scenes with a Defeat", "amount", Good.LESS, (state.SUM,)),
)
CAMPAIGN_METRICS = {metric.name: metric for metric in _METRICS}
CAMPAIGN_AMOUNTS = tuple(metric.name for metric in _METRICS if metric.kind == "amount")
CAMPAIGN_LABELS = {metric.name: metric.label for metric in _METRICS}
