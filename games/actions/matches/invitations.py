"""Invitations that are declined, cancelled or left to expire. Accepting one is joining."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.integrations.feed import emit
from games.actions.matches.change import end, save
from games.actions.matches.seating import free_seat, start_if_full
from games.errors import Forbidden, MatchNotActive, NotFound
from games.models import Closure, EventType, Status
from games.queries.match import LoadedMatch, load_match
from games.queries.players import player_named


@transaction.atomic
def decline(match_id: str, user: User, now: datetime) -> LoadedMatch:
    loaded = _lock_open_table(match_id, user)
    if user not in loaded.awaited:
        raise Forbidden(gettext("No seat at this table is waiting for you."))
    drop_invitations(loaded, [user], Closure.DECLINED, now)
    return loaded


@transaction.atomic
def cancel_invitation(match_id: str, user: User, name: str, now: datetime) -> LoadedMatch:
    loaded, invitee = _lock_open_table(match_id, user), player_named(name)
    if loaded.match.creator_id != user.pk:
        raise Forbidden(gettext("Only the player who opened the table can cancel an invitation."))
    if invitee not in loaded.awaited:
        raise NotFound(gettext("No seat at this table is waiting for that player."))
    drop_invitations(loaded, [invitee], Closure.CANCELLED, now)
    return loaded


@transaction.atomic
def expire(match_id: str, now: datetime) -> None:
    loaded = load_match(match_id, lock=True)
    match = loaded.match
    if not match.expires_at or match.expires_at > now:
        return
    if match.queue:
        end(loaded, Status.ABORTED, Closure.EXPIRED, now)
        save(loaded)
    else:
        drop_invitations(loaded, loaded.awaited, Closure.EXPIRED, now)


def remove_from_table(loaded: LoadedMatch, user: User, why: Closure, now: datetime) -> None:
    """Frees their seat at an open table, and keeps none for them."""
    if seat := loaded.seat_of(user.pk):
        free_seat(loaded, seat, now)
    if user in loaded.awaited:
        drop_invitations(loaded, [user], why, now)
    else:
        save(loaded)


def drop_invitations(
    loaded: LoadedMatch, users: Sequence[User], why: Closure, now: datetime
) -> None:
    """Their seats go too, rather than to strangers. The rest play if there are enough."""
    match = loaded.match
    match.invitations.filter(user__in=users).delete()
    loaded.invitees = [user for user in loaded.invitees if user not in users]
    emit(match, users, EventType.TABLE_CLOSED, now)
    if not loaded.awaited:
        match.expires_at = None
    if match.seat_count - len(users) < 2:
        end(loaded, Status.ABORTED, why, now)
    else:
        match.seat_count -= len(users)
        start_if_full(loaded, now)
    save(loaded)


def _lock_open_table(match_id: str, actor: User) -> LoadedMatch:
    loaded = load_match(match_id, lock=True)
    if loaded.match.status != Status.OPEN:
        raise MatchNotActive(gettext("This table is no longer waiting for players."))
    loaded.actor_id = actor.pk
    return loaded
