"""What is measured of a game, trial by trial."""

from tsl_sim.studies.balance import signs
from tsl_sim.studies.balance.sessions import Played, Trials
from tsl_sim.studies.balance.standard import standard


def figures_of(played: Played, xp_per_advance: int) -> dict[str, Trials]:
    """By the names in `MEASURES`."""
    fights, scenes, sessions = standard().fights, standard().scenes, played.sessions
    pc_sessions = sessions * len(standard().for_a_hack.party)
    misses, rolls = played[signs.MISSES], played[signs.MISSES] + played[signs.HITS]
    miss_rate = misses.sum() / max(rolls.sum(), 1)
    return {
        "rolls": played.over(fights, "rolls") / sessions,
        "won": played.over(fights, "won") / (sessions * len(fights)),
        # The mean is the rate, and the second term gives each trial its share of the error.
        "down_beats": miss_rate + (misses - miss_rate * rolls) / max(rolls.mean(), 1),
        "defeats": played.over(fights, "any_pc_defeated") / (sessions * len(fights)),
        "conditions_taken": played.over(scenes, "conditions_taken") / pc_sessions,
        "string_advances": played[signs.STRING_ADVANCES] / sessions,
        "strings_gained": played[signs.STRINGS_GAINED] / pc_sessions,
        "advances": played["xp"] / pc_sessions / xp_per_advance,
        "xp": played["xp"] / pc_sessions,
    }
