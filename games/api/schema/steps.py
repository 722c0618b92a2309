"""OpenAPI for steps, derived from the rules' own classes."""

from dataclasses import MISSING, fields
from typing import Any

from games.rules.antsy.grid import HILL_NAMES
from games.rules.antsy.notation import SEGMENT_NAMES, STEP_TYPES
from games.rules.antsy.steps import Step
from games.rules.antsy.tiles import Tile

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


STEP, TILE, SEGMENT = _ref("Step"), _ref("Tile"), _ref("Segment")
_CELL = {"x": {"type": "integer"}, "y": {"type": "integer"}}
_FIELDS: dict[str, Schema] = {
    "hill": {"type": "string", "enum": list(HILL_NAMES)},
    "mulligan": {"type": "boolean", "default": False},
    "to": SEGMENT,
    "segment": SEGMENT,
    "tile": TILE,
    "give": TILE,
    "openings": {"type": "string", "description": "The sides with a pathway, such as `NES`."},
    "infect": {"type": "object", "properties": _CELL, "required": list(_CELL)},
    "seat": {"type": "integer", "description": "The other player's."},
}


def add_step_components(result: Schema, **kwargs: Any) -> Schema:
    names = {do: f"{step_type.__name__}Step" for do, step_type in STEP_TYPES.items()}
    result["components"]["schemas"] |= {
        "Tile": {"type": "string", "enum": [tile.value for tile in Tile]},
        "Segment": {"type": "string", "enum": list(SEGMENT_NAMES)},
        "Step": {
            "oneOf": [_ref(name) for name in names.values()],
            "discriminator": {
                "propertyName": "do",
                "mapping": {do: _ref(name)["$ref"] for do, name in names.items()},
            },
        },
        **{name: _step_schema(STEP_TYPES[do]) for do, name in names.items()},
    }
    return result


def _step_schema(step_type: type[Step]) -> Schema:
    properties: Schema = {"do": {"type": "string", "enum": [step_type.do]}}
    required = ["do"]
    for field in fields(step_type):
        added = _CELL if field.name == "cell" else {field.name: _FIELDS[field.name]}
        properties |= added
        if field.default is MISSING:
            required += added
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }
