"""A live table driven through the actions, on a clock that the test moves."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from games.actions.live import presence
from games.actions.live.refereeing import mark_ready
from games.actions.sweep import sweep
from games.core.instants import to_ms
from games.models import Connection, Heartbeat, Match
from games.queries.match import load_match
from games.speedy_ants.actions import grab
from games.speedy_ants.rules.timing import Attempt
from tests.support.client import start


class LiveTable:
    def __init__(self, match, *connected):
        self.match, self.id, self.now, self.keys = match, match["id"], timezone.now(), {}
        for player in connected:
            self.connect(player)

    @classmethod
    def racing(cls, *players, **fields):
        """At the first reveal."""
        table = cls(start(*players, game="speedy_ants", **fields)[0], *players)
        table.begin()
        return table

    @property
    def row(self):
        return Match.objects.get(pk=self.id)

    @property
    def race(self):
        return load_match(self.id).position

    def seat(self, player):
        return load_match(self.id).number_of(player.user.pk)

    def connect(self, player, round_trip=0):
        self.keys[player] = uuid4()
        presence.record_connection(self.id, player.user.pk, self.keys[player], round_trip, self.now)

    def disconnect(self, player):
        presence.drop_connection(self.id, self.keys.pop(player), self.now)

    def begin(self):
        for player in self.keys:
            mark_ready(self.id, player.user.pk, self.now)
        self.wait(3.5)

    def wait(self, seconds):
        """The site is up all the while, and sweeps at the end."""
        self.now += timedelta(seconds=seconds)
        Connection.objects.filter(pk__in=self.keys.values()).update(renewed_at=self.now)
        Heartbeat.objects.update_or_create(id=1, defaults={"at": self.now})
        sweep(self.now)

    def crash(self, seconds):
        """Every process dies, and the site is back after this long."""
        self.keys = {}
        self.now += timedelta(seconds=seconds)
        sweep(self.now)

    def grab(self, player, reaction=900, *, report=None, miss_by=0, round_trip=0):
        race = self.race
        card = race.table.target(self.seat(player)) + miss_by
        elapsed = reaction + round_trip
        attempt = Attempt(race.table.round, card, race.since + elapsed, elapsed, round_trip, report)
        self.now += timedelta(milliseconds=max(attempt.arrived_at - to_ms(self.now), 0))
        grab(self.id, player.user.pk, attempt, self.now)

    def win(self, player, **how):
        """Every round, to the end."""
        while self.row.status == "active":
            if self.race.phase == "race":
                self.grab(player, **how)
            self.wait(3)
        return player.view(self.match)
