"""What the site needs to know of a game that is played over sockets. Times are in `to_ms`."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from games.core.game_type import Entry, GameType, Json

if TYPE_CHECKING:
    from games.outbound.broadcast import TableUpdate
    from games.sockets.live.player import LivePlayer


class CalledOff(StrEnum):
    """Endings that every live game has."""

    NOT_READY = "not_ready"
    ABANDONED = "abandoned"


class Connections(NamedTuple):
    allowances: Mapping[int, int]  # for each connected seat, the largest refund of lag
    absent_since: Mapping[int, int]  # for each person who is not connected
    site_is_down: bool


class LivePosition(Protocol):
    """Its referee changes it in place."""

    @property
    def ready(self) -> Sequence[int]: ...
    @property
    def people(self) -> Sequence[int]: ...  # the seats that still play, through a socket
    @property
    def undecided_bots(self) -> Sequence[int]: ...
    @property
    def deadline(self) -> int | None: ...  # the public one, which reveals no hidden move
    @property
    def timed_since(self) -> int | None: ...  # while players' reactions are being timed


class Referee(Protocol):
    @property
    def entries(self) -> Sequence[Any]: ...  # new history entries
    def mark_ready(self, seat: int) -> None: ...
    def resign(self, seat: int) -> None: ...
    def interrupt(self) -> None: ...  # called when a site outage has cut players off
    def advance(self) -> None: ...  # does all that has fallen due
    def due_at(self) -> int | None: ...


P = TypeVar("P", bound=LivePosition)


class LiveGame(GameType[P]):
    is_live = True
    public_fields: Sequence[str]  # of a dumped position: a change to one is broadcast

    @abstractmethod
    def referee(self, position: P, seed: str, now: int, connections: Connections) -> Referee:
        """A referee that lasts for one transaction."""

    @abstractmethod
    def stored_entry(self, entry: Any) -> Entry:
        """Converts one of its referee's `entries` for storing."""

    @abstractmethod
    def plan_bots(self, referee: Any, levels: Mapping[int, str]) -> None:
        """Plans the moves of the undecided bots, whose levels are given by seat."""

    @abstractmethod
    def socket_news(self, position: P | None, *, is_over: bool) -> Json:
        """What its `LivePlayer` is told after each change."""

    @abstractmethod
    def player(
        self,
        match_id: str,
        user_id: int | None,
        send: Callable[[str], Awaitable[None]],
        first: "TableUpdate",
    ) -> "LivePlayer":
        """The game's side of one socket. `first` is what its first snapshot shows."""
