"""Taking and freeing the seats of an open table."""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.matches.admission import check_may_sit
from games.actions.matches.change import Change
from games.actions.matches.ending import abort
from games.actions.matches.starting import start_as_seated, start_if_full
from games.errors import Forbidden, Invalid, MatchNotActive
from games.models import Closure, Seat, Status
from games.models.seat import INVITATION_LASTS
from games.queries.match import LoadedMatch, load_match


@transaction.atomic
def join_match(
    match_id: str, user: User, now: datetime, *, burned_ants: bool = False
) -> LoadedMatch:
    loaded = load_match(match_id, lock=True)
    if loaded.seat_of(user.pk):
        return loaded
    check_may_sit(loaded, user)
    change = Change(loaded, now, user.pk)
    seat_player(change, user, burned_ants=burned_ants)
    change.recounted.add(user.pk)
    start_if_full(change)
    return change.save()


@transaction.atomic
def start_early(match_id: str, user_id: int, bots: Sequence[str], now: datetime) -> LoadedMatch:
    """Starts with those who are seated, plus these bots. Asking twice is harmless."""
    loaded = load_match(match_id, lock=True)
    match = loaded.match
    change = Change(loaded, now, loaded.own_seat(user_id).user_id)
    if match.creator_id not in (None, user_id):
        raise Forbidden(gettext("Only the player who opened the table can start it."))
    if match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if match.status != Status.OPEN:
        return loaded
    if match.queue:  # an absent stranger would fail the ready check for everyone
        for gone in [s for s in loaded.seats if s.absent_since and s.user_id != user_id]:
            free_seat(change, gone)
    if bots and match.rated:
        raise Invalid.field("bots", gettext("A match with the site's bots cannot be rated."))
    if len(loaded.seats) + len(bots) > match.seat_count:
        raise Invalid.field("bots", gettext("There are not that many free seats."))
    if len(loaded.seats) + len(bots) < 2:
        raise Invalid.field(
            "bots", gettext("Nobody else is here yet. Wait for someone, or add a bot.")
        )
    seat_bots(change, bots)
    start_as_seated(change)
    return change.save()


def seat_player(
    change: Change, user: User, *, burned_ants: bool = False, bot_level: str = ""
) -> None:
    match, now = change.match, change.now
    seat = Seat(match=match, user=user, taken_at=now, burned_ants=burned_ants, bot_level=bot_level)
    if match.is_live and not bot_level:
        seat.absent_since = match.due_at = now  # until their socket connects
    seat.save()
    change.loaded.seats.append(seat)


def seat_bots(change: Change, levels: Sequence[str]) -> None:
    # Sorted, so that two requests which both create bot accounts cannot deadlock.
    for level in sorted(levels):
        seated_already = sum(seat.bot_level == level for seat in change.loaded.seats)
        seat_player(change, _site_bot(level, seated_already), bot_level=level)


def free_seat(change: Change, seat: Seat, ending: str = Closure.CANCELLED) -> None:
    """The table closes with `ending` if that was its creator's seat, or its last."""
    loaded, match = change.loaded, change.match
    if seat.user_id != match.creator_id:
        loaded.seats.remove(seat)
        seat.delete()
    if seat.user_id == match.creator_id or not loaded.seats:
        abort(change, ending)
        return
    if loaded.awaited:  # an invitee who leaves is awaited again
        match.expires_at = match.expires_at or change.now + INVITATION_LASTS
    if match.is_live:
        match.due_at = change.now


def _site_bot(level: str, seated_already: int) -> User:
    # No player can register these names, because they hold a space.
    name = f"{level.capitalize()} Bot" + (f" {seated_already + 1}" if seated_already else "")
    defaults = {"is_bot": True, "password": make_password(None)}
    return User.objects.get_or_create(username=name, defaults=defaults)[0]
