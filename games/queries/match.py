"""A match with its people and its position, loaded once and shared by every viewer."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.antsy.rules.position import Position
from games.antsy.rules.storage import position_from_json
from games.errors import Forbidden, NotFound
from games.models import Invitation, Match, Seat, Status
from games.models.match import ID_PATTERN
from games.models.sql.reads import Lookup
from games.models.sql.writes import Write
from games.speedy_ants.rules.race import Race
from games.speedy_ants.rules.storage import race_from_json

_MATCH = Lookup(Match, "id")
_SEATS = Lookup(Seat, "match", ["user", "vacation"])


@dataclass
class LoadedMatch:
    match: Match
    seats: list[Seat]
    invitees: list[User]
    position: Position | None = None  # once an Antsy match has started
    race: Race | None = None  # once a Speedy Ants match has
    actor_id: int | None = None  # whoever is changing it, and so needs no telling
    unsaved: list[Write] = field(default_factory=list)  # to be stored with the match
    public_json: dict[int, dict[str, Any]] = field(default_factory=dict)  # by version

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
    """With `lock`, no other action can touch the match until this transaction ends."""
    match = _MATCH.first(match_id, lock=lock) if re.fullmatch(ID_PATTERN, match_id) else None
    if match is None:
        raise NotFound(gettext("There is no match with that id."))
    invitations = match.invitations.select_related("user") if match.status == Status.OPEN else ()
    # Not joined to the match, or one that had waited for the lock would get the seats of before.
    seats = _SEATS.all(match_id)
    for seat in seats:
        Seat.match.field.set_cached_value(seat, match)
    return _loaded(match, seats, [invitation.user for invitation in invitations])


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
    if match.position is None:
        return LoadedMatch(match, seats, invitees)
    if match.is_live:
        return LoadedMatch(match, seats, invitees, race=race_from_json(match.position))
    return LoadedMatch(match, seats, invitees, position_from_json(match.position))
