"""Previews, help while playing, and the tutorial's lessons. None of it stores anything."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.actions.turn_based.turns import explaining_illegal_steps
from games.antsy.actions.previews import give_hint, preview_turn
from games.antsy.game import GAME
from games.antsy.lessons.course import COURSES
from games.antsy.lessons.lesson import Lesson
from games.antsy.rules.obstacles import AIMED, Placement, obstacle
from games.antsy.rules.ruleset import CURRENT, RULESETS
from games.antsy.rules.steps import Step, step_from_json
from games.antsy.rules.table import Draft
from games.antsy.serializers.help import (
    ExplanationJson,
    HintJson,
    LessonPreviewJson,
    hint_json,
    lesson_preview_json,
    obstacle_json,
)
from games.antsy.serializers.state import PreviewJson, preview_json
from games.api.base import Endpoint, OwnEndpoint
from games.api.fields import Body, ShortList, Whole, Word
from games.api.schema.answers import answers
from games.core.errors import MalformedStep
from games.core.shapes import ref
from games.errors import MatchNotActive, NotFound, NotYourTurn, StaleTurn, StepRefused

_NOT_TO_MOVE = (MatchNotActive, StaleTurn, NotYourTurn)


@extend_schema_field(ref("Step"))
class StepField(serializers.Field[Step, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Step:
        try:
            return step_from_json(data)
        except MalformedStep as error:
            raise serializers.ValidationError(str(error)) from None


class StepsSoFar(Body):
    steps = ShortList(child=StepField(), max_length=GAME.most_steps)


class PreviewLesson(StepsSoFar):
    ruleset = Word(list(RULESETS), default=CURRENT.name, help_text="The mat to learn on.")


class PreviewTurn(StepsSoFar):
    turn = Whole(min_value=0, help_text="The match's `turn` when you saw the board.")


class AimedCell(Body):
    x = Whole()
    y = Whole()


class Aim(AimedCell):
    using = Word(AIMED, help_text="A tile in the hand, or a step that needs none.")
    infect = AimedCell(required=False, help_text="Where a repair would send the infection.")


class ExplainTurn(PreviewTurn):
    attempt = Aim()


class ExplainLesson(PreviewLesson):
    attempt = Aim()


class Preview(Endpoint):
    scope = Scope.READ
    checks_sight_itself = True

    @extend_schema(
        operation_id="preview_turn",
        request=PreviewTurn,
        responses=answers(PreviewJson, refusals=(*_NOT_TO_MOVE, StepRefused)),
    )
    def post(self, request: Request, id: str) -> Response:
        """The state after these steps, and what may follow. Nothing is stored or drawn."""
        body = PreviewTurn.read(request.data)
        view, draft = preview_turn(id, signed_in(request).pk, body["turn"], body["steps"])
        return Response(preview_json(view, draft))


class Hint(OwnEndpoint):
    @extend_schema(operation_id="get_hint", responses=answers(HintJson, refusals=_NOT_TO_MOVE))
    def get(self, request: Request, id: str) -> Response:
        """A good turn and why. Only on your turn, in an unrated match against the site's bots."""
        return Response(hint_json(*give_hint(id, signed_in(request), timezone.now())))


class Explain(Endpoint):
    scope = Scope.READ

    @extend_schema(
        operation_id="explain_attempt",
        request=ExplainTurn,
        responses=answers(ExplanationJson, refusals=(*_NOT_TO_MOVE, StepRefused)),
    )
    def post(self, request: Request, id: str) -> Response:
        """Why, after these steps, a tile cannot go on a cell, however it is turned."""
        body = ExplainTurn.read(request.data)
        _, draft = preview_turn(id, signed_in(request).pk, body["turn"], body["steps"])
        return explanation(draft, body["attempt"])


class OpenToAll(Endpoint):
    scope = None
    permission_classes = [AllowAny]


class LessonPreview(OpenToAll):
    @extend_schema(
        operation_id="preview_lesson",
        tags=["matches"],
        request=PreviewLesson,
        responses=answers(LessonPreviewJson, refusals=[StepRefused]),
    )
    def post(self, request: Request, name: str) -> Response:
        """A tutorial lesson after these steps, and how they stand to its goal."""
        body = PreviewLesson.read(request.data)
        lesson = _lesson(name, body["ruleset"])
        with explaining_illegal_steps():
            return Response(lesson_preview_json(lesson, tuple(body["steps"])))


class LessonExplain(OpenToAll):
    @extend_schema(
        operation_id="explain_lesson_attempt",
        tags=["matches"],
        request=ExplainLesson,
        responses=answers(ExplanationJson, refusals=[StepRefused]),
    )
    def post(self, request: Request, name: str) -> Response:
        """Why, after these steps of a lesson, a tile cannot go on a cell."""
        body = ExplainLesson.read(request.data)
        lesson = _lesson(name, body["ruleset"])
        with explaining_illegal_steps():
            return explanation(lesson.after(tuple(body["steps"])), body["attempt"])


def _lesson(name: str, ruleset: str) -> Lesson:
    if name not in (lessons := COURSES[ruleset]):
        detail = gettext("There is no such lesson. Known: %(names)s.")
        raise NotFound(detail % {"names": ", ".join(lessons)})
    return lessons[name]


def explanation(draft: Draft, aim: dict[str, Any]) -> Response:
    infect = (aim["infect"]["x"], aim["infect"]["y"]) if "infect" in aim else None
    attempt = Placement(aim["using"], (aim["x"], aim["y"]), infect)
    return Response(obstacle_json(obstacle(draft, attempt)))
