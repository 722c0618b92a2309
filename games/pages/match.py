from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from games.errors import NotFound
from games.queries.sitting import load_sitting
from games.rules.antsy.ruleset import RULESETS
from games.wire.antsy import ruleset_json
from games.wire.match import match_json


@never_cache
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    """Only the first snapshot comes with the page, which then plays through the API."""
    try:
        sitting = load_sitting(match_id)
    except NotFound:
        raise Http404 from None
    get_token(request)  # sets the cookie that scripts read
    and_back = urlencode({"next": request.path})
    page = {
        "match": match_json(sitting, request.user.pk),
        "ruleset": ruleset_json(RULESETS[sitting.match.ruleset]),
        "user_id": request.user.pk,
        "links": {
            "share": _share_link(request),
            "lobby": reverse("lobby"),
            "rules": reverse("rules"),
            "sign_in": f"{reverse('account_login')}?{and_back}",
            "sign_up": f"{reverse('account_signup')}?{and_back}",
        },
    }
    return render(request, "games/match.html", {"page": page})


def _share_link(request: HttpRequest) -> str:
    """A host who browses on localhost needs a link that works on other people's phones."""
    is_local = urlsplit(f"//{request.get_host()}").hostname in ("localhost", "127.0.0.1", "::1")
    if settings.PUBLIC_URL or (is_local and "*" in settings.ALLOWED_HOSTS):
        return f"{settings.SITE_URL}{request.path}"
    return request.build_absolute_uri(request.path)
