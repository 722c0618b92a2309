"""Playing each turn that is due, on a thread of its own so that none waits for another."""

import logging
import threading
import time

from games.core.game_type import Json
from games.offline.seen import GAME
from games.runner.site import BadToken, Refused, Site
from games.runner.thinkers import BotFailed, Thinkers

logger = logging.getLogger(__name__)

_SENDING_SECONDS, _SENDING_SHARE = 1.5, 0.1  # of the clock, kept for sending the turn
_RESEND_SECONDS = 10  # sooner than other requests, since the clock is running
_NO_CLOCK_SECONDS = 30 * 24 * 3600


class Turns:
    def __init__(self, site: Site, thinkers: Thinkers, stopping: threading.Event) -> None:
        self._site, self._thinkers, self._stopping = site, thinkers, stopping
        self._is_done: dict[tuple[str, int], bool] = {}  # by match and turn
        self._lock = threading.Lock()
        self.has_dropped_one = False

    def take_all(self) -> None:
        """Asks the site what is due, whatever was played before: it may have been restored."""
        with self._lock:
            self._is_done = {key: False for key, is_done in self._is_done.items() if not is_done}
            self.has_dropped_one = False
        for match in self._site.each(f"/matches?my_turn=true&game={GAME}"):
            self.take(match)

    def take(self, match: Json) -> None:
        key = match["id"], match["turn"]
        with self._lock:
            if key in self._is_done or match["game"] != GAME or not match["legal_steps"]:
                return
            self._is_done[key] = False
        threading.Thread(target=self._see_through, args=(match,), daemon=True).start()

    def _see_through(self, match: Json) -> None:
        try:
            self._play(match)
        except BadToken:
            pass  # the wait for events meets it too, and ends the run
        except Refused as refusal:
            logger.warning("%s: The site refused the turn: %s", _place(match), refusal)
            self.has_dropped_one = True
        finally:
            with self._lock:
                self._is_done[match["id"], match["turn"]] = True

    def _play(self, match: Json) -> None:
        try:
            self._send(match, self._thinkers.think(match, self._must_end_by(match)))
        except BotFailed as failure:
            if not self._stopping.is_set():
                logger.warning("%s: Passing this turn. %s", _place(match), failure)
                self._send(match, [_idlest(match["legal_steps"])], is_own=False)

    def _send(self, match: Json, steps: list[Json], *, is_own: bool = True) -> None:
        path, turn = f"/matches/{match['id']}", {"turn": match["turn"], "steps": steps}
        try:
            self._site.call("POST", f"{path}/turns", turn, seconds=_RESEND_SECONDS)
        except Refused as refusal:
            if refusal.status in (400, 422) and is_own:
                raise BotFailed(f"The site refused the bot's steps: {refusal}") from None
            if refusal.status != 409:
                raise
            self.take(self._site.get(path))  # a rival may have resigned, leaving it our turn

    def _must_end_by(self, match: Json) -> float:
        deadline = match["deadline"]
        left = self._site.seconds_until(deadline) if deadline else _NO_CLOCK_SECONDS
        # A clock that seems spent is about to get an outage back, so the bot still gets a moment.
        return time.monotonic() + max(left - max(_SENDING_SECONDS, left * _SENDING_SHARE), 1)


def _idlest(legal_steps: list[Json]) -> Json:
    """Antsy has no pass. The nearest is to move a bug and do nothing there."""
    return min(legal_steps, key=lambda step: step["do"] == "raid" or step.get("mulligan", False))


def _place(match: Json) -> str:
    return f"Match {match['id']}, round {match['state']['round']}"
