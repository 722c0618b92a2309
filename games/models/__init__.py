from games.models.connection import Connection
from games.models.flag import FairPlayFlag
from games.models.heartbeat import Heartbeat
from games.models.match import Game, Match, Queue, Status
from games.models.practice import PracticeRun
from games.models.seat import Invitation, Seat
from games.models.turn import Turn, TurnKind

__all__ = [
    "Connection",
    "FairPlayFlag",
    "Game",
    "Heartbeat",
    "Invitation",
    "Match",
    "PracticeRun",
    "Queue",
    "Seat",
    "Status",
    "Turn",
    "TurnKind",
]
