"""Safe mode and its set phrases as JSON."""

from typing import Annotated, TypedDict

from django.utils.translation import gettext

from accounts.models import User
from games.core.phrases import PHRASES
from games.core.shapes import doc, words
from games.queries.strangers import safe_clubs_holding

PhraseName = Annotated[str, words("PhraseId", list(PHRASES))]


class PhraseJson(TypedDict):
    id: PhraseName
    emoji: str
    text: Annotated[str, doc("In the reader's language.")]


class SafeModeJson(TypedDict):
    on: bool
    by_site: Annotated[bool, doc("The host keeps the whole site in safe mode.")]
    by_clubs: Annotated[list[str], doc("The ids of the clubs that keep you in it.")]


def phrases_json() -> list[PhraseJson]:
    return [
        PhraseJson(id=key, emoji=emoji, text=gettext(text))
        for key, (emoji, text) in PHRASES.items()
    ]


def phrase_text(key: str) -> str:
    emoji, text = PHRASES[key]
    return f"{emoji} {gettext(text)}"


def safe_mode_json(user: User) -> SafeModeJson:
    clubs = list(safe_clubs_holding(user).values_list("pk", flat=True)) if user.safe_mode else []
    return {"on": user.is_safe, "by_site": user.is_safe_by_site, "by_clubs": clubs}
