"""The home page, which for a player is their own matches, and their inbox."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.requests import signed_in, viewer
from games.core.registry import game_names
from games.models import Channel, Match, Status, Vacation
from games.pages.event_rows import event_rows
from games.pages.match_rows import rows
from games.pages.quick_pairing import pairings
from games.pages.table_forms import new_nonce
from games.queries.clubs import clubs_of
from games.queries.lists import awaiting, my_turn, open_to, own_unended
from games.queries.notices import current_notices, with_subjects
from games.queries.players import results_of
from games.serializers.notices import notice_path, notice_text

_MOST_SHOWN = 500


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return dashboard(request) if viewer(request) else render(request, "games/home.html")


@login_required
@never_cache
def dashboard(request: HttpRequest) -> HttpResponse:
    """The same page at its own address, for links that should ask a visitor to sign in."""
    user, now = signed_in(request), timezone.now()
    unended = rows(own_unended(user)[:_MOST_SHOWN], user)
    latest = list(results_of(user, user).values_list("match", flat=True)[:5])
    running = [row for row in unended if row.match.status == Status.ACTIVE]
    invitations = Match.objects.filter(awaiting(user)).order_by("-created_at")[:50]
    live_queues = open_to(user).filter(game__in=game_names(is_live=True)).exclude(queue="")
    vacation = Vacation.of(user)
    context = {
        "my_turn": [row for row in running if row.needs_player],
        "their_turn": [row for row in running if not row.needs_player],
        "waiting": [row for row in unended if row.match.status == Status.OPEN],
        "invitations": rows(invitations, user),
        "events": event_rows(user, now),
        "clubs": clubs_of(user, user),
        "live_queues": rows(live_queues.order_by("created_at")[:3], user),
        "pairings": pairings(user),
        "ended": rows(Match.objects.filter(pk__in=latest).order_by("-ended_at"), user),
        "vacation": vacation,
        "vacation_left": vacation.balance(now),
        "nonce": new_nonce(),
    }
    return render(request, "games/dashboard.html", context)


@login_required
@never_cache
def next_match(request: HttpRequest) -> HttpResponse:
    """Redirects to the match that awaits their turn with the nearest deadline."""
    return redirect(my_turn(signed_in(request)).first() or "dashboard")


@login_required
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    reader = signed_in(request)
    notices = with_subjects(current_notices(reader, Channel.INBOX), reader).order_by("-at")
    items = [(notice, notice_text(notice), notice_path(notice)) for notice in notices[:100]]
    return render(request, "games/inbox.html", {"items": items})
