from games.antsy.models import Review, ReviewStatus
from games.models.chat import Message, Note, Room
from games.models.connection import Connection
from games.models.feed import EventType, Feed, FeedEvent
from games.models.flag import FairPlayFlag
from games.models.heartbeat import Heartbeat
from games.models.log import LogEntry, LogKind
from games.models.mail import QueuedMail
from games.models.match import Closure, Game, Match, Queue, Status
from games.models.notice import Channel, Notice, NoticeKind, PushDevice
from games.models.rating import Rating
from games.models.report import Outcome, Reason, Report
from games.models.round import Round, Table
from games.models.seat import Invitation, Seat
from games.models.tournament import Entrant, EntryState, Format, Stage, Tournament
from games.models.turn import Turn, TurnKind
from games.models.vacation import Vacation
from games.models.webhook import Delivery, Webhook
from games.speedy_ants.models import PracticeRun

__all__ = [
    "Channel",
    "Closure",
    "Connection",
    "Delivery",
    "Entrant",
    "EntryState",
    "EventType",
    "FairPlayFlag",
    "Feed",
    "FeedEvent",
    "Format",
    "Game",
    "Heartbeat",
    "Invitation",
    "LogEntry",
    "LogKind",
    "Match",
    "Message",
    "Note",
    "Notice",
    "NoticeKind",
    "Outcome",
    "PracticeRun",
    "PushDevice",
    "Queue",
    "QueuedMail",
    "Rating",
    "Reason",
    "Report",
    "Review",
    "ReviewStatus",
    "Room",
    "Round",
    "Seat",
    "Stage",
    "Status",
    "Table",
    "Tournament",
    "Turn",
    "TurnKind",
    "Vacation",
    "Webhook",
]
