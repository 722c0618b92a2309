"""Taking and freeing seats, and starting the match."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.admission import check_may_sit
from games.actions.events import emit
from games.actions.live.store import deal_race
from games.actions.site_bots import site_bot
from games.actions.store import end, move_to, save
from games.errors import Forbidden, Invalid, MatchNotActive
from games.models import Closure, EventType, Seat, Status, Vacation
from games.models.seat import INVITATION_LASTS
from games.outbound.broadcast import recount_on_commit
from games.queries.sitting import Sitting, load_sitting
from games.rules.antsy.game import deal
from games.rules.antsy.position import Stakes
from games.rules.antsy.ruleset import RULESETS
from games.rules.antsy.seating import Entrant, playing_order


@transaction.atomic
def join_match(match_id: str, user: User, now: datetime, *, burned_ants: bool = False) -> Sitting:
    sitting = load_sitting(match_id, lock=True)
    if sitting.seat_of(user.pk):
        return sitting
    check_may_sit(sitting, user)
    sitting.actor_id = user.pk
    seat_player(sitting, user, now, burned_ants=burned_ants)
    recount_on_commit(user.pk)
    start_if_full(sitting, now)
    save(sitting)
    return sitting


@transaction.atomic
def start_early(match_id: str, user_id: int, bots: Sequence[str], now: datetime) -> Sitting:
    """With those who are seated, and these bots. Asking twice is harmless."""
    sitting = load_sitting(match_id, lock=True)
    match = sitting.match
    sitting.actor_id = sitting.own_seat(user_id).user_id
    if match.creator_id not in (None, user_id):
        raise Forbidden(gettext("Only the player who opened the table can start it."))
    if match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if match.status != Status.OPEN:
        return sitting
    if match.queue:  # a stranger who has gone would fail the ready check for everyone
        for gone in [s for s in sitting.seats if s.absent_since and s.user_id != user_id]:
            free_seat(sitting, gone, now)
    if bots and match.rated:
        raise Invalid.field("bots", gettext("A match with the site's bots cannot be rated."))
    if len(sitting.seats) + len(bots) > match.seat_count:
        raise Invalid.field("bots", gettext("There are not that many free seats."))
    if len(sitting.seats) + len(bots) < 2:
        raise Invalid.field(
            "bots", gettext("Nobody else is here yet. Wait for someone, or add a bot.")
        )
    seat_bots(sitting, bots, now)
    start_as_seated(sitting, now)
    save(sitting)
    return sitting


def seat_player(
    sitting: Sitting, user: User, now: datetime, *, burned_ants: bool = False, bot_level: str = ""
) -> None:
    match = sitting.match
    seat = Seat(match=match, user=user, taken_at=now, burned_ants=burned_ants, bot_level=bot_level)
    if match.is_live and not bot_level:
        seat.absent_since = match.due_at = now  # until a socket says otherwise
    seat.save()
    sitting.seats.append(seat)


def seat_bots(sitting: Sitting, levels: Sequence[str], now: datetime) -> None:
    # Sorted, so that two requests which both create bot accounts cannot deadlock.
    for level in sorted(levels):
        seated_already = sum(seat.bot_level == level for seat in sitting.seats)
        seat_player(sitting, site_bot(level, seated_already), now, bot_level=level)


def free_seat(sitting: Sitting, seat: Seat, now: datetime, ending: str = Closure.CANCELLED) -> None:
    """At an open table, which closes with `ending` if that was its creator's seat or its last."""
    match = sitting.match
    if seat.user_id != match.creator_id:
        sitting.seats.remove(seat)
        seat.delete()
    if seat.user_id == match.creator_id or not sitting.seats:
        end(sitting, Status.ABORTED, ending, now)
        return
    if sitting.awaited:  # a seat that was kept for them is kept again
        match.expires_at = match.expires_at or now + INVITATION_LASTS
    if match.is_live:
        match.due_at = now


def start_if_full(sitting: Sitting, now: datetime) -> None:
    match = sitting.match
    # A live queue's table waits for its timer, which knows who is really there.
    if len(sitting.seats) == match.seat_count and not (match.is_live and match.queue):
        start_as_seated(sitting, now)


def start_as_seated(sitting: Sitting, now: datetime) -> None:
    match, seats = sitting.match, sitting.seats
    entrants = [Entrant(seat.burned_ants, seat.user.birth_year) for seat in seats]
    by_rulebook = match.options.get("first_player") == "rulebook"
    for number, index in enumerate(playing_order(entrants, match.seed, by_rulebook=by_rulebook)):
        seats[index].number = number
    Seat.objects.bulk_update(seats, ["number"])

    emit(match, sitting.awaited, EventType.TABLE_CLOSED, now)
    emit(match, [seat.user for seat in seats], EventType.MATCH_STARTED, now)
    match.status, match.started_at, match.seat_count = Status.ACTIVE, now, len(seats)
    match.expires_at = None
    if match.is_live:
        deal_race(sitting, now)
    else:
        if match.honours_vacation and not (first := sitting.seat_numbered(0)).bot_level:
            _wait_for_vacation(first.user)
        stakes = Stakes.RATED if match.rated else Stakes.CASUAL
        move_to(sitting, deal(RULESETS[match.ruleset], len(seats), match.seed, stakes), now)


def _wait_for_vacation(first_mover: User) -> None:
    """One that is starting or ending just now cannot yet see this match, so we must see it."""
    first_mover.vacation = Vacation.objects.select_for_update().get_or_create(user=first_mover)[0]
