"""The list of tournaments, and the page on which one is entered and followed."""

from collections.abc import Callable
from itertools import repeat
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.actions.tournaments.entering import join_tournament, takes_entry
from games.errors import NotFound, Problem
from games.models import Entrant, EntryState, Format, LogKind, Stage, Status, Tournament
from games.models.tournament import CHECK_IN_WINDOW
from games.pages.match_rows import rows
from games.pages.sharing import qr_response, share_link
from games.pages.table_forms import NicknameForm, show_problem
from games.pages.tournaments import charts, terms
from games.queries.lists import played_by
from games.queries.tournaments import (
    LoadedTournament,
    involving,
    load_tournament,
    log_for,
    tournaments_for,
)
from games.scoring.knockout import Knockout
from games.scoring.standings import Standing
from games.serializers.tournament_log import log_entry_text


class EntryForm(NicknameForm):
    code = forms.CharField(label=gettext_lazy("Entry code"), max_length=100, required=False)

    def __init__(self, request: HttpRequest, *, needs_code: bool) -> None:
        super().__init__(request)
        self.initial["code"] = request.GET.get("code", "")
        if not needs_code:
            del self.fields["code"]


@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    found = tournaments_for(user).order_by("-created_at")
    unended, lists = found.filter(ended_at=None), {}
    if user:
        lists["mine"] = unended.filter(involving(user))[:50]
        unended = unended.exclude(involving(user))
    lists["open"] = unended.filter(status=Stage.OPEN)[:50]
    lists["running"] = unended.filter(status=Stage.ACTIVE)[:20]
    lists["finished"] = found.filter(status=Stage.FINISHED).order_by("-ended_at")[:20]
    context = {
        name: [(each, terms.headline_terms(each)) for each in listed]
        for name, listed in lists.items()
    }
    return render(request, "tournaments/list.html", context)


@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    shown, user, now = _tournament(tournament_id), viewer(request), timezone.now()
    loaded = LoadedTournament(shown)
    own = loaded.entrants.get(user.pk) if user else None
    is_director = user is not None and user.pk == shown.director_id
    is_known = is_director or bool(own and (own.was_invited or own.seed))
    form = EntryForm(request, needs_code=bool(shown.entry_code) and not is_known)
    if form.is_valid():
        try:
            join_tournament(shown.id, form.player(), now, form.cleaned_data.get("code", ""))
            return redirect(shown)
        except Problem as problem:
            show_problem(form, problem)
    is_out = own is None or own.state in (EntryState.INVITED, EntryState.WITHDRAWN)
    may_enter = is_out and takes_entry(loaded, own)
    log = log_for(shown, user).order_by("-pk")
    running = shown.matches.filter(played_by(user), status=Status.ACTIVE) if user else None
    context = {
        "tournament": shown,
        "loaded": loaded,
        "terms": terms.headline_terms(shown),
        "small_print": terms.small_print(shown),
        "length": terms.length_in_words(shown, len(loaded.field.entrants)),
        "own": own,
        "is_director": is_director,
        "form": form if may_enter else None,
        "refusal": "" if may_enter else " ".join(map(str, form.non_field_errors())),
        "is_knocked_out": _is_knocked_out(loaded, user),
        "needs_account": shown.rated and (user is None or user.is_guest),
        "check_in_at": shown.starts_at and shown.starts_at - CHECK_IN_WINDOW,
        "is_checking_in": shown.is_checking_in(now),
        "my_tables": rows(running.order_by("deadline"), user) if running is not None else [],
        "has_bye": bool(user and loaded.rounds and user.pk in loaded.rounds[-1].byes),
        "message": log.filter(kind=LogKind.MESSAGE).first(),
        "link": _link(request, shown),
        "podium": _podium(loaded),
        **_tab(request, loaded, user),
    }
    return render(request, "tournaments/tournament.html", context)


@never_cache
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return qr_response(_link(request, _tournament(tournament_id)))


def _tournament(tournament_id: str) -> Tournament:
    try:
        return load_tournament(tournament_id)
    except NotFound:
        raise Http404 from None


def _link(request: HttpRequest, shown: Tournament) -> str:
    has_code = shown.entry_code and request.user.pk == shown.director_id
    query = f"?{urlencode({'code': shown.entry_code})}" if has_code else ""
    return share_link(request, shown.get_absolute_url() + query)


def _is_knocked_out(loaded: LoadedTournament, user: User | None) -> bool:
    system = loaded.tournament.system
    if not (user and loaded.rounds and isinstance(system, Knockout)):
        return False
    slots = system.bracket(loaded.field, loaded.past)[len(loaded.rounds) - 1]
    return not any(user.pk == s.winner or (user.pk in s.players and not s.decided) for s in slots)


def _podium(loaded: LoadedTournament) -> list[tuple[int, list[Entrant]]]:
    if loaded.tournament.status != Stage.FINISHED:
        return []
    system = loaded.tournament.system
    if isinstance(system, Knockout):
        (final,) = system.bracket(loaded.field, loaded.past)[-1]
        if final.winner is None or final.winner in loaded.field.disqualified:
            return []
    placed = [each for each in loaded.standings if each.entrant not in loaded.field.disqualified]
    steps = (
        (place, [loaded.entrants[each.entrant] for each in placed if each.place == place])
        for place in (1, 2, 3)
    )
    return [step for step in steps if step[1]]


def _tab(request: HttpRequest, loaded: LoadedTournament, user: User | None) -> dict[str, Any]:
    tabs = {"standings": gettext("Standings") if loaded.rounds else gettext("Entrants")}
    if loaded.tournament.format == Format.KNOCKOUT and len(loaded.field.entrants) > 1:
        bracket = {"bracket": gettext("Bracket")}
        tabs = bracket | tabs if loaded.rounds else tabs | bracket
    if loaded.rounds:
        tabs |= {"pairings": gettext("Pairings"), "crosstable": gettext("Crosstable")}
    tabs["log"] = gettext("Log")
    tab = request.GET.get("tab", "")
    tab = tab if tab in tabs else next(iter(tabs))
    contents: dict[str, Callable[[], object]] = {
        "standings": lambda: [_standing(loaded, each) for each in loaded.standings],
        "bracket": lambda: charts.bracket(loaded),
        "crosstable": lambda: charts.crosstable(loaded),
        "pairings": lambda: _pairings(loaded, request.GET.get("round", "")),
        "log": lambda: [
            (each.at, log_entry_text(each))
            for each in log_for(loaded.tournament, user).order_by("-pk")[:500]
        ],
    }
    return {"tabs": tabs.items(), "tab": tab, "content": contents[tab]()}


def _standing(loaded: LoadedTournament, standing: Standing) -> dict[str, Any]:
    user_id = standing.entrant
    return {
        "standing": standing,
        "entrant": loaded.entrants[user_id],
        "skill": loaded.skills[user_id],
    }


def _pairings(loaded: LoadedTournament, wanted: str) -> dict[str, Any]:
    latest = loaded.rounds[0 if loaded.tournament.all_at_once else -1]
    round_ = next((each for each in loaded.rounds if str(each.number) == wanted), latest)
    users = {user_id: entrant.user for user_id, entrant in loaded.entrants.items()}
    tables = [
        (
            table,
            list(zip(map(users.get, table.players), table.places or repeat(None), strict=False)),
        )
        for table in round_.tables.all()
    ]
    return {"round": round_, "tables": tables, "byes": [users[each] for each in round_.byes]}
