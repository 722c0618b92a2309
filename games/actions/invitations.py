"""Invitations that are declined, cancelled or left to expire. Accepting one is joining."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.events import emit
from games.actions.seating import free_seat, start_if_full
from games.actions.store import end, save
from games.errors import Forbidden, MatchNotActive, NotFound
from games.models import Closure, EventType, Status
from games.queries.players import player_named
from games.queries.sitting import Sitting, load_sitting


@transaction.atomic
def decline(match_id: str, user: User, now: datetime) -> Sitting:
    sitting = _open_sitting(match_id, user)
    if user not in sitting.awaited:
        raise Forbidden(gettext("No seat at this table is waiting for you."))
    drop_invitations(sitting, [user], Closure.DECLINED, now)
    return sitting


@transaction.atomic
def cancel_invitation(match_id: str, user: User, name: str, now: datetime) -> Sitting:
    sitting, invitee = _open_sitting(match_id, user), player_named(name)
    if sitting.match.creator_id != user.pk:
        raise Forbidden(gettext("Only the player who opened the table can cancel an invitation."))
    if invitee not in sitting.awaited:
        raise NotFound(gettext("No seat at this table is waiting for that player."))
    drop_invitations(sitting, [invitee], Closure.CANCELLED, now)
    return sitting


@transaction.atomic
def expire(match_id: str, now: datetime) -> None:
    sitting = load_sitting(match_id, lock=True)
    match = sitting.match
    if not match.expires_at or match.expires_at > now:
        return
    if match.queue:
        end(sitting, Status.ABORTED, Closure.EXPIRED, now)
        save(sitting)
    else:
        drop_invitations(sitting, sitting.awaited, Closure.EXPIRED, now)


def remove_from_table(sitting: Sitting, user: User, why: Closure, now: datetime) -> None:
    """Frees their seat at an open table, and keeps none for them."""
    if seat := sitting.seat_of(user.pk):
        free_seat(sitting, seat, now)
    if user in sitting.awaited:
        drop_invitations(sitting, [user], why, now)
    else:
        save(sitting)


def drop_invitations(sitting: Sitting, users: Sequence[User], why: Closure, now: datetime) -> None:
    """Their seats go too, rather than to strangers. The rest play if there are enough."""
    match = sitting.match
    match.invitations.filter(user__in=users).delete()
    sitting.invitees = [user for user in sitting.invitees if user not in users]
    emit(match, users, EventType.TABLE_CLOSED, now)
    if not sitting.awaited:
        match.expires_at = None
    if match.seat_count - len(users) < 2:
        end(sitting, Status.ABORTED, why, now)
    else:
        match.seat_count -= len(users)
        start_if_full(sitting, now)
    save(sitting)


def _open_sitting(match_id: str, actor: User) -> Sitting:
    sitting = load_sitting(match_id, lock=True)
    if sitting.match.status != Status.OPEN:
        raise MatchNotActive(gettext("This table is no longer waiting for players."))
    sitting.actor_id = actor.pk
    return sitting
