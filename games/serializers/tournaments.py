"""Tournaments as JSON."""

from fractions import Fraction
from typing import Any

from accounts.models import User
from games.models import EntryState, Round, Stage, Table, Tournament
from games.queries.tournaments import LoadedTournament
from games.scoring import duration
from games.scoring.knockout import Knockout
from games.scoring.standings import Standing
from games.serializers.match import time_json, user_json

TIE_BREAKS = ("buchholz_cut_1", "buchholz", "sonneborn_berger", "head_to_head")
_AS_STORED = (
    *("id", "name", "description", "game", "options", "format", "table_size", "double"),
    *("all_at_once", "rated", "turn_seconds", "round_seconds", "private", "check_in"),
    *("late_joining", "allow_bots", "max_entrants", "min_rating", "max_rating"),
    *("status", "version"),
)


def summary_json(tournament: Tournament, entered: int) -> dict[str, Any]:
    return {
        **{name: getattr(tournament, name) for name in _AS_STORED},
        "director": user_json(tournament.director),
        "entered": entered,
        "needs_code": bool(tournament.entry_code),
        "paused": tournament.paused_at is not None,
        "starts_at": time_json(tournament.starts_at),
        "created_at": time_json(tournament.created_at),
    }


def tournament_json(event: LoadedTournament, viewer: User | None) -> dict[str, Any]:
    tournament = event.tournament
    own = event.entrants.get(viewer.pk) if viewer else None
    is_director = viewer is not None and viewer.pk == tournament.director_id
    entered = sum(each.state == EntryState.ENTERED for each in event.entrants.values())
    return {
        **summary_json(tournament, entered),
        "entry_code": (tournament.entry_code or None) if is_director else None,
        "you": {"state": own.state, "checked_in": own.checked_in} if own else None,
        "planned_rounds": event.planned_rounds,
        "next_round_at": time_json(
            tournament.due_at if tournament.status == Stage.ACTIVE else None
        ),
        "rounds": [_round_json(event, round_) for round_ in event.rounds],
        "standings": standings_json(event),
        "bracket": bracket_json(event),
    }


def standings_json(event: LoadedTournament) -> list[dict[str, Any]]:
    return [_standing_json(event, standing) for standing in event.standings]


def bracket_json(event: LoadedTournament) -> list[list[dict[str, Any]]] | None:
    system = event.tournament.system
    if not isinstance(system, Knockout):
        return None
    matches = [[table.match_id for table in round_.tables.all()] for round_ in event.rounds]
    return [
        [
            {
                "feeders": list(slot.feeders),
                "players": [player and event.name_of(player) for player in slot.players],
                "match": None if slot.table is None else matches[index][slot.table],
                "winner": slot.winner and event.name_of(slot.winner),
            }
            for slot in slots
        ]
        for index, slots in enumerate(system.bracket(event.field, event.past))
    ]


def length_json(tournament: Tournament, entrants: int) -> dict[str, Any]:
    rounds = tournament.system.round_count(max(entrants, 2))
    terms = tournament.table_size, tournament.turn_seconds, tournament.options
    match = duration.Length(*tournament.game_type.length(*terms))
    rest = duration.BREAK_SECONDS if tournament.is_live else 0
    whole = match.of_tournament(
        1 if tournament.all_at_once else rounds, tournament.round_seconds, rest
    )
    return {"rounds": rounds, "usual_seconds": whole.usual, "longest_seconds": whole.longest}


def _round_json(event: LoadedTournament, round_: Round) -> dict[str, Any]:
    return {
        "number": round_.number,
        "started_at": time_json(round_.started_at),
        "ends_at": time_json(round_.ends_at),
        "tables": [_table_json(event, table) for table in round_.tables.all()],
        "byes": [event.name_of(player) for player in round_.byes],
    }


def _table_json(event: LoadedTournament, table: Table) -> dict[str, Any]:
    return {
        "number": table.number,
        "match": table.match_id,
        "players": [event.name_of(player) for player in table.players],
        "places": table.places,
        "corrected": table.corrected,
    }


def _standing_json(event: LoadedTournament, standing: Standing) -> dict[str, Any]:
    entrant = event.entrants[standing.entrant]
    has_gone = standing.entrant in event.field.withdrawn
    return {
        "place": standing.place,
        **user_json(entrant.user),
        "rating": event.skills[standing.entrant].rating,
        "state": EntryState.WITHDRAWN if has_gone else entrant.state,
        "checked_in": entrant.checked_in,
        "points": float(standing.points),
        **{name: _number(getattr(standing, name)) for name in TIE_BREAKS},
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
