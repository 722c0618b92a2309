"""Names that would pass for the reader, the site, its bots or its staff."""

import re
import unicodedata
from functools import lru_cache
from itertools import combinations

from anyascii import anyascii
from confusable_homoglyphs.confusables import is_confusable
from django.conf import settings

_STAND_INS = {
    **{"a": "[a4]", "b": "[b8]", "e": "[e3]", "i": "[il1]", "l": "[il1]", "m": "(?:m|rn)"},
    **{"o": "[o0]", "s": "[s5]", "t": "[t7]"},
}


def _disguised(pattern: str) -> re.Pattern[str]:
    """Also matches with digits for letters, and with a number after it."""
    return re.compile(f"(?:{pattern.translate(str.maketrans(_STAND_INS))})[0-9]*")


_READER = _disguised("you(rself|won|win|lost|lose|and.+)?|.+andyou")
_SITES_PLAYERS = _disguised("(easy|medium|hard)bot|formerplayer")
# These are reserved as any part of a name. The next are reserved only as the whole name.
_STAFF_PART = _disguised("admin.*|antsite.*|(site|sys)admin|moderators?|staff")
_GAMES = "|".join(package.rpartition(".")[2].replace("_", "") for package in settings.GAMES)
_STAFF_WHOLE = _disguised(
    f"(the|site|official|{_GAMES})*"
    "(site|system|support|official|mods?|admins?|moderators?|staff|antsite|webmaster|sysop|superuser)"
    "(team|bot)?"
)


def is_reserved(name: str, is_staff: bool = False) -> bool:
    return _is_reserved(name, is_staff, settings.SITE_NAME)


@lru_cache(maxsize=4096)
def _is_reserved(name: str, is_staff: bool, site: str) -> bool:
    sounds = anyascii(name) if re.search("[A-Za-z]", name) else ""  # for a mix of alphabets
    spellings = {_looks(name), sounds}
    if any(_reads_as_reserved(spelling, is_staff) for spelling in spellings):
        return True
    wholes = ("".join(_words(each)) for each in {*spellings, _looks(name.lower())})
    return not is_staff and any(map(_passing_for(site).fullmatch, wholes))


@lru_cache(maxsize=1)
def _passing_for(site: str) -> re.Pattern[str]:
    """Only as a whole, or with a word such as "team", since a site may have an everyday name."""
    spellings = (_words(each) for each in (_looks(site), _looks(site.lower()), anyascii(site)))
    names = {"".join(words[words[:1] == ["the"] :]) for words in spellings}
    # "Player" stays free, as the name that any refusal can offer.
    names = {name for name in names if name.rstrip("0123456789") not in ("", "player")}
    roles = "(the|official|real|team|site|support|help|mods?|bot|host|owner|news)*"
    return _disguised(f"{roles}({'|'.join(names) or '(?!)'}){roles}")


def _looks(name: str) -> str:
    return "".join(map(_latin_look_alike, unicodedata.normalize("NFKD", name)))


def _words(spelling: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", spelling).lower())


def _reads_as_reserved(spelling: str, is_staff: bool) -> bool:
    words = _words(spelling)
    whole = "".join(words)
    if _READER.fullmatch(whole) or _SITES_PLAYERS.fullmatch(whole):
        return True
    parts = ("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    is_staffs = _STAFF_WHOLE.fullmatch(whole) or any(map(_STAFF_PART.fullmatch, parts))
    return bool(is_staffs) and not is_staff


def _latin_look_alike(character: str) -> str:
    """Compares shape and not sound, since many Chinese names are pronounced "you"."""
    if character.isascii():
        return character
    if unicodedata.category(character).startswith("M"):
        return ""
    found = is_confusable(character) or []
    twins: list[str] = [character, *(twin["c"] for each in found for twin in each["homoglyphs"])]
    latin = [twin for twin in twins if "LATIN" in unicodedata.name(twin[0], "")]
    return anyascii(min(latin, key=lambda twin: not twin.isascii())) if latin else character
