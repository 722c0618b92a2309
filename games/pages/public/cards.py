"""What a page tells search engines, and the card into which a link to it unfurls."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext

from games.core.registry import GAMES
from games.pages.public.listed import LISTS, general_pages, listed
from games.pages.public.pictures import is_public
from games.pages.sharing import share_link
from games.queries.match import LoadedMatch
from games.serializers.wording import names
from venue.identity import identity

_CHOSEN = "antsite.card"  # in a request's environ


class Card(NamedTuple):
    picture: str
    title: str = ""
    shows_page_title: bool = False  # or else only the site's name, if it has no `title`
    is_indexed: bool = False


def about_page(request: HttpRequest) -> dict[str, Any]:
    return {
        "identity": SimpleLazyObject(identity),
        "card": SimpleLazyObject(lambda: _card(request)),
        "origin": SimpleLazyObject(lambda: share_link(request, "/").rstrip("/")),
    }


def use_card(request: HttpRequest, card: Card) -> None:
    """For a page with a board of its own."""
    request.META[_CHOSEN] = card


def match_card(loaded: LoadedMatch) -> Card:
    match, label = loaded.match, loaded.match.game_type.label
    picture = reverse("game_picture", args=[match.game])
    players = sorted((seat.user for seat in loaded.seats), key=lambda user: user.pk)
    title = gettext("A match of %(game)s") % {"game": label}
    if not is_public(loaded):
        return Card(picture, title)
    if loaded.position is not None:  # the version, since chat services keep a picture by address
        picture = reverse("match_picture", args=[match.id], query={"v": match.version})
    if players and all(user.is_trusted for user in players):
        title = gettext("%(game)s with %(names)s") % {"game": label, "names": names(players)}
    return Card(picture, title)


def _card(request: HttpRequest) -> Card | None:
    if (route := request.resolver_match) is None:
        return None
    game = route.namespace if route.namespace in GAMES else next(iter(GAMES))
    card: Card = request.META.get(_CHOSEN) or Card(reverse("game_picture", args=[game]))
    if request.user.is_authenticated:  # which no crawler is, and their pages are personal
        return card
    if route.view_name in LISTS:
        (subject,) = route.kwargs.values()
        found = listed(route.view_name).filter(pk=subject if subject.isalnum() else "")
        is_personal = found.values_list("is_personal", flat=True).first()
        is_listed, is_indexed = is_personal is not None, is_personal is False
    else:
        is_listed = is_indexed = route.view_name in general_pages()
    return card._replace(
        shows_page_title=is_listed or route.namespace in GAMES,
        is_indexed=is_indexed and not request.META.get("QUERY_STRING"),  # it may hold a code
    )
