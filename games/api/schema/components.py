"""Turns the declared shapes that a document refers to into its components."""

from collections.abc import Callable, Iterator
from typing import Any, get_args, is_typeddict

from django.core.exceptions import ImproperlyConfigured
from msgspec import Meta
from msgspec.json import schema_components

from games.core.shapes import COMPONENTS, Component, Schema, Shape, name_of, ref

_NULL = {"type": "null"}


class Components:
    def __init__(self) -> None:
        self.schemas: Schema = {}
        self._seen: set[type] = set()

    def add(self, target: Shape) -> None:
        if isinstance(target, Component):
            schema = self.linked(target.schema)
            if self.schemas.setdefault(target.name, schema) != schema:
                raise ImproperlyConfigured(f"Two shapes are called {target.name}. Rename one.")
        elif isinstance(target, type) and target not in self._seen:
            self._seen.add(target)
            self._add_declared(target)

    def linked(self, node: Any) -> Any:
        """With a plain reference for each shape, which is added."""
        return _rewritten(node, self._link)

    def with_named_enums(self, node: Any) -> Any:
        """In place of drf-spectacular's hook, whose names shift as fields are added."""
        named = [(name, each) for name, each in self.schemas.items() if "enum" in each]
        names = {frozenset(each["enum"]): name for name, each in named}

        def by_name(node: Schema) -> Schema:
            node.pop("x-spec-enum-id", None)
            choices = node.get("enum", ())
            if len(choices) == 1 and isinstance(choices[0], str):
                return _tag(*choices)
            if name := names.get(frozenset(choices) - {None}):
                return _reference(node | ref(name), is_nullable=None in choices)
            return node

        return _rewritten(node, by_name)

    def _link(self, node: Schema) -> Schema:
        if node.pop("x-closed", False):
            node["additionalProperties"] = False
        if node.get("type") == "array":
            node["items"].pop("minLength", None)  # released clients were promised no such bound
        if (target := node.get("$ref")) and not str(target).startswith("#"):
            self.add(target)
            node |= ref(name_of(target))
        if "x-tag" in node:
            return self._union(node["oneOf"], node["x-tag"])
        if node.get("anyOf", [])[1:] == [_NULL]:
            return _nullable(node.pop("anyOf")[0], node)
        return _reference(node) if "$ref" in node else node

    def _add_declared(self, target: type) -> None:
        parts = list(_parts(target))
        for part in parts:
            if isinstance(part, Meta) and part.extra:
                self.add(part.extra["like"])
        classes = {part.__name__: part for part in parts if is_typeddict(part)}
        for name, schema in schema_components([target], ref_template="{name}")[1].items():
            del schema["title"]
            if declared := classes.get(name):
                fields = schema["properties"]  # which msgspec has sorted
                schema["properties"] = {key: fields[key] for key in declared.__annotations__}
                schema["x-closed"] = hasattr(declared, "is_closed")
            self.add(Component(name_of(name), schema))

    def _union(self, members: list[Schema], tag: str) -> Schema:
        members = [each for index, each in enumerate(members) if each not in members[:index]]
        if not tag:
            return {"oneOf": members}
        mapping: dict[str, str] = {}
        for member in members:
            field = self._resolved(self._resolved(member).get("properties", {}).get(tag, {}))
            choices = field.get("enum", ())
            if not choices or mapping.keys() & choices:  # two games may choose the same word
                return {"anyOf": members}
            mapping |= dict.fromkeys(choices, member["$ref"])
        return {"oneOf": members, "discriminator": {"propertyName": tag, "mapping": mapping}}

    def _resolved(self, node: Schema) -> Schema:
        return self.schemas[node["$ref"].removeprefix(COMPONENTS)] if "$ref" in node else node


def _rewritten(node: Any, change: Callable[[Schema], Schema]) -> Any:
    """A copy, changed from the leaves up."""
    if isinstance(node, list):
        return [_rewritten(item, change) for item in node]
    if isinstance(node, dict):
        return change({key: _rewritten(inner, change) for key, inner in node.items()})
    return node


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for inner in hint.__annotations__.values() if is_typeddict(hint) else get_args(hint):
        yield from _parts(inner)


def _tag(value: str) -> Schema:
    # With a default, a generated client fills it in.
    return {"type": "string", "const": value, "default": value}


def _nullable(inner: Schema, outer: Schema) -> Schema:
    both = inner | outer
    if "$ref" in both:
        return _reference(both, is_nullable=True)
    if "type" in inner and "enum" not in inner:
        return both | {"type": [inner["type"], "null"]}
    return {"oneOf": [inner, _NULL], **outer}


def _reference(node: Schema, *, is_nullable: bool = False) -> Schema:
    """Generators of clients ignore whatever stands beside a `$ref`."""
    link = {"$ref": node["$ref"]}
    notes: Schema = {key: node[key] for key in ("description", "default") if key in node}
    if is_nullable:
        return {"oneOf": [link, _NULL], **notes}
    return {"allOf": [link], **notes} if notes else link
