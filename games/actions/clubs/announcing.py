"""Announcements. Members are told a batch at a time, so that a large club holds nobody up."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import Relation, RelationKind, User
from games.actions.batches import delete_in_batches, try_each
from games.actions.idempotency import digest_of_text, made_earlier
from games.actions.integrations.club_news import post_to_club
from games.actions.limits import CLUB_ANNOUNCEMENTS
from games.actions.notices.writing import notify_of_club
from games.actions.user_text import paragraphs
from games.errors import Invalid
from games.models import Announcement, Club, ClubEventType, ClubNews
from games.queries.club_access import load_as_organiser
from games.queries.free_text import (
    TextKind,
    check_may_write,
)

TOLD_AT_ONCE = 100
_BATCHES_A_SWEEP = 2


@transaction.atomic
def announce(club_id: str, author: User, text: str, now: datetime, key: str = "") -> Announcement:
    """A repeat with the same idempotency `key` returns the first request's announcement."""
    club, digest = load_as_organiser(club_id, author, lock=True), digest_of_text(text)
    if earlier := made_earlier(club.announcements.filter(author=author), key, digest):
        return earlier
    if not (text := paragraphs(text)):
        raise Invalid.field("text", gettext("Write something first."))
    check_may_write(author, TextKind.CLUB_ANNOUNCEMENT, text)
    CLUB_ANNOUNCEMENTS.spend(author, now)
    announcement = club.announcements.create(
        author=author, text=text, at=now, idempotency_key=key, request_digest=digest, told_up_to=0
    )
    post_to_club(club.id, ClubEventType.ANNOUNCEMENT, now, announcement=announcement)
    _tell_next(announcement)
    return announcement


def retract(club_id: str, user: User, announcement_id: int) -> Club:
    """Twice is harmless."""
    with transaction.atomic():
        club = load_as_organiser(club_id, user, lock=True)
        chosen = club.announcements.filter(pk=announcement_id)
        chosen.update(told_up_to=None)
    for announcement in chosen:
        delete_in_batches(announcement.notices.all())
    chosen.delete()
    return club


def sweep_announcements() -> None:
    untold = Announcement.objects.exclude(told_up_to=None).order_by("told_up_to", "at")
    try_each(untold.values_list("club", "pk")[:_BATCHES_A_SWEEP], lambda ids: _go_on(*ids))


@transaction.atomic
def _go_on(club_id: str, announcement_id: int) -> None:
    club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
    untold = club.announcements.exclude(told_up_to=None).select_for_update(no_key=True)
    if announcement := untold.filter(pk=announcement_id).first():
        _tell_next(announcement)


def _tell_next(announcement: Announcement) -> None:
    club, author = announcement.club, announcement.author_id
    not_listening = Relation.objects.filter(other=author).exclude(kind=RelationKind.FOLLOW)
    members = User.objects.filter(memberships__club=club, pk__gt=announcement.told_up_to or 0)
    wanted = members.exclude(pk=author).exclude(pk__in=not_listening.values("user"))
    batch = list(wanted.order_by("pk")[:TOLD_AT_ONCE])
    notify_of_club(club, batch, ClubNews.ANNOUNCED, announcement.at, announcement)
    announcement.told_up_to = batch[-1].pk if len(batch) == TOLD_AT_ONCE else None
    announcement.save(update_fields=["told_up_to"])
