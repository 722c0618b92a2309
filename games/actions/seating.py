"""Taking a seat, and starting the match when the last one is taken."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.actions.store import move_to, save
from games.errors import Forbidden, MatchFull, MatchNotActive
from games.models import Seat, Status
from games.queries.sitting import Sitting, load_sitting
from games.rules.antsy.game import deal
from games.rules.antsy.position import Stakes
from games.rules.antsy.ruleset import RULESETS
from games.rules.antsy.seating import Entrant, playing_order


@transaction.atomic
def join_match(match_id: str, user: User, now: datetime, *, burned_ants: bool = False) -> Sitting:
    sitting = load_sitting(match_id, lock=True)
    match = sitting.match
    if sitting.seat_of(user.pk):
        return sitting
    if match.is_over:
        raise MatchNotActive("This match is over.")
    if match.status != Status.OPEN:
        raise MatchFull("Every seat at this table is taken.")
    if user not in sitting.awaited and not sitting.unreserved_seats:
        raise Forbidden("The free seats at this table are kept for invited players.")
    if match.rated and any(seat.user.is_bot != user.is_bot for seat in sitting.seats):
        raise Forbidden("People and bot accounts cannot share a rated match.")
    seat_player(sitting, user, burned_ants=burned_ants)
    start_if_full(sitting, now)
    save(sitting)
    return sitting


def seat_player(
    sitting: Sitting, user: User, *, burned_ants: bool = False, bot_level: str = ""
) -> None:
    seat = Seat(match=sitting.match, user=user, burned_ants=burned_ants, bot_level=bot_level)
    seat.save()
    sitting.seats.append(seat)


def start_if_full(sitting: Sitting, now: datetime) -> None:
    match, seats = sitting.match, sitting.seats
    if len(seats) < match.seat_count:
        return
    entrants = [Entrant(seat.burned_ants, seat.user.birth_year) for seat in seats]
    by_rulebook = match.options["first_player"] == "rulebook"
    for number, index in enumerate(playing_order(entrants, match.seed, by_rulebook=by_rulebook)):
        seats[index].number = number
    Seat.objects.bulk_update(seats, ["number"])

    match.status, match.started_at = Status.ACTIVE, now
    stakes = Stakes.RATED if match.rated else Stakes.CASUAL
    move_to(sitting, deal(RULESETS[match.ruleset], match.seat_count, match.seed, stakes), now)
