"""Puzzles. Anybody may look and try steps out; an answer takes an account or a guest."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.local_time import today_for
from accounts.requests import signed_in, viewer
from accounts.scopes import Scope
from games.actions.turn_based.turns import explaining_illegal_steps
from games.antsy.actions.missed_finishes import missed_puzzle
from games.antsy.actions.puzzle_play import give_up, try_turn
from games.antsy.actions.puzzle_stock import daily_puzzle, run_puzzle
from games.antsy.api.help import Aim, OpenToAll, StepsSoFar, explanation
from games.antsy.models import StoredPuzzle
from games.antsy.pages.puzzles import link_to_share, shown_json
from games.antsy.puzzle_queries import load_puzzle
from games.antsy.puzzles.puzzle import Puzzle
from games.antsy.serializers.help import ExplanationJson
from games.antsy.serializers.puzzles import (
    MissedFinishJson,
    PuzzleAttemptJson,
    PuzzleJson,
    PuzzleSolutionJson,
    PuzzleStandingJson,
    attempt_json,
    solution_json,
    standing_json,
)
from games.antsy.serializers.state import PreviewJson, preview_json
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import Day, Input
from games.api.schema.answers import answers
from games.errors import MatchNotFinished, NotFound, StepRefused


class PuzzleDay(Input):
    date = Day(required=False, help_text="By default today, in your time zone or else in UTC.")


class PuzzleTurn(StepsSoFar):
    pass


class ExplainPuzzle(StepsSoFar):
    attempt = Aim()


class Daily(Endpoint):
    @extend_schema(
        operation_id="get_daily_puzzle",
        parameters=[PuzzleDay],
        responses=answers(PuzzleJson, refusals=[NotFound]),
    )
    def get(self, request: Request) -> Response:
        """Today's puzzle, or any earlier day's. It is the same for everybody."""
        wanted, now = PuzzleDay.read(request.query_params).get("date"), timezone.now()
        day, stored = daily_puzzle(wanted, today_for(viewer(request), now), now)
        return Response(shown_json(request, stored, day))


class Next(Endpoint):
    @extend_schema(operation_id="get_next_puzzle", responses=answers(PuzzleJson))
    def get(self, request: Request) -> Response:
        """The next of the endless run, near your rating. It stays until solved or given up."""
        return Response(shown_json(request, run_puzzle(viewer(request), timezone.now())))


class OnePuzzle(Endpoint):
    @extend_schema(operation_id="get_puzzle", responses=answers(PuzzleJson))
    def get(self, request: Request, id: str) -> Response:
        """One puzzle, with your result."""
        return Response(shown_json(request, _stored(request, id)))


class Preview(OpenToAll):
    @extend_schema(
        operation_id="preview_puzzle",
        request=PuzzleTurn,
        responses=answers(PreviewJson, refusals=[StepRefused]),
    )
    def post(self, request: Request, id: str) -> Response:
        """The state after these steps, and what may follow. It is no try, and is not judged."""
        puzzle, body = Puzzle.from_json(_stored(request, id).setup), PuzzleTurn.read(request.data)
        with explaining_illegal_steps():
            return Response(preview_json(puzzle.view, puzzle.after(body["steps"])))


class Explain(OpenToAll):
    @extend_schema(
        operation_id="explain_puzzle_attempt",
        request=ExplainPuzzle,
        responses=answers(ExplanationJson, refusals=[StepRefused]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Why, after these steps of a puzzle, a tile cannot go on a cell."""
        stored, body = _stored(request, id), ExplainPuzzle.read(request.data)
        with explaining_illegal_steps():
            return explanation(Puzzle.from_json(stored.setup).after(body["steps"]), body["attempt"])


class Attempts(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="try_puzzle",
        request=PuzzleTurn,
        responses=answers(PuzzleAttemptJson, refusals=[StepRefused]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Judges a whole turn by the rules. The same one twice running counts as one try."""
        stored, steps = _stored(request, id), PuzzleTurn.read(request.data)["steps"]
        outcome = try_turn(stored, signed_in(request), steps, timezone.now())
        return Response(attempt_json(stored, *outcome, link_to_share(request, stored)))


class GiveUp(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="give_up_puzzle", request=None, responses=answers(PuzzleSolutionJson)
    )
    def post(self, request: Request, id: str) -> Response:
        """A solution. If you have solved the puzzle, it stays solved."""
        stored = _stored(request, id)
        play = give_up(stored, signed_in(request), timezone.now())
        return Response(solution_json(stored, play, link_to_share(request, stored)))


class MyPuzzles(OwnEndpoint):
    @extend_schema(
        operation_id="get_puzzle_standing", tags=["puzzles"], responses=answers(PuzzleStandingJson)
    )
    def get(self, request: Request) -> Response:
        """Your puzzle rating and streak."""
        return Response(standing_json(signed_in(request), timezone.now()))


class MissedFinish(OwnEndpoint):
    @extend_schema(
        operation_id="get_missed_finish",
        tags=["puzzles"],
        responses=answers(MissedFinishJson, refusals=[MatchNotFinished]),
    )
    def get(self, request: Request, id: str) -> Response:
        """The first turn of your finished match on which you could have finished, and did not."""
        stored = missed_puzzle(id, signed_in(request), timezone.now())
        return Response({"puzzle": shown_json(request, stored) if stored else None})


def _stored(request: Request, puzzle_id: str) -> StoredPuzzle:
    return load_puzzle(puzzle_id, viewer(request), timezone.now())
