"""Lessons, hints and obstacles as JSON."""

from typing import Any

from django.utils.translation import gettext

from games.antsy.bots.reasons import reasons
from games.antsy.lessons.course import CHAPTERS
from games.antsy.lessons.lesson import Lesson, Steps, assess
from games.antsy.rules.steps import step_to_json
from games.antsy.rules.table import Draft, View
from games.antsy.serializers.state import preview_json, state_json
from games.core.errors import IllegalStep


def obstacle_json(found: IllegalStep | None) -> dict[str, Any]:
    return {"obstacle": found and {"rule": found.rule, "detail": found.detail}}


def hint_json(turn: int, view: View, draft: Draft) -> dict[str, Any]:
    return {
        "turn": turn,
        "steps": [step_to_json(step) for step in draft.steps],
        "reasons": reasons(view, draft.steps),
        "state": state_json(draft.seen_from(view)),
    }


def lesson_preview_json(lesson: Lesson, steps: Steps) -> dict[str, Any]:
    progress, next_step = assess(lesson, steps)
    return {
        **preview_json(lesson.view, lesson.after(steps)),
        "progress": progress,
        "next_step": next_step and step_to_json(next_step),
    }


def lessons_json() -> list[dict[str, Any]]:
    return [
        _lesson_json(chapter, lesson) for chapter, lessons in CHAPTERS.items() for lesson in lessons
    ]


def _lesson_json(chapter: str, lesson: Lesson) -> dict[str, Any]:
    given = [
        {**lesson_preview_json(lesson, lesson.given[:count]), "step": step_to_json(step)}
        for count, step in enumerate(lesson.given, 1)
    ]
    return {
        "name": lesson.name,
        "chapter": gettext(chapter),
        **{text: gettext(getattr(lesson, text)) for text in ("goal", "intro", "moral", "tip")},
        "frames": [lesson_preview_json(lesson, ()), *given],
    }
