"""Leaving a club, by choice or not."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import User
from games.actions.batches import delete_in_batches, giving_way
from games.actions.clubs.closing import mark_closed, wind_up
from games.actions.clubs.news import drop_candidate, take_back, tell
from games.actions.clubs.roles import (
    appoint_heir,
    check_is_not_last_owner,
    is_last_owner,
    membership_of,
)
from games.actions.clubs.safe_members import make_own
from games.actions.clubs.webhooks import hand_over_webhooks, stop_webhooks_of
from games.actions.matches.invitations import remove_from_table
from games.actions.tournaments.entering import take_out
from games.errors import ClubFull, Forbidden, Invalid
from games.models import (
    Admission,
    Closure,
    Club,
    ClubNews,
    Membership,
    Notice,
    Role,
    Status,
)
from games.models.club import MAX_MEMBERS
from games.outbound.broadcast import announce_departure
from games.queries.club_access import admission_of, load_as_organiser, load_from_outside, role_in
from games.queries.lists import awaiting, has_seated
from games.queries.match import load_match
from games.queries.players import player_named
from games.queries.tournaments import load_tournament


def leave_club(club_id: str, user: User, now: datetime) -> Club:
    """Also withdraws a request, or declines an invitation."""
    with transaction.atomic():
        club = load_from_outside(club_id, user, lock=True)
        if membership := club.memberships.filter(user=user).first():
            check_is_not_last_owner(membership)
            _end(club, membership, now)
        elif admission_of(club.id, user) != Admission.BANNED:
            drop_candidate(club, user)
    after_leaving(club, user, now)
    return club


def remove_member(club_id: str, actor: User, name: str, now: datetime) -> Club:
    with transaction.atomic():
        club, user = load_as_organiser(club_id, actor, lock=True), player_named(name)
        _expel(club, actor, membership_of(club, user), now)
    after_leaving(club, user, now)
    return club


def ban(club_id: str, actor: User, name: str, now: datetime) -> Club:
    """Removes them if they are in, and keeps them out."""
    with transaction.atomic():
        club, user = load_as_organiser(club_id, actor, lock=True), player_named(name)
        if user == actor:
            raise Invalid.field("username", gettext("That is you."))
        if club.candidates.filter(state=Admission.BANNED).count() >= MAX_MEMBERS:
            raise ClubFull(gettext("A club can ban %(most)s players.") % {"most": MAX_MEMBERS})
        admission = admission_of(club.id, user)
        if admission != Admission.BANNED:
            drop_candidate(club, user)
            club.candidates.create(user=user, state=Admission.BANNED, at=now)
        if membership := club.memberships.filter(user=user).first():
            _expel(club, actor, membership, now)
        elif admission == Admission.REQUESTED:
            tell(club, [user], ClubNews.REFUSED, now)
    user.signups.filter(league__club=club).delete()
    # Each is locked, entered or not, so that an entry being made this moment is not missed.
    coming = club.tournaments.filter(started_at=None, ended_at=None)
    for tournament_id in list(coming.values_list("id", flat=True)):
        with giving_way():
            if not load_tournament(tournament_id, lock=True).started_at:
                take_out(tournament_id, user, now)
    after_leaving(club, user, now)
    return club


@transaction.atomic
def lift_ban(club_id: str, actor: User, name: str) -> Club:
    club = load_as_organiser(club_id, actor, lock=True)
    club.candidates.filter(user=player_named(name), state=Admission.BANNED).delete()
    return club


def leave_clubs(user: User, now: datetime) -> None:
    """For an account that is being deleted. What it alone owns passes on, or closes."""
    theirs = Q(pk__in=user.memberships.values("club")) | Q(pk__in=user.candidacies.values("club"))
    for club_id in list(Club.objects.filter(theirs).values_list("id", flat=True)):
        with giving_way():
            club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
            drop_candidate(club, user)
            if membership := club.memberships.filter(user=user).first():
                if is_last_owner(membership) and not appoint_heir(club, user, now):
                    mark_closed(club, now)
                _end(club, membership, now)
        if club.closed_at:
            wind_up(club, user, now)
        after_leaving(club, user, now)
    hand_over_webhooks(user)
    delete_in_batches(Notice.objects.filter(announcement__in=user.announcements.all()))
    delete_in_batches(user.announcements.all())


def after_leaving(club: Club, user: User, now: datetime) -> None:
    """Takes them out of what is for members. It is safe to repeat, and holds no lock on the club.

    Matches under way are played out, or an organiser could hand somebody a rated loss.
    """
    user.signups.filter(league__club=club, league__members_only=True).delete()
    events = club.tournaments.filter(members_only=True, ended_at=None, entrants__user=user)
    for tournament_id in list(events.values_list("id", flat=True)):
        with giving_way():
            take_out(tournament_id, user, now)
    tables = club.matches.filter(has_seated(user) | awaiting(user), status=Status.OPEN)
    for match_id in list(tables.values_list("id", flat=True)):
        with giving_way():
            if (loaded := load_match(match_id, lock=True)).match.status == Status.OPEN:
                remove_from_table(loaded, user, Closure.DECLINED, now)
    if club.is_hidden:
        take_back(user.notices.filter(log_entry__tournament__club=club))


def _expel(club: Club, actor: User, membership: Membership, now: datetime) -> None:
    is_own = membership.user_id == actor.pk
    if membership.role != Role.MEMBER and role_in(club.id, actor) != Role.OWNER and not is_own:
        raise Forbidden(gettext("Only the club's owners can remove an owner or an organiser."))
    check_is_not_last_owner(membership)
    _end(club, membership, now)
    if not is_own:
        tell(club, [membership.user], ClubNews.REMOVED, now)


def _end(club: Club, membership: Membership, now: datetime) -> None:
    membership.delete()
    if club.safe:
        make_own([membership.user_id])
    stop_webhooks_of(membership.user_id, club, now)
    take_back(Notice.objects.filter(club=club, user=membership.user_id))
    announce_departure(club.id, membership.user_id)
