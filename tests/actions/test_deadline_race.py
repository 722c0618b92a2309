"""A turn and a time-out at the deadline. The second begins before the first has committed."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction

from games.actions.turn_based.deadlines import time_out
from games.actions.turn_based.turns import play_turn
from games.errors import MatchNotActive
from games.models import Match
from tests.support.client import start_with_turn_of
from tests.support.locks import is_anyone_waiting, on_its_own_connection
from tests.support.site import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


class Race:
    def __init__(self, mover, other):
        self.mover, self.match = mover, start_with_turn_of(mover, other, turn_seconds=60)
        self.deadline = Match.objects.get().deadline

    def turn(self):
        match, steps = self.match, self.match["legal_steps"][:1]
        play_turn(match["id"], self.mover.user.pk, match["turn"], steps, self.deadline)

    def time_out(self):
        time_out(self.match["id"], self.deadline)

    def run(self, first, second):
        with ThreadPoolExecutor(1) as thread, transaction.atomic():
            first()
            late = thread.submit(on_its_own_connection, second)
            wait_for(lambda: late.done() or is_anyone_waiting())
        return late.exception()

    def outcome(self):
        stored = self.mover.history(self.match)[self.match["turn"] :]
        return self.mover.view(self.match)["status"], [entry["kind"] for entry in stored]


def test_a_turn_that_is_first_stands_and_nobody_is_timed_out(al, bo):
    race = Race(al, bo)
    assert race.run(race.turn, race.time_out) is None
    assert race.outcome() == ("active", ["turn"])


def test_a_time_out_that_is_first_stands_and_the_turn_is_refused(al, bo):
    race = Race(al, bo)
    assert isinstance(race.run(race.time_out, race.turn), MatchNotActive)
    assert race.outcome() == ("finished", ["timeout"])
