"""One drill, from an empty database to its findings."""

import time
from datetime import UTC, datetime
from email import message_from_bytes, policy
from random import Random

from django.db import connection

from antsite.hosting.startup import prepare_database
from bench.drill.checks import answers, history, progress
from bench.drill.checks.finding import Finding
from bench.drill.cluster import CannotGoOnError, Cluster, kill, start, wait_until
from bench.drill.faults import Saboteur, schedule
from bench.drill.players.crowd import Crowd
from bench.drill.scene import Scene
from games.actions.notices.outbox import LEASE

QUICK_SECONDS = 2
_SETTLING_SECONDS = LEASE.total_seconds() + 90


class Drill:
    def __init__(self, cluster: Cluster, seed: int, *, short: bool) -> None:
        self.cluster, self.seed, self.short = cluster, seed, short
        self.scene = Scene([web.port for web in cluster.webs])
        self._began = time.monotonic()

    def run(self) -> list[Finding]:
        prepare_database()
        crowd = Crowd(self.scene, self.seed)
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
        start(self.cluster.mail, *self.cluster.site)
        self._say("The site is up, and the players arrive")
        crowd.arrive(short=self.short)
        try:
            self._strike()
            self._say("Calm: every match must now move on, and end")
            self.scene.calm.set()
            mail = self._settle(crowd)
        finally:
            self.scene.over.set()
        for process in self.cluster.site:
            process.is_ready()  # none may have died by itself
        kill(*self.cluster.site)  # so that the checks read a site at rest
        self._say("Checking")
        return self._check(mail)

    def _strike(self) -> None:
        rng, ledger = Random(self.seed), self.scene.ledger
        saboteur = Saboteur(self.cluster, self.scene, rng)
        try:
            wait_until(lambda: ledger.verdicts, "the first verdict of a race")
            for fault in schedule(rng, short=self.short):
                self._say(fault.title)
                fault.strike(saboteur)
                self._let_them_play(rng.uniform(0.5, 2) if self.short else rng.uniform(3, 7))
        except CannotGoOnError as error:
            raise CannotGoOnError("\n".join([str(error), *ledger.surprises])) from None

    def _let_them_play(self, seconds: float) -> None:
        """So that the next fault, too, falls on a site in play."""
        turns = self.scene.ledger.turns
        enough = len(turns) + 5
        time.sleep(seconds)
        wait_until(lambda: len(turns) >= enough, "play to go on")

    def _settle(self, crowd: Crowd) -> Finding:
        """Until the players have gone and the mail has come, or that is past hoping for."""
        give_up = time.monotonic() + _SETTLING_SECONDS
        while crowd.is_playing and time.monotonic() < give_up:
            time.sleep(0.5)
        due_by = datetime.now(UTC)
        while (mail := self._check_mail(due_by)).faults and time.monotonic() < give_up:
            time.sleep(1)
        return mail

    def _check_mail(self, due_by: datetime) -> Finding:
        files = self.cluster.maildir.glob("new/*")
        mails = [message_from_bytes(file.read_bytes(), policy=policy.default) for file in files]
        return progress.due_notices_are_sent(self.scene.ledger, mails, due_by)

    def _check(self, mail: Finding) -> list[Finding]:
        ledger = self.scene.ledger
        logs = {process.log.name: process.log.read_text() for process in self.cluster.site}
        return [
            history.turns_are_stored_once(ledger),
            history.grabs_and_verdicts_are_stored(ledger),
            history.positions_equal_their_replay(),
            progress.nothing_is_stuck(ledger),
            history.ratings_equal_their_recomputation(),
            mail,
            progress.nobody_lost_to_an_outage(ledger),
            progress.walkers_are_timed_out(ledger),
            answers.no_clock_is_overfilled(ledger),
            answers.turns_succeed_without_redis(ledger),
            answers.quick_503_without_the_database(ledger, None if self.short else QUICK_SECONDS),
            answers.nothing_else_went_wrong(ledger, logs),
        ]

    def _say(self, news: str) -> None:
        print(f"{time.monotonic() - self._began:5.0f} s {news}", flush=True)
