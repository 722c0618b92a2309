"""Antsy with no server: the rules, the site's bots and an arena. See docs/clients/offline.md.

These names are the whole of the project's Python API.
"""

from games.core.errors import IllegalStep, MalformedStep
from games.offline.bots import Bot, site_bot
from games.offline.contest import arena
from games.offline.match import Match, Turn
from games.offline.report import Report

__all__ = ["Bot", "IllegalStep", "MalformedStep", "Match", "Report", "Turn", "arena", "site_bot"]
