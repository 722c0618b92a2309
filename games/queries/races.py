"""What a planned stop waits for."""

from datetime import datetime

from games.core.live_game import LiveGame
from games.core.registry import GAMES
from games.models import Match, Status
from games.models.lease import LEASE_LASTS
from venue.banners import stops_in_force


def races_under_way(now: datetime) -> int:
    live = {name: game for name, game in GAMES.items() if isinstance(game, LiveGame)}
    running = Match.objects.filter(status=Status.ACTIVE, game__in=live, queued_at=None)
    stored = running.values_list("game", "position")
    positions = (live[name].load(position) for name, position in stored if position)
    runs = sum(game.runs_under_way(now) for game in live.values())
    return runs + sum(position.is_under_way for position in positions)


def is_stop_known_everywhere(now: datetime) -> bool:
    """A process hears of it as it renews its lease, and until then may still start a race."""
    return stops_in_force(now).filter(stops_at__lte=now - LEASE_LASTS).exists()
