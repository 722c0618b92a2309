from typing import Any

from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView


class Endpoint(APIView):
    metadata_class = None

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response["Cache-Control"] = "no-store"  # an answer may hold the caller's hand
        return super().finalize_response(request, response, *args, **kwargs)


class OwnEndpoint(Endpoint):
    """Even reading needs a signed-in caller."""

    permission_classes = [IsAuthenticated]
