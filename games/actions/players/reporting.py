"""Asking staff to look at a player, or at something that was written."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext

from accounts.models import User
from games.actions.limits import REPORTS
from games.errors import Invalid, NotFound
from games.models import Announcement, Message, Report, Topic
from games.queries.chat import room_of
from games.queries.club_access import load_from_outside, may_see
from games.queries.leagues import load_league
from games.queries.match import load_visible_match
from games.queries.players import player_named
from games.queries.series import load_series
from games.queries.texts import answering_for, texts_in
from games.queries.tournaments import load_visible


def report(
    reporter: User,
    now: datetime,
    *,
    reason: str,
    text: str = "",
    player: str | None = None,
    match: str | None = None,
    message: int | None = None,
    **topics: Any,
) -> Report:
    """Of a `player`, or of one `Topic` by its id."""
    filed = Report(reporter=reporter, reason=reason, text=text, at=now)
    if len(topics) + (player is not None) != 1 or (topics and (match or message is not None)):
        detail = gettext("Name one thing to report: %(fields)s.")
        raise Invalid.field("player", detail % {"fields": ", ".join(["player", *Topic.values])})
    if player is None:
        _about_topic(filed, *topics.popitem())
    else:
        filed.subject = player_named(player)
        filed.quote = filed.subject.username
    if filed.subject == reporter:
        own = gettext("That is you.") if player else gettext("That is your own.")
        raise Invalid.field(filed.topic or "player", own)
    if match is not None:
        filed.match = load_visible_match(match, reporter.pk).match
    if message is not None:
        said = _readable_message(message, filed.subject, reporter)
        filed.message, filed.quote, filed.match = said, said.text, said.match
    REPORTS.spend(reporter, now)
    filed.save()
    return filed


def _about_topic(filed: Report, topic: str, key: Any) -> None:
    loaders: dict[str, Any] = {
        Topic.TOURNAMENT: load_visible,
        Topic.CLUB: load_from_outside,
        Topic.LEAGUE: load_league,
        Topic.SERIES: load_series,
        Topic.ANNOUNCEMENT: _readable_announcement,
    }
    row = loaders[topic](key, filed.reporter)
    filed.topic, filed.topic_id, filed.subject = topic, str(row.pk), answering_for(row)
    filed.quote = "\n".join(each.words for each in texts_in(row))


def _readable_announcement(announcement_id: int, reader: User) -> Announcement:
    found = Announcement.objects.filter(pk=announcement_id).first()
    if found is None or not may_see(found.club_id, reader):
        raise NotFound(gettext("There is no announcement with that id."))
    return found


def _readable_message(message_id: int, author: User, reader: User) -> Message:
    said = Message.objects.filter(pk=message_id, author=author).first()
    if said is None or said.room != _room_for(said, reader):
        raise NotFound(gettext("That player has sent you no such message."))
    return said


def _room_for(said: Message, reader: User) -> str | None:
    try:
        return room_of(load_visible_match(said.match_id, reader.pk), reader)
    except NotFound:
        return None
