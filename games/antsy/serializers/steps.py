"""The schemas of steps, derived from the rules' own classes."""

from dataclasses import MISSING, fields
from typing import Annotated, Any, Literal, NotRequired

from games.antsy.rules.steps import STEP_TYPES, Step
from games.antsy.serializers.state import HillName, SegmentName, TileName
from games.core.shapes import closed, doc, shape

_CELL = {"x": Annotated[int, doc("Grows east.")], "y": Annotated[int, doc("Grows south.")]}
_SIDES = "The sides with a pathway, each once, such as `NES`."
_INFECTED = closed(shape("InfectedCell", **_CELL))
_FIELDS: dict[str, Any] = {
    "hill": HillName,
    "mulligan": Annotated[bool, doc(default=False)],
    "to": SegmentName,
    "segment": SegmentName,
    "tile": TileName,
    "give": TileName,
    "openings": Annotated[str, doc(_SIDES, pattern="^[NESWnesw]{1,4}$")],
    "infect": Annotated[_INFECTED, doc("Where a repaired infection moves on to.")],
    "seat": Annotated[int, doc("The other player's.")],
}


def _step_shape(step_type: type[Step]) -> Any:
    hints: dict[str, Any] = {"do": Literal[step_type.do]}
    for field in fields(step_type):
        own = _CELL if field.name == "cell" else {field.name: _FIELDS[field.name]}
        hints |= own if field.default is MISSING else {field.name: NotRequired[own[field.name]]}
    return closed(shape(f"{step_type.__name__}Step", **hints))


STEPS = [_step_shape(step_type) for step_type in STEP_TYPES.values()]
