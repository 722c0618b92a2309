"""The shapes of errors, and which of them each route can answer with."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import OpenApiResponse

from games import errors
from games.api.schema.parts import Schema, record, ref, typed

Refusals = Iterable[type[errors.Problem]]

# The rules spell these out where they refuse a step. A test holds the two together.
RULES = (
    *("action_not_offered", "action_used_up", "already_covered", "already_finished"),
    *("already_forbidden", "already_invaded", "already_left", "already_settled"),
    *("cell_not_claimed", "cell_occupied", "cell_on_mat", "colony_closed", "duplicate_chamber"),
    *("empty_turn", "hill_not_free", "infection_must_move", "move_bug_first", "not_a_hazard"),
    *("not_a_raider", "not_a_victim", "not_an_opponent", "not_an_opponents_tile", "not_covered"),
    *("not_layable", "not_your_tile", "nothing_to_infect", "one_opening", "opponent_finished"),
    *("pathway_into_claim", "pathway_into_mat", "pathway_into_wall", "raid_is_whole_turn"),
    *("same_kind", "segment_forbidden", "segment_occupied", "settle_only", "tile_covered"),
    *("tile_not_in_discards", "tile_not_in_hand", "too_far", "unmet_pathway", "would_disconnect"),
    *("wrong_cure", "wrong_raid_target", "wrong_shape", "wrong_target", "no_such_segment"),
)
_ALWAYS = {
    "type": typed("string"),
    "title": typed("string"),
    "status": typed("integer"),
    "code": ref("ProblemCode"),
    "detail": typed("string", "To show a person."),
}
_EXTRAS = {
    "InvalidProblem": {"fields": ref("FieldMessages")},
    "IllegalStepProblem": {"step": typed("integer", "Its index in `steps`."), "rule": ref("Rule")},
    "RetryProblem": {"retry_after": typed("integer", "Seconds, as in the `Retry-After` header.")},
    "Problem": {},
}
_SHAPES: dict[type[errors.Problem], str] = {
    errors.Invalid: "InvalidProblem",
    errors.StepRefused: "IllegalStepProblem",
    errors.RateLimited: "RetryProblem",
    errors.Unavailable: "RetryProblem",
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


def add_problems(result: Schema, **kwargs: Any) -> Schema:
    codes = [problem.code for problem in errors.Problem.__subclasses__()]
    result["components"]["schemas"] |= {
        "ProblemCode": typed("string", enum=codes),
        "Rule": typed("string", "The rule of Antsy that a step breaks.", enum=list(RULES)),
        "FieldMessages": typed(
            "object",
            "By path, such as `steps.1`.",
            additionalProperties=typed("array", items=typed("string")),
        ),
        **{name: record(_ALWAYS | extras) for name, extras in _EXTRAS.items()},
    }
    shared = result["components"].setdefault("responses", {})
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            for problem in _usual(method, path):
                content = {problem.media_type: {"schema": _shape([problem])}}
                shared[problem.__name__] = {"description": _codes([problem]), "content": content}
                link = {"$ref": f"#/components/responses/{problem.__name__}"}
                operation["responses"].setdefault(str(problem.status), link)
            operation["responses"] = dict(sorted(operation["responses"].items()))
    return result


def _usual(method: str, path: str) -> Refusals:
    yield from _ANYWHERE
    if "{" in path:
        yield errors.NotFound
    if method in ("post", "put", "patch"):
        yield errors.TooLarge


def _shape(alike: Refusals) -> Schema:
    [name] = {_SHAPES.get(problem, "Problem") for problem in alike}
    return ref(name)


def _codes(alike: Refusals) -> str:
    return " or ".join(f"`{problem.code}`" for problem in alike)
