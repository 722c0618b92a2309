"""Entering tournaments, leagues and the events of a series, and checking in."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlsplit

from games.core.game_type import Json
from games.offline.seen import GAME
from games.runner.invitations import unended_matches
from games.runner.limits import Limits
from games.runner.site import Refused, Site

logger = logging.getLogger(__name__)

_KINDS = ("tournaments", "leagues", "series")
_CHECK_IN_SECONDS = 30 * 60


class _Series(NamedTuple):
    id: str
    name: str
    code: str


class Entries:
    def __init__(self, site: Site, limits: Limits, *, enters_any: bool) -> None:
        self._site, self._limits, self._enters_any = site, limits, enters_any
        self._series: list[_Series] = []
        self._settled: set[str] = set()  # tournaments that need no more thought

    def enter_named(self, links: Sequence[str]) -> None:
        """Each is an id or a page's address. The author chose them, so no limit applies."""
        for link in links:
            kind, event = self._find(link)
            code = parse_qs(urlsplit(link).query).get("code", [""])[0]
            if event["game"] != GAME:
                raise ValueError(f"--enter {link}: That is not an Antsy event.")
            if kind == "series":
                self._series.append(_Series(event["id"], event["name"], code))
            else:
                self._join(kind, event, code)

    def reconsider(self, tournament_id: str) -> None:
        self._settled.discard(tournament_id)

    def look(self) -> None:
        for series in list(self._series):
            self._follow(series)
        for status in ("open", "active"):
            for event in self._site.each(f"/tournaments?mine=true&status={status}"):
                self._attend(event)
        if self._enters_any:
            self._enter_listed()

    def _follow(self, series: _Series) -> None:
        try:
            dates = self._site.get(f"/series/{series.id}")["dates"]
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            self._series.remove(series)  # as when the bot is put out of its private club
            logger.warning("No longer entering %r: %s", series.name, refusal)
            return
        for date in dates:
            event = {"id": date["tournament"], "name": f"{series.name}, {date['date']}"}
            if date["status"] == "open" and self._is_new(event) and not self._entry(event):
                self._join("tournaments", event, series.code)

    def _enter_listed(self) -> None:
        new = filter(self._is_new, self._site.each(f"/tournaments?status=open&game={GAME}"))
        suitable = [e for e in new if not (e["needs_code"] or self._limits.against_event(e))]
        if suitable and not self._against_more():
            for event in suitable:
                if not self._entry(event):
                    self._join("tournaments", event)

    def _against_more(self) -> str | None:
        return self._limits.against_more(unended_matches(self._site))

    def _attend(self, event: Json) -> None:
        """Answers an invitation, or checks in."""
        is_due = self._is_checking_in(event)
        if not (self._is_new(event) or is_due) or not (entry := self._entry(event)):
            return
        if entry["state"] == "invited":
            if reason := self._limits.against_event(event) or self._against_more():
                with suppress(Refused):
                    self._site.post(f"/tournaments/{event['id']}/withdraw")
                logger.info("Declined %r: %s", event["name"], reason)
            else:
                self._join("tournaments", event)
        elif entry["state"] == "entered" and is_due and not entry["checked_in"]:
            with suppress(Refused):  # too early by a moment, so the next look will do it
                self._site.post(f"/tournaments/{event['id']}/check-in")
                logger.info("Checked in to %r.", event["name"])

    def _is_checking_in(self, event: Json) -> bool:
        if not (event["check_in"] and event["status"] == "open"):
            return False
        starts_at = event["starts_at"]
        return not starts_at or self._site.seconds_until(starts_at) <= _CHECK_IN_SECONDS

    def _is_new(self, event: Json) -> bool:
        return event["id"] not in self._settled

    def _entry(self, event: Json) -> Json | None:
        entry: Json | None = self._site.get(f"/tournaments/{event['id']}")["you"]
        if entry and entry["state"] != "invited":
            self._settled.add(event["id"])
        return entry

    def _join(self, kind: str, event: Json, code: str = "") -> None:
        try:
            self._site.post(f"/{kind}/{event['id']}/join", {"code": code} if code else {})
            logger.info("Entered %r: %s/%s/%s/", event["name"], self._site.url, kind, event["id"])
        except Refused as refusal:
            logger.warning("Could not enter %r: %s", event["name"], refusal)
        self._settled.add(event["id"])

    def _find(self, link: str) -> tuple[str, Json]:
        parts = urlsplit(link.strip()).path.strip("/").split("/")
        is_page = len(parts) > 1 and parts[0] in _KINDS
        for kind in parts[:1] if is_page else _KINDS:
            with suppress(Refused):
                if "game" in (event := self._site.get(f"/{kind}/{quote(parts[is_page])}")):
                    return kind, event
        raise ValueError(f"--enter {link}: This bot can see no such tournament, league or series.")
