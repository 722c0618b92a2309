"""Getting into a club. Every change to who is in one is made under the lock on its row."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import SafeMode, User
from accounts.relations import blocked_with, blockers_of
from games.actions.clubs.news import drop_candidate, tell
from games.actions.clubs.safe_members import mark
from games.actions.limits import CLUB_JOINS
from games.actions.players.parting import part_from_strangers
from games.errors import ClubFull, Forbidden, NotFound
from games.models import Admission, Candidate, Club, ClubNews, Joining, Role
from games.models.club import MAX_CLUBS_EACH, MAX_MEMBERS, MAX_REQUESTS, MAX_SAFE_MEMBERS
from games.queries.club_access import (
    admission_of,
    is_code,
    is_member,
    load_as_organiser,
    load_from_outside,
    organisers_of,
)
from games.queries.free_text import reached_among
from games.queries.players import player_named
from games.queries.strangers import without_strangers


@transaction.atomic
def join_club(club_id: str, user: User, now: datetime, code: str = "") -> Club:
    """Joins, or asks to. Twice is harmless."""
    club = load_from_outside(club_id, user, code, lock=True)
    if is_member(club.id, user):
        return club
    if user.is_guest:
        raise Forbidden(gettext("Joining a club needs an account. Sign up first."))
    admission = admission_of(club.id, user)
    is_invited = admission == Admission.INVITED
    blocking_owners = club.memberships.filter(role=Role.OWNER, user__in=blockers_of(user))
    if admission == Admission.BANNED or (not is_invited and blocking_owners.exists()):
        raise Forbidden(gettext("You cannot join this club."))
    if club.joining == Joining.LINK and not (is_invited or is_code(club, code)):
        raise Forbidden(gettext("Joining this club needs its current link. Ask an organiser."))
    if is_invited or club.joining != Joining.REQUEST:
        CLUB_JOINS.spend(user, now)
        _add(club, user, now)
    elif admission is None:
        CLUB_JOINS.spend(user, now)
        _request(club, user, now)
    return club


def admit(club: Club, user: User, now: datetime, *, to_organise: bool = False) -> None:
    """Grants their request. The club must be locked."""
    _add(club, user, now, to_organise=to_organise)
    tell(club, [user], ClubNews.ADMITTED, now)


@transaction.atomic
def refuse(club_id: str, organiser: User, name: str, now: datetime) -> Club:
    club, user = load_as_organiser(club_id, organiser, lock=True), player_named(name)
    if admission_of(club.id, user) != Admission.REQUESTED:
        raise NotFound(gettext("That player is not waiting to join this club."))
    drop_candidate(club, user)
    tell(club, [user], ClubNews.REFUSED, now)
    return club


def invite(
    club: Club, users: Collection[User], now: datetime, by: User | None = None
) -> list[User]:
    """Returns the newly invited, who need no link or approval. The club must be locked.

    It silently skips members, the banned, and whoever has a block with the inviter, and children
    to whom the inviter is a stranger.
    """
    users = without_strangers(by, users) if by else users
    known = club.candidates.filter(user__in=users).exclude(state=Admission.REQUESTED)
    skipped = {
        *known.values_list("user", flat=True),
        *club.memberships.filter(user__in=users).values_list("user", flat=True),
        *(blocked_with(by).values_list("pk", flat=True) if by else ()),
    }
    able = (user for user in dict.fromkeys(users) if user.is_active and not user.is_guest)
    invitees = [user for user in able if user.pk not in skipped and not user.is_site_bot]
    for asking in club.candidates.filter(user__in=invitees).select_related("user"):
        drop_candidate(club, asking.user)
    Candidate.objects.bulk_create(
        Candidate(club=club, user=user, state=Admission.INVITED, at=now) for user in invitees
    )
    tell(club, reached_among(invitees, club), ClubNews.INVITED, now)
    return invitees


def make_safe(member: User, now: datetime) -> None:
    """An ordinary member of a safe club."""
    mark([member.pk], SafeMode.CLUB)
    member.refresh_from_db(fields=["safe_mode", "safe_lock"])
    transaction.on_commit(lambda: part_from_strangers(member, now, withdraws=False), robust=True)


def hold_account(user: User) -> None:
    """Until the transaction ends, so that deleting it cannot miss a club that it is joining."""
    if not User.objects.select_for_update(no_key=True).get(pk=user.pk).is_active:
        raise Forbidden(gettext("That account is closed."))


def check_has_room_for_a_club(user: User) -> None:
    if user.memberships.count() >= MAX_CLUBS_EACH:
        detail = gettext("A player can be in %(most)s clubs at most.")
        raise Forbidden(detail % {"most": MAX_CLUBS_EACH})


def _add(club: Club, user: User, now: datetime, *, to_organise: bool = False) -> None:
    hold_account(user)
    check_has_room_for_a_club(user)
    if club.memberships.count() >= (most := MAX_SAFE_MEMBERS if club.safe else MAX_MEMBERS):
        raise ClubFull(gettext("A club can have %(most)s members.") % {"most": most})
    drop_candidate(club, user)
    club.memberships.create(user=user, joined_at=now)
    if club.safe and not to_organise:
        make_safe(user, now)


def _request(club: Club, user: User, now: datetime) -> None:
    hold_account(user)
    check_has_room_for_a_club(user)
    if club.candidates.filter(state=Admission.REQUESTED).count() >= MAX_REQUESTS:
        raise ClubFull(gettext("Too many people are waiting to join this club. Try again later."))
    club.candidates.create(user=user, state=Admission.REQUESTED, at=now)
    tell(club, organisers_of(club.id), ClubNews.REQUESTED, now)
