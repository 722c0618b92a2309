from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils.timesince import timesince, timeuntil
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import viewer
from games.models import Game, Match, Status
from games.pages.opening import new_nonce
from games.queries.lists import awaiting, listed_for, open_to_anyone, played_by
from games.queries.sitting import Sitting, as_sitting, with_people

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}
_PLACES = {1: "Won", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th", 6: "6th"}


class Row(NamedTuple):
    url: str
    names: str
    detail: str
    badge: str
    calls: bool = False  # it is waiting for this viewer


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    open_tables = open_to_anyone()
    to_watch = Match.objects.filter(status=Status.ACTIVE, private=False)
    lists = {}
    if user:
        mine = listed_for(user).filter(played_by(user))
        calling = Q(to_move=user) | Q(game=Game.SPEEDY_ANTS)
        my_turn_first = Case(When(calling, then=0), default=1), "due", "-created_at"
        lists = {
            "invitations": Match.objects.filter(awaiting(user)).order_by("-created_at")[:50],
            "mine": mine.filter(ended_at=None).order_by(*my_turn_first)[:200],
            "ended": mine.filter(status=Status.FINISHED).order_by("-ended_at")[:10],
        }
        open_tables = open_tables.exclude(played_by(user)).exclude(awaiting(user))
        to_watch = to_watch.exclude(played_by(user))
    lists["open_tables"] = open_tables.order_by("-created_at")[:50]
    lists["to_watch"] = to_watch.order_by("-created_at")[:8]
    context = {name: _rows(matches, user) for name, matches in lists.items()}
    return render(request, "games/lobby.html", {**context, "nonce": new_nonce()})


def _rows(matches: QuerySet[Match], user: User | None) -> list[Row]:
    return [_row(as_sitting(match), user) for match in with_people(matches)]


def _row(sitting: Sitting, user: User | None) -> Row:
    match, seat = sitting.match, sitting.seat_of(user.pk if user else None)
    others = [other.user for other in sitting.seats if other is not seat]
    names = ", ".join(other.username for other in (others + sitting.awaited if seat else others))
    if seat:
        names = f"With {names}" if names else "Your table"
    url, game = match.get_absolute_url(), match.get_game_display()

    if match.ended_at:
        place = _PLACES.get(seat.place or 0, "") if seat else ""
        return Row(url, names, f"{game} · {timesince(match.ended_at, depth=1)} ago", place)
    if race := sitting.race:
        detail = f"{game} · " + (f"Round {race.table.round}" if race.table.round else "Starting")
        if seat and seat.number not in race.table.left:
            return Row(url, names, detail, "Live now", calls=True)
        return Row(url, names, detail, "You left" if seat else "Watch")
    if sitting.position is None:
        detail = f"{game} · {len(sitting.seats)} of {match.seat_count} seated · {_pace(match)}"
        return Row(url, names, detail, "Waiting" if seat else "Join", calls=not seat)

    table = sitting.position.table
    detail = f"{game} · " + ("Setup" if table.in_setup else f"Round {table.round}")
    if match.deadline:
        detail += f" · {timeuntil(match.deadline)} left"
    if seat is None:
        return Row(url, names, detail, "Watch")
    if seat is sitting.mover:
        return Row(url, names, detail, "Your turn", calls=True)
    return Row(url, names, detail, "You left" if seat.number in table.left else "Their turn")


def _pace(match: Match) -> str:
    if match.is_live:
        return "live"
    if match.turn_seconds is None:
        return "no time limit"
    unit = next(unit for unit, seconds in _UNITS.items() if match.turn_seconds % seconds == 0)
    count = match.turn_seconds // _UNITS[unit]
    return f"{count} {unit}{pluralize(count)} a turn"
