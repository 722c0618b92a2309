"""The site's announcements as JSON."""

from typing import Annotated, TypedDict

from games.core.shapes import Time, doc
from games.serializers.encoding import from_row
from venue.models import Banner


class BannerJson(TypedDict):
    id: int
    text: Annotated[str, doc("Plain text. A planned stop may have none.")]
    starts_at: Time
    stops_at: Annotated[Time | None, doc("A planned stop: no race starts from then to `ends_at`.")]
    ends_at: Time


def banner_json(banner: Banner) -> BannerJson:
    return from_row(BannerJson, banner)
