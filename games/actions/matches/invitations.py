"""Invitations that are declined, cancelled or left to expire. Accepting one is joining."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.matches.change import Change
from games.actions.matches.ending import abort
from games.actions.matches.seating import free_seat
from games.actions.matches.starting import start_if_full
from games.errors import Forbidden, MatchNotActive, NotFound
from games.models import Closure, EventType, Status
from games.queries.match import LoadedMatch
from games.queries.players import player_named


@transaction.atomic
def decline(match_id: str, user: User, now: datetime) -> LoadedMatch:
    change = _change_open_table(match_id, user, now)
    if user not in change.loaded.awaited:
        raise Forbidden(gettext("No seat at this table is waiting for you."))
    _drop_invitations(change, [user], Closure.DECLINED)
    return change.save()


@transaction.atomic
def cancel_invitation(match_id: str, user: User, name: str, now: datetime) -> LoadedMatch:
    change, invitee = _change_open_table(match_id, user, now), player_named(name)
    if change.match.creator_id != user.pk:
        raise Forbidden(gettext("Only the player who opened the table can cancel an invitation."))
    if invitee not in change.loaded.awaited:
        raise NotFound(gettext("No seat at this table is waiting for that player."))
    _drop_invitations(change, [invitee], Closure.CANCELLED)
    return change.save()


@transaction.atomic
def expire(match_id: str, now: datetime) -> None:
    change = Change.begin(match_id, now)
    if not change.match.expires_at or change.match.expires_at > now:
        return
    if change.match.queue:
        abort(change, Closure.EXPIRED)
    else:
        _drop_invitations(change, change.loaded.awaited, Closure.EXPIRED)
    change.save()


def remove_from_table(loaded: LoadedMatch, user: User, why: Closure, now: datetime) -> None:
    """Frees their seat and drops their invitation. The table must be open and locked."""
    change = Change(loaded, now)
    if seat := loaded.seat_of(user.pk):
        free_seat(change, seat)
    if user in loaded.awaited:
        _drop_invitations(change, [user], why)
    change.save()


def _drop_invitations(change: Change, users: Sequence[User], why: Closure) -> None:
    """Removes their seats too, so that strangers cannot take them. The rest play if they can."""
    loaded, match = change.loaded, change.match
    match.invitations.filter(user__in=users).delete()
    loaded.invitees = [user for user in loaded.invitees if user not in users]
    change.emit(users, EventType.TABLE_CLOSED)
    if not loaded.awaited:
        match.expires_at = None
    if match.seat_count - len(users) < match.game_type.seats[0]:
        abort(change, why)
    else:
        match.seat_count -= len(users)
        start_if_full(change)


def _change_open_table(match_id: str, actor: User, now: datetime) -> Change:
    change = Change.begin(match_id, now, actor.pk)
    if change.match.status != Status.OPEN:
        raise MatchNotActive(gettext("This table is no longer waiting for players."))
    return change
