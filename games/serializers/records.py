"""A match as a record, which is the same for every viewer."""

from collections.abc import Iterable

from games.core.chance import seed_hash
from games.core.game_type import Json
from games.models import Status, Turn
from games.queries.match import LoadedMatch
from games.records.format import FORMAT, public_part, sealed
from games.serializers.match import account_json, time_json, turn_json


def record_json(loaded: LoadedMatch, turns: Iterable[Turn]) -> Json:
    match = loaded.match
    # The history is read after its match, and may be newer.
    history = [public_part(turn_json(match, turn)) for turn in turns if turn.number < match.turn]
    record = {
        "format": FORMAT,
        "id": match.id,
        "game": match.game,
        "ruleset": match.ruleset,
        "options": match.options,
        "rated": match.rated,
        "tournament": match.tournament_id,
        "status": match.status,
        "created_at": time_json(match.created_at),
        "started_at": time_json(match.started_at),
        "seed_hash": seed_hash(match.seed),
        "seed": match.seed if match.is_over else None,
        "players": [
            {"seat": loaded.number_of(seat.user_id), **account_json(seat.user)}
            for seat in loaded.seats
        ],
        "deal": None,
        "turns": match.turn,
        "history": history,
        "result": _result_json(loaded) if match.is_over else None,
    }
    match.game_type.complete_record(record, loaded.position)
    return sealed(record)


def _result_json(loaded: LoadedMatch) -> Json:
    """As stored, and never as replayed, or checking it would prove nothing."""
    match = loaded.match
    seats = sorted(loaded.seats, key=lambda seat: seat.number or 0)
    places = [seat.played_place for seat in seats] if match.status == Status.FINISHED else None
    result: Json = {
        "ended_by": match.ended_by,
        "ended_at": time_json(match.ended_at),
        "places": places,
    }
    if any(seat.place != seat.played_place for seat in seats):
        result["counted_places"] = [seat.place for seat in seats]
    return result
