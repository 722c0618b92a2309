"""How many matches this process can referee at once, and the queue of those that wait."""

from collections import Counter, deque
from collections.abc import Callable, Collection
from statistics import fmean
from typing import NamedTuple

# So that a machine which is busy with other things still lets people play. Voids keep it fair.
ALWAYS_ADMITTED = 20
_MOST_STARTS = 20  # between reviews, which also keeps their rounds out of step
_STRAINS_KEPT, _COUNTS_KEPT = 5, 12  # a match costs nothing during its countdown
_IDLE_TABLES = 3  # about what a process costs with none

Waker = Callable[[], None]  # stands for its table
Players = Collection[int]  # the ids of a table's users, without the site's bots


class Load(NamedTuple):
    """Each is a share: of the time, or of the commits."""

    loop_busy: float
    loop_stalled: float
    commits_slow: float

    @property
    def strain(self) -> float:
        """1 is as much as a process should bear."""
        return max(share / most for share, most in zip(self, _MOST, strict=True))


# Other threads need the GIL too, so the loop is saturated at about 0.65.
_MOST = Load(loop_busy=0.48, loop_stalled=0.05, commits_slow=0.3)


class Admission:
    def __init__(self) -> None:
        self.limit = ALWAYS_ADMITTED
        self.playing: dict[Waker, Players] = {}
        self.waiting: dict[Waker, Players] = {}  # in order of arrival
        self._matches_of = Counter[int]()  # that are playing, by user
        self._strains: deque[float] = deque(maxlen=_STRAINS_KEPT)
        self._counts: deque[int] = deque(maxlen=_COUNTS_KEPT)

    def has_room_for(self, table: Waker) -> bool:
        return len(self.playing) < self.limit and self._next() in (table, None)

    def note(
        self,
        table: Waker,
        players: Players = (),
        *,
        is_playing: bool = False,
        is_waiting: bool = False,
    ) -> None:
        if (is_playing, is_waiting) == (table in self.playing, table in self.waiting):
            return
        for player in self.playing.pop(table, ()):
            self._matches_of[player] -= 1
            if not self._matches_of[player]:
                del self._matches_of[player]
        self.waiting.pop(table, None)
        if is_playing:
            self.playing[table] = players
            self._matches_of.update(players)
        elif is_waiting:
            self.waiting[table] = players
        self._call_next()

    def review(self, load: Load) -> None:
        """Once a second. It takes the strain to grow in step with the matches."""
        self._strains.append(load.strain)
        self._counts.append(playing := len(self.playing))
        bearable = (fmean(self._counts) + _IDLE_TABLES) / max(fmean(self._strains), 0.01)
        self.limit = max(min(int(bearable), playing + _MOST_STARTS), ALWAYS_ADMITTED)
        self._call_next()

    def _next(self) -> Waker | None:
        """A table whose players are all racing already gives way, so no account fills the site."""
        for table, players in self.waiting.items():
            if not all(player in self._matches_of for player in players):
                return table
        return next(iter(self.waiting), None)

    def _call_next(self) -> None:
        if len(self.playing) < self.limit and (table := self._next()):
            table()
