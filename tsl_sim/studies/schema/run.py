"""The JSON Schema of tsl-sim files, for an editor to complete and check them."""

from dataclasses import dataclass

from tsl_sim.scenario.schema import json_schema
from tsl_sim.studies.request import Request, Study
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False)
class Schema(Result):
    topic = "schema"

    _schema: Record

    def to_dict(self) -> Record:
        return self._schema

    def records(self) -> list[Record]:
        """Each key, under the kind of thing that takes it."""
        kinds = {"File": self._schema} | self._schema["$defs"]
        found = {
            (kind, key): about.get("description", "")
            for kind, schema in kinds.items()
            for form in schema.get("anyOf", [schema])
            for key, about in form.get("properties", {}).items()
        }
        return [{"under": kind, "key": key, "about": about} for (kind, key), about in found.items()]


def schema() -> Schema:
    """The schema itself is the result's `to_dict()`."""
    return Schema(json_schema())


STUDY = Study(Request, lambda request, work: schema(), schema)  # TO CONVERT
