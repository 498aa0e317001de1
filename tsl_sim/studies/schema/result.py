"""The schema, whole or as a list of keys."""

from dataclasses import dataclass

from tsl_sim.present.page import Page
from tsl_sim.studies.result import Record, Result
from tsl_sim.studies.schema.request import SchemaRequest


@dataclass(frozen=True, repr=False, kw_only=True)
class Schema(Result):
    request: SchemaRequest
    schema: Record

    def to_dict(self) -> Record:
        return self.schema

    def records(self) -> list[Record]:
        """Each key, under the kind of thing that takes it."""
        kinds = {"File": self.schema} | self.schema["$defs"]
        found = {
            (kind, key): about.get("description", "")
            for kind, schema in kinds.items()
            for form in schema.get("anyOf", [schema])
            for key, about in form.get("properties", {}).items()
        }
        return [{"under": kind, "key": key, "about": about} for (kind, key), about in found.items()]

    def page(self) -> Page:
        from tsl_sim.studies.schema.page import page

        return page(self)
