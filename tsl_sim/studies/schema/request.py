"""What `schema` is asked: nothing, since there is one schema."""

from dataclasses import dataclass

from tsl_sim.studies.request import Request


@dataclass(frozen=True, kw_only=True)
class SchemaRequest(Request):
    study = "schema"

    subject: None = None
