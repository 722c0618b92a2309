"""Every format answers `round_count`, `next_round` and `standings` in the same way."""

from games.scoring.knockout import Knockout
from games.scoring.round_robin import RoundRobin
from games.scoring.swiss.system import Swiss

__all__ = ["Format", "Knockout", "RoundRobin", "Swiss"]

Format = Swiss | RoundRobin | Knockout
