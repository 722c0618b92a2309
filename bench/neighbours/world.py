"""What is on the site before the measuring begins. It runs in the site's own `shell`."""

import json
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from games.actions.matches.rerating import recompute_ratings
from games.actions.tournaments.chores import work_off
from games.actions.tournaments.directing import start
from games.models import Entrant, Match, Rating, Rerating, Seat, Status

RATED_MATCHES, HOOKED_BOTS = 3000, 5


@transaction.atomic
def build(large_event: str, round_robin: str, entrants: int) -> None:
    """Straight into the database, which is quicker than thousands of requests."""
    field = User.objects.bulk_create(User(username=f"entrant{n}") for n in range(entrants))
    for event, users in [(large_event, field), (round_robin, field[:40])]:
        rows = (Entrant(tournament_id=event, user=user, state="entered") for user in users)
        Entrant.objects.bulk_create(rows)
    owner = User.objects.get(username="hooked")
    bots = [
        User.objects.create_user(f"hooked{n}", is_bot=True, owner=owner) for n in range(HOOKED_BOTS)
    ]
    (staff := Client()).force_login(User.objects.create_superuser("referee", None))
    _store_history(field[:200], timezone.now() - timedelta(days=30))
    now = timezone.now()
    start(large_event, User.objects.get(username="director"), now)
    work_off(large_event, now, most=entrants)
    tokens = [issue_token(bot, "bench") for bot in bots]
    print(json.dumps({"bots": tokens, "session": staff.session.session_key}))


def _store_history(players: list[User], since: datetime) -> None:
    """Rated results with no ratings yet, so that an annulment has every seat to correct."""
    rng, matches, seats = Random(0), [], []
    for number in range(RATED_MATCHES):
        at = since + timedelta(minutes=number)
        match = Match(game="antsy", rated=True, private=True, seat_count=2, seats_taken=2)
        match.status, match.ended_by, match.position = Status.FINISHED, "resign", {}
        match.created_at = match.started_at = match.ended_at = at
        matches.append(match)
        for place, user in enumerate(rng.sample(players, 2), 1):
            seats.append(Seat(match=match, user=user, number=place - 1, played_place=place))
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)


def report_ratings() -> None:
    if Rerating.objects.exists():
        seats = Seat.objects.exclude(rating_after=None).count()
        print(f"{seats // 2:,} of {RATED_MATCHES:,} matches rated again so far")
    else:
        count, wrong = Rating.objects.count(), recompute_ratings("antsy")
        print(f"{RATED_MATCHES:,} matches rated again; {wrong} of {count} ratings wrong")
