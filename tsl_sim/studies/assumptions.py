"""What an answer rests on besides the game's rules."""

from collections.abc import Iterator, Mapping

from tsl_sim.errors import listed
from tsl_sim.language.game import SUPPORT, Game
from tsl_sim.language.habits import SKIP, USE, Habit, Habits, PlayerHabits
from tsl_sim.language.log import Side
from tsl_sim.language.rewording import spoken_under
from tsl_sim.present.english.games import differences, whose_highest
from tsl_sim.present.midway import is_midway
from tsl_sim.present.wording import counted
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.rulings import Rulings
from tsl_sim.scenario.scenario import Scenario

_SPENDING = {
    "never": "never spends a String on a total",
    "to_hit": "spends Strings to turn a miss into a hit",
    "to_improve": "spends Strings to reach any better tier",
    "to_miss": "spends Strings to turn a hit into a miss",
    "to_worsen": "spends Strings to force any worse tier",
}


def assumptions(scenario: Scenario) -> list[str]:
    return [
        *scenario.notes,
        *_partly_read(scenario),
        *_players(scenario),
        *_gm(scenario),
        *_allies(scenario),
        *_learned(scenario),
        *fiction(scenario),
        *_rulings(scenario),
        *_beyond_the_book(scenario),
    ]


def _partly_read(scenario: Scenario) -> Iterator[str]:
    held = {name for pc in scenario.party for name in pc.moves}
    for name, move in scenario.file.moves.items():
        if move.unread and (name in held or name in rulebook.basic_moves()):
            yield f"{scenario.title_of(name)} was only partly read, and the rest of it is not played."


def _has_changes(written: Habits | None) -> bool:
    return bool(written and written.model_fields_set - {"style", "about", "generic_strings", "tempt_chance"})


def _habits_of(pc: PC) -> set[str]:
    """The keys that a PC, as written, sets for herself."""
    return pc.model_fields_set & PlayerHabits.model_fields.keys() - {"about"}


def own_style(scenario: Scenario, side: Side) -> str | None:
    """The style that the file gives this side. None if it has habits of its own."""
    if side == "gm":
        return None if _has_changes(scenario.file.gm) else scenario.gm.style
    if _has_changes(scenario.file.players) or any(map(_habits_of, scenario.file.party)):
        return None
    return scenario.party[0].style


def _style(who: str, name: str | None, written: Habits | None, about: str) -> str:
    if _has_changes(written):
        return f'{who} follows the habits in the file, and otherwise the "{name}" style.'
    return f'{who} plays in the "{name}" style: {about}.'


def _players(scenario: Scenario) -> Iterator[str]:
    styles, written = rulebook.styles(scenario.game).players, scenario.file.players
    name = scenario.players.style or ""
    own = [(pc, raw) for pc, raw in zip(scenario.party, scenario.file.party, strict=True) if _habits_of(raw)]
    if sum(raw.style is not None for _, raw in own) < len(scenario.party):
        yield _style(
            "Each PC" if len(scenario.party) > 1 else scenario.party[0].name, name, written, styles[name].about
        )
    for pc, raw in own:
        if _habits_of(raw) - {"style"}:
            yield f"The file gives {pc.name} separate habits."
        elif raw.style:
            yield _style(pc.name, raw.style, None, styles[raw.style].about)
    yield from dict.fromkeys(sentence for pc in scenario.party for sentence in _leanings(pc, scenario))


def _leanings(pc: PC, scenario: Scenario) -> Iterator[str]:
    weighted = [action for action in pc.actions if action.weight and action.move in scenario.moves]
    if weighted and (pc.leans != 1 or pc.favours):
        weights = ((action.move, (action.weight or 0) * pc.favours.get(action.move, 1)) for action in weighted)
        mix = ", ".join(f"{scenario.title_of(move)} {weight:g}" for move, weight in weights)
        yield (
            f"Among the moves that are open, a PC is assumed to pick by these weights: {mix}. "
            f"Each point of the stat to be rolled multiplies a weight by {pc.leans:g}."
        )
    if pc.talks and any(foe.won_over_by for foe in scenario.foes):
        yield f"A PC is assumed to try to win a foe over {pc.talks:g} times as often as a hit would do it."
    if pc.avoids_defeat:
        yield "A PC is assumed never to choose to be Defeated while a harmless option is open."
    if pc.avoids_waste:
        yield "A PC is assumed not to help where help can do nothing."
    for move in pc.moves:
        habit = pc.choices.get(move, ())
        if isinstance(habit, Mapping) and habit.get(USE):
            share = habit[USE] / (habit[USE] + habit.get(SKIP, 0))
            yield f"{pc.name} is assumed to use {scenario.title_of(move)} on {share:.0%} of the occasions for it."


