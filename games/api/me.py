from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import signed_in
from games.api.base import Endpoint
from games.api.schema import outputs
from games.wire.match import user_json


class Me(Endpoint):
    permission_classes = [IsAuthenticated]

    @extend_schema(operation_id="get_me", tags=["account"], responses=outputs.answers(outputs.User))
    def get(self, request: Request) -> Response:
        """Who the token or session belongs to."""
        return Response(user_json(signed_in(request)))
