"""A live match in the memory of the one process that referees it.

A round is shown as it goes, and written once, with its verdict. Anybody else may still change the
match under its lock. That raises its version, so the referee's next write is refused, and it then
loads the match and does again what it had not stored.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from functools import partial
from random import Random
from secrets import token_bytes
from typing import Any
from uuid import UUID

from django.db import transaction

from games.actions.live.leases import held_leases
from games.actions.live.open_tables import advance_open_table
from games.actions.live.refereeing import copy_position, live_game, record_play
from games.actions.live.verdicts import Pending
from games.actions.matches.change import Change
from games.core.errors import NotPlaying, NotUnderWay, Refusal
from games.core.game_type import Json
from games.core.instants import to_ms
from games.core.live_game import Conditions, Referee
from games.models import Closure, Match, Seat, Status, Turn, TurnKind
from games.queries.match import LoadedMatch, load_stored_match
from games.queries.unstored import forget_round, share_round
from games.serializers.match import note_only_play_changed

Act = Callable[[Referee], None]


class Need(Enum):
    """What must come between `advance` and showing the match to `viewers`."""

    NOTHING = auto()
    WRITE = auto()  # commit `pending()`, and call `written`
    STORE = auto()  # call `store`


class RefereedTable:
    """Only `store` uses the database. One thread at a time may use a table."""

    loaded: LoadedMatch

    def __init__(self, match_id: str, lease: UUID | None) -> None:
        """With no lease, it is for one `store` by the sweep."""
        self.match_id, self.lease = match_id, lease
        self.allowances: Mapping[int, int] = {}  # of those who are connected, by user
        self.has_room, self.is_watched, self.site_is_down = True, True, False
        self.stopped_until: datetime | None = None  # the end of a planned stop
        self.was_interrupted = False  # by an outage, which is yet to be dealt with
        self.is_stale = True  # the stored match may have changed
        self.viewers: Collection[int] | None = None  # None is everybody
        self.stored_version = -1
        self._absent_since: dict[int, datetime | None] = {}  # by seat's key
        self._stored_absences: dict[int, datetime | None] = {}
        self._unstored: list[tuple[datetime, Act]] = []
        self._entries: list[Any] = []
        self._movers: list[int] = []

    @property
    def is_active(self) -> bool:
        return self.loaded.match.status == Status.ACTIVE

    @property
    def is_deserted(self) -> bool:
        return not self.is_watched and self.loaded.match.status == Status.OPEN

    @property
    def timed_since(self) -> int | None:
        return self.loaded.position.timed_since if self.is_active else None

    def is_playing(self, user_id: int) -> bool:
        return self.is_active and self.loaded.number_of(user_id) in self.loaded.position.people

    def mark_ready(self, user_id: int, now: datetime) -> None:
        seat = self._seat_of(user_id)
        self._act(now, lambda referee: referee.mark_ready(seat))

    def play(self, user_id: int, move: Json, now: datetime) -> None:
        seat, game = self._seat_of(user_id), live_game(self.loaded.match)
        self._act(now, lambda referee: game.play(referee, seat, move))
        self._movers.append(user_id)

    def void_round(self, now: datetime) -> None:
        self._act(now, lambda referee: referee.void_round())

    def due_at(self, now: datetime) -> int | None:
        if self.is_active:
            return to_ms(now) if self.loaded.progress.ending else self._referee(now).due_at()
        return to_ms(due_at) if (due_at := self.loaded.match.due_at) else None

    def advance(self, now: datetime) -> Need:
        """Does what has fallen due, unless it `is_stale`."""
        if self.is_stale:
            return Need.STORE
        match, before = self.loaded.match, self.loaded.match.position
        if not self.is_active:
            is_due = match.due_at is not None and match.due_at <= now
            has_news = self.was_interrupted or self.is_deserted or self._note_absences(now)
            return Need.STORE if (has_news or is_due) and not self.site_is_down else Need.NOTHING
        self._do_what_is_due(now)
        game, position = live_game(match), self.loaded.position
        kinds = {game.stored_entry(entry).kind for entry in self._entries}
        is_ending = bool(self.loaded.progress.ending)
        if kinds - {TurnKind.ROUND} or (is_ending and not kinds):
            return Need.STORE
        copy_position(self.loaded, self.due_at(now), now)
        after, movers, self._movers = match.position, self._movers, []
        assert before is not None
        assert after is not None
        is_public = any(before[name] != after[name] for name in game.public_fields)
        if not (is_public or movers):
            if after == before:
                self._unstored.pop()
            return Need.NOTHING
        note_only_play_changed(self.loaded)
        match.version += 1
        self.viewers = None if is_public else movers
        if self._entries or position.timed_since is None:
            return Need.WRITE
        share_round(match, self.stored_version)
        return Need.NOTHING

    def pending(self, now: datetime) -> Pending:
        loaded, match, turns = self.loaded, self.loaded.match, []
        for entry in map(live_game(match).stored_entry, self._entries):
            seat_id = None if entry.seat is None else loaded.seat_numbered(entry.seat).pk
            turn = Turn(match_id=match.id, number=match.turn, seat_id=seat_id, at=now)
            turn.kind, turn.verdict = entry.kind, entry.verdict
            turns.append(turn)
            match.turn += 1
        return Pending(match, self.stored_version, turns, self._changed_seats())

    def written(self) -> None:
        self.stored_version, self.is_stale = self.loaded.match.version, False
        self._stored_absences = dict(self._absent_since)
        self._unstored, self._entries, self._movers = [], [], []
        forget_round(self.match_id)

    def store(self, now: datetime) -> bool:
        """Loads the match and brings it up to date. Returns whether it is this table's to run."""
        self.is_stale, self.viewers, was_interrupted = True, None, self.was_interrupted
        unstored, self._unstored, self._entries = self._unstored, [], []
        try:
            with transaction.atomic():
                is_ours = self._store(now, unstored)
        except BaseException:
            self._unstored, self.was_interrupted = unstored, was_interrupted
            raise
        self.written()
        return is_ours

    def _store(self, now: datetime, unstored: list[tuple[datetime, Act]]) -> bool:
        self.loaded = loaded = load_stored_match(self.match_id, lock=True)
        match, before, holder = loaded.match, loaded.match.position, loaded.match.referee
        if match.is_over or (holder != self.lease and holder and holder in held_leases(now)):
            return False
        if holder != self.lease:
            match.referee, unstored, self._absent_since = self.lease, [], {}
            self.was_interrupted |= holder is not None
            Match.objects.filter(pk=match.pk).update(referee=self.lease)
        self._stored_absences = {seat.pk: seat.absent_since for seat in loaded.seats}
        self._absent_since = self._stored_absences | self._absent_since
        change, was_due_at = Change(loaded, now), match.due_at
        self._note_absences(now)
        if self.is_active:
            for moment, act in unstored:
                with suppress(Refusal):  # it was stored after all, or has been overtaken
                    self._act(moment, act)
            # A referee closes a round only once it knows that every move has been heard.
            if self.was_interrupted or not (self.lease and self.timed_since):
                self._do_what_is_due(now)
        Seat.objects.bulk_update(self._changed_seats(), ["absent_since"])
        if not self.is_active:
            self.was_interrupted = False
            advance_open_table(change)
            if self.is_deserted and self.lease:  # the sweep sees who joins, as no socket would
                match.referee = None
                Match.objects.filter(pk=match.pk).update(referee=None)
            return match.referee is not None
        record_play(change, self._entries, self.due_at(now))
        if unstored or match.position != before or match.is_over:
            change.save()
        elif match.due_at != was_due_at and self.lease is None:
            Match.objects.filter(pk=match.pk).update(due_at=match.due_at)
        return not match.is_over

    def _do_what_is_due(self, now: datetime) -> None:
        self._note_absences(now)
        if self.was_interrupted:
            self._act(now, lambda referee: referee.interrupt())
            self.was_interrupted = False
        entries = len(self._entries)
        self._act(now, lambda referee: referee.advance())
        if self.timed_since and len(self._entries) == entries:
            # Done again after a resignation, it would close the round at this early moment.
            self._unstored[-1] = now, self._begin_round
        if self.loaded.position.undecided_bots:
            # Fresh dice: any that a player could reproduce would give a bot's move away.
            self._act(now, partial(self._plan_bots, token_bytes()))

    def _begin_round(self, referee: Referee) -> None:
        if not self.timed_since:
            referee.advance()

    def _plan_bots(self, dice: bytes, referee: Referee) -> None:
        bots = self.loaded.position.undecided_bots
        levels = {seat: self.loaded.seat_numbered(seat).bot_level for seat in bots}
        live_game(self.loaded.match).plan_bots(referee, levels, Random(dice))

    def _act(self, now: datetime, act: Act) -> None:
        act(referee := self._referee(now))
        self._entries += referee.entries
        self._unstored.append((now, act))

    def _referee(self, now: datetime) -> Referee:
        allowances, absent_since, match = {}, {}, self.loaded.match
        for seat in self.loaded.seats:
            assert seat.number is not None
            if seat.user_id in self.allowances:
                allowances[seat.number] = self.allowances[seat.user_id]
            elif seat.absent_since:
                absent_since[seat.number] = to_ms(seat.absent_since)
        stop = to_ms(self.stopped_until) if self.stopped_until else None
        conditions = Conditions(allowances, absent_since, self.site_is_down, self.has_room, stop)
        return live_game(match).referee(self.loaded.position, match.seed, to_ms(now), conditions)

    def _note_absences(self, now: datetime) -> bool:
        """Returns whether any has changed. Time in an outage or in the queue does not count."""
        afresh = self.was_interrupted or self.site_is_down or self.loaded.match.queued_at
        before = dict(self._absent_since)
        for seat in self.loaded.seats:
            is_here = seat.bot_level or seat.user_id in self.allowances
            seat.absent_since = None if is_here else now if afresh else before[seat.pk] or now
            self._absent_since[seat.pk] = seat.absent_since
        return self._absent_since != before

    def _changed_seats(self) -> list[Seat]:
        stored = self._stored_absences
        return [seat for seat in self.loaded.seats if seat.absent_since != stored.get(seat.pk)]

    def _seat_of(self, user_id: int) -> int:
        loaded, seat = self.loaded, self.loaded.seat_of(user_id)
        if seat is None:
            raise NotPlaying
        if (
            loaded.position is None
            or seat.number is None
            or loaded.match.ended_by in Closure.values
        ):
            raise NotUnderWay
        return seat.number
