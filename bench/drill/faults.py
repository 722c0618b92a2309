"""The faults. Each puts right what it broke, and waits for the site to be whole again."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

import redis

from bench.drill.cluster import Cluster, Process, kill, start, wait_until
from bench.drill.ledger import Down
from bench.drill.scene import TURN_SECONDS, Scene

_BRIEF_SECONDS = 4  # long enough to count as an outage
_LONG_SECONDS = TURN_SECONDS + 1  # so every running clock runs out, unless it gets the time back
_ENOUGH_ANSWERS = 5
_MAIL_IN_HAND = """SELECT count(*) FROM games_notice WHERE email_tries > 0
    AND email_due_at - now() BETWEEN interval '112 seconds' AND interval '120 seconds'"""


class Saboteur:
    def __init__(self, cluster: Cluster, scene: Scene, rng: Random) -> None:
        self.cluster, self.scene, self.rng = cluster, scene, rng

    def kill_a_web_process(self) -> None:
        web, ports = self.rng.choice(self.cluster.webs), self.scene.ports
        web.kill()
        time.sleep(1)
        # As a balancer would, since a process that is starting holds its requests until it is up.
        self.scene.ports = [port for port in ports if port != web.port]
        start(web)
        self.scene.ports = ports

    def kill_a_worker(self) -> None:
        self._kill([self.rng.choice(self.cluster.workers)], 1)

    def kill_every_web_process(self) -> None:
        self._kill(self.cluster.webs, _LONG_SECONDS)

    def kill_every_worker(self) -> None:
        self._kill(self.cluster.workers, _LONG_SECONDS)

    def kill_them_all(self) -> None:
        kill(*self.cluster.site)
        time.sleep(_LONG_SECONDS)
        with self._recovering():
            self._start_site()

    def empty_redis(self) -> None:
        with self._recovering(), redis.Redis.from_url(self.cluster.redis.url) as client:
            client.flushall()

    def restart_redis(self) -> None:
        answers, first = self.scene.ledger.answers, len(self.scene.ledger.answers)

        def turns_tried() -> int:
            return sum(each.is_to_a_turn and each.down == Down.REDIS for each in answers[first:])

        self.cluster.redis.stop(signal.SIGKILL)
        with self.scene.noting(Down.REDIS):
            time.sleep(2 * _BRIEF_SECONDS)
            wait_until(lambda: turns_tried() >= _ENOUGH_ANSWERS, "turns with Redis down")
        with self._recovering():
            self.cluster.redis.start()

    def restart_postgres(self) -> None:
        self._stop_postgres(signal.SIGINT, _BRIEF_SECONDS)

    def crash_postgres(self) -> None:
        self._stop_postgres(signal.SIGQUIT, _BRIEF_SECONDS)

    def crash_postgres_for_long(self) -> None:
        self._stop_postgres(signal.SIGQUIT, _LONG_SECONDS)

    def stop_the_mail_server(self) -> None:
        self.cluster.mail.kill()
        failed = "SELECT count(*) FROM games_notice WHERE email_tries > 1 AND email_due_at > now()"
        wait_until(lambda: self.cluster.ask(failed), "a mail to be tried twice")
        start(self.cluster.mail)

    def kill_workers_mid_mail(self) -> None:
        self.cluster.mail.freeze()
        time.sleep(1)  # for any that it had taken to be cleared
        wait_until(lambda: self.cluster.ask(_MAIL_IN_HAND), "a worker to take a mail in hand")
        self._kill([*self.cluster.workers, self.cluster.mail], 1)

    def crash_everything(self) -> None:
        cluster = self.cluster
        cluster.postgres.stop(signal.SIGQUIT)
        cluster.redis.stop(signal.SIGKILL)
        kill(*cluster.site, cluster.mail)
        time.sleep(_LONG_SECONDS)
        with self._recovering():
            cluster.postgres.start()
            cluster.redis.start()
            start(cluster.mail)
            self._start_site()

    def _start_site(self) -> None:
        """Workers last, or clocks would run while the players are still kept away."""
        start(*self.cluster.webs)
        start(*self.cluster.workers)

    def _kill(self, processes: list[Process], seconds: int) -> None:
        kill(*processes)
        time.sleep(seconds)
        if seconds < _LONG_SECONDS:  # the rest carry on, so nobody has a reason to go away
            start(*processes)
            return
        with self._recovering():
            start(*processes)

    def _stop_postgres(self, how: signal.Signals, seconds: int) -> None:
        answers = self.scene.ledger.answers
        self.cluster.postgres.stop(how)
        enough = len(answers) + 4 * _ENOUGH_ANSWERS
        with self.scene.noting(Down.DATABASE):
            time.sleep(seconds)
            wait_until(lambda: len(answers) >= enough, "answers with the database down")
        with self._recovering():
            self.cluster.postgres.start()

    @contextmanager
    def _recovering(self) -> Iterator[None]:
        """A late turn counts if it beats the sweep, so the players let the sweep go first."""
        with self.scene.players_away():
            yield
            back_at = datetime.now(UTC)
            wait_until(lambda: self.cluster.has_swept_since(back_at), "the sweep to run again")
            time.sleep(0.5)


class Fault(NamedTuple):
    title: str
    strike: Callable[[Saboteur], None]


_IN_BOTH_FORMS = [
    Fault("kill -9 a web process", Saboteur.kill_a_web_process),
    Fault("kill -9 a worker", Saboteur.kill_a_worker),
    Fault("kill -9 every web process and worker, for longer than a turn", Saboteur.kill_them_all),
    Fault("Empty Redis", Saboteur.empty_redis),
    Fault("kill -9 Redis, and start it empty", Saboteur.restart_redis),
    Fault("Restart PostgreSQL", Saboteur.restart_postgres),
    Fault("Stop PostgreSQL at once, so that it recovers from its log", Saboteur.crash_postgres),
    Fault("kill -9 the mail server", Saboteur.stop_the_mail_server),
]
_IN_THE_FULL_FORM = [
    Fault("kill -9 every web process, for longer than a turn", Saboteur.kill_every_web_process),
    Fault("kill -9 every worker, for longer than a turn", Saboteur.kill_every_worker),
    Fault("Stop PostgreSQL at once, for longer than a turn", Saboteur.crash_postgres_for_long),
    Fault("Crash everything together, for longer than a turn", Saboteur.crash_everything),
]
# First, since that mail then waits out a lease of two minutes.
_MID_MAIL = Fault("kill -9 every worker in the middle of a mail", Saboteur.kill_workers_mid_mail)


def schedule(rng: Random, *, short: bool) -> list[Fault]:
    faults = _IN_BOTH_FORMS if short else _IN_BOTH_FORMS + _IN_THE_FULL_FORM
    return ([] if short else [_MID_MAIL]) + rng.sample(faults, len(faults))
