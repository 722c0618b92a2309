"""Links to give to other people."""

from io import BytesIO
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse


def share_link(request: HttpRequest, path: str) -> str:
    """A host who browses on localhost needs a link that works on other people's phones."""
    is_local = urlsplit(f"//{request.get_host()}").hostname in ("localhost", "127.0.0.1", "::1")
    if settings.PUBLIC_URL or (is_local and "*" in settings.ALLOWED_HOSTS):
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)


def qr_response(link: str) -> HttpResponse:
    picture = BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
