"""Rating a match as it finishes, and rating the whole history again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db import transaction

from games.actions.locks import lock_name
from games.actions.matches.rating_farming import leave_out_repeats
from games.models import Rating, Seat, Unrated
from games.queries.match import LoadedMatch
from games.queries.ratings import OPPONENTS_NEEDED, PERSON, count_opponents, rated_seats
from games.scoring.ratings import Skill, after_match

_SHOWN = ["rating_before", "rating_after"]
_TICK = timedelta(microseconds=1)
_BATCH = 500


def rate(loaded: LoadedMatch, now: datetime) -> datetime:
    """Returns its `ended_at`: later than each player's last, since recomputing uses that order."""
    game = loaded.match.game
    lock_name(f"{game} ratings")
    for seat in loaded.seats:
        seat.unrated_reason = Unrated.NO_SHOW if seat.no_show else seat.unrated_reason
    leave_out_repeats(loaded)  # under the lock, so that two matches ending at once see each other
    Seat.objects.bulk_update(loaded.seats, ["barely_played", "unrated_reason"])
    seats = [seat for seat in loaded.seats if not seat.unrated_reason]
    if len(seats) < 2:
        loaded.match.unrate(Unrated.REPEAT)
        return now
    stored = list(Rating.objects.filter(game=game, user__in=[seat.user_id for seat in seats]))
    ended_at = max([now, *(rating.played_at + _TICK for rating in stored)])
    skills = defaultdict(Skill, {rating.user_id: rating.skill for rating in stored})
    _apply(seats, skills)
    Seat.objects.bulk_update(seats, _SHOWN)
    opponents = dict.fromkeys(skills, len(seats) - 1)
    for rating in stored:
        others = [seat.user.person_id for seat in seats if seat.user_id != rating.user_id]
        opponents[rating.user_id] = count_opponents(rating, also=others)
    _store(game, skills, dict.fromkeys(skills, ended_at), opponents)
    return ended_at


@transaction.atomic
def recompute_ratings(game: str, progress: Callable[[Any], Iterable[Any]] = iter) -> int:
    """Returns how many players' ratings changed."""
    lock_name(f"{game} ratings")
    rated = rated_seats(game)
    rows = rated.order_by("match__ended_at", "match").values_list(
        "match", "match__ended_at", "pk", "user", "played_place", PERSON, *_SHOWN
    )
    skills: dict[int, Skill] = defaultdict(Skill)
    met: dict[int, set[int]] = defaultdict(set)
    played_at, corrected = {}, []
    for table in progress([list(group) for _, group in groupby(rows, lambda row: row[0])]):
        seats = [Seat(pk=row[2], user_id=row[3], played_place=row[4]) for row in table]
        _apply(seats, skills)
        for seat, row in zip(seats, table, strict=True):
            played_at[seat.user_id] = row[1]
            if len(met[seat.user_id]) < OPPONENTS_NEEDED:
                met[seat.user_id].update(other[5] for other in table if other is not row)
            if (seat.rating_before, seat.rating_after) != row[6:]:
                corrected.append(seat)
    Seat.objects.bulk_update(corrected, _SHOWN, _BATCH)

    opponents = {user_id: min(len(each), OPPONENTS_NEEDED) for user_id, each in met.items()}
    before = {r.user_id: (r.skill, r.opponents) for r in Rating.objects.filter(game=game)}
    changed = {
        pk: skill for pk, skill in skills.items() if before.get(pk) != (skill, opponents[pk])
    }
    _store(game, changed, played_at, opponents)
    gone, _ = Rating.objects.filter(game=game).exclude(user__in=rated.values("user")).delete()
    return len(changed) + gone


def _apply(seats: Sequence[Seat], skills: dict[int, Skill]) -> None:
    before = [skills[seat.user_id] for seat in seats]
    after = after_match(before, [seat.played_place or len(seats) for seat in seats])
    for seat, old, new in zip(seats, before, after, strict=True):
        seat.rating_before, seat.rating_after, skills[seat.user_id] = old.rating, new.rating, new


def _store(
    game: str, skills: dict[int, Skill], played_at: dict[int, datetime], opponents: dict[int, int]
) -> None:
    Rating.objects.bulk_create(
        (
            Rating(
                user_id=user_id,
                game=game,
                played_at=played_at[user_id],
                opponents=min(opponents[user_id], OPPONENTS_NEEDED),
                **skill._asdict(),
            )
            for user_id, skill in skills.items()
        ),
        _BATCH,
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=[*Skill._fields, "played_at", "opponents"],
    )
