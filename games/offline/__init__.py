"""Antsy with no server: the rules, the site's bots and an arena. See docs/bots.md.

These names are the whole of the project's Python API.
"""

from games.offline.bots import Bot, site_bot
from games.offline.contest import arena
from games.offline.match import Match, Turn
from games.offline.report import Report
from games.rules.antsy.errors import IllegalStep, MalformedStep

__all__ = ["Bot", "IllegalStep", "MalformedStep", "Match", "Report", "Turn", "arena", "site_bot"]
