from games.models.heartbeat import Heartbeat
from games.models.match import Game, Match, Status
from games.models.seat import Invitation, Seat
from games.models.turn import Turn, TurnKind

__all__ = ["Game", "Heartbeat", "Invitation", "Match", "Seat", "Status", "Turn", "TurnKind"]
