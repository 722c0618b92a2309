"""A few matches played through the site's own actions, for the rest to be copied from."""

from datetime import datetime, timedelta
from itertools import count
from random import Random

from django.db import transaction

from accounts.models import User
from games.actions.create import NewMatch, new_table
from games.actions.live.racing import referee_for
from games.actions.live.store import store_race
from games.actions.seating import seat_player, start_if_full
from games.actions.store import end, record, save
from games.ai.antsy.greedy import choose_turn
from games.models import Closure, Game, Status
from games.queries.presence import Presence
from games.queries.sitting import Sitting
from games.rules.antsy.game import Entry
from games.rules.speedy_ants.race import Phase
from games.rules.speedy_ants.timing import Attempt

_numbers = count()


@transaction.atomic
def original(game: str, seats: int, status: str, now: datetime) -> Sitting:
    match = new_table(NewMatch(game), seats, now)
    number = next(_numbers)
    match.seed = f"{number:064x}"
    match.save(force_insert=True)
    sitting = Sitting(match, [], [])
    for seat in range(1 if status in (Status.OPEN, Status.ABORTED) else seats):
        seat_player(sitting, User.objects.create_user(f"original{number}x{seat}"), now)
    start_if_full(sitting, now)
    if status == Status.ABORTED:
        end(sitting, Status.ABORTED, Closure.CANCELLED, now)
    elif status != Status.OPEN:
        play = _race if game == Game.SPEEDY_ANTS else _take_turns
        play(sitting, 16 if status == Status.ACTIVE else 1000, now)
    save(sitting)
    return sitting


def _take_turns(sitting: Sitting, most: int, now: datetime) -> None:
    rng = Random(0)
    while (position := sitting.position) and position.turn < most:
        if (seat := position.table.to_move) is None:
            return
        record(sitting, Entry(seat, "turn", choose_turn(position.view(seat), rng, "easy")), now)


def _race(sitting: Sitting, most: int, now: datetime) -> None:
    race, rng = sitting.race, Random(0)
    assert race is not None
    race.ready = list(race.people)
    for seat_row in sitting.seats:
        seat_row.absent_since = None
    while race.phase != Phase.OVER and sitting.match.turn < most:
        now += timedelta(seconds=3)
        referee = referee_for(sitting, Presence([], [], False), now)
        for seat in race.people if race.phase == Phase.RACE else ():
            card, reaction_ms = race.table.target(seat), rng.randrange(900, 3000)
            referee.grab(seat, Attempt(race.table.round, card, referee.now, reaction_ms))
        referee.advance()
        store_race(sitting, referee, now)
