"""The frames of a race."""

from typing import Annotated, Literal, NotRequired, TypedDict

from games.core.shapes import doc
from games.speedy_ants.rules.cards import CARDS
from games.speedy_ants.serializers.state import AntJson, VerdictJson


class RevealFrame(TypedDict):
    """The race for an ant is on."""

    type: Literal["reveal"]
    round: int
    ant: AntJson


class VerdictFrame(VerdictJson):
    """A round has been decided and stored."""

    type: Literal["verdict"]


class GrabFrame(TypedDict):
    """In Speedy Ants, once a round."""

    type: Literal["grab"]
    round: Annotated[int, doc("The reveal's.")]
    card: Annotated[int, doc("A value.", minimum=CARDS[0], maximum=CARDS[-1])]
    reaction_ms: NotRequired[Annotated[float | None, doc("By your own clock.")]]
