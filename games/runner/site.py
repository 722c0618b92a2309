"""Calls to a site, which wait out its limits and outages. Each must be safe to send twice."""

import json
import logging
import random
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from games.core.game_type import Json

logger = logging.getLogger(__name__)

_ANSWER_SECONDS = 30  # a busy site may queue a request for 20
_FIRST_REST, _LONGEST_REST = 0.25, 3.0  # short, since the clocks run again as soon as the site does
_TRIES_AFTER_A_FAULT = 3
_LOW_SHARE, _LONGEST_GAP = 0.25, 1.0  # of the rate limit; seconds between requests once it is low


class Refused(Exception):
    """`code` is empty unless the site itself refused, rather than a proxy before it."""

    def __init__(self, status: int, detail: str, code: str = "") -> None:
        super().__init__(detail)
        self.status, self.code = status, code


class BadToken(Exception):
    """No later call can succeed."""


class _StayHere(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        """Following one would hand the token to whichever host it names."""


class Site:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.outages = 0  # that have ended
        self._headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "User-Agent": "antsite bot",
        }
        self._opener = build_opener(_StayHere)
        self._is_down = False
        self._quiet_until = self._sent_at = self._gap = 0.0
        self._line = threading.Lock()
        self._ahead = time.time() - time.monotonic()  # the site's clock, less our monotonic one

    def get(self, path: str) -> Json:
        return self.call("GET", path)

    def post(self, path: str, body: Json | None = None) -> Json:
        return self.call("POST", path, body or {})

    def each(self, path: str) -> Iterator[Json]:
        """A whole list."""
        route = path.partition("?")[0]
        page = self.get(f"{path}{'&' if '?' in path else '?'}limit=100")
        yield from page["results"]
        while page["next"]:  # whose host may be one that only a proxy knows
            page = self.get(f"{route}?{urlsplit(page['next']).query}")
            yield from page["results"]

    def call(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        *,
        seconds: float = _ANSWER_SECONDS,
        is_held: bool = False,
    ) -> Json:
        """It is sent again after `seconds` of silence. The answer to a long poll `is_held`."""
        rest, faults = _FIRST_REST, 0
        while True:
            self._wait_in_line()
            try:
                answer = self._send(method, path, body, seconds, is_held=is_held)
            except HTTPError as error:
                faults += error.code == 500
                self._judge(error, may_retry=faults < _TRIES_AFTER_A_FAULT)
            except (OSError, HTTPException) as error:
                self._note_outage(getattr(error, "reason", error))
            else:
                if self._is_down:
                    self._is_down, self.outages = False, self.outages + 1
                    logger.info("The site answers again.")
                return answer
            time.sleep(rest * random.uniform(0.5, 1))
            rest = min(2 * rest, _LONGEST_REST)

    def try_once(self, method: str, path: str) -> None:
        """For a program that is stopping, and waits for nothing."""
        if self._quiet_until <= time.monotonic():
            with suppress(OSError, HTTPException, Refused):
                self._send(method, path, None, 2)

    def seconds_until(self, moment: str) -> float:
        """By the site's clock, since this machine's may be wrong."""
        return datetime.fromisoformat(moment).timestamp() - self._now()

    def _now(self) -> float:
        return time.monotonic() + self._ahead

    def _wait_in_line(self) -> None:
        with self._line:
            while (due := max(self._quiet_until, self._sent_at + self._gap)) > time.monotonic():
                time.sleep(min(max(due - time.monotonic(), 0), 60))
            self._sent_at = time.monotonic()

    def _send(
        self, method: str, path: str, body: Json | None, seconds: float, *, is_held: bool = False
    ) -> Json:
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/v1{path}", data, self._headers, method=method)
        with self._opener.open(request, timeout=seconds) as response:
            if not is_held:  # its headers are those of when it was asked for
                self._set_clock(response)
                self._set_pace(response)
            answer = _read(response)
        if not answer:
            raise Refused(response.status, "The answer is not an Antsite's.")
        return answer

    def _set_clock(self, response: HTTPResponse) -> None:
        if dated := _timestamp(response.headers.get("Date", "")):
            self._ahead = dated + 1 - time.monotonic()  # it is rounded down, and a little old

    def _set_pace(self, response: HTTPResponse) -> None:
        """Spreads what is left of the limit, since to reach it would stall every match at once."""
        said = [response.headers.get(f"RateLimit-{n}", "") for n in ("Limit", "Remaining", "Reset")]
        gap = 0.0
        if all(each.isdecimal() for each in said):
            most, left, seconds = map(float, said)
            if left < most * _LOW_SHARE:
                gap = min(seconds / (left + 1), _LONGEST_GAP)
        self._gap = gap

    def _judge(self, error: HTTPError, *, may_retry: bool) -> None:
        """Raises, unless the request is worth sending again."""
        problem: Json = {}
        with error, suppress(OSError, HTTPException):
            problem = _read(error)
        detail = str(problem.get("detail") or f"HTTP {error.code} {error.reason}.")
        if error.code == 401:
            raise BadToken(detail)
        if moved := error.headers.get("Location"):
            detail = f"It redirects to {moved}."
        if not (may_retry and (error.code in (408, 429) or error.code >= 500)):
            raise Refused(error.code, detail, problem.get("code", ""))
        if seconds := self._seconds_asked(error.headers.get("Retry-After", "").strip()):
            if self._quiet_until <= time.monotonic():
                logger.warning("Waiting %.0f s, as the site asks: %s", seconds, detail)
            self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)
        else:
            self._note_outage(detail)

    def _seconds_asked(self, retry_after: str) -> float:
        if retry_after.isdecimal():
            return float(retry_after)
        moment = _timestamp(retry_after)
        return max(moment + 1 - self._now(), 0) if moment else 0

    def _note_outage(self, reason: object) -> None:
        if not self._is_down:
            self._is_down = True
            logger.warning("Cannot reach %s (%s). Trying until it answers.", self.url, reason)


def _read(response: HTTPResponse | HTTPError) -> Json:
    """Empty unless it is a JSON object."""
    with suppress(ValueError):
        if isinstance(answer := json.loads(response.read()), dict):
            return answer
    return {}


def _timestamp(http_date: str) -> float | None:
    with suppress(ValueError):
        return parsedate_to_datetime(http_date).timestamp()
    return None
