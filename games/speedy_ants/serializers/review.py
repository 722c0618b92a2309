"""A race's review, and a player's trend, as JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from accounts.models import User
from games.core.game_type import Json
from games.core.shapes import Time, doc, like, shape
from games.queries.match import LoadedMatch
from games.serializers.encoding import time_json
from games.speedy_ants.queries import latest_races, verdicts
from games.speedy_ants.review import Answer, Tally, answers_of, by_size, tally

_SIZE = shape("SizeTally", Tally, added=Annotated[int, doc("The number to be added to the ant.")])
_MATCH = shape("MatchTally", Tally, match=str, at=Time)


class _Tallies(TypedDict):
    overall: Annotated[Json, like(shape("GrabTally", Tally))]
    by_size: list[Annotated[Json, like(_SIZE)]]


class ReviewedRacerJson(_Tallies):
    seat: int
    rounds: list[Annotated[Json, like(shape("ReviewedRound", Answer))]]


class ReviewJson(TypedDict):
    status: Literal["done"]
    players: list[ReviewedRacerJson]


class RaceTrendJson(_Tallies):
    matches: Annotated[list[Annotated[Json, like(_MATCH)]], doc("Oldest first.")]


def review_json(loaded: LoadedMatch) -> ReviewJson:
    decided = verdicts(loaded.match)
    by_seat = [answers_of(seat, decided) for seat in range(loaded.match.seat_count)]
    players: list[ReviewedRacerJson] = [
        {"seat": seat, "rounds": [each._asdict() for each in answers], **_tallies_json(answers)}
        for seat, answers in enumerate(by_seat)
    ]
    return {"status": "done", "players": players}


def trend_json(user: User, *, practice: bool, typing: bool) -> RaceTrendJson:
    races = latest_races(user, practice=practice, typing=typing)
    matches = [
        {"match": match.id, "at": time_json(match.ended_at), **tally(answers)._asdict()}
        for match, answers in races
    ]
    return {"matches": matches, **_tallies_json([each for _, own in races for each in own])}


def _tallies_json(answers: Sequence[Answer]) -> _Tallies:
    sizes = [{"added": size, **each._asdict()} for size, each in by_size(answers).items()]
    return {"overall": tally(answers)._asdict(), "by_size": sizes}
