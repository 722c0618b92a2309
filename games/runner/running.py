"""A bot's time on a site. It keeps nothing, so a restart loses nothing."""

import logging
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

from games.core.game_type import Json
from games.runner.entries import Entries
from games.runner.invitations import answer_invitations
from games.runner.limits import Limits
from games.runner.site import Refused, Site
from games.runner.thinkers import Thinkers
from games.runner.turns import Turns

logger = logging.getLogger(__name__)

_POLL_SECONDS = 25
_MOST_TURNS = 10  # that one poll brings
_PRESENCE_SECONDS = 20
_ENTRIES_SECONDS = 60
_RECHECK_SECONDS = 300
_AFTER_A_REFUSAL_SECONDS = 5


class Run:
    def __init__(
        self, site: Site, me: Json, thinkers: Thinkers, limits: Limits, entries: Entries
    ) -> None:
        self._site, self._me, self._limits, self._entries = site, me, limits, entries
        self._stopping = threading.Event()
        self._turns = Turns(site, thinkers, self._stopping)
        self._invited, self._invited_to_event = threading.Event(), threading.Event()
        self._ended: SimpleQueue[str] = SimpleQueue()
        self._has_ended = threading.Event()
        self._failure: SimpleQueue[Exception] = SimpleQueue()
        self._cursor: str | None = None
        self._outages, self._recheck_at = 0, 0.0

    def until_stopped(self, *, ladder: bool) -> None:
        """Ends only by raising."""
        presence = {**self._limits.presence(), "ladder": ladder}
        try:
            self._catch_up()  # first, since going online may start a match
            if not self._announce(presence)["ladder"] and ladder:
                logger.warning("This site holds no ladder.")
            logger.info(
                "%s is online at %s. Stop with Ctrl-C.", self._me["username"], self._site.url
            )
            self._repeat(self._follow_events, 0)
            self._repeat(lambda: self._announce(presence), _PRESENCE_SECONDS)
            self._repeat(self._answer_invitations, None, self._invited)
            self._repeat(self._entries.look, _ENTRIES_SECONDS, self._invited_to_event)
            self._repeat(self._report_results, None, self._has_ended)
            while True:
                try:
                    raise self._failure.get(timeout=1)  # on Windows, Ctrl-C cannot end a wait
                except Empty:
                    continue
        finally:
            self._stopping.set()
            self._site.try_once("DELETE", "/me/presence")

    def _repeat(
        self, job: Callable[[], object], seconds: float | None, cue: threading.Event | None = None
    ) -> None:
        """Runs it on its own thread, after each wait of that long or each cue."""
        cue = cue or threading.Event()

        def repeat() -> None:
            pause = seconds
            while True:
                cue.wait(pause)
                cue.clear()
                if self._stopping.is_set():
                    return
                try:
                    job()
                    pause = seconds
                except Refused as refusal:
                    logger.warning("The site refused a request, to be sent again: %s", refusal)
                    pause = _AFTER_A_REFUSAL_SECONDS
                except Exception as error:
                    self._failure.put(error)
                    return

        threading.Thread(target=repeat, daemon=True).start()

    def _announce(self, presence: Json) -> Json:
        return self._site.call("PUT", "/me/presence", presence)

    def _answer_invitations(self) -> None:
        answer_invitations(self._site, self._me["id"], self._limits)

    def _follow_events(self) -> None:
        if self._cursor is None or self._is_in_doubt():
            self._catch_up()
        path = f"/events?after={self._cursor}&wait={_POLL_SECONDS}&with_turns=true"
        self._cursor = None  # until all that it brings has been seen to
        try:
            feed = self._site.call("GET", path, seconds=_POLL_SECONDS + 10, is_held=True)
        except Refused as refusal:
            if refusal.status in (400, 410):  # the cursor expired, or the site was restored
                return
            raise
        for match in feed["turns"]:
            self._turns.take(match)
        if len(feed["turns"]) >= _MOST_TURNS:
            self._turns.take_all()
        for event in feed["results"]:
            self._note(event)
        self._cursor = feed["cursor"]

    def _is_in_doubt(self) -> bool:
        is_late = time.monotonic() > self._recheck_at
        return is_late or self._turns.has_dropped_one or self._outages != self._site.outages

    def _catch_up(self) -> None:
        """The cursor comes first, so that whatever the lists miss is an event after it."""
        self._outages, self._recheck_at = self._site.outages, time.monotonic() + _RECHECK_SECONDS
        cursor, self._cursor = self._cursor, None
        cursor = cursor or self._site.get("/events?from_now=true")["cursor"]
        self._turns.take_all()
        self._invited.set()
        self._invited_to_event.set()
        self._cursor = cursor

    def _note(self, event: Json) -> None:
        if event["type"] == "invited":
            self._invited.set()
        elif event["type"] == "tournament_invited":
            self._entries.reconsider(event["tournament"])
            self._invited_to_event.set()
        elif event["type"] == "match_started":
            logger.info("Playing %s/matches/%s/", self._site.url, event["match"])
        elif event["type"] == "match_finished":
            self._ended.put(event["match"])
            self._has_ended.set()

    def _report_results(self) -> None:
        while not self._ended.empty():
            match = self._site.get(f"/matches/{self._ended.get()}")
            logger.info("Match %s: %s", match["id"], _result(match, self._me["id"]))


def _result(match: Json, me: int) -> str:
    own = next((player for player in match["players"] if player["id"] == me), None)
    if not (own and own["place"]):
        return f"It ended with no result ({match['ended_by']})."
    others = ", ".join(player["username"] for player in match["players"] if player is not own)
    result = f"Place {own['place']} of {len(match['players'])}, against {others}."
    if own["rating_after"] is None:
        return result
    return f"{result} Rating {own['rating_before']} to {own['rating_after']}."
