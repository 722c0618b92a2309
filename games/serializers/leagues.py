"""Leagues as JSON."""

from collections import defaultdict
from typing import Annotated, TypedDict

from django.db.models import Q

from accounts.models import User
from games.core.game_type import Json
from games.core.shapes import GameName, Real, Time, doc, like, words
from games.models import Division, League, Placing
from games.queries.club_access import in_sight
from games.queries.leagues import DivisionTable, history_of, may_run, seasons_of
from games.queries.strangers import run_for
from games.scoring.league.placing import Move
from games.serializers.encoding import from_row, time_json
from games.serializers.match import UserJson, user_json

MoveName = Annotated[str, words("LeagueMove", Move)]


class LeagueSummaryJson(TypedDict):
    id: str
    name: str
    description: str
    director: UserJson
    club: Annotated[str | None, doc("Its id. The club's organisers can direct too.")]
    members_only: bool
    game: GameName
    options: Annotated[Json, like("TournamentOptions")]
    division_size: int
    promote: int
    rated: bool
    turn_seconds: int | None
    bank_seconds: int
    round_seconds: Annotated[int, doc("A season's time limit.")]
    break_seconds: int
    private: bool
    allow_bots: bool
    needs_good_record: bool
    players: Annotated[int, doc("How many are signed up for the next season.")]
    starts_at: Annotated[Time | None, doc("Of the next season, once that is known.")]
    closed: bool
    created_at: Time


class DivisionLinkJson(TypedDict):
    number: Annotated[int, doc("1 is the top.")]
    tournament: str


class SeasonJson(TypedDict):
    number: int
    status: Annotated[str, words("SeasonStatus", ["active", "finished"])]
    started_at: Time
    ended_at: Time | None
    divisions: list[DivisionLinkJson]


class PlacingJson(TypedDict):
    season: int
    division: int
    tournament: str
    rank: Annotated[int | None, doc("Null until the division is over, as are the next two.")]
    points: Real | None
    move: MoveName | None


class LeaguePlayerJson(TypedDict):
    joined: Annotated[bool, doc("Signed up for the next season.")]
    may_direct: bool
    latest: Annotated[PlacingJson | None, doc("The last season that you were in.")]


class LeagueJson(LeagueSummaryJson):
    you: LeaguePlayerJson | None
    seasons: Annotated[list[SeasonJson], doc("Oldest first.")]


class DivisionRowJson(UserJson):
    rank: int
    points: Real
    unfinished: Annotated[int, doc("Of their matches.")]
    move: Annotated[MoveName, doc("Until the division is `settled`, where that rank leads.")]


class ProspectsJson(TypedDict):
    can_go_up: Annotated[bool, doc("False at the top, or once enough others are out of reach.")]
    points_to_go_up: Annotated[
        Real | None, doc("How many more make sure of it. Null if no results of your own can.")
    ]
    points_to_stay_up: Annotated[Real | None, doc("Likewise, to avoid the places that go down.")]


class DivisionJson(DivisionLinkJson):
    season: int
    up: Annotated[int, doc("How many go up.")]
    down: int
    ends_at: Annotated[Time | None, doc("Null until its matches have started.")]
    settled: bool
    standings: list[DivisionRowJson]
    prospects: Annotated[ProspectsJson | None, doc("Yours, while you are playing in it.")]


class ExportedLeagueJson(TypedDict):
    id: str
    name: str
    description: Annotated[str | None, doc("If you created it.")]
    created: Annotated[bool, doc("By you.")]
    joined: bool
    seasons: list[PlacingJson]


def summary_json(league: League, players: int) -> LeagueSummaryJson:
    return from_row(
        LeagueSummaryJson,
        league,
        director=user_json(league.director),
        club=league.club_id,
        players=players,
        starts_at=league.due_at,
        closed=league.closed_at is not None,
    )


def league_json(league: League, viewer: User | None) -> LeagueJson:
    return {
        **summary_json(league, league.signups.count()),
        "you": _player_json(league, viewer) if viewer else None,
        "seasons": _seasons_json(league),
    }


def placing_json(placing: Placing) -> PlacingJson:
    division = placing.division
    return from_row(
        PlacingJson,
        placing,
        season=division.season.number,
        division=division.number,
        tournament=division.tournament_id,
        move=placing.move or None,
    )


def division_json(division: Division, viewer: User | None) -> DivisionJson:
    table = DivisionTable(division)
    prospects = table.prospects(viewer)
    return {
        "number": division.number,
        "tournament": division.tournament_id,
        "season": division.season.number,
        "up": division.up,
        "down": division.down,
        "ends_at": time_json(table.ends_at),
        "settled": division.is_settled,
        "standings": [
            from_row(DivisionRowJson, row, **user_json(row.entrant.player)) for row in table.rows
        ],
        "prospects": from_row(ProspectsJson, prospects) if prospects else None,
    }


def exported_leagues(user: User) -> list[ExportedLeagueJson]:
    joined = set(user.signups.values_list("league", flat=True))
    played = user.placings.values("season__league")
    leagues = League.objects.filter(Q(director=user) | Q(pk__in=joined) | Q(pk__in=played))
    named = set(leagues.filter(run_for(user, "director")).values_list("pk", flat=True))
    return [
        {
            "id": league.id,
            "name": league.name if league.id in named else "",
            "description": league.description if league.director_id == user.pk else None,
            "created": league.director_id == user.pk,
            "joined": league.id in joined,
            "seasons": [placing_json(each) for each in history_of(league, user)],
        }
        for league in leagues.filter(in_sight(user)).order_by("created_at")
    ]


def _player_json(league: League, user: User) -> LeaguePlayerJson:
    latest = history_of(league, user).first()
    return {
        "joined": league.signups.filter(user=user).exists(),
        "may_direct": may_run(league, user),
        "latest": placing_json(latest) if latest else None,
    }


def _seasons_json(league: League) -> list[SeasonJson]:
    seasons = list(seasons_of(league))
    links: dict[int, list[DivisionLinkJson]] = defaultdict(list)
    divisions = Division.objects.filter(season__league=league).order_by("season", "number")
    for season_id, number, tournament in divisions.values_list("season", "number", "tournament"):
        links[season_id].append({"number": number, "tournament": tournament})
    return [
        from_row(
            SeasonJson,
            season,
            status="finished" if season.ended_at else "active",
            divisions=links[season.pk],
        )
        for season in seasons
    ]
