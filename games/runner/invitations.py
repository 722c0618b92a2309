"""Accepting and declining invitations to tables."""

import logging

from games.core.game_type import Json
from games.runner.limits import Limits
from games.runner.site import Refused, Site

logger = logging.getLogger(__name__)


def answer_invitations(site: Site, me: int, limits: Limits) -> None:
    if not (tables := list(site.each("/matches?invited=true"))):
        return
    playing = unended_matches(site)
    for table in reversed(tables):  # the oldest first
        reason = limits.against_table(table, me, playing)
        try:
            if not reason and not (reason := _join(site, table)):
                playing.append(table)
                logger.info("Accepted %s: %s/matches/%s/", _named(table), site.url, table["id"])
                continue
            site.post(f"/matches/{table['id']}/decline")
            logger.info("Declined %s: %s", _named(table), reason)
        except Refused as refusal:
            logger.info("Could not answer %s: %s", _named(table), refusal)


def unended_matches(site: Site) -> list[Json]:
    # Open tables first, so that one which starts meanwhile is not missed.
    lists = (site.each(f"/matches?mine=true&status={status}") for status in ("open", "active"))
    return list({match["id"]: match for matches in lists for match in matches}.values())


def _join(site: Site, table: Json) -> str | None:
    """The site's reason, if it keeps the bot from its seat."""
    try:
        site.post(f"/matches/{table['id']}/join")
    except Refused as refusal:
        if refusal.status != 403:
            raise
        return str(refusal)
    return None


def _named(table: Json) -> str:
    return f"a match with {', '.join(player['username'] for player in table['players'])}"
