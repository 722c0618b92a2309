"""Keeping a player from handing the same opponent one rated win after another."""

from collections.abc import Sequence

from django.db.models import F

from accounts.models import User
from accounts.subqueries import in_subquery
from games.models import Seat, Turn, TurnKind, Unrated
from games.queries.match import LoadedMatch
from games.queries.ratings import rated_seats

# A race cannot be won with fewer ants, so one that is played out always counts.
FEWEST_MOVES = 5


def leave_out_repeats(loaded: LoadedMatch) -> None:
    """Marks, without saving, each seat that concedes again. The others are still rated."""
    history = list(loaded.match.history.only("match", "seat", "kind", "at"))
    present = [seat for seat in loaded.seats if not seat.no_show]
    for seat in present:
        seat.barely_played = _moves(seat, history) < FEWEST_MOVES
        place = seat.played_place or 0
        gainers = [
            s.user.person_id for s in present if s is not seat and (s.played_place or 0) <= place
        ]
        if seat.barely_played and _has_conceded_before(
            seat.user.person_id, gainers, loaded.match.game
        ):
            seat.unrated_reason = Unrated.REPEAT


def _moves(seat: Seat, history: Sequence[Turn]) -> int:
    """Their own turns. In a race, the ants won while they were there, as slow grabs are lost."""
    moves = 0
    for turn in history:
        is_own = turn.seat_id == seat.pk
        has_left = is_own and turn.kind in (TurnKind.RESIGN, TurnKind.TIMEOUT)
        if has_left or (seat.absent_since and seat.absent_since < turn.at):
            break
        moves += is_own or (turn.kind == TurnKind.ROUND and turn.seat_id is not None)
    return moves


def _has_conceded_before(person_id: int, gainers: list[int], game: str) -> bool:
    """Whether they barely played an earlier rated match, and lost or tied to one of `gainers`."""
    barely_played = Seat.objects.filter(user__in=_accounts_of([person_id]), barely_played=True)
    earlier = rated_seats(game).filter(
        in_subquery("pk", barely_played.values("pk")),
        match__seats__user__in=_accounts_of(gainers),
        match__seats__unrated_reason="",
        match__seats__played_place__lte=F("played_place"),
    )
    return earlier.exists()


def _accounts_of(people: list[int]) -> list[int]:
    """Their own and their bots', since anyone can make a new bot."""
    return [*people, *User.objects.filter(owner__in=people).values_list("pk", flat=True)]
