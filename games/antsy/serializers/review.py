"""Reviews as JSON. A finished match has shown its seed, so its hands are no secret."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from games.antsy.bots.reasons import reasons_for_preferring
from games.antsy.models import Review, ReviewStatus
from games.antsy.queries import entries_between
from games.antsy.review import Grade, Judgement, is_well_played, result_chances, turning_points
from games.antsy.rules.moves import Move, play
from games.antsy.rules.steps import Step, step_to_json
from games.antsy.rules.table import Draft, View
from games.antsy.rules.turn import take_steps
from games.antsy.serializers.state import state_json
from games.core.game_type import Json
from games.queries.history import position_after
from games.queries.match import LoadedMatch

UNREQUESTED = "unrequested"


def review_json(loaded: LoadedMatch) -> Json:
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
    left = loaded.progress.left
    faced = _as_faced(loaded, [point.turn for point in points])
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


def _as_faced(loaded: LoadedMatch, turns: Sequence[int]) -> Iterator[tuple[View, Move]]:
    """These entries in order, each with what its player saw, from a single replay."""
    match, position = loaded.match, position_after(loaded, 0)
    for entry in entries_between(match, 0, max(turns, default=-1) + 1):
        if position.turn in turns:
            yield position.view(entry.seat), entry
        position = play(position, entry, match.seed)
