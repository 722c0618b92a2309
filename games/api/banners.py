"""The site's announcements."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import Endpoint
from games.api.paging import listed
from games.api.schema.answers import answers, list_of
from games.serializers.banners import BannerJson, banner_json
from venue.banners import shown_banners


class Banners(Endpoint):
    read_scope = None

    @extend_schema(
        operation_id="list_site_announcements",
        tags=["site"],
        responses=answers(list_of("Banners", BannerJson)),
    )
    def get(self, request: Request) -> Response:
        """The banners that the site's pages show now, planned stops first."""
        return listed(map(banner_json, shown_banners(timezone.now())))
