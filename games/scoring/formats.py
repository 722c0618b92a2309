"""Every format answers `round_count`, `next_round` and `standings` in the same way."""

from games.scoring.knockout import Knockout
from games.scoring.round_robin import RoundRobin
from games.scoring.swiss.system import Swiss

__all__ = ["Knockout", "PairingSystem", "RoundRobin", "Swiss"]

PairingSystem = Swiss | RoundRobin | Knockout
