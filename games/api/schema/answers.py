"""What a route answers with, for `extend_schema`."""

from typing import Any

from games.api.schema.problems import Refusals, refusal_answers
from games.core.shapes import Link, Shape, ref, shape
from games.serializers.match import UserJson


def answers(body: Shape, *statuses: int, refusals: Refusals = ()) -> dict[Any, Any]:
    """`refusals` are the route's own: 409s and 422s, and a 404 for something not in its path."""
    return {**dict.fromkeys(statuses or (200,), ref(body)), **refusal_answers(refusals)}


def file_answers(
    media_type: str, refusals: Refusals = (), *, binary: bool = False
) -> dict[Any, Any]:
    content = {"type": "string", "format": "binary"} if binary else {"type": "string"}
    return {(200, media_type): content, **refusal_answers(refusals)}


def list_of(name: str, item: Any, **more: Any) -> Shape:
    """The shape of what `listed` sends."""
    page: type = shape(name, **more, results=list[item], next=Link | None)
    return page


USERS = list_of("UserList", UserJson)
