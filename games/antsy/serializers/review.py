"""Reviews as JSON. A finished match has shown its seed, so its hands are no secret."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from accounts.models import User
from games.antsy.bots.reasons import reasons_for_preferring
from games.antsy.review import Grade, Judgement, is_well_played, result_chances, turning_points
from games.antsy.rules.draft import Draft
from games.antsy.rules.notation import step_to_json
from games.antsy.rules.steps import Step
from games.antsy.rules.table import View
from games.antsy.rules.turn import take_steps
from games.antsy.serializers.state import state_json
from games.models import Review, ReviewStatus
from games.queries.history import verdicts
from games.queries.match import LoadedMatch
from games.queries.reviews import as_faced, latest_races
from games.serializers.match import time_json
from games.speedy_ants.review import Answer, answers_of, by_size, tally

UNREQUESTED = "unrequested"
Json = dict[str, Any]


def review_json(loaded: LoadedMatch) -> Json:
    body = _race_json(loaded) if loaded.match.is_live else _antsy_json(loaded)
    return {"match": loaded.match.id, "game": loaded.match.game, **body}


def trend_json(user: User, *, practice: bool, typing: bool) -> Json:
    races = latest_races(user, practice=practice, typing=typing)
    matches = [
        {"match": match.id, "at": time_json(match.ended_at), **tally(answers)._asdict()}
        for match, answers in races
    ]
    return {"matches": matches, **_tallies_json([each for _, own in races for each in own])}


def _antsy_json(loaded: LoadedMatch) -> Json:
    match, seats = loaded.match, range(loaded.match.seat_count)
    review = Review.objects.filter(match=match).defer("position").first()
    progress = {
        "status": review.status if review else UNREQUESTED,
        "examined": review.examined if review else 0,
        "turns": match.turn,
        "chances": review.chances if review else [],
    }
    if review is None or review.status != ReviewStatus.DONE:
        return {**progress, "players": [], "moments": []}
    result = result_chances([loaded.seat_numbered(seat).played_place for seat in seats])
    judgements = [Judgement.from_json(stored) for stored in review.judgements]
    points = turning_points(judgements, match.seat_count)
    left = loaded.position.table.left if loaded.position else ()
    faced = as_faced(loaded, [point.turn for point in points])
    return {
        **progress,
        "chances": [*review.chances, result],
        "players": [_player_json(seat, judgements, stayed=seat not in left) for seat in seats],
        "moments": [
            _moment_json(point, view, entry.steps)
            for point, (view, entry) in zip(points, faced, strict=True)
        ],
    }


def _player_json(seat: int, judgements: Sequence[Judgement], *, stayed: bool) -> Json:
    own = [judgement for judgement in judgements if judgement.seat == seat]
    grades = [judgement.grade for judgement in own]
    return {
        "seat": seat,
        "judged": len(own),
        "inaccuracies": grades.count(Grade.INACCURACY),
        "mistakes": grades.count(Grade.MISTAKE),
        "blunders": grades.count(Grade.BLUNDER),
        "mean_loss": round(fmean(judgement.loss for judgement in own), 3) if own else None,
        "wasted": sum(judgement.wasted for judgement in own),
        "well_played": stayed and is_well_played(own),
    }


def _moment_json(judgement: Judgement, view: View, played: Sequence[Step]) -> Json:
    return {
        "turn": judgement.turn,
        "seat": judgement.seat,
        "grade": judgement.grade,
        "wasted": judgement.wasted,
        "before": state_json(view),
        "played": _choice_json(view, played, judgement.played_chance),
        "better": _choice_json(view, judgement.best, judgement.best_chance),
        "reasons": reasons_for_preferring(view, judgement.best, played),
    }


def _choice_json(view: View, steps: Sequence[Step], chance: float) -> Json:
    return {
        "steps": [step_to_json(step) for step in steps],
        "chance": chance,
        "state": state_json(take_steps(Draft.begin(view), steps).seen_from(view)),
    }


def _race_json(loaded: LoadedMatch) -> Json:
    decided = verdicts(loaded.match)
    by_seat = [answers_of(seat, decided) for seat in range(loaded.match.seat_count)]
    players = [
        {"seat": seat, "rounds": [each._asdict() for each in answers], **_tallies_json(answers)}
        for seat, answers in enumerate(by_seat)
    ]
    return {"status": ReviewStatus.DONE, "players": players}


def _tallies_json(answers: Sequence[Answer]) -> Json:
    sizes = [{"added": size, **each._asdict()} for size, each in by_size(answers).items()]
    return {"overall": tally(answers)._asdict(), "by_size": sizes}
