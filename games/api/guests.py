from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.requests import viewer
from games.actions.players.guests import admit_guest
from games.api import inputs
from games.api.base import Endpoint
from games.api.schema.answers import answers
from games.serializers.match import UserJson, user_json


class Guests(Endpoint):
    scope = None
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="become_guest",
        tags=["account"],
        request=inputs.Guest,
        responses=answers(UserJson, 200, 201),
    )
    def post(self, request: Request) -> Response:
        """Starts a guest's session, in a cookie. Whoever is signed in already stays so: 200."""
        sent = inputs.Guest.read(request.data)
        if user := viewer(request):
            return Response(user_json(user))
        return Response(user_json(admit_guest(request, sent["nickname"], sent.get("proof"))), 201)
