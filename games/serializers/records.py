"""A match as a record, which is the same for every viewer."""

from collections.abc import Iterable
from typing import Annotated, NotRequired, TypedDict

from games.core.chance import seed_hash
from games.core.game_type import Json
from games.core.shapes import Time, doc
from games.models import Status, Turn
from games.queries.match import LoadedMatch
from games.records.format import FORMAT, sealed
from games.serializers.encoding import from_row
from games.serializers.match import AccountJson, EntryJson, MatchStatus, turn_json

Hex256 = Annotated[str, doc(pattern="^[0-9a-f]{64}$")]


class RecordPlayerJson(AccountJson):
    seat: Annotated[int | None, doc("Null if the match never started.")]


class Sealed(TypedDict):
    checksum: Annotated[Hex256, doc("Covers what spectators see of this entry and all before it.")]


class RecordEntryJson(EntryJson, Sealed):
    pass


class ResultJson(TypedDict):
    ended_by: str
    ended_at: Time
    places: Annotated[list[int] | None, doc("By seat, if finished.")]
    counted_places: NotRequired[
        Annotated[
            list[int | None],
            doc("By seat, where a no-show, an unplayed table or a correction makes them differ."),
        ]
    ]


class RecordJson(TypedDict):
    """The site's part. A game's `Shapes` add to it, and say what the vague fields hold."""

    format: Annotated[str, doc(enum=[FORMAT])]
    id: str
    game: str
    ruleset: str
    options: Json
    rated: bool
    tournament: str | None
    status: MatchStatus
    created_at: Time
    started_at: Time | None
    seed_hash: Annotated[Hex256, doc("SHA-256 of the seed's text.")]
    seed: Annotated[Hex256 | None, doc("Null until the match is over.")]
    players: Annotated[list[RecordPlayerJson], doc("In the order in which they sat down.")]
    deal: None
    turns: Annotated[int, doc("The number of entries in the history.")]
    history: list[RecordEntryJson]
    result: ResultJson | None
    checksum: Annotated[Hex256, doc("Covers everything else in the record.")]


def record_json(loaded: LoadedMatch, turns: Iterable[Turn]) -> Json:
    match = loaded.match
    # The history is read after its match, and may be newer.
    history = [dict(turn_json(match, turn)) for turn in turns if turn.number < match.turn]
    players = [
        from_row(RecordPlayerJson, seat.user, seat=loaded.number_of(seat.user_id))
        for seat in loaded.seats
    ]
    own = from_row(
        RecordJson,
        match,
        format=FORMAT,
        tournament=match.tournament_id,
        seed_hash=seed_hash(match.seed),
        seed=match.seed if match.is_over else None,
        players=players,
        deal=None,
        turns=match.turn,
        history=history,
        result=_result_json(loaded) if match.is_over else None,
        checksum="",
    )
    record = dict(own)
    match.game_type.complete_record(record, loaded.position)
    return sealed(record)


def _result_json(loaded: LoadedMatch) -> ResultJson:
    """As stored, and never as replayed, or checking it would prove nothing."""
    match = loaded.match
    seats = sorted(loaded.seats, key=lambda seat: seat.number or 0)
    places = [seat.played_place for seat in seats] if match.status == Status.FINISHED else None
    result = from_row(ResultJson, match, places=places)
    if any(seat.place != seat.played_place for seat in seats):
        result["counted_places"] = [seat.place for seat in seats]
    return result
