"""The two tutorials. They need no account, and progress is kept in the browser."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.serializers.help import lessons_json, sums_json
from games.antsy.serializers.state import ruleset_json
from games.speedy_ants.rules.cards import COLOURS


@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    page = {"lessons": lessons_json(), "ruleset": ruleset_json(ANTSY_1)}
    return _tutorial(request, "antsy/learn.html", page, rules="rules", leave="lobby")


@never_cache
def learn_race(request: HttpRequest) -> HttpResponse:
    page = {"sums": sums_json(), "ruleset": {"colours": COLOURS}}
    return _tutorial(
        request, "speedy_ants/learn.html", page, rules="race_rules", leave="speedy_ants"
    )


def _tutorial(
    request: HttpRequest, template: str, page: dict[str, Any], **links: str
) -> HttpResponse:
    get_token(request)  # sets the cookie that scripts read
    paths = {key: reverse(name) for key, name in {**links, "sign_in": "account_login"}.items()}
    return render(request, template, {"page": {**page, "user_id": request.user.pk, "links": paths}})
