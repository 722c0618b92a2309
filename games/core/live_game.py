"""What the site needs to know of a game that is played over sockets. Times are in `to_ms`."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from games.core.game_type import Entry, GameType, Json

if TYPE_CHECKING:
    from games.outbound.broadcast import TableUpdate
    from games.sockets.live.player import LivePlayer


class CalledOff(StrEnum):
    """Endings that every live game has."""

    NOT_READY = "not_ready"
    ABANDONED = "abandoned"


class Conditions(NamedTuple):
    allowances: Mapping[int, int]  # for each connected seat, how long a move may take to be heard
    absent_since: Mapping[int, int]  # for each person who is not connected
    site_is_down: bool = False
    has_room: bool = True  # for one more match to start
    stopped_until: int | None = None  # the end of a planned stop, in which no match starts


class LivePosition(Protocol):
    """Its referee changes it in place."""

    @property
    def ready(self) -> Sequence[int]: ...
    @property
    def people(self) -> Sequence[int]: ...  # the seats that still play, through a socket
    @property
    def undecided_bots(self) -> Sequence[int]: ...
    @property
    def is_queued(self) -> bool: ...  # it waits for room
    @property
    def is_under_way(self) -> bool: ...  # it has been given room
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
    def void_round(self) -> None: ...  # called when a player's moves may not have been heard
    def advance(self) -> None: ...  # does all that has fallen due
    def due_at(self) -> int | None: ...


P = TypeVar("P", bound=LivePosition)


class LiveGame(GameType[P]):
    is_live = True
    public_fields: Sequence[str]  # of a dumped position: a change to one is broadcast

    @abstractmethod
    def referee(self, position: P, seed: str, now: int, conditions: Conditions) -> Referee:
        """A referee that lasts for one moment."""

    @abstractmethod
    def play(self, referee: Any, seat: int, move: Json) -> None:
        """Applies what its `LivePlayer` submitted, or raises a `Refusal`. A repeat is refused."""

    @abstractmethod
    def stored_entry(self, entry: Any) -> Entry:
        """Converts one of its referee's `entries` for storing."""

    @abstractmethod
    def plan_bots(self, referee: Any, levels: Mapping[int, str], rng: Random) -> None:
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

    def runs_under_way(self, now: datetime) -> int:
        """Timed play that is not a match, which a planned stop should wait for too."""
        return 0
