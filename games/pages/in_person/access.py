from django.http import Http404, HttpRequest

from accounts.requests import viewer
from games.errors import NotFound
from games.queries.club_access import may_direct
from games.queries.tournaments import LoadedTournament, load_visible


def visible_event(request: HttpRequest, tournament_id: str) -> LoadedTournament:
    try:
        tournament = load_visible(tournament_id, viewer(request))
    except NotFound:
        raise Http404 from None
    if not tournament.in_person:
        raise Http404
    return LoadedTournament(tournament)


def directed_event(request: HttpRequest, tournament_id: str) -> LoadedTournament:
    loaded = visible_event(request, tournament_id)
    if not may_direct(loaded.tournament, viewer(request)):
        raise Http404
    return loaded
