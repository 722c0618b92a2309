"""Spotting a web or mail address in what somebody typed."""

import re
import unicodedata

from anyascii import anyascii

# Not every ending, or "see you.bye" would be an address.
_ENDINGS = "com|net|org|info|biz|io|co|gg|ly|tv|cc|ru|cn|xyz|top|app|site|shop|link|online|casino"
_HOST = re.compile(rf"\bwww\.|[a-z0-9]\.({_ENDINGS})(?![a-z0-9])")
_ANY_LINK = re.compile(
    r"://|[a-z0-9]\.[a-z]{2,}/|@[\w-]+\.[a-z]{2}|[\w-]{3}\.[a-z]{2}(?!\w)|\d(\.\d{1,3}){3}"
)
_SPELT_DOT = re.compile(r" ?[(\[{] ?(?:dot|\.) ?[)\]}] ?| dot | \. ")


def names_a_site(name: str) -> bool:
    """Narrower than `has_link`, since `anna.li` is as likely a person."""
    return bool(_HOST.search(_plain(name)))


def without_address(name: str) -> str:
    if not names_a_site(name):
        return name
    return "Player" if names_a_site(plain := name.replace(".", "_")) else plain


def has_link(text: str) -> bool:
    plain = _plain(text)
    return bool(_HOST.search(plain) or _ANY_LINK.search(plain))


def _plain(text: str) -> str:
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return _SPELT_DOT.sub(".", anyascii(unicodedata.normalize("NFKC", visible)).lower())
