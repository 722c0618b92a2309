"""The list of tournaments, and the page on which one is entered and followed."""

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.actions.tournaments.entering import join_tournament, takes_entry
from games.errors import NotFound, Problem
from games.models import (
    Entrant,
    EntryState,
    Format,
    LogKind,
    Match,
    Stage,
    Status,
    Table,
    Tournament,
)
from games.models.tournament import CHECK_IN_WINDOW
from games.pages.match_rows import rows
from games.pages.sharing import qr_response, share_link
from games.pages.table_forms import NicknameForm, show_problem
from games.pages.tournaments import terms
from games.pages.tournaments.tabs import tab_context
from games.queries.club_access import is_member, may_direct
from games.queries.lists import played_by
from games.queries.tournaments import (
    LoadedTournament,
    involving,
    load_visible,
    log_for,
    podium,
    tournaments_for,
)

_FEW, _MS_AN_ENTRANT = 50, 60  # so that all the entrants' pages refresh 17 times a second at most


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
    found = tournaments_for(user, paged=True).order_by("-created_at")
    unended, lists = found.filter(ended_at=None), {}
    if user:
        mine = tournaments_for(user).filter(involving(user), ended_at=None)
        lists["mine"] = mine.order_by("-created_at")[:50]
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
    shown, user, now = _tournament(request, tournament_id), viewer(request), timezone.now()
    loaded = LoadedTournament(shown)
    own = loaded.entry_of(user)
    is_director = may_direct(shown, user)
    is_known = is_director or bool(own and (own.was_invited or own.seed))
    form = EntryForm(request, needs_code=bool(shown.entry_code) and not is_known)
    if form.is_valid():
        try:
            join_tournament(shown.id, form.player(), now, form.cleaned_data.get("code", ""))
            return redirect(shown)
        except Problem as problem:
            show_problem(form, problem)
    is_out = own is None or own.state in (EntryState.INVITED, EntryState.WITHDRAWN)
    must_join_club = is_out and shown.members_only and not is_member(shown.club_id, user)
    may_enter = is_out and takes_entry(loaded, own) and not must_join_club
    log = log_for(shown, user).order_by("-pk")
    context = {
        "tournament": shown,
        "loaded": loaded,
        "terms": terms.headline_terms(shown),
        "small_print": terms.small_print(shown),
        "length": terms.length_in_words(shown, loaded.size),
        "pace": refresh_pace(request, loaded),
        "own": own,
        "must_join_club": must_join_club,
        "is_director": is_director,
        "form": form if may_enter else None,
        "refusal": "" if may_enter else " ".join(map(str, form.non_field_errors())),
        "is_knocked_out": _is_knocked_out(loaded, user),
        "needs_account": shown.rated and (user is None or user.is_guest),
        "check_in_at": shown.starts_at and shown.starts_at - CHECK_IN_WINDOW,
        "is_checking_in": shown.is_checking_in(now),
        "my_tables": rows(_running(shown, user), user) if user and own else [],
        "my_table": _table_in_person(loaded, own),
        "has_bye": bool(user and loaded.rounds and user.pk in loaded.rounds[-1].byes),
        "message": log.filter(kind=LogKind.MESSAGE).first(),
        "link": _link(request, shown),
        "podium": podium(loaded),
        **tab_context(request, loaded),
    }
    return render(request, "tournaments/tournament.html", context)


@never_cache
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return qr_response(_link(request, _tournament(request, tournament_id)))


def _tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    try:
        return load_visible(tournament_id, viewer(request))
    except NotFound:
        raise Http404 from None


def refresh_pace(request: HttpRequest, loaded: LoadedTournament) -> int:
    """In milliseconds."""
    is_prompt = loaded.size <= _FEW or may_direct(loaded.tournament, viewer(request))
    return 0 if is_prompt else loaded.size * _MS_AN_ENTRANT


def _table_in_person(loaded: LoadedTournament, own: Entrant | None) -> Table | None:
    if not (own and loaded.tournament.in_person and loaded.rounds):
        return None
    table = loaded.table_of(own.user_id, loaded.rounds[-1])
    return table if table and table.places is None else None


def _running(shown: Tournament, user: User) -> QuerySet[Match]:
    return shown.matches.filter(played_by(user), status=Status.ACTIVE).order_by("deadline")


def _link(request: HttpRequest, shown: Tournament) -> str:
    has_code = shown.entry_code and may_direct(shown, viewer(request))
    query = f"?{urlencode({'code': shown.entry_code})}" if has_code else ""
    return share_link(request, shown.get_absolute_url() + query)


def _is_knocked_out(loaded: LoadedTournament, user: User | None) -> bool:
    if not (user and loaded.tournament.format == Format.KNOCKOUT and loaded.sheet.rounds):
        return False
    slots = (loaded.sheet.bracket or ())[loaded.sheet.rounds - 1]
    return not any(user.pk == s.winner or (user.pk in s.players and not s.decided) for s in slots)
