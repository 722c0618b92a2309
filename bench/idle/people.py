"""Makes the idle players, inside the throwaway site's `manage.py shell`."""

import json
from copy import copy
from datetime import timedelta
from secrets import token_hex

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.sessions import SessionStore
from accounts.tokens import digest
from bench.growth.originals import original
from games.models import Match, Seat, Status
from games.models.match import new_match_id


@transaction.atomic
def print_people(count: int) -> None:
    """Each has a session, a token, and a seat in an Antsy match that is under way."""
    now, store = timezone.now(), SessionStore()
    users = User.objects.bulk_create(User(username=f"idle{number}") for number in range(count))
    loaded = original("antsy", 2, Status.ACTIVE, now)
    people, matches, seats, sessions, tokens = [], list[Match](), [], [], []
    for number, user in enumerate(users):
        if number % 2 == 0:
            matches.append(match := copy(loaded.match))
            match.id, match.to_move = new_match_id(), user
        seats.append(Seat(match=matches[-1], user=user, number=number % 2))
        signed_in = {
            auth.SESSION_KEY: str(user.pk),
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
        }
        key, secret = token_hex(16), token_hex(16)
        sessions.append(Session(key, store.encode(signed_in), now + timedelta(days=1)))
        tokens.append(ApiToken(user=user, label="bench", digest=digest(secret)))
        people.append((f"{settings.SESSION_COOKIE_NAME}={key}", secret, matches[-1].id))
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)
    Session.objects.bulk_create(sessions)
    ApiToken.objects.bulk_create(tokens)
    print(json.dumps({"people": people, "pool": settings.DATABASE_CONNECTIONS}))
