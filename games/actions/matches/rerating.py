"""Rating a game's whole history again, in short transactions, while its matches go on ending."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import groupby
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.batches import giving_way
from games.actions.locks import lock_name
from games.actions.matches.ratings import Standing, store_ratings
from games.core.allowance import Allowance
from games.models import Match, Rating, Rerating, Seat, Status
from games.outbound.jobs import queue_job
from games.outbound.thinking import in_spare_time, think
from games.queries.ratings import OPPONENTS_NEEDED, PERSON
from games.scoring.ratings import Skill, after_matches

LEASE = timedelta(seconds=90)  # longer than one step's thinking may take
STEP = 50  # matches, or players, in one transaction
_LATE_COMMIT = timedelta(minutes=5)  # a match can be stored a while after its `ended_at`
_SHOWN = ["rating_before", "rating_after"]

Run = Callable[..., list[list[Skill]]]  # calls a function, here or in a thinker
Correction = tuple[int, int, int]  # a seat's ratings before and after, and its id


class _Stopped(Exception):
    """A later annulment has begun again, or the process is ending."""


def request_rerating(game: str, now: datetime) -> None:
    """In the transaction that changes the history, and before that writes any seat."""
    lease = uuid4().hex
    Rerating.objects.update_or_create(game=game, defaults={"lease": lease, "due_at": now + LEASE})
    transaction.on_commit(lambda: queue_rerating(game, lease), robust=True)


def requeue_lost_reratings(now: datetime) -> None:
    lost = Rerating.objects.filter(due_at__lte=now)
    for game, lease in lost.values_list("game", "lease"):
        if lost.filter(game=game, lease=lease).update(due_at=now + LEASE):
            queue_rerating(game, lease)


def queue_rerating(game: str, lease: str) -> None:
    queue_job("games.rerate", game, lease, share="ratings")


def rerate(game: str, lease: str) -> None:
    """Safe to run twice, or late. A job that was cut short starts from the beginning."""
    own = Rerating.objects.filter(game=game, lease=lease)

    def renew(matches_done: int) -> None:
        is_ending = not threading.main_thread().is_alive()
        if is_ending or not own.update(due_at=timezone.now() + LEASE):
            raise _Stopped

    allowance, counted = Allowance(), time.thread_time()

    def think_in_turn(function: Run, *args: object) -> list[list[Skill]]:
        """Reading and storing the history may be using a web process's GIL."""
        nonlocal counted
        allowance.spend(time.thread_time() - counted)
        counted = time.thread_time()
        allowance.wait()
        return think(function, *args)

    with suppress(_Stopped), in_spare_time():
        recompute_ratings(game, renew, think_in_turn)
        own.delete()


def rated_matches(game: str) -> QuerySet[Match]:
    return Match.objects.filter(game=game, status=Status.FINISHED, rated=True)


def _here(function: Run, *args: object) -> list[list[Skill]]:
    return function(*args)


def recompute_ratings(game: str, on_step: Callable[[int], object] = int, run: Run = _here) -> int:
    """Returns how many players' ratings changed.

    Each transaction begins by telling `on_step` how many more matches have been rated.
    """
    replay, changed = _Replay(game), set[int]()

    @contextmanager
    def step(matches_done: int = 0) -> Iterator[None]:
        with giving_way():
            on_step(matches_done)
            yield

    while matches := replay.next_matches():
        corrected = replay.rate(matches, run)
        with step(len(matches)):
            _store(corrected)
        if len(matches) < STEP:
            break
    replay.unstored.update(Rating.objects.filter(game=game).values_list("user", flat=True))
    while replay.unstored:
        with step():
            # A match that ended between two steps was rated from a mix of old and new ratings.
            lock_name(f"{game} ratings")
            matches = replay.next_matches()
            _store(replay.rate(matches, _here))
            if len(matches) < STEP:
                changed.update(replay.store_some())
    return len(changed)


def _store(corrected: list[Correction]) -> None:
    """Not `bulk_update`, which would hold the transaction open many times as long."""
    sql = "UPDATE games_seat SET rating_before = %s, rating_after = %s WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(sql, corrected)


class _Replay:
    def __init__(self, game: str) -> None:
        self.game = game
        self.unstored: set[int] = set()  # players whose stored rating may be wrong
        self._skills: dict[int, Skill] = {}
        self._played_at: dict[int, datetime] = {}
        self._met: dict[int, set[int]] = defaultdict(set)
        # Every match that ended before `_since` has been rated, and so has each of `_recent`.
        self._since = datetime.fromtimestamp(0, UTC)
        self._recent: dict[str, datetime] = {}

    def next_matches(self) -> dict[str, datetime]:
        """When each ended, in that order."""
        settled = timezone.now() - _LATE_COMMIT
        later = (
            rated_matches(self.game).filter(ended_at__gte=self._since).order_by("ended_at", "pk")
        )
        rows = later.values_list("pk", "ended_at")[: len(self._recent) + STEP]
        new = [(pk, at) for pk, at in rows if at and pk not in self._recent][:STEP]
        if new:
            self._since = max(self._since, min(new[-1][1], settled))
            known = [*self._recent.items(), *new]
            self._recent = {pk: at for pk, at in known if at >= self._since}
        return dict(new)

    def rate(self, matches: dict[str, datetime], run: Run) -> list[Correction]:
        """Returns the seats that showed other ratings."""
        order = {match_id: number for number, match_id in enumerate(matches)}
        seats = Seat.objects.filter(match__in=matches, unrated_reason="")
        rows = seats.values_list("match", "pk", "user", "played_place", PERSON, *_SHOWN)
        in_order = sorted(rows, key=lambda row: order[row[0]])
        tables = [list(table) for _, table in groupby(in_order, lambda row: row[0])]
        places = [{row[2]: row[3] or len(table) for row in table} for table in tables]
        before = {row[2]: self._skills.get(row[2], Skill()) for row in in_order}
        corrected = []
        for table, after in zip(tables, run(after_matches, before, places), strict=True):
            for row, skill in zip(table, after, strict=True):
                match_id, seat_id, user_id = row[:3]
                old, new = self._skills.get(user_id, Skill()).rating, skill.rating
                if (old, new) != row[5:]:
                    corrected.append((old, new, seat_id))
                self._skills[user_id], self._played_at[user_id] = skill, matches[match_id]
                if len(self._met[user_id]) < OPPONENTS_NEEDED:
                    self._met[user_id].update(other[4] for other in table if other is not row)
        self.unstored.update(before)
        return corrected

    def store_some(self) -> set[int]:
        """Returns whose ratings changed. Needs the game's lock, and every match rated."""
        some = [self.unstored.pop() for _ in range(min(STEP, len(self.unstored)))]
        rows = Rating.objects.filter(game=self.game, user__in=some)
        stored = {r.user_id: Standing(r.skill, r.played_at, r.opponents) for r in rows}
        right = {pk: self._standing(pk) for pk in some if pk in self._skills}
        changed = {pk: each for pk, each in right.items() if stored.get(pk) != each}
        store_ratings(self.game, changed)
        if gone := stored.keys() - right.keys():
            rows.filter(user__in=gone).delete()
        return gone | changed.keys()

    def _standing(self, user_id: int) -> Standing:
        opponents = min(len(self._met[user_id]), OPPONENTS_NEEDED)
        return Standing(self._skills[user_id], self._played_at[user_id], opponents)
