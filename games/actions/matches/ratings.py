"""Rating a match as it finishes."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from games.actions.locks import lock_name
from games.actions.matches.rating_farming import leave_out_repeats
from games.models import Rating, Seat, Unrated
from games.queries.match import LoadedMatch
from games.queries.ratings import OPPONENTS_NEEDED, count_opponents
from games.scoring.ratings import Skill, after_match

_TICK = timedelta(microseconds=1)


class Standing(NamedTuple):
    skill: Skill
    played_at: datetime
    opponents: int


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
    before = [skills[seat.user_id] for seat in seats]
    after = after_match(before, [seat.played_place or len(seats) for seat in seats])
    for seat, old, new in zip(seats, before, after, strict=True):
        seat.rating_before, seat.rating_after, skills[seat.user_id] = old.rating, new.rating, new
    Seat.objects.bulk_update(seats, ["rating_before", "rating_after"])
    opponents = dict.fromkeys(skills, len(seats) - 1)
    for rating in stored:
        others = [seat.user.person_id for seat in seats if seat.user_id != rating.user_id]
        opponents[rating.user_id] = count_opponents(rating, also=others)
    store_ratings(game, {pk: Standing(skills[pk], ended_at, opponents[pk]) for pk in skills})
    return ended_at


def store_ratings(game: str, standings: Mapping[int, Standing]) -> None:
    Rating.objects.bulk_create(
        (
            Rating(
                user_id=user_id,
                game=game,
                played_at=played_at,
                opponents=min(opponents, OPPONENTS_NEEDED),
                **skill._asdict(),
            )
            for user_id, (skill, played_at, opponents) in standings.items()
        ),
        update_conflicts=True,
        unique_fields=["user", "game"],
        update_fields=[*Skill._fields, "played_at", "opponents"],
    )
