"""A few matches played through the site's own actions, for the rest to be copied from."""

from datetime import datetime, timedelta
from itertools import count
from random import Random

from django.db import transaction

from accounts.models import User
from games.actions.live.racing import referee_for
from games.actions.live.refereeing import store_race
from games.actions.matches.change import end, record, save
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.seating import seat_player, start_if_full
from games.antsy.bots.greedy import choose_turn
from games.antsy.rules.moves import Entry
from games.models import Closure, Game, Status
from games.queries.match import LoadedMatch
from games.queries.presence import Presence
from games.speedy_ants.rules.race import Phase
from games.speedy_ants.rules.timing import Attempt

_numbers = count()


@transaction.atomic
def original(game: str, seats: int, status: str, now: datetime) -> LoadedMatch:
    match = new_table(NewMatch(game), seats, now)
    number = next(_numbers)
    match.seed = f"{number:064x}"
    match.save(force_insert=True)
    loaded = LoadedMatch(match, [], [])
    for seat in range(1 if status in (Status.OPEN, Status.ABORTED) else seats):
        seat_player(loaded, User.objects.create_user(f"original{number}x{seat}"), now)
    start_if_full(loaded, now)
    if status == Status.ABORTED:
        end(loaded, Status.ABORTED, Closure.CANCELLED, now)
    elif status != Status.OPEN:
        play = _race if game == Game.SPEEDY_ANTS else _take_turns
        play(loaded, 16 if status == Status.ACTIVE else 1000, now)
    save(loaded)
    return loaded


def _take_turns(loaded: LoadedMatch, most: int, now: datetime) -> None:
    rng = Random(0)
    while (position := loaded.position) and position.turn < most:
        if (seat := position.table.to_move) is None:
            return
        record(loaded, Entry(seat, "turn", choose_turn(position.view(seat), rng, "easy")), now)


def _race(loaded: LoadedMatch, most: int, now: datetime) -> None:
    race, rng = loaded.race, Random(0)
    assert race is not None
    race.ready = list(race.people)
    for seat_row in loaded.seats:
        seat_row.absent_since = None
    while race.phase != Phase.OVER and loaded.match.turn < most:
        now += timedelta(seconds=3)
        referee = referee_for(loaded, Presence([], [], False), now)
        for seat in race.people if race.phase == Phase.RACE else ():
            card, reaction_ms = race.table.target(seat), rng.randrange(900, 3000)
            referee.grab(seat, Attempt(race.table.round, card, referee.now, reaction_ms))
        referee.advance()
        store_race(loaded, referee, now)
