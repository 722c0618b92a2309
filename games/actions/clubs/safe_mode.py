"""Turning a club's safe mode on and off."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.models import SafeMode, User
from accounts.subqueries import in_subquery
from games.actions.batches import giving_way
from games.actions.clubs.announcing import TOLD_AT_ONCE
from games.actions.clubs.departure import after_leaving
from games.actions.clubs.news import take_back, tell
from games.actions.clubs.safe_members import held_by, mark, require_a_password, unmark
from games.actions.limits import SAFE_CLUBS
from games.actions.players.parting import part_from_strangers, with_something_to_end
from games.actions.players.safe_mode import require_password
from games.errors import ClubFull, Forbidden
from games.models import Club, ClubNews, Entrant, Joining, Notice, Role, Signup
from games.models.club import MAX_SAFE_MEMBERS
from games.outbound.broadcast import shut_out_on_commit
from games.outbound.jobs import queue_job
from games.queries.club_access import is_member, load_club, role_in
from games.queries.strangers import held_members

SETTLED_AT_ONCE = 10  # people, in the request. A job does the rest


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
        mark(held_by(club), SafeMode.CLUB)
        shut_out_on_commit(club.id)
    # Its events were perhaps open to everybody, who can no longer see them.
    club.tournaments.filter(ended_at=None, members_only=False).update(members_only=True)
    club.leagues.filter(members_only=False).update(members_only=True)
    _tell_members(club, now)
    if not settle(club.id, now, most=SETTLED_AT_ONCE):
        queue_job("games.settle_safe_club", club.id, share=owner.person_id)
    return club


def settle(club_id: str, now: datetime, most: int | None = None) -> bool:
    """Shuts out others, and parts members from strangers. Returns whether it came to them all.

    Safe mode is enforced meanwhile: this only ends what was pending.
    """
    is_safe = Club.objects.filter(pk=club_id, safe=True, closed_at=None)
    if (club := is_safe.first()) is None:
        return True
    members = User.objects.filter(pk__in=held_by(club))
    concerned = [*_outsiders(club), *with_something_to_end(members, club)]
    for user in concerned[:most]:
        if not is_safe.exists():
            return True
        if is_member(club.id, user):
            part_from_strangers(user, now, withdraws=False)
        else:
            after_leaving(club, user, now)
    return most is None or len(concerned) <= most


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
    untold = list(User.objects.filter(pk__in=held_by(club)).exclude(pk__in=told))
    for start in range(0, len(untold), TOLD_AT_ONCE):
        with giving_way():
            Club.objects.select_for_update(no_key=True).get(pk=club.pk)
            tell(club, untold[start : start + TOLD_AT_ONCE], ClubNews.SAFE, now)


def _outsiders(club: Club) -> QuerySet[User]:
    entries = Entrant.objects.filter(tournament__club=club, tournament__ended_at=None)
    signups = Signup.objects.filter(league__club=club)
    entered = in_subquery("pk", entries.values("user")) | in_subquery("pk", signups.values("user"))
    return User.objects.filter(entered).exclude(memberships__club=club)
