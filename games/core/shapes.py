"""How an answer is declared: as a `TypedDict`, which gives its JSON and its OpenAPI schema.

`MatchJson` becomes the component `Match`. Generated clients use such names, so they must stay.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, NotRequired, TypedDict, get_origin

from msgspec import Meta

Schema = dict[str, Any]
COMPONENTS = "#/components/schemas/"


@dataclass(frozen=True)
class Component:
    """A named schema that is not a `TypedDict`."""

    name: str
    schema: Schema


Shape = type | Component | str  # a string names one that is declared elsewhere


class SocketShape(NamedTuple):
    """Pings, pongs and errors are added to its frames."""

    name: str
    description: str
    server: Sequence[Shape]
    client: Sequence[Shape] = ()


class Shapes(NamedTuple):
    """A game's part of the API's schema. That of its options follows from `GameType.options`."""

    state: type
    steps: Sequence[Shape] = ()  # best told apart by a `Literal` in `do`
    endings: Iterable[str] = ()
    rules: Iterable[str] = ()  # that an `IllegalStep` names
    record: Mapping[str, Any] = {}  # the fields that `complete_record` sets, and their types
    result: Mapping[str, Any] = {}  # likewise, in the record's `result`
    entries: Sequence[Shape] = ()  # of the history, where it has `entry_details`
    effects: Sequence[Shape] = ()  # of a turn, best told apart by a `Literal` in `type`
    review: type | None = None
    export: Mapping[str, Any] = {}  # the fields from `export_player`
    server_frames: Sequence[Shape] = ()
    client_frames: Sequence[Shape] = ()
    sockets: Mapping[str, SocketShape] = {}  # those of `socket_routes`, by path
    prefix: str = ""  # of the names that the site makes for it; by default from its own
    enums: Sequence[Component] = ()  # names for the words that its options and requests take
    examples: Mapping[str, Sequence[Any]] = {}  # by component


def name_of(target: Shape) -> str:
    if isinstance(target, Component):
        return target.name
    return (target if isinstance(target, str) else target.__name__).removesuffix("Json")


def ref(target: Shape) -> Schema:
    """Whatever is referred to joins the document's components."""
    return {"$ref": COMPONENTS + target if isinstance(target, str) else target}


def doc(description: str = "", **keywords: Any) -> Meta:
    """For `Annotated`: a description, and any other keywords of JSON Schema."""
    return Meta(description=description or None, extra_json_schema=keywords)


def like(target: Shape, description: str = "") -> Meta:
    """For `Annotated`: this schema, in place of the annotated type's."""
    link = ref(name_of(target))
    return Meta(description=description or None, extra_json_schema=link, extra={"like": target})


def enum(name: str, choices: Iterable[str]) -> Component:
    return Component(name, {"type": "string", "enum": list(dict.fromkeys(map(str, choices)))})


def words(name: str, choices: Iterable[str], description: str = "") -> Meta:
    return like(enum(name, choices), description)


def union(name: str, members: Iterable[Shape], tag: str = "") -> Component:
    """`tag` is the field that tells the members apart."""
    return Component(name, {"oneOf": [ref(member) for member in members], "x-tag": tag})


def shape(name: str, /, *bases: type, **fields: Any) -> Any:
    """A `TypedDict` with these fields, after those of other `TypedDict`s or `NamedTuple`s."""
    inherited = {key: hint for base in bases for key, hint in base.__annotations__.items()}
    for key in (key for base in bases for key in getattr(base, "__optional_keys__", ())):
        if get_origin(inherited[key]) is not NotRequired:  # its class says `total=False`
            inherited[key] = NotRequired[inherited[key]]
    return TypedDict(name, inherited | fields)  # type: ignore[operator]


def closed(sent: Any) -> Any:
    """For a `TypedDict` that clients send: its schema allows no other fields."""
    sent.is_closed = True
    return sent


def keyed(name: str, keys: Iterable[str], value: Any) -> Any:
    return shape(name, **dict.fromkeys(keys, value))


Day = Annotated[str, doc(format="date")]
Time = Annotated[str, doc(format="date-time")]
Real = Annotated[float, doc(format="double")]
Link = Annotated[str, doc(format="uri")]
GameName = Annotated[str, like("Game")]
StepJson = Annotated[dict[str, Any], like("Step")]
