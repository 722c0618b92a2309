"""What the site needs to know of a game. docs/architecture.md shows how to add one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from games.core.chance import random_order
from games.core.shapes import Shapes

if TYPE_CHECKING:
    from django.http import HttpRequest, HttpResponse

    from accounts.models import User
    from games.models import Match
    from games.queries.match import LoadedMatch

Json = dict[str, Any]
Position = TypeVar("Position")

BOT_LEVELS = ("easy", "medium", "hard")


class Checkbox(NamedTuple):
    label: str
    help_text: str
    when_ticked: str  # for a tournament's terms


class Menu(NamedTuple):
    label: str
    help_text: str
    choices: Mapping[str, str]  # each value's label


class Option(NamedTuple):
    default: str | int | bool
    allowed: Sequence[str] | range | None  # None for true or false
    help_text: str
    in_tournaments: bool = True
    checkbox: Checkbox | None = None  # offers it on a director's form
    menu: Menu | None = None  # likewise, for one of several words
    free_when_rated: bool = False
    formerly: str | None = None  # in matches and tournaments that were stored without it


class SeatedPlayer(NamedTuple):
    burned_ants: bool = False
    birth_year: int | None = None


class Deal(NamedTuple):
    ruleset: str
    players: int
    seed: str
    options: Json
    rated: bool
    in_tournament: bool
    bots: list[int]  # the seats of the site's own
    now_ms: int


class Entry(NamedTuple):
    """One line of a match's history, as it is stored."""

    seat: int | None
    kind: str  # turn, resign, timeout, or a live game's round
    steps: Sequence[Json] = ()
    verdict: Json | None = None


class Progress(Protocol):
    @property
    def round(self) -> int: ...  # 0 before the first
    @property
    def left(self) -> Sequence[int]: ...  # the seats that have resigned or timed out
    @property
    def ending(self) -> str | None: ...
    @property
    def aborted(self) -> bool: ...  # it has ended, and nobody is placed


class GameType(ABC, Generic[Position]):
    """Subclass `TurnBasedGame` or `LiveGame`. A position is the whole truth, secrets included."""

    is_live: ClassVar[bool]
    name: str  # in the API and in records, and of its package, its templates and its routes
    label: str
    seats: range
    ruleset: str  # that new matches get, unless it has an option of this name
    shapes: Shapes  # of its answers
    options: Mapping[str, Option] = {}
    public_pages: Sequence[str] = ("rules",)  # its routes that search engines may index
    rated_options = ""  # says what the defaults are, since a rated match must keep them

    @abstractmethod
    def deal(self, deal: Deal) -> Position: ...

    @abstractmethod
    def dump(self, position: Position) -> Json: ...

    @abstractmethod
    def load(self, stored: Json) -> Position: ...

    @abstractmethod
    def progress(self, position: Position) -> Progress: ...

    @abstractmethod
    def public_view(self, position: Position, *, is_over: bool) -> Mapping[str, Any]:
        """A match's `state`, for anyone. The site may have ended it in the middle of play."""

    @abstractmethod
    def private_view(self, position: Position, seat: int) -> Mapping[str, Any]:
        """The fields of `state` that are different for this seat."""

    @abstractmethod
    def places(self, position: Position) -> Sequence[int]:
        """By seat, were the match to end as it stands."""

    @abstractmethod
    def replay(self, latest: Position, seed: str, entries: Iterable[Entry]) -> Position:
        """The same match, dealt again and played as far as these entries."""

    @abstractmethod
    def complete_record(self, record: Json, position: Position | None) -> None:
        """Adds `deal`, and whatever else its package's `record.Replay` checks."""

    @abstractmethod
    def length(
        self, players: int, turn_seconds: int | None, options: Json
    ) -> tuple[int | None, int | None]:
        """A match's usual and longest time in seconds, or None where nothing limits it."""

    def checkboxes(self) -> dict[str, Checkbox]:
        return {name: option.checkbox for name, option in self.options.items() if option.checkbox}

    def menus(self) -> dict[str, Menu]:
        return {name: option.menu for name, option in self.options.items() if option.menu}

    def completed(self, stored: Json) -> Json:
        """A match's or tournament's options, with those that the game has gained since."""
        return {k: each.formerly for k, each in self.options.items() if each.formerly} | stored

    # Overriding the rest is optional.

    def playing_order(
        self, entrants: Sequence[SeatedPlayer], seed: str, options: Json
    ) -> list[int]:
        """Indexes into `entrants`, first player first."""
        return random_order(len(entrants), seed)

    def has_begun(self, position: Position) -> bool:
        """A match that is stopped before this counts as not played."""
        return self.progress(position).round > 0

    def entry_details(self, entry: Entry) -> Mapping[str, Any]:
        """Further fields for that entry of the history, which anyone may see."""
        return {}

    def page_data(self, match: "Match") -> Json:
        """For the script of its template `match.html`. Its `links` are added to the site's."""
        return {}

    def after_play(self, loaded: "LoadedMatch", now: datetime) -> None:
        """Called once the seats have their places, and before the match is rated."""
        return

    def review(self, loaded: "LoadedMatch") -> Mapping[str, Any] | None:
        return None

    def start_review(self, loaded: "LoadedMatch", user: "User", now: datetime) -> bool:
        """Whether that started any work."""
        return False

    def review_page(self, request: "HttpRequest", loaded: "LoadedMatch") -> "HttpResponse | None":
        return None

    def socket_routes(self) -> list[Any]:
        """For sockets of its own, besides a match's."""
        return []

    def sweep(self, now: datetime) -> None:
        """Called every second, for work of its own that has fallen due."""
        return

    def export_player(self, user: "User") -> Mapping[str, Any]:
        """What its own tables hold about a player."""
        return {}

    def forget_player(self, user: "User") -> None:
        return

    def adopt_guest(self, guest: "User", user: "User") -> None:
        """A guest has signed in to this account, which takes over what they did alone."""
        return


class TurnBasedGame(GameType[Position]):
    """Played through the REST API, one player at a time, on a clock that the site keeps."""

    is_live = False
    most_steps = 32  # in one turn

    @abstractmethod
    def to_move(self, position: Position) -> int | None:
        """None once the match has ended."""

    @abstractmethod
    def read_step(self, sent: object) -> Json:
        """In the spelling that is stored. Raises `MalformedStep`."""

    @abstractmethod
    def legal_steps(self, position: Position, seat: int) -> list[Json]:
        """Those with which the mover's turn may begin."""

    @abstractmethod
    def play(self, position: Position, entry: Entry, seed: str) -> Position:
        """After a turn, a resignation or a time-out. Raises `IllegalStep`."""

    @abstractmethod
    def bot_turn(self, position: Position, seat: int, level: str, rng: Random) -> list[Json]: ...

    def effects(
        self, before: Position, entry: Entry, after: Position
    ) -> Sequence[Mapping[str, Any]]:
        """What the entry set off by itself, such as a roll of the die. Anyone may see it."""
        return []
