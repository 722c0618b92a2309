"""Completes the document that drf-spectacular makes of the routes and their requests."""

from typing import Any

from games.api.schema.components import Components
from games.api.schema.games import game_shapes
from games.api.schema.problems import add_problems
from games.api.schema.sockets import frame_error_codes, sockets
from games.core.game_type import BOT_LEVELS
from games.core.registry import GAMES
from games.core.shapes import Component, Schema, enum


def complete(result: Schema, **kwargs: Any) -> Schema:
    add_problems(result)
    result["x-sockets"] = sockets()
    requests = [Component(*each) for each in result["components"].pop("schemas").items()]
    components = Components()
    for each in (*requests, enum("BotLevel", BOT_LEVELS), frame_error_codes(), *game_shapes()):
        components.add(each)
    document: Schema = components.with_named_enums(components.linked(result))
    document["components"]["schemas"] = schemas = {
        name: schema if "enum" in schema else components.with_named_enums(schema)
        for name, schema in sorted(components.schemas.items())
    }
    for game in GAMES.values():
        for name, examples in game.shapes.examples.items():
            schemas[name].setdefault("examples", []).extend(examples)
    return document
