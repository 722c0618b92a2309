"""Taking and freeing seats, and starting the match."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.integrations.feed import emit
from games.actions.live.refereeing import deal_race
from games.actions.matches.admission import check_may_sit
from games.actions.matches.change import end, move_to, save
from games.actions.site_bots import site_bot
from games.antsy.rules.moves import deal
from games.antsy.rules.position import Stakes
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.seating import Entrant, playing_order
from games.errors import Forbidden, Invalid, MatchNotActive
from games.models import Closure, EventType, Seat, Status, Vacation
from games.models.seat import INVITATION_LASTS
from games.outbound.broadcast import recount_on_commit
from games.queries.match import LoadedMatch, load_match


@transaction.atomic
def join_match(
    match_id: str, user: User, now: datetime, *, burned_ants: bool = False
) -> LoadedMatch:
    loaded = load_match(match_id, lock=True)
    if loaded.seat_of(user.pk):
        return loaded
    check_may_sit(loaded, user)
    loaded.actor_id = user.pk
    seat_player(loaded, user, now, burned_ants=burned_ants)
    recount_on_commit(user.pk)
    start_if_full(loaded, now)
    save(loaded)
    return loaded


@transaction.atomic
def start_early(match_id: str, user_id: int, bots: Sequence[str], now: datetime) -> LoadedMatch:
    """With those who are seated, and these bots. Asking twice is harmless."""
    loaded = load_match(match_id, lock=True)
    match = loaded.match
    loaded.actor_id = loaded.own_seat(user_id).user_id
    if match.creator_id not in (None, user_id):
        raise Forbidden(gettext("Only the player who opened the table can start it."))
    if match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if match.status != Status.OPEN:
        return loaded
    if match.queue:  # a stranger who has gone would fail the ready check for everyone
        for gone in [s for s in loaded.seats if s.absent_since and s.user_id != user_id]:
            free_seat(loaded, gone, now)
    if bots and match.rated:
        raise Invalid.field("bots", gettext("A match with the site's bots cannot be rated."))
    if len(loaded.seats) + len(bots) > match.seat_count:
        raise Invalid.field("bots", gettext("There are not that many free seats."))
    if len(loaded.seats) + len(bots) < 2:
        raise Invalid.field(
            "bots", gettext("Nobody else is here yet. Wait for someone, or add a bot.")
        )
    seat_bots(loaded, bots, now)
    start_as_seated(loaded, now)
    save(loaded)
    return loaded


def seat_player(
    loaded: LoadedMatch,
    user: User,
    now: datetime,
    *,
    burned_ants: bool = False,
    bot_level: str = "",
) -> None:
    match = loaded.match
    seat = Seat(match=match, user=user, taken_at=now, burned_ants=burned_ants, bot_level=bot_level)
    if match.is_live and not bot_level:
        seat.absent_since = match.due_at = now  # until a socket says otherwise
    seat.save()
    loaded.seats.append(seat)


def seat_bots(loaded: LoadedMatch, levels: Sequence[str], now: datetime) -> None:
    # Sorted, so that two requests which both create bot accounts cannot deadlock.
    for level in sorted(levels):
        seated_already = sum(seat.bot_level == level for seat in loaded.seats)
        seat_player(loaded, site_bot(level, seated_already), now, bot_level=level)


def free_seat(
    loaded: LoadedMatch, seat: Seat, now: datetime, ending: str = Closure.CANCELLED
) -> None:
    """At an open table, which closes with `ending` if that was its creator's seat or its last."""
    match = loaded.match
    if seat.user_id != match.creator_id:
        loaded.seats.remove(seat)
        seat.delete()
    if seat.user_id == match.creator_id or not loaded.seats:
        end(loaded, Status.ABORTED, ending, now)
        return
    if loaded.awaited:  # a seat that was kept for them is kept again
        match.expires_at = match.expires_at or now + INVITATION_LASTS
    if match.is_live:
        match.due_at = now


def start_if_full(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    # A live queue's table waits for its timer, which knows who is really there.
    if len(loaded.seats) == match.seat_count and not (match.is_live and match.queue):
        start_as_seated(loaded, now)


def start_as_seated(loaded: LoadedMatch, now: datetime) -> None:
    match, seats = loaded.match, loaded.seats
    entrants = [Entrant(seat.burned_ants, seat.user.birth_year) for seat in seats]
    by_rulebook = match.options.get("first_player") == "rulebook"
    for number, index in enumerate(playing_order(entrants, match.seed, by_rulebook=by_rulebook)):
        seats[index].number = number
    Seat.objects.bulk_update(seats, ["number"])

    emit(match, loaded.awaited, EventType.TABLE_CLOSED, now)
    emit(match, [seat.user for seat in seats], EventType.MATCH_STARTED, now)
    match.status, match.started_at, match.seat_count = Status.ACTIVE, now, len(seats)
    match.expires_at = None
    if match.is_live:
        deal_race(loaded, now)
    else:
        if match.honours_vacation and not (first := loaded.seat_numbered(0)).bot_level:
            _wait_for_vacation(first.user)
        stakes = Stakes.RATED if match.rated else Stakes.CASUAL
        move_to(loaded, deal(RULESETS[match.ruleset], len(seats), match.seed, stakes), now)


def _wait_for_vacation(first_mover: User) -> None:
    """One that is starting or ending just now cannot yet see this match, so we must see it."""
    first_mover.vacation = Vacation.objects.select_for_update().get_or_create(user=first_mover)[0]
