"""Reviews of finished matches."""

from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from accounts.scopes import Scope
from games.api.base import Endpoint
from games.api.schema.answers import answers
from games.core.game_type import Json
from games.errors import MatchNotFinished, NotFound
from games.queries.match import LoadedMatch, load_for_review


class MatchReview(Endpoint):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="get_review", responses=answers("Review", refusals=[MatchNotFinished])
    )
    def get(self, request: Request, id: str) -> Response:
        """A finished match's review, as far as it has got."""
        return Response(_review_json(load_for_review(id)))

    @extend_schema(
        operation_id="request_review",
        request=None,
        responses=answers("Review", 200, 202, refusals=[MatchNotFinished]),
    )
    def post(self, request: Request, id: str) -> Response:
        """Starts a review, or resumes one that failed. If there is no need, it answers 200."""
        loaded = load_for_review(id)
        has_started = loaded.match.game_type.start_review(
            loaded, signed_in(request), timezone.now()
        )
        return Response(_review_json(loaded), 202 if has_started else 200)


def _review_json(loaded: LoadedMatch) -> Json:
    match = loaded.match
    if (review := match.game_type.review(loaded)) is None:
        raise NotFound(gettext("%(game)s has no reviews.") % {"game": match.game_type.label})
    return {"match": match.id, "game": match.game, **review}
