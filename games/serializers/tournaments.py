"""Tournaments as JSON."""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from accounts.models import User
from games.core.game_type import Json
from games.core.shapes import GameName, Real, Time, doc, like, words
from games.models import Entrant, EntryState, Format, Round, Stage, Tournament
from games.queries.club_access import may_direct
from games.queries.ratings import skills_at
from games.queries.speed import slowest_speed
from games.queries.tournaments import LoadedTournament, TableRow
from games.scoring import duration
from games.scoring.results import ResultKind
from games.scoring.scoresheet import Line
from games.serializers.encoding import from_row, time_json
from games.serializers.match import UserJson, user_json

EntryStateName = Annotated[str, words("EntryState", EntryState)]


class TournamentSummaryJson(TypedDict):
    id: str
    name: str
    description: str
    director: UserJson
    club: Annotated[str | None, doc("Its id. The club's organisers can direct too.")]
    members_only: bool
    league: Annotated[str | None, doc("Its id, if this is one of its divisions.")]
    game: GameName
    options: Annotated[Json, like("TournamentOptions")]
    format: Annotated[str, words("TournamentFormat", Format)]
    table_size: int
    double: bool
    all_at_once: bool
    in_person: Annotated[bool, doc("At real tables: organisers enter the results.")]
    rated: bool
    turn_seconds: int | None
    bank_seconds: int
    round_seconds: int | None
    private: bool
    starts_at: Time | None
    check_in: bool
    late_joining: bool
    allow_bots: bool
    max_entrants: int
    min_rating: int | None
    max_rating: int | None
    needs_good_record: bool
    needs_code: bool
    entered: int
    status: Annotated[str, words("TournamentStatus", Stage)]
    paused: bool
    version: Annotated[int, doc("Rises with every change.")]
    created_at: Time


class EntryJson(TypedDict):
    state: EntryStateName
    checked_in: bool


class RoundResultJson(TypedDict):
    kind: Annotated[str, words("ResultKind", ResultKind)]
    points: Real
    place: int | None
    table: int | None
    opponents: list[str]


class StandingJson(UserJson, EntryJson):
    by_name: Annotated[bool, doc("With no account. `username` is any text, and `id` is negative.")]
    place: int
    rating: int
    points: Real
    buchholz_cut_1: Annotated[Real | None, doc("Null where it is not used, as the other three.")]
    buchholz: Real | None
    sonneborn_berger: Real | None
    head_to_head: Real | None
    results: Annotated[list[RoundResultJson], doc("By round: a row of the crosstable.")]


class TableJson(TypedDict):
    number: int
    match: Annotated[str | None, doc("Null only at an event in person.")]
    players: Annotated[list[str], doc("In seat order.")]
    places: Annotated[list[int | None] | None, doc("Likewise, once over. A no-show's is null.")]
    corrected: bool


class RoundJson(TypedDict):
    number: int
    started_at: Time
    ends_at: Time | None
    tables: list[TableJson]
    byes: list[str]


class BracketSlotJson(TypedDict):
    feeders: Annotated[list[int], doc("Indexes into the round before.")]
    players: list[str | None]
    match: str | None
    winner: str | None


class TournamentJson(TournamentSummaryJson):
    entry_code: Annotated[str | None, doc("For the director.")]
    you: EntryJson | None
    series: Annotated[str | None, doc("The one that made it.")]
    planned_rounds: int
    next_round_at: Time | None
    rounds: list[RoundJson]
    standings: list[StandingJson]
    bracket: Annotated[list[list[BracketSlotJson]] | None, doc("By round.")]


class LengthJson(TypedDict):
    rounds: int
    usual_seconds: Annotated[int | None, doc("If turn-based, at the speed of recent matches here.")]
    longest_seconds: Annotated[int | None, doc("Vacations and extra time come on top.")]
    measured_matches: Annotated[int, doc("With 0, a turn is assumed to take half its time.")]


def summary_json(tournament: Tournament, entered: int) -> TournamentSummaryJson:
    return from_row(
        TournamentSummaryJson,
        tournament,
        director=user_json(tournament.director),
        club=tournament.club_id,
        league=tournament.league_id,
        entered=entered,
        needs_code=bool(tournament.entry_code),
        paused=tournament.paused_at is not None,
    )


