"""The schema as a list of keys."""

from tsl_sim.present.page import Page, Table
from tsl_sim.studies.schema.result import Schema


def page(result: Schema) -> Page:
    rows = [list(record.values()) for record in result.records()]
    advice = "For an editor, save the schema itself: tsl-sim schema > tsl-sim.schema.json"
    return Page("The keys of a tsl-sim file", [advice], [Table("", ("under", "key", "about"), rows, labels=3)])
