"""How a hack's game differs from the book's, in words."""

from tsl_sim.errors import listed
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import EVERY_ROLL, Game
from tsl_sim.language.ids import in_words, titled
from tsl_sim.present.wording import ordinal
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.changes import REPLACES, RULINGS, Change, changed_keys
from tsl_sim.scenario.scenario import Scenario


def whose_highest(game: Game) -> str:
    is_as_printed = (game.highest_stat, game.highest_threshold) == (BOOK.highest_stat, BOOK.highest_threshold)
    return "the book's" if is_as_printed else "the game's"


def differences(scenario: Scenario) -> list[str]:
    """A sentence for each rule that is changed. New words change none."""
    return [difference(key, scenario) for key in changed_keys(scenario.game)]


def changes_in_words(scenario: Scenario) -> list[str]:
    """Those of its game, and its versions of the basic moves."""
    replaced = (name for name in scenario.file.moves if name in rulebook.basic_moves())
    return [*differences(scenario), *(f"{title_of(name, scenario)} is rewritten." for name in replaced)]


def label_of(change: Change, scenario: Scenario) -> str:
    game, title = scenario.game, title_of(change.move, scenario) if change.move else ""
    return {
        "dice": f"Rolling {game.dice.notation}",
        "stats": "The stats",
        "conditions": "The Conditions",
        "string_advance": "The String Advance",
        "xp_for_a_miss": f"{game.xp_for_a_miss} XP for a miss",
        "xp_per_advance": f"{game.xp_per_advance} XP an Advance",
        "highest_threshold": "The highest threshold",
        "everyone": f"{title} for everyone",
        "without": f"No {title}",
        REPLACES: f"The new {title}",
        RULINGS: "The rulings",
    }[change.key]


def difference(key: str, scenario: Scenario) -> str:
    game = scenario.game
    match key:
        case "stats":
            stats = listed(map(game.title_of, game.stats))
            return f"The stats are {stats}, from {game.lowest_stat:+} to {game.highest_stat:+}."
        case "conditions":
            each = "; ".join(_condition(name, scenario) for name in game.conditions)
            count = in_words(len(game.conditions))
            return f"There {'is one Condition' if count == 'one' else f'are {count} Conditions'}: {each}."
        case "dice":
            return f"Moves roll {game.dice.notation}, with the tiers {listed(tier.label for tier in game.tiers)}."
        case "string_advance":
            which = ordinal(game.string_advance_at)
            return f"The {which} String on one person is a String Advance, for {game.string_advance_xp} XP."
        case "xp_for_a_miss":
            return f"A down beat gives {game.xp_for_a_miss or 'no'} XP."
        case "xp_per_advance":
            usual, in_a_one_shot = game.xp_per_advance, game.xp_per_advance_in_a_one_shot
            return f"An Advance costs {usual} XP" + (
                "." if usual == in_a_one_shot else f", or {in_a_one_shot} in a one-shot."
            )
        case "highest_threshold":
            return f"A foe has at most {game.highest_threshold} Conditions."
        case "everyone":
            return f"Every PC holds {listed(title_of(name, scenario) for name in game.everyone)}."
    return f"There is no {listed((title_of(name, scenario) for name in game.without), 'or')}."


def title_of(move: str, scenario: Scenario) -> str:
    return rulebook.move_called(move, scenario.file.moves).name or titled(move)


def _condition(name: str, scenario: Scenario) -> str:
    game = scenario.game

    def roll(word: str) -> str:
        if word == EVERY_ROLL:
            return "every roll"
        return f"rolls with {game.title_of(word)}" if word in game.stats else title_of(word, scenario)

    if not (game.penalises[name] and game.penalty_of(name)):
        return f"{game.title_of(name)}, with no penalty"
    return f"{game.title_of(name)}, {-game.penalty_of(name)} to {listed(map(roll, game.penalises[name]))}"
