"""A game's part in checking a record. Its package has a module `record` with a class `Replay`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from games.core.game_type import Json, Progress


class BaseReplay(ABC):
    """Each method raises `BadRecord` for anything that fails its check."""

    @abstractmethod
    def __init__(self, record: Json, seed: str) -> None:
        """Deals from the seed, and confirms the record's `deal`."""

    @property
    @abstractmethod
    def progress(self) -> Progress: ...

    @abstractmethod
    def play(self, entry: Json, following: Json | None) -> None: ...

    @abstractmethod
    def places(self) -> Sequence[int]: ...

    def holdings(self) -> Json:
        """The game's own fields of the record's `result`."""
        return {}

    def ways_to_be_called_off(self) -> list[str]:
        """Endings of its own that leave no entry in the history."""
        return []

    def may_follow_the_end(self, last: Json, entry: Json) -> bool:
        return False

    def explain_seating(self, stated: list[int], drawn: list[int]) -> str | None:
        """What must be taken on trust, if the game allows an order other than the one drawn."""
        return None
