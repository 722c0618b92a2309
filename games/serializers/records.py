"""A match as a record, which is the same for every viewer."""

from collections.abc import Iterable
from contextlib import suppress

from games.antsy.record import after_json, deal_json, hands_json, played
from games.antsy.rules.moves import deal
from games.core.chance import seed_hash
from games.models import Status, Turn
from games.queries.match import LoadedMatch
from games.records.errors import BadRecord
from games.records.format import FORMAT, Json, public_part, sealed
from games.serializers.match import account_json, time_json, turn_json
from games.speedy_ants.record import anthill_json, won_json


def record_json(loaded: LoadedMatch, turns: Iterable[Turn]) -> Json:
    match, position = loaded.match, loaded.position
    # The history is read after its match, and may be newer.
    history = [public_part(turn_json(turn)) for turn in turns if turn.number < match.turn]
    record = {
        "format": FORMAT,
        "id": match.id,
        "game": match.game,
        "ruleset": match.ruleset,
        "options": match.options,
        "rated": match.rated,
        "tournament": match.tournament_id,
        **({} if match.is_live else {"stakes": position.stakes if position else None}),
        "status": match.status,
        "created_at": time_json(match.created_at),
        "started_at": time_json(match.started_at),
        "seed_hash": seed_hash(match.seed),
        "seed": match.seed if match.is_over else None,
        "players": [
            {"seat": loaded.number_of(seat.user_id), **account_json(seat.user)}
            for seat in loaded.seats
        ],
        "deal": anthill_json(loaded.race.table) if loaded.race else None,
        "turns": match.turn,
        "history": history,
        "result": _result_json(loaded) if match.is_over else None,
    }
    if position and match.is_over:
        _reveal_draws(record, loaded)
    return sealed(record)


def _reveal_draws(record: Json, loaded: LoadedMatch) -> None:
    """Only the latest position is stored, so earlier hands are dealt again from the seed."""
    latest, seed = loaded.position, loaded.match.seed
    assert latest is not None
    position = deal(latest.table.ruleset, latest.table.players, seed, latest.stakes)
    record["deal"] = deal_json(position)
    with suppress(BadRecord):  # a history that does not replay is the one most worth exporting
        for entry in record["history"]:
            position = played(position, entry, seed)
            entry["after"] = after_json(position, entry["seat"])


def _result_json(loaded: LoadedMatch) -> Json:
    """As stored, and never as replayed, or checking it would prove nothing."""
    match, position, race = loaded.match, loaded.position, loaded.race
    seats = sorted(loaded.seats, key=lambda seat: seat.number or 0)
    places = [seat.played_place for seat in seats] if match.status == Status.FINISHED else None
    result: Json = {
        "ended_by": match.ended_by,
        "ended_at": time_json(match.ended_at),
        "places": places,
    }
    if any(seat.place != seat.played_place for seat in seats):
        result["counted_places"] = [seat.place for seat in seats]
    if match.is_live:
        return {**result, "won": won_json(race.table) if race else None}
    return {**result, "hands": hands_json(position) if position else None}
