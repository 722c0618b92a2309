"""The puzzle page: the day's, the next of the run, or one by its id."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.local_time import today_for
from accounts.requests import viewer
from games.antsy import NAME
from games.antsy.actions.puzzle_stock import daily_puzzle, run_puzzle
from games.antsy.models import StoredPuzzle
from games.antsy.pages.guide import rules_link
from games.antsy.puzzle_queries import load_puzzle
from games.antsy.puzzles.puzzle import Puzzle
from games.antsy.rules.ruleset import RULESETS
from games.antsy.serializers.puzzles import PuzzleJson, puzzle_json
from games.antsy.serializers.state import ruleset_json, state_json
from games.core.registry import GAMES
from games.errors import NotFound
from games.pages.days import date_in, today_on
from games.pages.public.cards import Card, use_card
from games.pages.public.pictures import picture_response
from games.pages.sharing import share_link


@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    try:
        day, stored = daily_puzzle(date_in(request), today_on(request, now), now)
    except NotFound:
        raise Http404 from None
    return _page(request, stored, day)


@never_cache
def run(request: HttpRequest) -> HttpResponse:
    return _page(request, run_puzzle(viewer(request), timezone.now()), None)


@never_cache
def one(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    try:
        stored = load_puzzle(puzzle_id, viewer(request), timezone.now())
    except NotFound:
        raise Http404 from None
    return _page(request, stored, stored.date)


@require_safe
def picture(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """Only of one that a signed-out visitor can open."""
    try:
        stored = load_puzzle(puzzle_id, None, timezone.now())
    except NotFound:
        raise Http404 from None
    return picture_response(request, NAME, state_json(Puzzle.from_json(stored.setup).view))


def shown_json(request: HttpRequest, stored: StoredPuzzle, day: date | None = None) -> PuzzleJson:
    return puzzle_json(stored, viewer(request), timezone.now(), link_to_share(request, stored), day)


def link_to_share(request: HttpRequest, stored: StoredPuzzle) -> str:
    """Today's has no date in it, since a friend's day may be another."""
    is_todays = stored.date and stored.date >= today_for(viewer(request), timezone.now())
    return share_link(request, reverse("antsy:puzzles") if is_todays else stored.get_absolute_url())


def _page(request: HttpRequest, stored: StoredPuzzle, day: date | None) -> HttpResponse:
    get_token(request)  # sets the cookie that scripts read
    user, puzzle = viewer(request), shown_json(request, stored, day)
    today, home = today_on(request, timezone.now()), reverse("antsy:puzzles")
    and_back = urlencode({"next": request.get_full_path()})
    page = {
        "puzzle": puzzle,
        "ruleset": ruleset_json(RULESETS[puzzle["ruleset"]]),
        "is_today": day == today,
        "has_account": bool(user and not user.is_guest),
        "links": {
            "daily": home,
            "earlier": f"{home}?date={day - timedelta(days=1)}" if day and day > date.min else None,
            "run": reverse("antsy:puzzle_run"),
            "learn": reverse("antsy:learn"),
            "rules": rules_link(puzzle["ruleset"]),
            "leave": reverse("lobby"),
            "sign_in": f"{reverse('account_login')}?{and_back}",
            "sign_up": f"{reverse('account_signup')}?{and_back}",
        },
    }
    if user is None:
        use_card(request, Card(reverse("antsy:puzzle_picture", args=[stored.id])))
    return render(request, "antsy/puzzle.html", {"page": page, "game": GAMES[NAME]})
