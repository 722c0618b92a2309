"""Settling a division that has ended: who goes up, down and out. The last one ends its season."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from games.actions.integrations.club_news import post_of_season
from games.actions.tournaments.store import log
from games.models import (
    Closure,
    ClubEventType,
    Division,
    League,
    LogKind,
    Placing,
    Seat,
    Tournament,
    Turn,
)
from games.queries.leagues import eligible, find_league
from games.queries.tournaments import LoadedTournament, load_tournament
from games.scoring.league.placing import DROPPED, Move, has_abandoned, moves_of

_NEWS = {
    Move.UP: LogKind.PROMOTED,
    Move.DOWN: LogKind.RELEGATED,
    Move.STAY: LogKind.STAYS,
    Move.ABANDONED: LogKind.DROPPED,
}


def settle(league_id: str, tournament_id: str, now: datetime) -> None:
    """Call it in a transaction. A corrected result changes moves until the next season is drawn."""
    league = find_league(league_id, lock=True)
    tournament = load_tournament(tournament_id, lock=True)
    division = Division.objects.select_related("season").get(tournament=tournament)
    if not division.needs_settling:
        return
    season, event = division.season, LoadedTournament(tournament)
    placings = {each.user_id: each for each in division.placings.select_related("user")}
    lines = event.sheet.lines()
    for rank, line in enumerate(lines, 1):
        placings[line.entrant].rank, placings[line.entrant].points = rank, line.points
    if not league.seasons.filter(number__gt=season.number).exists():
        before = {pk: Move(each.move) for pk, each in placings.items() if each.move in DROPPED}
        if division.is_settled:
            dropped = dict.fromkeys(event.field.disqualified, Move.LEFT) | before
        else:
            dropped = _dropouts(league, event)
        league.signups.filter(user__in=dropped.keys() - before.keys()).delete()
        moves = moves_of([line.entrant for line in lines], division.zones, dropped)
        for line in lines:
            _move(tournament, placings[line.entrant], moves[line.entrant], now)
    Placing.objects.bulk_update(placings.values(), ["rank", "points", "move"])
    division.is_settled, division.needs_settling = True, False
    division.save()
    settled = season.divisions.filter(is_settled=True)
    if season.ended_at is None and settled.count() == season.division_count:
        season.ended_at = now
        season.save()
        post_of_season(league, season, ClubEventType.SEASON_ENDED, now)
        if league.closed_at is None:
            league.due_at = now + timedelta(seconds=league.break_seconds)
            league.save()


def _move(tournament: Tournament, placing: Placing, move: Move, now: datetime) -> None:
    """Staying is news only if it corrects other news."""
    if move != (placing.move or Move.STAY) and move in _NEWS:
        log(tournament, _NEWS[move], now, subject=placing.user, tell=[placing.user_id])
    placing.move = move


def _dropouts(league: League, event: LoadedTournament) -> dict[int, Move]:
    field = event.field
    signed_up = eligible(league).filter(user__in=field.entrants).values_list("user", flat=True)
    staying = set(field.active).intersection(signed_up)
    seats = Seat.objects.filter(match__tournament=event.tournament)
    has_acted = Exists(Turn.objects.filter(match=OuterRef("match"), seat=OuterRef("pk")))
    counted = seats.exclude(match__ended_by=Closure.ANNULLED).annotate(has_acted=has_acted)
    neglected, attended = Counter[int](), Counter[int]()
    for user_id, *missed, acted in counted.values_list("user", "no_show", "timed_out", "has_acted"):
        neglected[user_id] += any(missed)
        attended[user_id] += acted and not any(missed)
    left = [each for each in field.entrants if each not in staying]
    absent = [each for each in staying if has_abandoned(neglected[each], attended[each])]
    return dict.fromkeys(left, Move.LEFT) | dict.fromkeys(absent, Move.ABANDONED)
