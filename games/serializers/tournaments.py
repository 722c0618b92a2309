"""Tournaments as JSON."""

from fractions import Fraction
from typing import Annotated, TypedDict

from accounts.models import User
from games.core.game_type import Json
from games.core.shapes import GameName, Real, Time, doc, like, words
from games.models import EntryState, Format, Round, Stage, Table, Tournament
from games.queries.tournaments import LoadedTournament
from games.scoring import duration
from games.scoring.knockout import Knockout
from games.scoring.results import ResultKind
from games.scoring.standings import Standing
from games.serializers.encoding import from_row, time_json
from games.serializers.match import UserJson, user_json

EntryStateName = Annotated[str, words("EntryState", EntryState)]


class TournamentSummaryJson(TypedDict):
    id: str
    name: str
    description: str
    director: UserJson
    game: GameName
    options: Annotated[Json, like("TournamentOptions")]
    format: Annotated[str, words("TournamentFormat", Format)]
    table_size: int
    double: bool
    all_at_once: bool
    rated: bool
    turn_seconds: int | None
    round_seconds: int | None
    private: bool
    starts_at: Time | None
    check_in: bool
    late_joining: bool
    allow_bots: bool
    max_entrants: int
    min_rating: int | None
    max_rating: int | None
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
    match: str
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
    planned_rounds: int
    next_round_at: Time | None
    rounds: list[RoundJson]
    standings: list[StandingJson]
    bracket: Annotated[list[list[BracketSlotJson]] | None, doc("By round.")]


class LengthJson(TypedDict):
    rounds: int
    usual_seconds: Annotated[int | None, doc("If timed turns take all their time.")]
    longest_seconds: int | None


def summary_json(tournament: Tournament, entered: int) -> TournamentSummaryJson:
    return from_row(
        TournamentSummaryJson,
        tournament,
        director=user_json(tournament.director),
        entered=entered,
        needs_code=bool(tournament.entry_code),
        paused=tournament.paused_at is not None,
    )


def tournament_json(event: LoadedTournament, viewer: User | None) -> TournamentJson:
    tournament = event.tournament
    own = event.entrants.get(viewer.pk) if viewer else None
    is_director = viewer is not None and viewer.pk == tournament.director_id
    entered = sum(each.state == EntryState.ENTERED for each in event.entrants.values())
    return {
        **summary_json(tournament, entered),
        "entry_code": (tournament.entry_code or None) if is_director else None,
        "you": from_row(EntryJson, own) if own else None,
        "planned_rounds": event.planned_rounds,
        "next_round_at": time_json(
            tournament.due_at if tournament.status == Stage.ACTIVE else None
        ),
        "rounds": [_round_json(event, round_) for round_ in event.rounds],
        "standings": standings_json(event),
        "bracket": bracket_json(event),
    }


def standings_json(event: LoadedTournament) -> list[StandingJson]:
    return [_standing_json(event, standing) for standing in event.standings]


def bracket_json(event: LoadedTournament) -> list[list[BracketSlotJson]] | None:
    system = event.tournament.system
    if not isinstance(system, Knockout):
        return None
    matches = [[table.match_id for table in round_.tables.all()] for round_ in event.rounds]
    return [
        [
            {
                "feeders": list(slot.feeders),
                "players": [event.name_of(player) if player else None for player in slot.players],
                "match": None if slot.table is None else matches[index][slot.table],
                "winner": event.name_of(slot.winner) if slot.winner else None,
            }
            for slot in slots
        ]
        for index, slots in enumerate(system.bracket(event.field, event.past))
    ]


def length_json(tournament: Tournament, entrants: int) -> LengthJson:
    rounds = tournament.system.round_count(max(entrants, 2))
    terms = tournament.table_size, tournament.turn_seconds, tournament.options
    match = duration.Length(*tournament.game_type.length(*terms))
    rest = duration.BREAK_SECONDS if tournament.is_live else 0
    whole = match.of_tournament(
        1 if tournament.all_at_once else rounds, tournament.round_seconds, rest
    )
    return {"rounds": rounds, "usual_seconds": whole.usual, "longest_seconds": whole.longest}


def _round_json(event: LoadedTournament, round_: Round) -> RoundJson:
    tables = [_table_json(event, table) for table in round_.tables.all()]
    return from_row(RoundJson, round_, tables=tables, byes=[*map(event.name_of, round_.byes)])


def _table_json(event: LoadedTournament, table: Table) -> TableJson:
    players = [event.name_of(player) for player in table.players]
    return from_row(TableJson, table, match=table.match_id, players=players)


def _standing_json(event: LoadedTournament, standing: Standing) -> StandingJson:
    entrant = event.entrants[standing.entrant]
    has_gone = standing.entrant in event.field.withdrawn
    return {
        "place": standing.place,
        **user_json(entrant.user),
        "rating": event.skills[standing.entrant].rating,
        "state": EntryState.WITHDRAWN if has_gone else entrant.state,
        "checked_in": entrant.checked_in,
        "points": float(standing.points),
        "buchholz_cut_1": _number(standing.buchholz_cut_1),
        "buchholz": _number(standing.buchholz),
        "sonneborn_berger": _number(standing.sonneborn_berger),
        "head_to_head": _number(standing.head_to_head),
        "results": [
            {
                "kind": result.kind,
                "points": float(result.points),
                "place": result.place,
                "table": None if result.table is None else result.table + 1,
                "opponents": [event.name_of(meeting.opponent) for meeting in result.meetings],
            }
            for result in standing.results
        ],
    }


def _number(value: Fraction | None) -> float | None:
    return None if value is None else float(value)
