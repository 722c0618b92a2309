"""What the database refuses, whatever the code does."""

import pytest
from django.db import IntegrityError

from games.models import Match, Seat, Turn
from tests.support.client import start_past_setup

MISTAKES = {
    "overfull": lambda: Match.objects.update(
        status="open", to_move=None, deadline=None, seats_taken=3
    ),
    "playing a seat short": lambda: Match.objects.update(seats_taken=1),
    "alone in public": lambda: Match.objects.update(seat_count=1, seats_taken=1),
    "finished but still waiting": lambda: Match.objects.update(status="finished"),
    "a clock of one second": lambda: Match.objects.update(turn_seconds=1),
    "seated twice": lambda: Seat.objects.update(user=Seat.objects.first().user),
    "one number for two seats": lambda: Seat.objects.update(number=0),
    "a turn stored twice": lambda: Turn.objects.update(number=0),
    "an unknown kind of entry": lambda: Turn.objects.update(kind="nap"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_database_refuses(al, bo, mistake):
    start_past_setup(al, bo)
    with pytest.raises(IntegrityError):
        MISTAKES[mistake]()
