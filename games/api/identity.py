"""What the site is called, and where its legal pages are."""

from typing import Annotated, TypedDict

from django.conf import settings
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import Endpoint
from games.api.schema.answers import answers
from games.core.shapes import doc
from venue.identity import identity


class SiteIdentityJson(TypedDict):
    name: str
    contact: Annotated[str | None, doc("An email address.")]
    welcome: Annotated[str, doc("Markdown. Show any HTML in it as text.")]
    icon: Annotated[str, doc("The address of a PNG, 512 pixels square.")]
    terms: Annotated[str, doc("The address of a page, like the next three.")]
    privacy: str
    imprint: str
    conduct: str


class SiteIdentity(Endpoint):
    read_scope = None

    @extend_schema(operation_id="get_identity", tags=["site"], responses=answers(SiteIdentityJson))
    def get(self, request: Request) -> Response:
        """The site's name, icon, contact and welcome, and its legal pages."""
        own, url = identity(), settings.SITE_URL
        return Response(
            SiteIdentityJson(
                name=settings.SITE_NAME,
                contact=own.contact or None,
                welcome=own.welcome,
                icon=url + own.icon_512_url,
                terms=url + reverse("terms"),
                privacy=url + reverse("privacy"),
                imprint=url + reverse("imprint"),
                conduct=url + reverse("conduct"),
            )
        )
