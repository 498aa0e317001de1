"""The prep sheet as one web page, to print or to tick on a phone."""

from tsl_sim.present.html import filled, style_sheet
from tsl_sim.studies.prep.cards import card_for
from tsl_sim.studies.prep.page import advances, odds_tables, small_print, summary
from tsl_sim.studies.prep.result import PrepSheet

_MOST_BOXES = 20  # a longer track gets a blank to write in


def sheet(result: PrepSheet) -> str:
    parts = {
        "summary": summary(result),
        "cards": list(map(card_for, result.scenes)),
        "tables": [*odds_tables(result), advances(result)],
        "small_print": small_print(result),
    }
    return filled(
        "prep.html",
        title=result.scenario.name,
        **result.in_her_words(parts),
        most_boxes=_MOST_BOXES,
        **style_sheet("prep.css"),
    )
