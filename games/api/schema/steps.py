"""OpenAPI for steps, derived from the rules' own classes."""

from dataclasses import MISSING, fields
from typing import Any

from games.antsy.rules.steps import STEP_TYPES, Step
from games.api.schema.parts import Schema, record, ref, tag, tagged_union, typed

STEP, TILE, SEGMENT = ref("Step"), ref("Tile"), ref("Segment")
_CLOSED = {"additionalProperties": False}
_CELL = {"x": typed("integer", "Grows east."), "y": typed("integer", "Grows south.")}
_FIELDS: dict[str, Schema] = {
    "hill": ref("HillName"),
    "mulligan": typed("boolean", default=False),
    "to": SEGMENT,
    "segment": SEGMENT,
    "tile": TILE,
    "give": TILE,
    "openings": typed(
        "string", "The sides with a pathway, each once, such as `NES`.", pattern="^[NESWnesw]{1,4}$"
    ),
    "infect": ref("InfectedCell"),
    "seat": typed("integer", "The other player's."),
}


def add_step_components(result: Schema, **kwargs: Any) -> Schema:
    names = {do: f"{step_type.__name__}Step" for do, step_type in STEP_TYPES.items()}
    result["components"]["schemas"] |= {
        "Step": tagged_union("do", names),
        "InfectedCell": record(_CELL, "Where a repaired infection moves on to.") | _CLOSED,
        **{name: _step_schema(STEP_TYPES[do]) for do, name in names.items()},
    }
    return result


def _step_schema(step_type: type[Step]) -> Schema:
    properties = {"do": tag(step_type.do)}
    for field in fields(step_type):
        properties |= _CELL if field.name == "cell" else {field.name: _FIELDS[field.name]}
    optional = [field.name for field in fields(step_type) if field.default is not MISSING]
    return record(properties, optional=optional) | _CLOSED
