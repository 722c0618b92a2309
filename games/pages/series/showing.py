"""The list of series, and a series' page."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import viewer
from games.actions.series.making import pattern_of
from games.errors import NotFound
from games.models.series import MAX_SCORED
from games.pages.sharing import share_link
from games.pages.tournaments.tabs import page_part
from games.pages.tournaments.terms import headline_terms
from games.queries.series import coming_dates, load_series, may_run, run_by, series_for
from games.queries.series_points import named, points_of
from games.serializers.series import DATES_SHOWN, calendar_path

_ROWS, _FIRST_DATES = 50, 4


@never_cache
def series_list(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    found = series_for(user).order_by("-created_at")
    running = found.filter(ended_at=None)
    context = {
        "mine": running.filter(run_by(user))[:50] if user else [],
        "running": (running.exclude(run_by(user)) if user else running)[:50],
        "ended": found.exclude(ended_at=None)[:20],
    }
    return render(request, "series/list.html", context)


@never_cache
def series(request: HttpRequest, series_id: str) -> HttpResponse:
    user = viewer(request)
    try:
        shown = load_series(series_id, user)
    except NotFound:
        raise Http404 from None
    dates, (events, totals) = coming_dates(shown, timezone.now())[:DATES_SHOWN], points_of(shown)
    own = next((n for n, total in enumerate(totals) if total.player == request.user.pk), None)
    part, latest_first = page_part(request, len(totals), _ROWS, own), events[::-1]
    calendar = share_link(request, calendar_path(shown, user))
    context = {
        "series": shown,
        "terms": headline_terms(pattern_of(shown)),
        "runs_it": may_run(shown, user),
        "first_dates": dates[:_FIRST_DATES],
        "later_dates": dates[_FIRST_DATES:],
        "events": latest_first,
        "is_cut": len(events) == MAX_SCORED,
        "part": part,
        "rows": [
            (row, [scores.get(event.id) for event in latest_first])
            for row in named(totals[part.start : part.stop])
            for scores in [{score.event: score for score in row.total.scores}]
        ],
        "calendar": calendar,
        "subscription": re.sub("^https?", "webcal", calendar),
    }
    return render(request, "series/series.html", context)
