"""Opening a season: the draw is stored whole, and its divisions are then made a batch at a time."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext

from games.actions.integrations.club_news import post_of_season
from games.actions.leagues.terms import close, division_terms
from games.actions.tournaments.create import unsaved_tournament
from games.models import (
    ClubEventType,
    Division,
    Entrant,
    EntryState,
    League,
    Placing,
    Rating,
    Season,
    Tournament,
)
from games.models.tournament import MAX_NAME
from games.queries.leagues import eligible
from games.scoring.league.placing import DROPPED, Finish, Move, draw, zones_of
from games.scoring.ratings import Skill

_DIVISIONS_AT_ONCE = 10


def draw_season(league: League, now: datetime) -> bool:
    """The league must be locked, with no season running. False if none can start."""
    if league.club and league.club.closed_at:
        close(league, now)
        return False
    rating = Rating.objects.filter(game=league.game, user=OuterRef("user"))
    best_first = eligible(league).order_by(
        Coalesce(Subquery(rating.values("mu")), Skill().mu).desc(), "pk"
    )
    players = list(best_first.values_list("user", flat=True))
    league.due_at, league.lacks_players = None, len(players) < 2
    league.save()
    drop_ineligible(league)
    if league.lacks_players:
        return False
    last = league.seasons.last()
    finishes = _finishes(last) if last else {}
    divisions = draw(
        [finishes[each] for each in players if each in finishes],
        [each for each in players if each not in finishes],
        league.division_size,
    )
    zones = zones_of([len(each) for each in divisions], league.promote)
    league.seasons.create(
        number=last.number + 1 if last else 1,
        division_count=len(divisions),
        unmade=list(zip(range(1, len(divisions) + 1), zones, divisions, strict=True)),
    )
    return True


def drop_ineligible(league: League) -> None:
    """They must join again, since only a new player ends a season's wait."""
    league.signups.exclude(pk__in=eligible(league)).delete()


def make_divisions(league: League, now: datetime) -> bool:
    """Makes and strikes off a batch, under the league's lock. Returns whether more remain."""
    if (season := league.seasons.filter(started_at=None).first()) is None:
        return False
    batch, season.unmade = season.unmade[:_DIVISIONS_AT_ONCE], season.unmade[_DIVISIONS_AT_ONCE:]
    season.started_at = None if season.unmade else now
    season.save()
    if season.started_at:
        post_of_season(league, season, ClubEventType.SEASON_STARTED, now)
    divisions = [
        Division(
            season=season,
            number=number,
            tournament=_tournament(league, season, number, players, now),
            size=size,
            up=up,
            down=down,
        )
        for number, (size, up, down), players in batch
    ]
    Tournament.objects.bulk_create(each.tournament for each in divisions)
    Division.objects.bulk_create(divisions)
    seats = [
        (division, seed, user_id)
        for division, (*_, players) in zip(divisions, batch, strict=True)
        for seed, user_id in enumerate(players, 1)
    ]
    # Somebody may have left since the draw, perhaps from a private club.
    still_in = eligible(league).filter(user__in=[user_id for *_, user_id in seats])
    states = dict.fromkeys(still_in.values_list("user", flat=True), EntryState.ENTERED)
    Entrant.objects.bulk_create(
        Entrant(
            tournament=each.tournament,
            user_id=user_id,
            seed=seed,
            state=states.get(user_id, EntryState.WITHDRAWN),
        )
        for each, seed, user_id in seats
    )
    Placing.objects.bulk_create(
        Placing(season=season, division=each, user_id=user_id) for each, _, user_id in seats
    )
    return bool(season.unmade)


def _finishes(season: Season) -> dict[int, Finish]:
    rows = season.placings.exclude(move__in=DROPPED)
    return {
        user_id: Finish(user_id, division, rank or 0, Move(move))
        for user_id, division, rank, move in rows.values_list(
            "user", "division__number", "rank", "move"
        )
    }


def _tournament(
    league: League, season: Season, number: int, players: Sequence[int], now: datetime
) -> Tournament:
    """Seeded, and due to be paired."""
    tournament = unsaved_tournament(division_terms(league))
    with translation.override(league.director.language or settings.LANGUAGE_CODE):
        words = gettext("%(league)s, season %(season)s, division %(division)s")
    facts = {"league": "", "season": season.number, "division": number}
    name = Truncator(league.name).chars(MAX_NAME - len(words % facts))
    tournament.name = (words % (facts | {"league": name}))[:MAX_NAME]
    tournament.league, tournament.club_id = league, league.club_id
    tournament.director_id, tournament.max_entrants = league.director_id, len(players)
    tournament.started_at = tournament.due_at = now
    tournament.created_at = now + timedelta(microseconds=number)  # the sweep takes the oldest first
    return tournament
