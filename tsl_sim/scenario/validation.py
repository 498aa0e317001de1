"""Validating a document, and wording pydantic's complaints for people who are not programmers."""

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tsl_sim.errors import InputError, Problem
from tsl_sim.files.documents import BELOW, Document, Stray
from tsl_sim.files.slips import RunOn
from tsl_sim.files.typed import quoted
from tsl_sim.language.references import Names
from tsl_sim.language.values import Described
from tsl_sim.scenario.lone_moves import LoneMove

D = TypeVar("D", bound=Described)

_KEY = "[key]"  # ends the place of an error in a key, not in its value
_EXPECTED = {
    "dict_type": "keys and values, such as {{key: value}}",
    "model_type": "keys and values, such as {{key: value}}",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "greater_than": "more than {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "less_than_equal": "at most {le:,g}",
}


def validate(kind: type[D], document: Document, names: Names | None = None) -> D:
    try:
        return kind.model_validate(document.data, context=names)
    except ValidationError as error:
        # A stray entry has its own complaint, which says all that there is to say about its key.
        errors = error.errors()
        explained = {(*details["loc"], _KEY) for details in errors if isinstance(details["input"], Stray)}
        problems = dict.fromkeys(_problem(details, document) for details in errors if details["loc"] not in explained)
        raise InputError(*sorted(problems, key=lambda problem: problem.line or 0)) from None


def _problem(details: ErrorDetails, document: Document) -> Problem:
    context: dict[str, Any] = details.get("ctx", {})
    place = details["loc"]
    keys = [step for step in details["loc"] if isinstance(step, str) and not step.startswith("[")]
    if isinstance(stray := details["input"], Stray):
        message, keys = stray.complaint, keys[:-1]
    elif details["loc"][-1:] == (_KEY,) and "error" in context:
        message, keys = str(context["error"]), keys[:-1]
    elif details["type"] == "missing" and document.has_key(place):
        message, keys = f'"{keys[-1]}" has no value; if the word null is meant, put quotes round it', keys[:-1]
    elif details["type"] == "missing":
        message, keys = f'"{keys[-1]}" is missing', keys[:-1]
    elif details["type"] == "too_long":
        message = f"the list is over the limit of {context['max_length']} entries"
    elif details["type"] in ("dict_type", "model_type") and document.has_key((*place, BELOW)):
        message, place = f"{quoted(details['input'])} needs a colon after its key", (*place, BELOW)
    elif details["type"] in _EXPECTED:
        message = f"expected {_EXPECTED[details['type']].format(**context)}, found {quoted(details['input'])}"
    else:
        message = str(context.get("error", details["msg"]))
    if isinstance(run_on := details["input"], RunOn) and message != run_on.complaint:
        message = f"{message.rstrip('?')}; {run_on.complaint}"
    if isinstance(document, LoneMove) and place[:1] == ("moves",):
        keys = keys[2:]  # the text has no `moves` and no id
    under = " > ".join(key for key in keys if key != "tiers")
    return document.problem(place, f"{message} (under {under})" if under else message)
