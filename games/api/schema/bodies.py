"""Request bodies are described as strictly as they are read."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from rest_framework.serializers import CharField

from games.api.fields import Body
from games.api.schema.parts import Schema


class StrictInput(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.fields.Input"
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Schema:
        schema: Schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        for name, field in self.target.fields.items():
            if isinstance(field, CharField) and not field.allow_blank:
                schema["properties"][name].setdefault("minLength", 1)
        if isinstance(self.target, Body):
            schema["additionalProperties"] = False
        return schema
