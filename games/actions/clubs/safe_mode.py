"""Turning a club's safe mode on and off."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import SafeMode, User
from games.actions.batches import batches_of, giving_way
from games.actions.clubs.departure import after_leaving
from games.actions.clubs.news import take_back, tell
from games.actions.clubs.safe_members import held_by, mark, require_a_password, unmark
from games.actions.limits import SAFE_CLUBS
from games.actions.players.parting import part_from_strangers, with_something_to_end
from games.actions.players.safe_mode import require_password
from games.errors import ClubFull, Forbidden
from games.models import Club, ClubNews, Entrant, Joining, Notice, Role, Signup
from games.models.club import MAX_SAFE_MEMBERS
from games.queries.club_access import load_club, role_in
from games.queries.strangers import held_members


def turn_on(club_id: str, owner: User, now: datetime) -> Club:
    """If it is cut short, it can be sent again."""
    with transaction.atomic():
        club = _load_as_owner(club_id, owner, lock=True)
        require_a_password(owner)
        if club.memberships.count() > MAX_SAFE_MEMBERS:
            detail = gettext("A club in safe mode can have %(most)s members.")
            raise ClubFull(detail % {"most": MAX_SAFE_MEMBERS})
        SAFE_CLUBS.spend(owner, now)
        club.safe, club.joining = True, Joining.REQUEST
        club.save()
        mark(members := held_by(club), SafeMode.CLUB)
    _tell_members(club, now)
    _shut_out_others(club, now)
    for member in with_something_to_end(User.objects.filter(pk__in=members), club):
        part_from_strangers(member, now)
    return club


def turn_off(club_id: str, owner: User, password: str, now: datetime) -> Club:
    """Members stay in safe mode if it is their own, or another club's too."""
    if not (club := _load_as_owner(club_id, owner)).safe:
        return club
    require_password(owner, password, now)  # slow, so before the lock
    with transaction.atomic():
        club = _load_as_owner(club_id, owner, lock=True)
        members = User.objects.filter(pk__in=held_by(club)).order_by("pk")
        locked = list(members.select_for_update(no_key=True))  # as joining another club does
        club.safe = False
        club.save()
        held = set(held_members().filter(user__in=locked).values_list("user", flat=True))
        unmark([u.pk for u in locked if u.safe_mode == SafeMode.CLUB and u.pk not in held])
        take_back(Notice.objects.filter(club=club, club_news=ClubNews.SAFE))
    return club


def _load_as_owner(club_id: str, user: User, *, lock: bool = False) -> Club:
    club = load_club(club_id, user, lock=lock)
    if role_in(club.id, user) != Role.OWNER:
        raise Forbidden(gettext("Only the club's owners can change its safe mode."))
    return club


def _tell_members(club: Club, now: datetime) -> None:
    """They did not ask for it, and would otherwise only find their chat refused."""
    told = Notice.objects.filter(club=club, club_news=ClubNews.SAFE).values("user")
    for batch in batches_of(held_members().filter(club=club).exclude(user__in=told)):
        with giving_way():
            Club.objects.select_for_update(no_key=True).get(pk=club.pk)
            tell(club, [each.user for each in batch.select_related("user")], ClubNews.SAFE, now)


def _shut_out_others(club: Club, now: datetime) -> None:
    """Its events were perhaps open to everybody, who can no longer see them."""
    events = club.tournaments.filter(ended_at=None)
    events.filter(members_only=False).update(members_only=True)
    club.leagues.filter(members_only=False).update(members_only=True)
    entered = Q(pk__in=Entrant.objects.filter(tournament__in=events).values("user"))
    entered |= Q(pk__in=Signup.objects.filter(league__club=club).values("user"))
    for outsider in User.objects.filter(entered).exclude(memberships__club=club):
        after_leaving(club, outsider, now)
