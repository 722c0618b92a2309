"""The day's page with its boards, and a run's: the race, its result, or the challenge to others."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.local_time import today_for, zone_named
from accounts.models import User
from accounts.requests import viewer
from games.errors import Problem
from games.models import Club
from games.pages import table_forms
from games.pages.days import date_in, today_on
from games.pages.sharing import share_link
from games.queries.club_access import club_ids_of
from games.speedy_ants.daily import queries
from games.speedy_ants.daily.entering import enter
from games.speedy_ants.daily.serializers import (
    DailyResultJson,
    board_json,
    daily_run_json,
    result_json,
)
from games.speedy_ants.models import DailyRun
from games.speedy_ants.rules.cards import COLOURS
from games.speedy_ants.rules.daily import DAILY_ANTS
from games.speedy_ants.rules.practice import MISTAKE_MS

_DAY = timedelta(days=1)


class StartForm(table_forms.NicknameForm):
    typing = forms.BooleanField(
        label=gettext_lazy("Let me type the number"),
        required=False,
        help_text=gettext_lazy("Made for screen readers. Typed runs have their own board."),
    )
    # A new guest has none yet, and it decides which day's deal they get.
    time_zone = forms.CharField(widget=forms.HiddenInput, required=False)

    def player(self) -> User:
        user = super().player()
        if not user.time_zone and (zone := zone_named(self.cleaned_data["time_zone"])):
            user.time_zone = zone
            user.save(update_fields=["time_zone"])
        return user


@never_cache
def day_page(request: HttpRequest) -> HttpResponse:
    form, user, now = StartForm(request), viewer(request), timezone.now()
    if entered := _enter(form, None):
        return redirect(entered)
    today = today_on(request, now)
    try:
        day = queries.begun_day(date_in(request) or today, user, now)
        club_id = request.GET.get("club")
        club = queries.own_club(club_id, user) if user and club_id else None
    except Problem:
        raise Http404 from None
    run = queries.first_run(user, day) if user else None
    typing = request.GET.get("typing", "1" if run and run.typing else "0") == "1"
    following = bool(user) and "following" in request.GET
    board = queries.board(day, user, typing=typing, following=following, club=club)
    context = {
        **_about(request, run),
        "form": form,
        "day": day,
        "is_today": day == today,
        "earlier": day - _DAY if day > date.min else None,
        "later": day + _DAY if day < today else None,
        "board": board_json(day, board),
        "typing": typing,
        "following": following,
        "club": club,
    }
    if user:
        context |= {
            "streak": queries.streak_of(user, now),
            "clubs": Club.objects.filter(pk__in=club_ids_of(user), closed_at=None).order_by("name"),
            "left_over": queries.left_unfinished(user, today - _DAY),
        }
    return render(request, "speedy_ants/daily/day.html", context)


@never_cache
def run_page(request: HttpRequest, run_id: str) -> HttpResponse:
    user = viewer(request)
    try:
        run = queries.visible_run(run_id, user)
    except Problem:
        raise Http404 from None
    if user is None or user.pk != run.user_id:
        return _challenge_page(request, run)
    if run.finished_at is None:
        return _race_page(request, run)
    context = _about(request, run)
    context["streak"] = queries.streak_of(user, timezone.now())
    context["duel"] = _duel(context["run"], context["run"]["rival"])
    return render(request, "speedy_ants/daily/result.html", context)


def _race_page(request: HttpRequest, run: DailyRun) -> HttpResponse:
    links = {"rules": reverse("speedy_ants:rules"), "lobby": reverse("speedy_ants:daily")}
    rules = {"colours": COLOURS, "practice_ants": DAILY_ANTS, "mistake_ms": MISTAKE_MS}
    page = {"run": _about(request, run)["run"], "ruleset": rules, "links": links}
    return render(request, "speedy_ants/daily/race.html", {"page": page})


def _challenge_page(request: HttpRequest, rival: DailyRun) -> HttpResponse:
    form, user = StartForm(request), viewer(request)
    if entered := _enter(form, rival):
        return redirect(entered)
    first = queries.first_run(user, rival.deal_id) if user else None
    finished = result_json(first) if first and first.finished_at else None
    context = {
        **_about(request, None),
        "form": form,
        "day": rival.deal_id,
        "rival": result_json(rival),
        "is_counted": rival.deal_id >= today_for(user, timezone.now()),
        "duel": _duel(finished, result_json(rival)),
        "answer": queries.answer_of(user, rival) if user else None,
    }
    return render(request, "speedy_ants/daily/challenge.html", context)


def _enter(form: StartForm, rival: DailyRun | None) -> DailyRun | None:
    if form.is_valid():
        try:
            typing, challenge = form.cleaned_data["typing"], rival.id if rival else None
            return enter(form.player(), timezone.now(), typing=typing, challenge=challenge)[0]
        except Problem as problem:
            table_forms.show_problem(form, problem)
    return None


def _about(request: HttpRequest, run: DailyRun | None) -> dict[str, Any]:
    about: dict[str, Any] = {"ants": DAILY_ANTS}
    if run:
        link = share_link(request, run.get_absolute_url())
        about |= {"day": run.deal_id, "run": daily_run_json(run, run.user, link)}
    return about


def _duel(own: DailyResultJson | None, rival: DailyResultJson | None) -> dict[str, Any] | None:
    if own is None or rival is None:
        return None
    lead = (rival["total_ms"] or 0) - (own["total_ms"] or 0)
    ants = list(zip(own["splits"], rival["splits"], strict=True))
    return {"own": own, "rival": rival, "lead": lead, "gap": abs(lead), "ants": ants}
