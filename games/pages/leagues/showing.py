"""The list of leagues, and a league's page. It shows one division, however many there are."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.errors import NotFound
from games.models import League, Placing, Season, Status
from games.pages.match_rows import rows
from games.pages.sharing import share_link
from games.queries.club_access import is_member
from games.queries.leagues import (
    DivisionTable,
    history_of,
    involving,
    leagues_for,
    load_division,
    load_league,
    may_run,
    seasons_of,
)
from games.queries.lists import played_by
from games.serializers.league_words import headline, league_rows, needs

_LISTED, _SEASONS, _CHAMPIONS = 50, 50, 10


@never_cache
def leagues(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    found = leagues_for(user)
    others = found.filter(closed_at=None)
    context = {
        "mine": league_rows(found.filter(involving(user))) if user else [],
        "others": league_rows(others.exclude(involving(user)) if user else others),
    }
    return render(request, "leagues/list.html", context)


@never_cache
def league(request: HttpRequest, league_id: str) -> HttpResponse:
    user = viewer(request)
    try:
        shown = load_league(league_id, user)
    except NotFound:
        raise Http404 from None
    newest = shown.seasons.defer("unmade").last()
    is_opening = newest is not None and newest.started_at is None
    latest = seasons_of(shown).last() if is_opening else newest
    history = list(history_of(shown, user)[:_SEASONS]) if user else []
    context = {
        "league": shown,
        "headline": headline(shown),
        "latest": latest,
        "is_opening": is_opening,
        "is_running": newest is not None and newest.ended_at is None,
        "players": shown.signups.count(),
        "has_joined": user is not None and shown.signups.filter(user=user).exists(),
        "is_shut_out": shown.members_only and not is_member(shown.club_id, user),
        "is_director": may_run(shown, user),
        "history": history,
        "link": share_link(request, shown.get_absolute_url()),
    }
    if latest is None:
        context["signups"] = shown.signups.select_related("user").order_by("-pk")[:_LISTED]
    else:
        table = _chosen_table(request, shown, latest, history)
        context |= _division(table, latest, history) | {"champions": _champions(shown)}
        if user and history and history[0].season_id == latest.pk:
            context |= _own(history[0], table, user)
    return render(request, "leagues/league.html", context)


def _chosen_table(
    request: HttpRequest, shown: League, latest: Season, history: Sequence[Placing]
) -> DivisionTable:
    """By default the latest season, and the viewer's division in it, or else the top one."""
    number = _within(request.GET.get("season"), latest.number) or latest.number
    season = latest if number == latest.number else shown.seasons.get(number=number)
    own = _own_number(history, season.pk) or 1
    wanted = _within(request.GET.get("division"), season.division_count) or own
    return DivisionTable(load_division(shown, number, wanted))


def _division(table: DivisionTable, latest: Season, history: Sequence[Placing]) -> dict[str, Any]:
    division, season = table.division, table.division.season
    return {
        "table": table,
        "division": division,
        "seasons": _links(season.number, latest.number),
        "divisions": _links(division.number, season.division_count),
        "own_number": _own_number(history, season.pk),
    }


def _own(placing: Placing, shown: DivisionTable, user: User) -> dict[str, Any]:
    table = shown if shown.division == placing.division else DivisionTable(placing.division)
    matches = table.division.tournament.matches.filter(played_by(user), status=Status.ACTIVE)
    prospects = table.prospects(user)
    return {
        "own": placing,
        "own_table": table,
        "own_row": table.row_of(user),
        "needs": needs(table, prospects) if prospects else [],
        "my_tables": rows(matches.order_by("deadline"), user),
    }


def _champions(shown: League) -> QuerySet[Placing]:
    top = Placing.objects.filter(division__season__league=shown, division__number=1, rank=1)
    return top.select_related("user", "season").order_by("-season__number")[:_CHAMPIONS]


def _own_number(history: Sequence[Placing], season_id: int) -> int | None:
    return next((each.division.number for each in history if each.season_id == season_id), None)


def _within(typed: str | None, most: int) -> int | None:
    try:
        return min(max(int(typed or ""), 1), most)
    except ValueError:
        return None


def _links(current: int, count: int) -> list[int | str]:
    pages = Paginator(range(count), 1).get_elided_page_range(current, on_each_side=1, on_ends=1)
    return list(pages)
