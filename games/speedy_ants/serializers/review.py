"""A race's review, and a player's trend, as JSON."""

from collections.abc import Sequence

from accounts.models import User
from games.core.game_type import Json
from games.queries.match import LoadedMatch
from games.serializers.match import time_json
from games.speedy_ants.queries import latest_races, verdicts
from games.speedy_ants.review import Answer, answers_of, by_size, tally


def review_json(loaded: LoadedMatch) -> Json:
    decided = verdicts(loaded.match)
    by_seat = [answers_of(seat, decided) for seat in range(loaded.match.seat_count)]
    players = [
        {"seat": seat, "rounds": [each._asdict() for each in answers], **_tallies_json(answers)}
        for seat, answers in enumerate(by_seat)
    ]
    return {"status": "done", "players": players}


def trend_json(user: User, *, practice: bool, typing: bool) -> Json:
    races = latest_races(user, practice=practice, typing=typing)
    matches = [
        {"match": match.id, "at": time_json(match.ended_at), **tally(answers)._asdict()}
        for match, answers in races
    ]
    return {"matches": matches, **_tallies_json([each for _, own in races for each in own])}


def _tallies_json(answers: Sequence[Answer]) -> Json:
    sizes = [{"added": size, **each._asdict()} for size, each in by_size(answers).items()]
    return {"overall": tally(answers)._asdict(), "by_size": sizes}