def tournament_json(event: LoadedTournament, viewer: User | None) -> TournamentJson:
    tournament, own = event.tournament, event.entry_of(viewer)
    is_director = may_direct(tournament, viewer)
    sheet, rounds = event.sheet, list(zip(event.rounds, event.tables, strict=True))
    # A large event's standings may not yet have a latecomer who is already at a table.
    seated = (player for _, tables in rounds for table in tables for player in table.players)
    byes = (player for round_, _ in rounds for player in round_.byes)
    entrants = event.entrants({*sheet.entrants, *seated, *byes})
    names = _names(entrants)
    return {
        **summary_json(tournament, tournament.entrants.filter(state=EntryState.ENTERED).count()),
        "entry_code": (tournament.entry_code or None) if is_director else None,
        "you": from_row(EntryJson, own) if own else None,
        "series": tournament.in_series.series_id if hasattr(tournament, "in_series") else None,
        "planned_rounds": event.planned_rounds,
        "next_round_at": time_json(
            tournament.due_at if tournament.status == Stage.ACTIVE else None
        ),
        "rounds": [_round_json(round_, tables, names) for round_, tables in rounds],
        "standings": _standings_json(event, entrants),
        "bracket": _bracket_json(event, names),
    }


def standings_json(event: LoadedTournament) -> list[StandingJson]:
    return _standings_json(event, event.entrants(event.sheet.entrants))


def length_json(tournament: Tournament, entrants: int) -> LengthJson:
    rounds = tournament.system.round_count(max(entrants, 2))
    if tournament.in_person:  # its rounds end when their results are in
        clocked = tournament.round_seconds and rounds * tournament.round_seconds
        return LengthJson(
            rounds=rounds, usual_seconds=clocked, longest_seconds=None, measured_matches=0
        )
    match, measured = tournament.match_length, 0
    if tournament.turn_seconds and match.usual:
        tables = max(entrants // tournament.table_size, 1) * (
            rounds if tournament.all_at_once else 1
        )
        took, measured = slowest_speed(tournament.game, tournament.turn_seconds, tables)
        terms = tournament.table_size, max(round(took), 1), tournament.options
        at_that_speed, _ = tournament.game_type.length(*terms)
        match = match._replace(usual=min(match.usual, at_that_speed or match.usual))
    rest = duration.BREAK_SECONDS if tournament.is_live else 0
    whole = match.of_tournament(
        1 if tournament.all_at_once else rounds, tournament.round_seconds, rest
    )
    return {
        "rounds": rounds,
        "usual_seconds": whole.usual,
        "longest_seconds": whole.longest,
        "measured_matches": measured,
    }


def _names(entrants: Mapping[int, Entrant]) -> dict[int, str]:
    return {key: entrant.player.username for key, entrant in entrants.items()}


def _round_json(round_: Round, tables: list[TableRow], names: Mapping[int, str]) -> RoundJson:
    listed: list[TableJson] = [
        {
            "number": table.number,
            "match": table.match,
            "players": [names[player] for player in table.players],
            "places": table.places,
            "corrected": table.corrected,
        }
        for table in tables
    ]
    return from_row(RoundJson, round_, tables=listed, byes=[names[each] for each in round_.byes])


def _bracket_json(
    event: LoadedTournament, names: Mapping[int, str]
) -> list[list[BracketSlotJson]] | None:
    if event.sheet.bracket is None:
        return None
    return [
        [
            {
                "feeders": list(slot.feeders),
                "players": [names.get(player or 0) for player in slot.players],
                "match": None
                if slot.table is None or event.tournament.in_person
                else event.tables[index][slot.table].match,
                "winner": names.get(slot.winner or 0),
            }
            for slot in slots
        ]
        for index, slots in enumerate(event.sheet.bracket)
    ]


def _standings_json(event: LoadedTournament, entrants: Mapping[int, Entrant]) -> list[StandingJson]:
    names, skills = _names(entrants), skills_at(event.tournament.game, entrants)
    return [
        _standing_json(line, entrants[line.entrant], skills[line.entrant].rating, names)
        for line in event.sheet.lines()
        if line.entrant in entrants  # before the start, an entry can be deleted at any moment
    ]


def _standing_json(
    line: Line, entrant: Entrant, rating: int, names: Mapping[int, str]
) -> StandingJson:
    is_suspended = entrant.state == EntryState.ENTERED and not entrant.player.is_active
    return {
        "place": line.place,
        **user_json(entrant.player),
        "by_name": entrant.user_id is None,
        "rating": rating,
        "state": EntryState.WITHDRAWN if is_suspended else entrant.state,
        "checked_in": entrant.checked_in,
        "points": line.points,
        "buchholz_cut_1": line.buchholz_cut_1,
        "buchholz": line.buchholz,
        "sonneborn_berger": line.sonneborn_berger,
        "head_to_head": line.head_to_head,
        "results": [
            {
                "kind": result.kind,
                "points": result.points,
                "place": result.place,
                "table": result.table,
                "opponents": [names[opponent] for opponent in result.opponents],
            }
            for result in line.results
        ],
    }
