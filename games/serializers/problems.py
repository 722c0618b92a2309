"""Refusals as JSON, by RFC 9457."""

from http import HTTPStatus
from typing import Annotated, Any, TypedDict

from games.core.shapes import Component, doc, like, words
from games.errors import Invalid, Problem
from games.serializers.encoding import encodable

_CODES = [problem.code for problem in Problem.__subclasses__()]
_MESSAGES = {
    "type": "object",
    "description": "By path, such as `steps.1`.",
    "additionalProperties": {"type": "array", "items": {"type": "string"}},
}


class ProblemJson(TypedDict):
    type: str
    title: str
    status: int
    code: Annotated[str, words("ProblemCode", _CODES)]
    detail: Annotated[str, doc("To show a person.")]


class InvalidProblemJson(ProblemJson):
    fields: Annotated[dict[str, list[str]], like(Component("FieldMessages", _MESSAGES))]


class IllegalStepProblemJson(ProblemJson):
    step: Annotated[int, doc("Its index in `steps`.")]
    rule: Annotated[str, like("Rule", "The game's rule that it breaks.")]


class RetryProblemJson(ProblemJson):
    retry_after: Annotated[int, doc("Seconds, as in the `Retry-After` header.")]


def problem_json(problem: Problem) -> dict[str, Any]:
    usual: ProblemJson = {
        "type": "about:blank",
        "title": HTTPStatus(problem.status).phrase,
        "status": problem.status,
        "code": problem.code,
        "detail": encodable(problem.detail),
    }
    body = {**usual, **problem.extra}
    if isinstance(problem, Invalid):
        body["fields"] = {encodable(k): [*map(encodable, v)] for k, v in problem.fields.items()}
    return body
