"""Reviews as JSON. A finished match has shown its seed, so its hands are no secret."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Annotated, TypedDict

from games.antsy.bots.reasons import reasons_for_preferring
from games.antsy.models import Review, ReviewStatus
from games.antsy.queries import entries_between
from games.antsy.review import Grade, Judgement, is_well_played, result_chances, turning_points
from games.antsy.rules.moves import Move, play
from games.antsy.rules.steps import Step, step_to_json
from games.antsy.rules.table import Draft, View
from games.antsy.rules.turn import take_steps
from games.antsy.serializers.state import StateJson, state_json
from games.core.shapes import Real, StepJson, doc, words
from games.queries.history import position_after
from games.queries.match import LoadedMatch
from games.serializers.encoding import from_row

UNREQUESTED = "unrequested"


class ReviewedTurnJson(TypedDict):
    steps: list[StepJson]
    chance: Annotated[Real, doc("Of winning after it, from what its player could see.")]
    state: Annotated[StateJson, doc("After the steps, before any draw.")]


class MomentJson(TypedDict):
    turn: Annotated[int, doc("Of the entry in the history.")]
    seat: int
    grade: Annotated[str, words("Grade", Grade)]
    wasted: Annotated[bool, doc("It got little done. That is at least an inaccuracy.")]
    before: Annotated[StateJson, doc("As its player saw it, with their hand.")]
    played: ReviewedTurnJson
    better: ReviewedTurnJson
    reasons: Annotated[list[str], doc("For the better turn, in your language.")]


class ReviewedPlayerJson(TypedDict):
    seat: int
    judged: Annotated[int, doc("Turns.")]
    inaccuracies: int
    mistakes: int
    blunders: int
    mean_loss: Annotated[Real | None, doc("Chance of winning given away in a turn.")]
    wasted: Annotated[int, doc("Turns that got little done, whatever the chances were.")]
    well_played: Annotated[bool, doc("Whether the review praises this player.")]


class ReviewJson(TypedDict):
    status: Annotated[str, words("ReviewStatus", [UNREQUESTED, *ReviewStatus])]
    examined: Annotated[int, doc("How many of `turns` so far.")]
    turns: Annotated[int, doc("The number of entries in the history.")]
    chances: Annotated[
        list[list[Real]],
        doc("Item `n` is by seat, after `n` entries. Once done, the last is the result."),
    ]
    players: Annotated[list[ReviewedPlayerJson], doc("Empty until it is done.")]
    moments: Annotated[list[MomentJson], doc("The turns that mattered most, once it is done.")]


def review_json(loaded: LoadedMatch) -> ReviewJson:
    match, seats = loaded.match, range(loaded.match.seat_count)
    review = Review.objects.filter(match=match).defer("position").first()
    progress: ReviewJson = {
        "status": review.status if review else UNREQUESTED,
        "examined": review.examined if review else 0,
        "turns": match.turn,
        "chances": review.chances if review else [],
        "players": [],
        "moments": [],
    }
    if review is None or review.status != ReviewStatus.DONE:
        return progress
    result = result_chances([loaded.seat_numbered(seat).played_place for seat in seats])
    judgements = [Judgement.from_json(stored) for stored in review.judgements]
    points = turning_points(judgements, match.seat_count)
    left = loaded.progress.left
    faced = _as_faced(loaded, [point.turn for point in points])
    return {
        **progress,
        "chances": [*review.chances, list(result)],
        "players": [_player_json(seat, judgements, stayed=seat not in left) for seat in seats],
        "moments": [
            _moment_json(point, view, entry.steps)
            for point, (view, entry) in zip(points, faced, strict=True)
        ],
    }


def _player_json(seat: int, judgements: Sequence[Judgement], *, stayed: bool) -> ReviewedPlayerJson:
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


def _moment_json(judgement: Judgement, view: View, played: Sequence[Step]) -> MomentJson:
    return from_row(
        MomentJson,
        judgement,
        before=state_json(view),
        played=_choice_json(view, played, judgement.played_chance),
        better=_choice_json(view, judgement.best, judgement.best_chance),
        reasons=reasons_for_preferring(view, judgement.best, played),
    )


def _choice_json(view: View, steps: Sequence[Step], chance: float) -> ReviewedTurnJson:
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
