"""The one way to store a change to a match, and then announce it."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Self

from django.db import transaction

from accounts.models import User
from games.actions.integrations.feed import has_a_feed, store_events
from games.actions.notices.writing import ONE_NOTICE_FOR, has_an_inbox, schedule_delivery
from games.core.game_type import Entry
from games.models import EventType, FeedEvent, Match, Notice, NoticeKind, Seat, Turn
from games.outbound.broadcast import broadcast_match, recount_on_commit
from games.outbound.jobs import queue_bot_job
from games.queries.match import LoadedMatch, load_match
from games.queries.unstored import VERSIONS_A_ROUND
from games.sql.rows import new_row
from games.sql.writes import Write, insert, update, write_together

BOT_LEASE = timedelta(seconds=5)


class Change:
    """What one action will write and announce. It needs a transaction, and ends with `save`."""

    def __init__(self, loaded: LoadedMatch, now: datetime, actor_id: int | None = None) -> None:
        """The match's row must be locked, or new. The actor is not alerted to their own action."""
        self.loaded, self.match, self.now, self.actor_id = loaded, loaded.match, now, actor_id
        self.recounted: set[int | None] = set()  # players whose turns or notices it changes
        self._turns: list[Turn] = []
        self._notices: dict[int, Notice] = {}
        self._events: list[FeedEvent] = []

    @classmethod
    def begin(cls, match_id: str, now: datetime, actor_id: int | None = None) -> Self:
        return cls(load_match(match_id, lock=True), now, actor_id)

    def add_to_history(
        self, entry: Entry, effects: Sequence[object] | None = None, overrun_ms: int | None = None
    ) -> None:
        seat_id = None if entry.seat is None else self.loaded.seat_numbered(entry.seat).pk
        turn = new_row(Turn, match_id=self.match.id, number=self.match.turn, seat_id=seat_id)
        turn.at, turn.kind, turn.overrun_ms = self.now, entry.kind, overrun_ms
        turn.steps, turn.verdict, turn.effects = list(entry.steps), entry.verdict, effects
        self._turns.append(turn)
        self.match.turn += 1

    def notify(self, users: Iterable[User], kind: NoticeKind) -> None:
        """Sends a notice by inbox, mail and push. It replaces their last one about this match."""
        match, loaded = self.match, self.loaded
        # Against bots with no clock nobody is kept waiting, so the inbox is enough.
        is_pressing = (
            bool(match.turn_seconds or loaded.invitees)
            or sum(not seat.bot_level for seat in loaded.seats) > 1
            or not match.started_at
        )
        for user in filter(has_an_inbox, users):
            notice = new_row(Notice, user=user, match=match, kind=kind, at=self.now)
            self._notices[user.pk] = notice
            if user.pk == self.actor_id:
                notice.is_read = notice.match_seen = True
            elif is_pressing:
                schedule_delivery(notice, self.now)

    def emit(self, users: Iterable[User], kind: EventType) -> None:
        """Adds an event to their feeds, which programs and webhooks read."""
        about = {"match_id": self.match.id, "tournament_id": self.match.tournament_id}
        for user in filter(has_a_feed, users):
            self._events.append(new_row(FeedEvent, user=user, type=kind, at=self.now, **about))
            self.recounted.add(user.pk)

    def store_history(self) -> None:
        """Stores the new entries before `save`, for code that reads the history back."""
        Turn.objects.bulk_create(self._turns)
        self._turns = []

    def save(self, *, seen_by: Collection[int] | None = None) -> LoadedMatch:
        """With `seen_by`, only those users get a new snapshot. It may be empty."""
        write_together(self._take_writes(seen_by))
        self._announce(seen_by)
        return self.loaded

    @staticmethod
    def save_all(changes: Sequence["Change"]) -> None:
        """As `save` for each, but on PostgreSQL in one statement."""
        write_together([write for change in changes for write in change._take_writes(None)])
        for change in changes:
            change._announce(None)

    def _take_writes(self, seen_by: Collection[int] | None) -> list[Write]:
        loaded, match = self.loaded, self.match
        if seen_by is None or seen_by:
            match.version += VERSIONS_A_ROUND if match.started_at and match.is_live else 1
        match.seats_taken = len(loaded.seats)
        rows = [insert(row) for row in (*self._turns, *self._events)]
        rows += [insert(notice, replacing=ONE_NOTICE_FOR) for notice in self._notices.values()]
        self._turns, self._notices, self._events = [], {}, []
        return [*rows, update(match)]

    def _announce(self, seen_by: Collection[int] | None) -> None:
        loaded, match = self.loaded, self.match

        def announce() -> None:
            if match.bot_due_at:
                queue_bot_job(loaded)
            broadcast_match(loaded, seen_by)

        recount_on_commit(*self.recounted)
        transaction.on_commit(announce, robust=True)

    @staticmethod
    def save_new(changes: Sequence["Change"]) -> None:
        """Stores a round's new matches in four statements. They have no watchers to tell yet."""
        for change in changes:
            change.match.version, change.match.seats_taken = 1, len(change.loaded.seats)
        Match.objects.bulk_create(change.match for change in changes)
        Seat.objects.bulk_create(seat for change in changes for seat in change.loaded.seats)
        Notice.objects.bulk_create(each for change in changes for each in change._notices.values())
        store_events(event for change in changes for event in change._events)
