"""The list of clubs, and a club's pages for those who can see it."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.core.registry import game_choices
from games.errors import NotFound
from games.models import Admission, Club, Role, Status
from games.models.club import MAX_CLUB_NAME, ORGANISING
from games.pages.clubs.access import visible_club
from games.pages.match_rows import rows
from games.pages.tournaments.terms import headline_terms
from games.queries.club_access import (
    admission_of,
    club_ids_of,
    is_code,
    is_open_to,
    load_from_outside,
    role_in,
)
from games.queries.clubs import admissions_of, clubs_for, members_of, past_winners
from games.queries.lists import has_seated, open_to
from games.queries.tournaments import tournaments_for
from games.serializers.clubs import leaders_json

_A_PAGE, _MOST_LISTED = 50, 100_000
_NEWS, _EVENTS, _TABLES, _WINS, _LEADERS, _MEMBERS = 3, 20, 10, 10, 10, 24  # on the club's page


@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    user, typed = viewer(request), request.GET.get("q", "")[:MAX_CLUB_NAME]
    found, context = clubs_for(user, typed, paged=True), dict[str, Any](typed=typed)
    if user:
        waiting = admissions_of(user).exclude(state=Admission.BANNED).select_related("club")
        context["waiting"] = waiting.order_by("-at")[:_A_PAGE]
        context["mine"] = found.filter(pk__in=club_ids_of(user)).order_by("name")
        found = found.exclude(pk__in=club_ids_of(user))
    # One more than reaches this page tells whether another follows, without counting them all.
    asked = Paginator(range(_MOST_LISTED), _A_PAGE).get_page(request.GET.get("page"))
    so_far = found.order_by("-created_at", "id")[: min(asked.end_index() + 1, _MOST_LISTED)]
    context["page"] = Paginator(so_far, _A_PAGE).get_page(asked.number)
    return render(request, "clubs/list.html", context)


@never_cache
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    user, code = viewer(request), request.GET.get("code", "")
    try:
        shown = load_from_outside(club_id, user, code)
    except NotFound:
        raise Http404 from None
    context = _common(shown, user)
    context["admission"] = admission_of(shown.id, user)
    context["code"] = shown.code if is_code(shown, code) else ""
    if not (context["role"] or is_open_to(shown, user)):
        return render(request, "clubs/door.html", context)
    return render(request, "clubs/club.html", context | _inside(shown, user, context["role"]))


@never_cache
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    shown, typed = visible_club(request, club_id), request.GET.get("q", "").strip()[:100]
    found = members_of(shown, viewer(request))
    found = found.filter(user__username__icontains=typed) if typed.isprintable() else found.none()
    page = Paginator(found, _A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "typed": typed, "roles": Role.choices}
    return render(request, "clubs/members.html", _common(shown, viewer(request)) | context)


@never_cache
def announcements(request: HttpRequest, club_id: str) -> HttpResponse:
    shown = visible_club(request, club_id)
    news = shown.announcements.select_related("author").order_by("-pk")
    context = {"page": Paginator(news, _A_PAGE).get_page(request.GET.get("page"))}
    return render(request, "clubs/announcements.html", _common(shown, viewer(request)) | context)


def _common(shown: Club, user: User | None) -> dict[str, Any]:
    role = role_in(shown.id, user)
    return {"club": shown, "role": role, "is_organiser": role in ORGANISING}


def _inside(shown: Club, user: User | None, role: Role | None) -> dict[str, Any]:
    events = tournaments_for(user).filter(club=shown, league=None, ended_at=None)
    soonest = events.order_by("status", F("starts_at").asc(nulls_last=True), "created_at")
    news = list(shown.announcements.select_related("author").order_by("-pk")[: _NEWS + 1])
    boards = ((label, leaders_json(shown, game, user, _LEADERS)) for game, label in game_choices())
    context = {
        "size": shown.memberships.count(),
        "members": members_of(shown, user)[:_MEMBERS],
        "news": news[:_NEWS],
        "has_older_news": len(news) > _NEWS,
        "events": [(each, headline_terms(each)) for each in soonest[:_EVENTS]],
        "wins": past_winners(shown, user, _WINS),
        "boards": [(label, leaders) for label, leaders in boards if leaders],
    }
    if user and role:
        tables = shown.matches.filter(status=Status.OPEN).order_by("-created_at")
        joinable = open_to(user).filter(club=shown).order_by("-created_at")
        own = tables.filter(has_seated(user))
        context["tables"] = rows(joinable[:_TABLES], user) + rows(own[:_TABLES], user)
    if role in ORGANISING:
        context["requests"] = shown.candidates.filter(state=Admission.REQUESTED).count()
    return context
