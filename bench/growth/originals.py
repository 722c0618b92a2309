"""A few matches played through the site's own actions, for the rest to be copied from."""

from datetime import datetime, timedelta
from itertools import count
from random import Random
from typing import Any

from django.db import transaction

from accounts.models import User
from games.actions.live.refereeing import live_game, record_play
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.ending import abort
from games.actions.matches.seating import seat_player
from games.actions.matches.starting import start_if_full
from games.actions.turn_based.turns import apply_entry
from games.antsy.bots.levels import choose_turn
from games.antsy.rules.steps import step_to_json
from games.core.game_type import Entry
from games.core.instants import to_ms
from games.core.live_game import Conditions
from games.models import Closure, Status
from games.queries.match import LoadedMatch
from games.speedy_ants.rules.race import Phase
from games.speedy_ants.rules.timing import Attempt

_numbers = count()


@transaction.atomic
def original(game: str, seats: int, status: str, now: datetime) -> LoadedMatch:
    options = {"ruleset": "antsy-1"} if game == "antsy" else {}  # whose matches store more turns
    match = new_table(NewMatch(game, options=options), seats, now)
    number = next(_numbers)
    match.seed = f"{number:064x}"
    match.save(force_insert=True)
    change = Change(LoadedMatch(match, [], []), now)
    for seat in range(1 if status in (Status.OPEN, Status.ABORTED) else seats):
        seat_player(change, User.objects.create_user(f"original{number}x{seat}"))
    start_if_full(change)
    if status == Status.ABORTED:
        abort(change, Closure.CANCELLED)
    elif status != Status.OPEN:
        play = _race if match.is_live else _take_turns
        play(change, 16 if status == Status.ACTIVE else 1000)
    return change.save()


def _take_turns(change: Change, most: int) -> None:
    rng = Random(0)
    while (position := change.loaded.position) and position.turn < most:
        if (seat := position.table.to_move) is None:
            return
        steps = choose_turn(position.view(seat), rng, "easy")
        apply_entry(change, Entry(seat, "turn", [step_to_json(step) for step in steps]))
        change.save()


def _race(change: Change, most: int) -> None:
    loaded, race, rng = change.loaded, change.loaded.position, Random(0)
    race.ready = list(race.people)
    for seat_row in loaded.seats:
        seat_row.absent_since = None
    while race.phase != Phase.OVER and loaded.match.turn < most:
        change.now += timedelta(seconds=3)
        game = live_game(loaded.match)
        referee: Any = game.referee(race, loaded.match.seed, to_ms(change.now), Conditions({}, {}))
        for seat in race.people if race.phase == Phase.RACE else ():
            card, reaction_ms = race.table.target(seat), rng.randrange(900, 3000)
            referee.grab(seat, Attempt(race.table.round, card, referee.now, reaction_ms))
        referee.advance()
        record_play(change, referee.entries, referee.due_at())
        change.save()
