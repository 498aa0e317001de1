"""The odds of a roll in a report."""

from tsl_sim.studies.chapter import Chapter, Keys
from tsl_sim.studies.odds.result import Odds


class OddsChapter(Chapter[Odds]):
    uses_styles = False
    keys = Keys(
        rows={"tiers": ("label",), "modifiers": ("modifier",)},
        findings=(
            "tiers.*.fraction",
            "rolls.*.tiers.*.fraction",
            "rolls.*.modifiers.*.tiers.*.fraction",
            "like.tiers.*.fraction",
            "like.modifiers.*.tiers.*.fraction",
        ),
    )
