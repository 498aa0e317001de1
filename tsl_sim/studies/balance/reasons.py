"""A verdict's grounds, in words."""

from collections.abc import Hashable, Iterator

from tsl_sim.language.ids import spoken, titled
from tsl_sim.present.wording import ordinal, percent
from tsl_sim.studies.balance import signs
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.measuring import Measure
from tsl_sim.studies.balance.verdict import Placing, ease_in_words, growth_in_words
from tsl_sim.studies.balance.ways import Way

_RARELY = 0.05
_SMALL = 0.05  # of a strong line


def for_placing(placed: Placing, judged: Judged, measured: Measure) -> str:
    strength, lines = measured.best.strength, measured.best.lines
    whose, who = ("everyone's", "everyone always") if judged.is_everyones else ("all her", "always")
    plus_one, always_ten = f"+1 to {whose} rolls", f"{who} rolling {judged.library.game.tiers[-1].label}"
    if placed.verdict == "weak":
        ease = ease_in_words(strength.ease_if_used)
        if strength.ease_if_used != strength.ease:
            ease += " if she uses it once a session"
        return f"It makes play harder: its ease is {ease}, where {plus_one} gives {lines.strong:.0f}."
    if placed.axis == "growth":
        starts = f"strong starts at {lines.strong_growth:g} and broken at {lines.broken_growth:g}"
        return f"It brings the party {growth_in_words(strength.growth)} more XP a session; {starts}."
    figures = f"its ease is {ease_in_words(strength.ease)}"
    if placed.verdict == "broken":
        return f"It makes play easier than {always_ten} would: {figures}, against {lines.broken:.0f}."
    if placed.verdict == "strong":
        return f"It does more than {plus_one} would: {figures}, against {lines.strong:.0f}."
    share = strength.ease.mean / lines.strong
    if share > _SMALL and strength.ease.low > 0:
        roughly = percent(round(share * 20) / 20, 0)
        return f"It does {roughly} as much as {plus_one}: {figures}, against {lines.strong:.0f}."
    usual = "the move that it displaces" if judged.displaces else "the basic moves"
    return f"It makes play no easier than {usual}: {figures}, where {plus_one} gives {lines.strong:.0f}."


def way_in_words(way: Way, judged: Judged) -> str:
    parts = [way.when.said if way.when else "as written"]
    if way.favourite:
        parts.append(f'picking "{spoken(way.favourite)}" first')
    if way.leans_on:
        parts.append(
            f"with more of her turns given to {judged.library.move(way.leans_on).name or titled(way.leans_on)}"
        )
    return ", ".join(parts)


def frequency(judged: Judged) -> str:
    if judged.displaces:
        return f"It is taken to come up whenever {judged.library.move(judged.displaces).name} would."
    if judged.chance == 1:
        return "It is taken to be always open to her."
    occasions = "of her turns" if judged.comes_by_the_turn else "of the times that it could"
    if judged.move.scene_chance is not None:
        occasions = "of scenes"
    held = f"Its trigger is taken to hold in {percent(judged.chance, 0)} {occasions}"
    if judged.stated_chance is None:
        return f'{held}, since it gives no "chance".'
    if judged.stated_chance < judged.chance:
        return f"{held}, not the {percent(judged.stated_chance, 0)} that it says, since a player steers toward it."
    return f"{held}."


def unreached(judged: Judged, measured: Measure) -> Iterator[str]:
    """The parts of it that the verdict does not cover."""

    def share(sign: Hashable) -> float:
        return max(float((each.having[sign] > 0).mean()) for each in measured.every)

    move = judged.move
    for name, track in move.tracks.items():
        for level in track.at:
            if share(signs.reaches(name, level)) < _RARELY:
                yield f"Two sessions rarely take {titled(name)} to {level}, so what happens there is not judged."
    for kind, key, parts in (("rider", "modifies", move.modifies), ("reaction", "reacts", move.reacts)):
        for position in range(len(parts)):
            if not share(signs.part(f"{key} {position}")):
                which = f"{ordinal(position + 1)} {kind}" if parts[1:] else kind
                yield f"Its {which} never came up, so that part is not judged."
    if move.is_action and not share(signs.MADE):
        yield "She never got to make it, so only its riders and reactions are judged."
