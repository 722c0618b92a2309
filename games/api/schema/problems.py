"""Which errors each route can answer with."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import OpenApiResponse

from games import errors
from games.core.shapes import Schema, ref
from games.serializers.problems import (
    IllegalStepProblemJson,
    InvalidProblemJson,
    ProblemJson,
    RetryProblemJson,
)

Refusals = Iterable[type[errors.Problem]]

_SHAPES: dict[type[errors.Problem], type] = {
    errors.Invalid: InvalidProblemJson,
    errors.StepRefused: IllegalStepProblemJson,
    errors.RateLimited: RetryProblemJson,
    errors.Unavailable: RetryProblemJson,
}
_ANYWHERE = (
    *(errors.Invalid, errors.Unauthenticated, errors.Forbidden),
    *(errors.RateLimited, errors.ServerError, errors.Unavailable),
)


def refusal_answers(refusals: Refusals) -> dict[Any, Any]:
    """For `extend_schema`: a route's own, beyond those that `add_problems` gives it."""
    by_status: dict[int, list[type[errors.Problem]]] = {}
    for refusal in refusals:
        by_status.setdefault(refusal.status, []).append(refusal)
    return {
        (status, errors.Problem.media_type): OpenApiResponse(_shape(alike), _codes(alike))
        for status, alike in by_status.items()
    }


def add_problems(result: Schema) -> None:
    shared = result["components"].setdefault("responses", {})
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            for problem in _usual(method, path):
                content = {problem.media_type: {"schema": _shape([problem])}}
                shared[problem.__name__] = {"description": _codes([problem]), "content": content}
                link = {"$ref": f"#/components/responses/{problem.__name__}"}
                operation["responses"].setdefault(str(problem.status), link)
            operation["responses"] = dict(sorted(operation["responses"].items()))


def _usual(method: str, path: str) -> Refusals:
    yield from _ANYWHERE
    if "{" in path:
        yield errors.NotFound
    if method in ("post", "put", "patch"):
        yield errors.TooLarge


def _shape(alike: Refusals) -> Schema:
    [body] = {_SHAPES.get(problem, ProblemJson) for problem in alike}
    return ref(body)


def _codes(alike: Refusals) -> str:
    return " or ".join(f"`{problem.code}`" for problem in alike)