def _gm(scenario: Scenario) -> Iterator[str]:
    gm = scenario.gm
    yield _style("The GM", gm.style, scenario.file.gm, rulebook.styles(scenario.game).gm[gm.style or ""].about)
    yield (
        "The book gives no weights for GM moves, so these are an assumption, not a rule. "
        f"On a down beat: {habit_in_words(gm.choices.get('down_beat', ()), scenario.game)}."
    )
    if _has_changes(scenario.file.gm):
        yield f"The GM {_SPENDING[gm.spend_strings]}."
    active = [foe for foe in scenario.foes if not foe.holds_back]
    if gm.acts_when_ignored and active:
        yield (
            f"A foe whom a roll leaves alone is assumed to make a GM move {gm.acts_when_ignored:.0%} "
            'of the time. Give "holds_back: true" to one who would not.'
        )
    if gm.reacts_when_hurt and not all(foe.on_condition for foe in active):
        yield (
            f'A foe with no "on_condition" is assumed to answer {gm.reacts_when_hurt:.0%} of the Conditions '
            "that PCs inflict with a GM move."
        )
    if gm.tempt_chance:
        yield f"A foe with a String to spend tempts the PC with XP before {gm.tempt_chance * 100:g}% of rolls."
    if gm.spend_strings != "never" or gm.tempt_chance:
        yield f"The GM starts with {gm.generic_strings} generic {'String' if gm.generic_strings == 1 else 'Strings'}."


def _allies(scenario: Scenario) -> Iterator[str]:
    for ally in (ally for ally in scenario.allies if ally.supports and SUPPORT not in scenario.game.without):
        when = f"{ally.supports:.0%} of her rolls" if scenario.foes else "each of her rolls"
        yield f"{ally.name} is assumed to support a hurt PC after {when}. NPCs never roll, so it is a mixed beat."


def _learned(scenario: Scenario) -> Iterator[str]:
    if not (learned := scenario.file.learned):
        return
    if learned.rolls:
        rolls = counted(learned.rolls, "logged roll")
        yield f"The mix of moves was fitted to {rolls}, so it varies less across tables."
    known = learned.weights_of(pc.name for pc in scenario.party)
    if learned.spotlight and (absent := [pc.name for pc in scenario.party if pc.name not in known]):
        yield f'An even share of the spotlight is assumed for {listed(absent)}, whom "learned" does not name.'


def habit_in_words(habit: Habit, game: Game) -> str:
    said = {option: spoken_under(game, option) for option in habit}
    if isinstance(habit, Mapping) and (whole := sum(habit.values())):
        return ", ".join(f"{said[option]} {weight / whole:.0%}" for option, weight in habit.items() if weight)
    return ", then ".join(said[option] for option in habit if not isinstance(habit, Mapping)) or "the first option"


def fiction(scenario: Scenario) -> Iterator[str]:
    """The frequencies that only the story could settle, for the moves that someone holds."""
    held = dict.fromkeys([*rulebook.basic_moves(), *(name for pc in scenario.party for name in pc.moves)])
    settings = []
    for name in held:
        move = scenario.moves[name]
        if move.stated_chance is not None:
            settings.append(f"{name} {scenario.fiction[name]:.0%}{' of scenes' if move.chance is None else ''}")
        settings += (f"{fact} {scenario.fiction[fact]:.0%}" for fact in move.fiction)
    if settings:
        chances = ", ".join(dict.fromkeys(settings))
        yield f'How often the story allows these is assumed, and can be set under "fiction": {chances}.'


def _rulings(scenario: Scenario) -> Iterator[str]:
    file = scenario.file
    order = {
        "order": "the order listed",
        "uneven": f"the order listed, from any seat, with each passed over {scenario.players.skips:.0%} of the time",
        "random": "a random order",
    }[scenario.players.spotlight]
    yield (
        f"The game has no turn order: here PCs make one move each in {order}, "
        f"and a scene is cut off after {counted(file.max_turns, 'roll')}."
    )
    if is_midway(scenario):
        yield (
            "The scene is picked up midway, and only what happens from there counts. Once-a-scene moves are taken to "
            "be unused, moves that fire as a scene starts fire now, and nobody has yet got close to a daunting foe."
        )
    changed = [
        f"{name} is {str(value).lower()}" for name, value in scenario.rulings if value != getattr(Rulings(), name)
    ]
    if changed:
        yield f"The file changes these rulings: {', '.join(changed)}."
    else:
        yield "Default rulings fill the book's gaps: for one, a foe takes its pick on the roll that Defeats it."


def _beyond_the_book(scenario: Scenario) -> Iterator[str]:
    game, whose = scenario.game, whose_highest(scenario.game)
    if changes := differences(scenario):
        yield f"The file plays a game of its own, and the styles and playbooks are adapted to it. {' '.join(changes)}"
    for name in scenario.file.moves:
        if name in rulebook.basic_moves():
            yield f"The file replaces {rulebook.basic_moves()[name].name} with a version of its own."
    for pc in scenario.party:
        for stat, value in pc.stats.items():
            if value > game.highest_stat:
                yield f"{pc.name}'s {stat.title()} of {value} is above {whose} highest, {game.highest_stat}."
    for foe in scenario.foes:
        if foe.threshold > game.highest_threshold:
            yield f"{foe.name}'s threshold of {foe.threshold} is above {whose} highest, {game.highest_threshold}."
