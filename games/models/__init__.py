from games.models.chat import Message, Note, Room
from games.models.chore import Chore
from games.models.club import (
    Admission,
    Announcement,
    Candidate,
    Club,
    ClubNews,
    Joining,
    Membership,
    Role,
)
from games.models.club_address import ClubAddress
from games.models.feed import EventType, Feed, FeedEvent
from games.models.heartbeat import Heartbeat
from games.models.league import Division, League, Placing, Season, Signup
from games.models.lease import Lease
from games.models.log import LogEntry, LogKind
from games.models.mail import QueuedMail
from games.models.match import Closure, Match, Queue, Status, Unrated
from games.models.notice import Channel, Notice, NoticeKind, PushDevice
from games.models.presence import Presence
from games.models.rating import Rating, Rerating
from games.models.report import Outcome, Reason, Report, Topic
from games.models.round import Round, Table
from games.models.seat import Invitation, Seat
from games.models.series import DateChange, Series, SeriesEvent
from games.models.staff_action import HIDDEN, HiddenText, Measure, StaffAction
from games.models.standings import StoredStandings
from games.models.tournament import Entrant, EntryState, Format, Stage, Tournament
from games.models.turn import Turn, TurnKind
from games.models.vacation import Vacation
from games.models.webhook import ClubEventType, ClubMessage, Delivery, Webhook, WebhookFormat

__all__ = [
    "HIDDEN",
    "Admission",
    "Announcement",
    "Candidate",
    "Channel",
    "Chore",
    "Closure",
    "Club",
    "ClubAddress",
    "ClubEventType",
    "ClubMessage",
    "ClubNews",
    "DateChange",
    "Delivery",
    "Division",
    "Entrant",
    "EntryState",
    "EventType",
    "Feed",
    "FeedEvent",
    "Format",
    "Heartbeat",
    "HiddenText",
    "Invitation",
    "Joining",
    "League",
    "Lease",
    "LogEntry",
    "LogKind",
    "Match",
    "Measure",
    "Membership",
    "Message",
    "Note",
    "Notice",
    "NoticeKind",
    "Outcome",
    "Placing",
    "Presence",
    "PushDevice",
    "Queue",
    "QueuedMail",
    "Rating",
    "Reason",
    "Report",
    "Rerating",
    "Role",
    "Room",
    "Round",
    "Season",
    "Seat",
    "Series",
    "SeriesEvent",
    "Signup",
    "StaffAction",
    "Stage",
    "Status",
    "StoredStandings",
    "Table",
    "Topic",
    "Tournament",
    "Turn",
    "TurnKind",
    "Unrated",
    "Vacation",
    "Webhook",
    "WebhookFormat",
]
