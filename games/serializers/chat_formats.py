"""A line and a link, as Discord and Slack want them. The whole line is treated as a user's text."""

import html
import re
from typing import NamedTuple

from games.core.game_type import Json

# Escaping makes it up to twice as long for Discord, which takes 2,000 characters, and five times
# for Slack, whose blocks take 3,000.
LONGEST_LINE = 500
_SUPPRESS_EMBEDS = 1 << 2

# Neither service can be told not to link an address, so a zero-width space goes into each.
_MENTION_OR_LINK = re.compile(r"@(?=\S)|:(?=[^\s\d])|(?<=\S)\.(?=[^\W\d_])")
_DISCORD_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|^[#+-]")
_DISCORD_LIST = re.compile(r"^(\d+)\.")


class ChatLine(NamedTuple):
    text: str
    url: str  # of this site


def discord_json(line: ChatLine) -> Json:
    text = _DISCORD_LIST.sub(r"\1\\.", _DISCORD_MARKUP.sub(r"\\\g<0>", _inert(line.text)))
    return {
        "content": f"{text}\n{line.url}",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def slack_json(line: ChatLine) -> Json:
    """Slack's markup has no escapes, so it is turned off. `text` is what a notification shows."""
    text, link = html.escape(_inert(line.text), quote=False), f"<{line.url}>"
    return {
        "text": f"{text}\n{link}",
        "mrkdwn": False,
        "blocks": [
            {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
            {"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}},
        ],
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _inert(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > LONGEST_LINE:
        text = text[: LONGEST_LINE - 1] + "…"
    return _MENTION_OR_LINK.sub("\\g<0>\u200b", text)
