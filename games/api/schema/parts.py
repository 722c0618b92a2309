"""Pieces of JSON Schema, for the shapes that no serializer describes."""

from collections.abc import Collection, Mapping
from typing import Any

Schema = dict[str, Any]


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def typed(kind: str, description: str = "", **limits: Any) -> Schema:
    return {"type": kind, **limits, **({"description": description} if description else {})}


def record(properties: Schema, description: str = "", optional: Collection[str] = ()) -> Schema:
    required = [name for name in properties if name not in optional]
    return typed("object", description, properties=properties, required=required)


def tag(value: str) -> Schema:
    # With a default, a generated client fills it in.
    return typed("string", const=value, default=value)


def tagged_union(field: str, names_by_tag: Mapping[str, str]) -> Schema:
    mapping = {value: ref(name)["$ref"] for value, name in names_by_tag.items()}
    return {
        "oneOf": [ref(name) for name in dict.fromkeys(names_by_tag.values())],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }
