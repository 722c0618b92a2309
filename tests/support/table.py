"""A live table driven as its referee would, on a clock that the test moves."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from games.actions.live.leases import renew_lease
from games.actions.live.table import Need, RefereedTable
from games.actions.live.verdicts import commit_together
from games.actions.sweep import sweep
from games.core.instants import to_ms
from games.core.latency import allowance
from games.models import Heartbeat, Match
from games.queries.match import load_match
from games.speedy_ants.rules.timing import Attempt
from tests.support.client import start


class LiveTable:
    def __init__(self, match, *connected):
        self.match, self.id, self.now = match, match["id"], timezone.now()
        self.round_trips, self.refereed, self.has_room = {}, None, True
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
        self.round_trips[player] = round_trip
        self.refereed = self.refereed or RefereedTable(self.id, uuid4())
        self.step()

    def disconnect(self, player):
        del self.round_trips[player]
        self.step()

    def begin(self):
        for player in self.round_trips:
            self.step(lambda table, player=player: table.mark_ready(player.user.pk, self.now))
        self.wait(3.5)

    def wait(self, seconds):
        """The site is up all the while, and sweeps at the end."""
        self.now += timedelta(seconds=seconds)
        Heartbeat.objects.update_or_create(id=1, defaults={"at": self.now})
        self.step()
        sweep(self.now)

    def crash(self, seconds):
        """Every process dies, and the site is back after this long."""
        self.round_trips, self.refereed = {}, None
        self.now += timedelta(seconds=seconds)
        sweep(self.now)

    def grab(self, player, reaction=900, *, report=None, miss_by=0, round_trip=0, late=0):
        """The server reads it `late`."""
        race = self.race
        card = race.table.target(self.seat(player)) + miss_by
        elapsed = reaction + round_trip + late
        timing = race.since + elapsed, elapsed, round_trip, report, late
        attempt = Attempt(race.table.round, card, *timing)
        self.now += timedelta(milliseconds=max(attempt.arrived_at - to_ms(self.now), 0))
        self.step(lambda table: table.play(player.user.pk, attempt._asdict(), self.now))

    def win(self, player, **how):
        """Every round, to the end."""
        while self.row.status == "active":
            if self.race.phase == "race":
                self.grab(player, **how)
            self.wait(3)
        return player.view(self.match)

    def step(self, act=None, *, hears_of_changes=True):
        if (table := self.refereed) is None:
            return
        table.stopped_until = renew_lease(table.lease, self.now).stopped_until
        table.allowances = {p.user.pk: allowance(trip) for p, trip in self.round_trips.items()}
        table.has_room = self.has_room
        is_changed = hears_of_changes and self.row.version != table.stored_version
        if (is_changed or table.is_stale) and not table.store(self.now):
            self.refereed = None
            return
        if act:
            act(table)
        need = table.advance(self.now)
        if need == Need.WRITE and commit_together([table.pending(self.now)]):
            table.written()
        elif need != Need.NOTHING and not table.store(self.now):
            self.refereed = None
        if self.refereed and table.is_active and table.loaded.progress.ending:
            self.step()
