"""A JSON Schema for tsl-sim files: what pydantic makes of the models, widened to the short forms that people write."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from tsl_sim.language.book import BOOK
from tsl_sim.language.words import WORDS, Word
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import ScenarioFile

_TEXT = {"type": "string"}
_EMPTY = {"type": "null"}
_TIER = r"^[<>=]* ?-?[0-9]"
_BOUNDS = {"gt": "exclusiveMinimum", "ge": "minimum", "lt": "exclusiveMaximum", "le": "maximum"}
_SHARE = {"type": "string", "pattern": r"^[0-9.]+ ?(%|/[0-9]+)$"}


class _AsTyped(GenerateJsonSchema):
    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """One item stands for a list of one."""
        many = super().tuple_schema(schema)
        return {"anyOf": [many, many["items"], _EMPTY]}

    def float_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [super().float_schema(schema), _SHARE]}

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        """An empty value is a missing one. Most defaults depend on a style or a playbook, so none is stated."""
        inner = self.generate_inner(schema["schema"])
        choices = inner.get("anyOf", [inner])
        return {"anyOf": [*(choice for choice in choices if choice != _EMPTY), _EMPTY]}

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """A bound that is set on a type with a reader of its own comes out under pydantic's name for it."""
        made = super().generate_inner(schema)
        for bound in made.keys() & _BOUNDS:
            made[_BOUNDS[bound]] = made.pop(bound)
        return made

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> JsonSchemaValue:
    schema = ScenarioFile.model_json_schema(schema_generator=_AsTyped)
    kinds, styles = schema["$defs"], rulebook.styles()
    effects = kinds["Move"]["properties"]["do"]["anyOf"]
    for kind in ("Move", "Rider"):
        del kinds[kind]["properties"]["tiers"]
        kinds[kind]["patternProperties"] = {_TIER: {"description": "What happens on these totals.", "anyOf": effects}}
    for kind, names in (("PartyHabits", styles.players), ("PC", styles.players), ("GmHabits", styles.gm)):
        kinds[kind]["properties"]["style"]["anyOf"] = [{"enum": list(names)}, _EMPTY]
    kinds["Option"]["required"] = ["do"]
    short_forms = {
        "Option": effects,
        "Move": [_EMPTY],
        "PC": [_TEXT],
        "Foe": [_TEXT],
        "Ally": [_TEXT],
        "CampaignScene": [_TEXT],
        "Action": [_TEXT],
        "Hindrance": [{"type": "array", "items": _TEXT}, _TEXT, _EMPTY],
        "PartyHabits": [{"enum": list(styles.players)}],
        "GmHabits": [{"enum": list(styles.gm)}],
    }
    kinds |= {kind: {"anyOf": [kinds[kind], *forms]} for kind, forms in short_forms.items()}
    kinds["Effect"] = _effect(kinds["Effect"])
    return {"$schema": _AsTyped.schema_dialect} | schema | {"title": "A tsl-sim file"} | _in_the_books_words()


def _in_the_books_words() -> JsonSchemaValue:
    """A file that can have no game of its own is held to the book's stats and Conditions."""
    sheet = {
        "stats": {"propertyNames": {"enum": list(BOOK.stats)}},
        "conditions": {"items": {"enum": list(BOOK.conditions)}},
    }
    return {
        "if": {"anyOf": [{"required": ["game"]}, {"required": ["include"]}]},
        "else": {"properties": {"party": {"items": {"properties": sheet}}}},
    }


def _effect(fields: JsonSchemaValue) -> JsonSchemaValue:
    bare = [{"const": name, "description": word.meaning} for name, word in WORDS.items() if not word.needs]
    keyed = [_keyed(name, word, fields["properties"]) for name, word in WORDS.items()]
    return {"description": fields["description"], "anyOf": bare + keyed}


def _keyed(name: str, word: Word, fields: JsonSchemaValue) -> JsonSchemaValue:
    """`{word: value}` with its other keys beside it, or `{word: {key: value}}`."""
    keys = {key: fields[key] for key in (word.main, "if", "chance", *word.keys)}
    inside = {"type": "object", "properties": keys, "additionalProperties": False}
    forms = fields[word.main]["anyOf"]
    value = {"description": word.meaning, "anyOf": forms if word.main == "then" else [*forms, inside]}
    return inside | {"properties": keys | {name: value}, "required": [name, "then"] if name == "if" else [name]}
