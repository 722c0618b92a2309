"""How fast people on this site really move."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Exists, OuterRef

from games.models import Match, Seat, Status

FEWEST_MATCHES = 5
_MOST_READ = 1000
_FEWEST_TURNS = 8  # a match that was given up at once says nothing
_KEPT_SECONDS = 600


class Speed(NamedTuple):
    seconds_a_turn: float
    matches: int  # that it rests on. With none, it is assumed to be half of a turn's time


def slowest_speed(game: str, turn_seconds: int, tables: int) -> Speed:
    """That to expect of the slowest of so many tables, which a round has to wait for."""
    # A longer clock is the safer guide: less time makes nobody slower.
    alike = sorted(
        took for clock, took in _recent(game) if turn_seconds / 2 <= clock <= turn_seconds * 6
    )
    if len(alike) < FEWEST_MATCHES:
        return Speed(turn_seconds / 2, 0)
    return Speed(alike[len(alike) * tables // (tables + 1)], len(alike))


def _recent(game: str) -> list[tuple[int, float]]:
    """For the latest matches between people: the time for a turn, and the mean that one took."""
    found: list[tuple[int, float]] | None = cache.get(key := f"speed:{game}")
    if found is None:
        clocked = Match.objects.filter(
            game=game, status=Status.FINISHED, turn_seconds__isnull=False
        )
        has_bot = Exists(Seat.objects.filter(match=OuterRef("pk"), user__is_bot=True))
        columns = "turn_seconds", "turn", "started_at", "ended_at", has_bot
        rows = clocked.order_by("-ended_at").values_list(*columns)[:_MOST_READ]
        found = [
            (clock, (ended_at - started_at).total_seconds() / turns)
            for clock, turns, started_at, ended_at, with_bot in rows
            if turns >= _FEWEST_TURNS and not with_bot
        ]
        cache.set(key, found, _KEPT_SECONDS)
    return found
