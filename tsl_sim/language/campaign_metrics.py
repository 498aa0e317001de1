"""One record for each result of a campaign, for the whole party as a session ends."""

from tsl_sim.language import state
from tsl_sim.language.metrics import Metric
from tsl_sim.language.words import Good

XP_SOURCE_NAMES = dict(zip(state.XP_SOURCES, ("down beats", "String Advances", "moves", "End of Session"), strict=True))

_METRICS = (
    Metric(
        "everyone_advances",
        "Every PC takes an Advance",
        "chance",
        Good.MORE,
        (state.ADVANCES,),
        in_words="the chance that every PC takes an Advance",
    ),
    Metric(
        "everyone_advances_in_time",
        "Every PC has an Advance before the finale",
        "chance",
        Good.MORE,
        (state.IN_TIME,),
        meaning="Every PC has one before the finale: the last scene that has a foe, or else the last scene.",
        in_words="the chance that every PC has an Advance before the finale",
    ),
    Metric(
        "any_pc_defeated",
        "Someone is Defeated at least once",
        "chance",
        Good.LESS,
        (state.SUM,),
        in_words="the chance that someone is Defeated at least once",
    ),
    # As things stand
    Metric(
        "conditions",
        "Conditions at the end",
        "amount",
        Good.LESS,
        (state.CONDITIONS,),
        in_words="the party's Conditions at the end",
    ),
    Metric(
        "strings_held",
        "Strings held at the end",
        "amount",
        Good.MORE,
        (state.STRINGS,),
        in_words="the Strings held at the end",
    ),
    Metric(
        "foes_strings",
        "Recurring foes' Strings at the end",
        "amount",
        Good.LESS,
        (state.FOES_STRINGS,),
        in_words="recurring foes' Strings at the end",
    ),
    # Summed over the sessions so far
    Metric("advances", "Advances", "amount", Good.MORE, (state.ADVANCES,), in_words="the Advances taken"),
    Metric(
        "advances_in_time",
        "Advances before the finale",
        "amount",
        Good.MORE,
        (state.IN_TIME,),
        in_words="the Advances taken before the finale",
    ),
    Metric("xp", "XP gained", "amount", Good.MORE, (state.EARNED,), in_words="the XP gained"),
    *(
        Metric(
            f"xp_from_{source}",
            f"XP from {words}",
            "amount",
            Good.MORE,
            (state.EARNED,),
            in_words=f"the XP from {words}",
        )
        for source, words in XP_SOURCE_NAMES.items()
    ),
    Metric("turns", "Rolls", "amount", Good.NEITHER, (state.SUM,), in_words="the number of rolls"),
    Metric("conditions_taken", "Conditions taken", "amount", Good.LESS, (state.SUM,), in_words="the Conditions taken"),
    Metric(
        "conditions_cleared",
        "Conditions cleared by moves",
        "amount",
        Good.MORE,
        (state.SUM,),
        in_words="the Conditions cleared by moves",
    ),
    Metric(
        "acted_out",
        "Conditions cleared by acting out",
        "amount",
        Good.NEITHER,
        (state.SUM,),
        in_words="the Conditions cleared by acting out",
    ),
    Metric("strings_spent", "Strings spent", "amount", Good.NEITHER, (state.SUM,), in_words="the Strings spent"),
    Metric(
        "scenes_ended_well",
        "Scenes that end well",
        "amount",
        Good.MORE,
        (state.SUM,),
        in_words="the number of scenes that end well",
    ),
    Metric(
        "scenes_with_a_defeat",
        "Scenes with a Defeat",
        "amount",
        Good.LESS,
        (state.SUM,),
        in_words="the number of scenes with a Defeat",
    ),
)
CAMPAIGN_METRICS = {metric.name: metric for metric in _METRICS}
IN_TIME = {name: metric for name, metric in CAMPAIGN_METRICS.items() if state.IN_TIME in metric.reads}
