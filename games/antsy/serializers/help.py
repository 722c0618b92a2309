"""Lessons, hints and obstacles as JSON."""

from typing import Annotated, Any, TypedDict

from django.utils.translation import gettext

from games.antsy.bots.reasons import reasons
from games.antsy.lessons.course import CHAPTERS, COURSES
from games.antsy.lessons.lesson import Lesson, LessonStatus, Steps, assess
from games.antsy.rules.steps import step_to_json
from games.antsy.rules.table import Draft, View
from games.antsy.serializers.state import PreviewJson, StateJson, preview_json, state_json
from games.core.errors import IllegalStep
from games.core.shapes import StepJson, doc, like, words
from games.serializers.encoding import from_row


class ObstacleJson(TypedDict):
    rule: Annotated[str, like("Rule")]
    detail: Annotated[str, doc("To show a person.")]


class ExplanationJson(TypedDict):
    obstacle: Annotated[ObstacleJson | None, doc("Null if some way of doing it is legal.")]


class HintJson(TypedDict):
    turn: int
    steps: Annotated[list[StepJson], doc("A whole turn, ready to play.")]
    reasons: Annotated[list[str], doc("Sentences to show a person.")]
    state: Annotated[StateJson, doc("After those steps, with nothing drawn.")]


class LessonPreviewJson(PreviewJson):
    progress: Annotated[str, words("LessonProgress", LessonStatus)]
    next_step: Annotated[StepJson | None, doc("Towards the goal, while it is `under_way`.")]


def obstacle_json(found: IllegalStep | None) -> ExplanationJson:
    return {"obstacle": from_row(ObstacleJson, found) if found else None}


def hint_json(turn: int, view: View, draft: Draft) -> HintJson:
    return {
        "turn": turn,
        "steps": [step_to_json(step) for step in draft.steps],
        "reasons": reasons(view, draft.steps),
        "state": state_json(draft.seen_from(view)),
    }


def lesson_preview_json(lesson: Lesson, steps: Steps) -> LessonPreviewJson:
    progress, next_step = assess(lesson, steps)
    return {
        **preview_json(lesson.view, lesson.after(steps)),
        "progress": progress,
        "next_step": step_to_json(next_step) if next_step else None,
    }


def lessons_json(ruleset: str) -> list[dict[str, Any]]:
    return [
        _lesson_json(chapter, COURSES[ruleset][lesson.name])
        for chapter, lessons in CHAPTERS.items()
        for lesson in lessons
    ]


def _lesson_json(chapter: str, lesson: Lesson) -> dict[str, Any]:
    given = [
        {**lesson_preview_json(lesson, lesson.given[:count]), "step": step_to_json(step)}
        for count, step in enumerate(lesson.given, 1)
    ]
    return {
        "name": lesson.name,
        "chapter": gettext(chapter),
        **{text: lesson.shown(getattr(lesson, text)) for text in ("goal", "intro", "moral", "tip")},
        "frames": [lesson_preview_json(lesson, ()), *given],
    }
