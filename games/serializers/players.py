"""Players as JSON: what anyone may see, and what only they may."""

from datetime import datetime, time
from typing import Annotated, TypedDict
from urllib.parse import urlsplit

from django.utils import timezone

from accounts.models import RelationKind, User
from games.core.game_type import Json
from games.core.registry import GAMES
from games.core.shapes import Time, doc, keyed, like, words
from games.models import (
    Channel,
    Message,
    NoticeKind,
    PushDevice,
    Rating,
    Reason,
    Report,
    Room,
    Topic,
    Vacation,
)
from games.models.vacation import YEARLY_VACATION
from games.queries.completion import RECENT, RECENT_MATCHES, completion_of
from games.queries.players import Totals, head_to_head, records
from games.queries.ratings import ratings_of
from games.scoring.ratings import Skill
from games.serializers.encoding import from_row, time_json
from games.serializers.match import UserJson, user_json
from games.serializers.ratings import listing_json, skill_json
from games.serializers.safe_mode import PhraseName, phrase_text

RoomName = Annotated[str, words("Room", Room)]
TimeOfDay = Annotated[str, doc(pattern=r"^\d\d:\d\d$")]
_CHANNELS = keyed("ChannelsByNotice", NoticeKind.values, keyed("Channels", Channel.values, bool))


class CompletionJson(TypedDict):
    finished: Annotated[int, doc("Resigning counts as finishing.")]
    timed_out: int


class ProfileJson(UserJson):
    owner: Annotated[str | None, doc("The person behind a bot account.")]
    closed: Annotated[bool, doc("Suspended or deleted.")]
    joined_at: Time | None
    vacation_until: Time | None
    ratings: Annotated[Json, like("RatingByGame")]
    leaderboards: Annotated[Json, like("ListingByGame")]
    records: Annotated[Json, like("RecordByGame")]
    completion: Annotated[
        CompletionJson,
        doc(f"Of their last {RECENT_MATCHES} matches against people, within {RECENT.days} days."),
    ]
    head_to_head: Annotated[Json | None, like("HeadToHeadByGame")]
    relations: Annotated[
        list[Annotated[str, words("RelationKind", RelationKind)]], doc("The caller's choices.")
    ]


class PreferencesJson(TypedDict):
    time_zone: str | None
    birth_year: int | None
    auto_vacation: bool
    notices: Annotated[Json, like(_CHANNELS)]
    digest_at: Annotated[TimeOfDay | None, doc("When the day's one mail goes out.")]
    quiet_from: TimeOfDay | None
    quiet_until: TimeOfDay | None
    mail_seen_turns: bool


class VacationJson(TypedDict):
    until: Annotated[Time | None, doc("When a running one would use the balance up.")]
    seconds_left: int
    seconds_a_year: int


class DeviceJson(TypedDict):
    id: int
    endpoint: str
    service: str
    created_at: Time


class MessageJson(TypedDict):
    id: int
    match: str
    room: RoomName
    author: UserJson
    text: Annotated[str, doc("A set phrase is in the reader's language.")]
    phrase: PhraseName | None
    held: Annotated[bool, doc("Strangers cannot read it until its author is trusted.")]
    at: Time


class NoteJson(TypedDict):
    text: str


class ReportJson(TypedDict):
    id: int
    player: Annotated[str, doc("Empty if it has a `topic`.")]
    topic: Annotated[str, words("ReportTopic", Topic)] | None
    topic_id: str | None
    reason: Annotated[str, words("ReportReason", Reason)]
    text: str
    match: str | None
    at: Time


def profile_json(player: User, viewer: User | None) -> ProfileJson:
    other, now = viewer if viewer != player else None, timezone.now()
    ratings = ratings_of(player)
    return {
        **user_json(player),
        "owner": player.owner.username if player.owner and not player.deleted_at else None,
        "closed": not player.is_active,
        "joined_at": None if player.deleted_at else time_json(player.date_joined),
        "vacation_until": time_json(Vacation.of(player).until),
        "ratings": {game: skill_json(rating.skill) for game, rating in ratings.items()},
        "leaderboards": {game: listing_json(rating, now) for game, rating in ratings.items()},
        "records": {game: record._asdict() for game, record in records(player, viewer).items()},
        "completion": from_row(CompletionJson, completion_of(player)),
        "head_to_head": (
            {game: tally._asdict() for game, tally in head_to_head(other, player).items()}
            if other
            else None
        ),
        "relations": _relations(other, player) if other else [],
    }


def bare_profile_json(player: User, viewer: User) -> ProfileJson:
    """As if they had never played, for a viewer who may know no more than their name."""
    unrated = Rating(**Skill()._asdict())
    return {
        **user_json(player),
        "owner": None,
        "closed": False,
        "joined_at": None,
        "vacation_until": None,
        "ratings": dict.fromkeys(GAMES, skill_json(unrated.skill)),
        "leaderboards": dict.fromkeys(GAMES, listing_json(unrated, timezone.now())),
        "records": dict.fromkeys(GAMES, Totals()._asdict()),
        "completion": CompletionJson(finished=0, timed_out=0),
        "head_to_head": None,
        "relations": _relations(viewer, player),
    }


def _relations(viewer: User, player: User) -> list[str]:
    chosen = set(viewer.relations.filter(other=player).values_list("kind", flat=True))
    return [kind for kind in RelationKind.values if kind in chosen]


def preferences_json(user: User) -> PreferencesJson:
    return {
        "time_zone": user.time_zone or None,
        "birth_year": user.birth_year,
        "auto_vacation": Vacation.of(user).automatic,
        "notices": {
            kind: {channel: user.wants(kind, channel) for channel in Channel.values}
            for kind in NoticeKind.values
        },
        "digest_at": _clock_time(user.digest_at),
        "quiet_from": _clock_time(user.quiet_from),
        "quiet_until": _clock_time(user.quiet_until),
        "mail_seen_turns": user.mail_seen_turns,
    }


def vacation_json(vacation: Vacation, now: datetime) -> VacationJson:
    return {
        "until": time_json(vacation.until),
        "seconds_left": int(vacation.balance(now).total_seconds()),
        "seconds_a_year": int(YEARLY_VACATION.total_seconds()),
    }


def device_json(device: PushDevice) -> DeviceJson:
    return from_row(DeviceJson, device, service=urlsplit(device.endpoint).hostname)


def message_json(message: Message) -> MessageJson:
    phrase = message.phrase or None
    said = {"phrase": phrase, "text": phrase_text(phrase) if phrase else message.text}
    return from_row(
        MessageJson,
        message,
        **said,
        held=message.is_held,
        match=message.match_id,
        author=user_json(message.author),
    )


def report_json(report: Report) -> ReportJson:
    """It does not say who answers for a thing, which the reporter may have no right to know."""
    player = "" if report.topic else report.subject.username
    about = {"topic": report.topic or None, "topic_id": report.topic_id or None}
    return from_row(ReportJson, report, player=player, match=report.match_id, **about)


def _clock_time(time_of_day: time | None) -> str | None:
    return None if time_of_day is None else time_of_day.isoformat("minutes")
