"""Notices in words, the same in the inbox, in mail and in a push."""

from typing import Annotated, TypedDict

from django.urls import reverse
from django.utils.translation import gettext

from games.core.shapes import Time, doc, words
from games.models import Closure, Match, Notice, NoticeKind, Status, TurnKind
from games.serializers.club_notices import club_notice_path, club_notice_text, named_club
from games.serializers.encoding import from_row
from games.serializers.staff_actions import staff_action_text
from games.serializers.tournament_log import log_entry_text
from games.serializers.wording import names, ordinal


class CountsJson(TypedDict):
    my_turn: int
    unread: int
    table: Annotated[str | None, doc("Your running live match in a tournament.")]


class NoticeJson(TypedDict):
    id: int
    kind: Annotated[str, words("NoticeKind", NoticeKind)]
    text: str
    path: Annotated[str, doc("The page that it is about.")]
    match: str | None
    tournament: str | None
    club: str | None
    at: Time
    read: bool


def notice_json(notice: Notice) -> NoticeJson:
    """For a row that came through `with_subjects`."""
    tournament = notice.log_entry.tournament_id if notice.log_entry else None
    about = {"path": notice_path(notice), "match": notice.match_id, "tournament": tournament}
    own = {"id": notice.public_id, "text": notice_text(notice), "read": notice.is_read}
    club = named_club(notice)
    return from_row(NoticeJson, notice, club=club.id if club else None, **own, **about)


def notice_path(notice: Notice) -> str:
    if notice.staff_action:
        return notice.staff_action.path or reverse("inbox")
    if notice.club_id:
        return club_notice_path(notice)
    subject = notice.log_entry.tournament if notice.log_entry else notice.match
    return subject.get_absolute_url() if subject else reverse("dashboard")


def notice_text(notice: Notice) -> str:
    if notice.staff_action:
        return staff_action_text(notice.staff_action, notice.user)
    if notice.club_id:
        return club_notice_text(notice)
    match, log_entry = notice.match, notice.log_entry
    if log_entry:
        is_named = getattr(notice, "names_event", True)  # `with_subjects` decides for a child
        event = {"event": log_entry.tournament.name if is_named else gettext("Tournament")}
        if notice.kind == NoticeKind.INVITATION:
            event["host"] = (log_entry.subject or log_entry.tournament.director).username
            return gettext("%(host)s invites you to the tournament “%(event)s”.") % event
        return gettext("%(event)s: %(news)s") % {**event, "news": log_entry_text(log_entry)}
    if match is None:
        return gettext("You were about to run out of time, so your vacation has started.")
    seats = match.seats.all()
    own = next((seat for seat in seats if seat.user_id == notice.user_id), None)
    facts = {
        "game": match.get_game_display(),
        "names": names(seat.user for seat in seats if seat is not own),
        "host": names(seat.user for seat in seats if seat.user_id == match.creator_id),
        "place": ordinal(own.place) if own and own.place else "",
    }
    match notice.kind:
        case NoticeKind.YOUR_TURN:
            text = gettext("It is your turn against %(names)s.")
        case NoticeKind.TIME_LOW:
            text = gettext("Your time is running low against %(names)s.")
        case NoticeKind.INVITATION:
            text = gettext("%(host)s invites you to play %(game)s.")
        case _:
            text = _result(match, own.place if own else None)
    return text % facts


def _result(match: Match, place: int | None) -> str:
    if match.status == Status.ACTIVE:
        return gettext("You ran out of time against %(names)s.")
    if place == 1:
        return gettext("You came first against %(names)s.")
    if place:
        return gettext("Your match against %(names)s is over. You came %(place)s.")
    if match.status == Status.FINISHED:
        return gettext("Your match against %(names)s is over, and counts as not played.")
    match match.ended_by:
        case Closure.DECLINED:
            return gettext("Your invitation to play %(game)s was declined.")
        case Closure.EXPIRED:
            return gettext("Your %(game)s table has closed, since nobody came in time.")
        case Closure.CANCELLED:
            return gettext("The %(game)s table at which you had a seat was cancelled.")
        case Closure.ANNULLED:
            return gettext("Your match against %(names)s was annulled.")
        case Closure.TOURNAMENT_CANCELLED:
            return gettext("Your match against %(names)s was called off with its tournament.")
        case TurnKind.RESIGN:
            return gettext("Your match against %(names)s is off: a player resigned during setup.")
        case TurnKind.TIMEOUT:
            return gettext("Your match against %(names)s is off: time ran out during setup.")
    return gettext("Your match against %(names)s was called off.")
