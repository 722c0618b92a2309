"""A match with its people and its position, loaded once and shared by every viewer."""

import re
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.core.game_type import Progress
from games.errors import Forbidden, MatchNotFinished, NotFound
from games.models import Closure, Invitation, Match, Seat, Status
from games.models.match import ID_PATTERN
from games.queries.club_access import may_see
from games.queries.unstored import add_unstored_round
from games.sql.reads import Lookup

_MATCH = Lookup(Match, "id", ["seats", "user", "vacation"])
_MATCHES, _SEATS = Lookup(Match, "id"), Lookup(Seat, "match", ["user", "vacation"])
_ID = re.compile(ID_PATTERN)
_MOST_KEPT = 200
_kept: OrderedDict[str, tuple[Any, Any]] = OrderedDict()  # as stored and as loaded, by match


@dataclass
class LoadedMatch:
    match: Match
    seats: list[Seat]
    invitees: list[User]
    position: Any = None  # of its game's own type, once it has started

    public_json: dict[Any, Any] = field(default_factory=dict)  # cached views, by version

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def own_seat(self, user_id: int) -> Seat:
        if seat := self.seat_of(user_id):
            return seat
        raise Forbidden(gettext("You are not playing in this match."))

    def seat_numbered(self, number: int) -> Seat:
        return next(seat for seat in self.seats if seat.number == number)

    def number_of(self, user_id: int | None) -> int | None:
        seat = self.seat_of(user_id)
        return seat.number if seat and self.match.position else None

    @property
    def progress(self) -> Progress:
        """Only for a match that has started."""
        return self.match.game_type.progress(self.position)

    @property
    def mover(self) -> Seat | None:
        return self.seat_of(self.match.to_move_id)

    @property
    def awaited(self) -> list[User]:
        """Invited players for whom a seat is still kept."""
        is_open = self.match.status == Status.OPEN
        return [user for user in self.invitees if is_open and not self.seat_of(user.pk)]

    @property
    def unreserved_seats(self) -> int:
        return self.match.seat_count - len(self.seats) - len(self.awaited)


def load_match(match_id: str, *, lock: bool = False) -> LoadedMatch:
    """With `lock`, no other action can store the match until this transaction ends."""
    loaded = load_stored_match(match_id, lock=lock)
    match = loaded.match
    if match.referee and match.position and add_unstored_round(match):
        loaded.position = match.game_type.load(match.position)
    return loaded


def load_visible_match(match_id: str, viewer_id: int | None, *, lock: bool = False) -> LoadedMatch:
    """To an outsider, a private club's match is as none. Its players always see it."""
    loaded = load_match(match_id, lock=lock)
    if not (loaded.seat_of(viewer_id) or may_see(loaded.match.club_id, viewer_id)):
        raise _no_such_match()
    return loaded


def require_match_in_sight(match_id: str, viewer: User | None) -> None:
    """Refuses as `load_visible_match` does, without loading the match."""
    clubs = Match.objects.filter(pk=match_id).values_list("club", flat=True)
    if not (_ID.fullmatch(match_id) and clubs):
        raise _no_such_match()
    if not may_see(clubs[0], viewer) and not (viewer and viewer.seats.filter(match=match_id)):
        raise _no_such_match()


def _no_such_match() -> NotFound:
    return NotFound(gettext("There is no match with that id."))


def load_stored_match(match_id: str, *, lock: bool = False) -> LoadedMatch:
    """Without the round that a live match's referee may be holding."""
    is_id = _ID.fullmatch(match_id)
    match, seats = _MATCH.with_children(match_id, lock=lock) if is_id else (None, [])
    if match is None:
        raise _no_such_match()
    invitations = match.invitations.select_related("user") if match.status == Status.OPEN else ()
    return _loaded(match, seats, [invitation.user for invitation in invitations])


def lock_free_turn_based(match_ids: Collection[str]) -> dict[str, LoadedMatch]:
    """Those that are being played in turns, and that no other action holds. It waits for none."""
    found = _MATCHES.among(match_ids, lock=True)
    active = {
        match.id: LoadedMatch(match, [], [], _position_of(match))
        for match in found
        if match.to_move_id and not match.is_live
    }
    for seat in _SEATS.among(active):
        loaded = active[seat.match_id]
        loaded.seats.append(seat)
        Seat.match.field.set_cached_value(seat, loaded.match)
    return active


def keep_position(loaded: LoadedMatch) -> None:
    """For the next turn, which then need not build it again or work out what it had cached."""
    _kept[loaded.match.id] = loaded.match.position, loaded.position
    if len(_kept) > _MOST_KEPT:
        _kept.popitem(last=False)


def _position_of(match: Match) -> Any:
    stored, position = _kept.pop(match.id, (None, None))
    return position if stored == match.position else match.game_type.load(match.position)


def lock_matches(matches: QuerySet[Match]) -> list[LoadedMatch]:
    """In the order of their ids, so that two callers cannot deadlock."""
    ids = list(matches.order_by("id").values_list("id", flat=True))
    return [load_match(match_id, lock=True) for match_id in ids]


def with_people(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("user__vacation")),
        Prefetch("invitations", Invitation.objects.select_related("user")),
    )


def as_loaded(match: Match) -> LoadedMatch:
    """For a row that came through `with_people`."""
    invitees = [invitation.user for invitation in match.invitations.all()]
    return _loaded(match, list(match.seats.all()), invitees)


def _loaded(match: Match, seats: list[Seat], invitees: list[User]) -> LoadedMatch:
    position = None if match.position is None else match.game_type.load(match.position)
    return LoadedMatch(match, seats, invitees, position)


def load_for_review(match_id: str) -> LoadedMatch:
    loaded = load_match(match_id)
    if loaded.match.status == Status.FINISHED:
        return loaded
    if loaded.match.ended_by == Closure.ANNULLED:
        raise MatchNotFinished(gettext("Staff annulled this match, so it has no review."))
    if loaded.match.is_over:
        raise MatchNotFinished(gettext("This match was called off, so it has no review."))
    raise MatchNotFinished(gettext("A match can be reviewed once it has finished."))
