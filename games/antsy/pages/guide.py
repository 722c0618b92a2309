"""The pages that say what this is."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from games.antsy.rules.labels import action_label, either, segment_label
from games.antsy.rules.ruleset import CURRENT, Segment
from games.antsy.rules.tiles import COUNTS
from games.pages.opening import new_nonce
from games.speedy_ants.rules.cards import ANTS, COLOURS, colour_of
from games.speedy_ants.rules.position import PRACTICE_ANTS


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "games/home.html", {"nonce": new_nonce()})


def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "tiles": COUNTS.items(),
        "segments": [
            {**s._asdict(), "label": segment_label(s.name), "actions": _in_words(s)}
            for s in CURRENT.segments
        ],
        "round_limit": CURRENT.round_limit,
    }
    return render(request, "antsy/rules.html", context)


def race_rules(request: HttpRequest) -> HttpResponse:
    families = [[ant for ant in ANTS if colour_of(ant) == colour] for colour in COLOURS]
    context = {"families": families, "practice_ants": PRACTICE_ANTS}
    return render(request, "speedy_ants/rules.html", context)


def _in_words(segment: Segment) -> str:
    allowance = gettext("%(action)s × %(count)s")  # noqa: RUF001
    actions = (
        allowance % {"action": either(map(action_label, action.do)), "count": action.times}
        for action in segment.actions
    )
    return capfirst(", ".join(actions))
