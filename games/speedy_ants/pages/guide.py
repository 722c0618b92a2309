"""The rules, and the tutorial."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.pages.match import tutorial_page
from games.speedy_ants import NAME
from games.speedy_ants.rules.cards import ANTS, COLOURS, colour_of
from games.speedy_ants.rules.position import PRACTICE_ANTS
from games.speedy_ants.serializers.lessons import sums_json


def rules(request: HttpRequest) -> HttpResponse:
    families = [[ant for ant in ANTS if colour_of(ant) == colour] for colour in COLOURS]
    context = {"families": families, "practice_ants": PRACTICE_ANTS}
    return render(request, "speedy_ants/rules.html", context)


@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    page = {"sums": sums_json(), "ruleset": {"colours": COLOURS}}
    return tutorial_page(request, NAME, page, leave="speedy_ants:lobby")
