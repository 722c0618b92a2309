"""Makes the benchmark's matches, inside the throwaway site's `manage.py shell`."""

import json
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from bench.turns.load import FIRST_TURN, TURNS
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.seating import seat_player
from games.actions.matches.starting import start_if_full
from games.actions.turn_based.turns import apply_entry
from games.antsy.bots.levels import choose_turn
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.rules.steps import step_to_json
from games.core import game_type
from games.queries.match import LoadedMatch


def print_plans(tables: int, heats: int) -> None:
    """A table replays one game in a new match for each heat, so the bot thinks only once."""
    plans = [_plan(f"{n}", *game, heats) for n, game in enumerate(islice(_long_games(), tables))]
    print(json.dumps(plans))


def _long_games() -> Iterator[tuple[str, list[Move]]]:
    """On the slower mat, where many matches last long enough."""
    for number in count():
        seed, history = f"{number:064x}", list[Move]()
        position, rng = deal(ANTSY_1, 2, seed), Random(number)
        while (seat := position.table.to_move) is not None:
            if len(history) == FIRST_TURN + TURNS:
                yield seed, history
                break
            history.append(Move(seat, "turn", choose_turn(position.view(seat), rng, "medium")))
            position = play(position, history[-1], seed)


@transaction.atomic
def _plan(name: str, seed: str, history: list[Move], heats: int) -> dict[str, Any]:
    users = [User.objects.create_user(f"bench{name}{letter}") for letter in "ab"]
    sittings = [_past_its_opening(users, seed, history) for _ in range(heats)]
    return {
        "tokens": [issue_token(sittings[0].seat_numbered(n).user, "bench") for n in (0, 1)],
        "matches": [loaded.match.id for loaded in sittings],
        "turns": [(entry.seat, [step_to_json(step) for step in entry.steps]) for entry in history],
    }


def _past_its_opening(users: list[User], seed: str, history: list[Move]) -> LoadedMatch:
    now = timezone.now()
    match = new_table(NewMatch("antsy", options={"ruleset": ANTSY_1.name}), 2, now)
    match.seed, match.creator = seed, users[0]
    match.save(force_insert=True)
    change = Change(LoadedMatch(match, [], []), now)
    for user in users:
        seat_player(change, user)
    start_if_full(change)
    for seat, kind, steps in history[:FIRST_TURN]:
        apply_entry(change, game_type.Entry(seat, kind, [step_to_json(step) for step in steps]))
    return change.save()
