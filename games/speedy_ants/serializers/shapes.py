"""Speedy Ants' part of the API's schema."""

from typing import Annotated, Any, Literal, NotRequired

from games.core.shapes import Shapes, SocketShape, StepJson, doc, enum, like, shape, union, words
from games.serializers.frames import ConnectionsFrame, PingFrame, ReadyFrame
from games.serializers.match import EntryJson
from games.serializers.records import RecordEntryJson, Sealed
from games.speedy_ants import NAME
from games.speedy_ants.daily.serializers import DailyResultJson, RunFrame
from games.speedy_ants.rules.table import Count, Ending
from games.speedy_ants.serializers.frames import GrabFrame, RevealFrame, VerdictFrame
from games.speedy_ants.serializers.practice import PracticeRunJson
from games.speedy_ants.serializers.review import ReviewJson
from games.speedy_ants.serializers.state import RaceStateJson, VerdictJson

_ROUND = shape(
    "RoundEntry",
    VerdictJson,
    EntryJson,
    seat=Annotated[int | None, doc("The winner's.")],
    kind=Literal["round"],
    steps=Annotated[list[StepJson], doc(maxItems=0)],
    void=NotRequired[Annotated[bool, doc("As in the verdict. Left out of the oldest rounds.")]],
)
_LEAVING = Annotated[str, words("DepartureKind", [Ending.RESIGN, Ending.TIMEOUT])]
_RECORDED = [
    shape("RaceRecordRound", _ROUND, Sealed),
    shape("RaceRecordDeparture", RecordEntryJson, kind=_LEAVING),
]
_ANT = {"value": 16, "colour": "orange"}
_GRAB = {"card": 18, "reaction_ms": 1432}
_VERDICT = {
    "round": 3,
    "winner": 1,
    "grabs": [{"seat": 1, **_GRAB, "right": True}],
    "ant": _ANT,
    "targets": [18, 18],
    "margin_ms": None,
    "returned": False,
    "void": False,
}

SHAPES = Shapes(
    state=RaceStateJson,
    endings=Ending,
    record={
        "deal": shape("RaceRecordDeal", anthill=list[int]) | None,
        "history": list[Annotated[Any, like(union("RaceRecordEntry", _RECORDED))]],
    },
    result={"won": Annotated[list[list[int]] | None, doc("Each seat's ants.")]},
    entries=[_ROUND],
    review=ReviewJson,
    export={"practice": list[PracticeRunJson], "daily_races": list[DailyResultJson]},
    server_frames=[RevealFrame, VerdictFrame],
    client_frames=[GrabFrame],
    sockets={
        "/ws/daily-race/runs/{id}": SocketShape(
            "DailyRun",
            "Plays your run of a daily race. It refuses everybody else.",
            server=[RunFrame, RevealFrame, VerdictFrame, ConnectionsFrame, PingFrame],
            client=[ReadyFrame, GrabFrame],
        )
    },
    prefix="Race",
    enums=[enum("CountedAnts", Count)],
    examples={
        "CreateMatch": [{"game": NAME, "seats": 4, "options": {"count": "own", "pause_ms": 1000}}],
        "QuickPlay": [{"game": NAME}],
        "RevealFrame": [{"type": "reveal", "round": 3, "ant": _ANT}],
        "GrabFrame": [{"type": "grab", "round": 3, **_GRAB}],
        "VerdictFrame": [{"type": "verdict", **_VERDICT}],
    },
)
