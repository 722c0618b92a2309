"""Setting a club up, and changing its details."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User, new_signup_code
from games.actions.clubs.membership import check_has_room_for_a_club, hold_account
from games.actions.clubs.safe_members import require_a_password
from games.actions.idempotency import digest_of, made_earlier
from games.actions.limits import NEW_CLUBS
from games.actions.user_text import one_line, paragraphs
from games.errors import Forbidden, Invalid
from games.models import Club, Joining, Role
from games.queries.club_access import load_as_organiser, load_club
from games.queries.free_text import (
    TextKind,
    check_may_describe,
    words_of,
)


@dataclass(frozen=True)
class NewClub:
    name: str
    description: str = ""
    joining: str | None = None  # by default open, or by link if it is private
    private: bool = False
    safe: bool = False


@transaction.atomic
def create_club(owner: User, terms: NewClub, now: datetime, key: str = "") -> Club:
    """A repeat with the same idempotency `key` returns the first request's club."""
    if owner.is_guest:
        raise Forbidden(gettext("Starting a club needs an account. Sign up first."))
    if owner.is_bot:
        raise Forbidden(gettext("A bot account can be a member of a club, but cannot run one."))
    hold_account(owner)
    digest = digest_of(terms) if key else ""
    if earlier := made_earlier(Club.objects.filter(creator=owner), key, digest):
        return load_club(earlier.id, owner)
    if terms.safe:
        require_a_password(owner)
    club = Club(private=terms.private, safe=terms.safe, creator=owner, created_at=now)
    club.idempotency_key, club.request_digest = key, digest
    usual = Joining.REQUEST if terms.safe else Joining.LINK if terms.private else Joining.OPEN
    joining = terms.joining or usual
    _describe(club, terms.name, terms.description, joining)
    check_may_describe(owner, TextKind.CLUB, club)
    check_has_room_for_a_club(owner)
    NEW_CLUBS.spend(owner, now)
    club.save(force_insert=True)
    club.memberships.create(user=owner, role=Role.OWNER, joined_at=now)
    return club


@transaction.atomic
def edit_club(club_id: str, user: User, **changes: str) -> Club:
    """Changes `name`, `description` and `joining`."""
    club = load_as_organiser(club_id, user, lock=True)
    kept = {"name": club.name, "description": club.description, "joining": club.joining}
    before = words_of(club)
    _describe(club, **(kept | changes))
    check_may_describe(user, TextKind.CLUB, club, before)
    club.save()
    return club


@transaction.atomic
def renew_code(club_id: str, user: User) -> Club:
    club = load_as_organiser(club_id, user, lock=True)
    club.code = new_signup_code()
    club.save()
    return club


def _describe(club: Club, name: str, description: str, joining: str) -> None:
    club.name, club.description, club.joining = one_line(name), paragraphs(description), joining
    if not club.name:
        raise Invalid.field("name", gettext("Give the club a name."))
    if club.safe and joining != Joining.REQUEST:
        detail = gettext("A club in safe mode is joined by request, so that no stranger gets in.")
        raise Invalid.field("joining", detail)
    if club.private and joining == Joining.OPEN:
        detail = gettext("A private club cannot be open to anyone. Choose by link or by request.")
        raise Invalid.field("joining", detail)
