"""What the hall sees: the projector, and sheets of paper."""

from anyascii import anyascii
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.models import Stage
from games.pages.in_person import rows
from games.pages.in_person.access import visible_event
from games.pages.tournaments.showing import refresh_pace

_MOST_PROJECTED = 200


@never_cache
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    loaded = visible_event(request, tournament_id)
    is_running = loaded.tournament.status == Stage.ACTIVE
    latest = next(reversed(loaded.rounds), None) if is_running else None
    context = {
        "tournament": loaded.tournament,
        "loaded": loaded,
        "seating": rows.seating(loaded, latest),
        "standings": rows.standings(loaded, _MOST_PROJECTED),
        "pace": refresh_pace(request, loaded),
        "now": timezone.now(),
    }
    return render(request, "in_person/projector.html", context)


@never_cache
def printout(request: HttpRequest, tournament_id: str, sheet: str) -> HttpResponse:
    loaded = visible_event(request, tournament_id)
    context = {"tournament": loaded.tournament, "loaded": loaded, "sheet": sheet}
    if sheet == "standings":
        return render(
            request, "in_person/print_standings.html", {**context, "rows": rows.standings(loaded)}
        )
    seating = rows.seating(loaded, rows.asked_round(request, loaded))
    by_name = _by_name(seating) if seating else []
    template = f"in_person/print_{sheet}.html"
    return render(request, template, {**context, "seating": seating, "by_name": by_name})


def _by_name(seating: rows.Seating) -> list[tuple[str, int | None]]:
    """Each player with their table's number, or None for a bye."""
    found: list[tuple[str, int | None]] = [(each.display_name, None) for each in seating.byes]
    for table, seats in seating.tables:
        found += [(seat.player.display_name, table.number) for seat in seats]
    return sorted(found, key=lambda each: anyascii(each[0]).lower())
