"""The check against spam, and the caller's trust."""

from typing import Annotated, TypedDict

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.proof import new_task
from accounts.requests import signed_in
from games.actions.players.trust import refresh_trust
from games.api.base import Endpoint, OwnEndpoint
from games.api.schema.answers import answers
from games.core.shapes import doc
from games.serializers.trust import TrustJson, trust_json


class ProofTaskJson(TypedDict):
    salt: str
    below: Annotated[int, doc("The number is at least 0, and less than this.")]
    hash: Annotated[str, doc("SHA-256, in hex, of the salt and then the number in decimal.")]
    token: Annotated[str, doc("`TOKEN:NUMBER` is a proof. It works once, within 30 minutes.")]


@extend_schema(tags=["account"])
class ProofTask(Endpoint):
    read_scope = None

    @extend_schema(operation_id="get_proof_task", responses=answers(ProofTaskJson))
    def get(self, request: Request) -> Response:
        """A new task for a proof of work: find the number."""
        return Response(new_task()._asdict())


@extend_schema(tags=["account"])
class MyTrust(OwnEndpoint):
    @extend_schema(operation_id="get_trust", responses=answers(TrustJson))
    def get(self, request: Request) -> Response:
        """Whether your text reaches strangers, and what would make it."""
        return Response(trust_json(refresh_trust(signed_in(request), timezone.now())))
