"""The review of a finished match."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from games.antsy.rules.ruleset import RULESETS
from games.antsy.serializers.review import review_json
from games.antsy.serializers.state import ruleset_json
from games.queries.history import history
from games.queries.match import LoadedMatch
from games.serializers.match import history_json, match_json


def review_page(request: HttpRequest, loaded: LoadedMatch) -> HttpResponse:
    get_token(request)  # sets the cookie that scripts read
    match = loaded.match
    page = {
        "match": match_json(loaded, request.user.pk),
        "history": history_json(loaded, list(history(match))),
        "review": {"match": match.id, "game": match.game, **review_json(loaded)},
        "ruleset": ruleset_json(RULESETS[match.ruleset]),
        "may_ask": request.user.is_authenticated,
        "links": {
            "match": match.get_absolute_url(),
            "sign_in": f"{reverse('account_login')}?{urlencode({'next': request.path})}",
        },
    }
    return render(request, "antsy/review.html", {"page": page, "game": match.game_type})
