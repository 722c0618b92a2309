"""A match as a record, which is the same for every viewer."""

from collections.abc import Iterable
from contextlib import suppress

from games.models import Status, Turn
from games.queries.sitting import Sitting
from games.records.antsy import after_json, deal_json, hands_json, played
from games.records.errors import BadRecord
from games.records.format import FORMAT, Json, public_part, sealed
from games.records.speedy_ants import anthill_json, won_json
from games.rules.antsy.game import deal
from games.rules.chance import seed_hash
from games.wire.match import account_json, time_json, turn_json


def record_json(sitting: Sitting, turns: Iterable[Turn]) -> Json:
    match, position = sitting.match, sitting.position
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
            {"seat": sitting.number_of(seat.user_id), **account_json(seat.user)}
            for seat in sitting.seats
        ],
        "deal": anthill_json(sitting.race.table) if sitting.race else None,
        "turns": match.turn,
        "history": history,
        "result": _result_json(sitting) if match.is_over else None,
    }
    if position and match.is_over:
        _reveal_draws(record, sitting)
    return sealed(record)


def _reveal_draws(record: Json, sitting: Sitting) -> None:
    """Only the latest position is stored, so earlier hands are dealt again from the seed."""
    latest, seed = sitting.position, sitting.match.seed
    assert latest is not None
    position = deal(latest.table.ruleset, latest.table.players, seed, latest.stakes)
    record["deal"] = deal_json(position)
    with suppress(BadRecord):  # a history that does not replay is the one most worth exporting
        for entry in record["history"]:
            position = played(position, entry, seed)
            entry["after"] = after_json(position, entry["seat"])


def _result_json(sitting: Sitting) -> Json:
    """As stored, and never as replayed, or checking it would prove nothing."""
    match, position, race = sitting.match, sitting.position, sitting.race
    seats = sorted(sitting.seats, key=lambda seat: seat.number or 0)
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
