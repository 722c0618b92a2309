"""The rules, and the tutorial."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from games.antsy import NAME
from games.antsy.rules.ruleset import (
    CURRENT,
    MAT_LABELS,
    RULESETS,
    Ruleset,
    Segment,
    action_label,
    either,
    segment_label,
)
from games.antsy.rules.tiles import COUNTS
from games.antsy.serializers.help import lessons_json
from games.antsy.serializers.state import ruleset_json
from games.pages.match import tutorial_page


def rules_link(ruleset: str) -> str:
    return _link("antsy:rules", ruleset)


def rules(request: HttpRequest) -> HttpResponse:
    mat = _asked_mat(request)
    context = {
        "learn": _link("antsy:learn", mat.name),
        "mats": [
            (gettext(label), rules_link(name), name == mat.name)
            for name, label in MAT_LABELS.items()
        ],
        "tiles": COUNTS.items(),
        "segments": [
            {**s._asdict(), "label": segment_label(s.name), "actions": _in_words(s)}
            for s in mat.segments
        ],
        "round_limit": mat.round_limit,
    }
    return render(request, "antsy/rules.html", context)


@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    mat = _asked_mat(request)
    page = {"lessons": lessons_json(mat.name), "ruleset": ruleset_json(mat)}
    return tutorial_page(request, NAME, page, leave="lobby")


def _link(route: str, ruleset: str) -> str:
    return reverse(route) + ("" if ruleset == CURRENT.name else f"?ruleset={ruleset}")


def _asked_mat(request: HttpRequest) -> Ruleset:
    if not (mat := RULESETS.get(request.GET.get("ruleset") or CURRENT.name)):
        raise Http404
    return mat


def _in_words(segment: Segment) -> str:
    allowance = gettext("%(action)s × %(count)s")  # noqa: RUF001
    actions = (
        allowance % {"action": either(map(action_label, action.do)), "count": action.times}
        for action in segment.actions
    )
    return capfirst(", ".join(actions))
