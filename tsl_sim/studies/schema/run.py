"""Making the schema from the models."""

from tsl_sim.scenario.schema import json_schema
from tsl_sim.studies.request import Study, Work
from tsl_sim.studies.schema.request import SchemaRequest
from tsl_sim.studies.schema.result import Schema


def schema() -> Schema:
    """The schema itself is the result's `to_dict()`."""
    return run(SchemaRequest(), Work())


def run(request: SchemaRequest, work: Work) -> Schema:
    return Schema(request=request, schema=json_schema())


STUDY = Study(SchemaRequest, run, schema)
