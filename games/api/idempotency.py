from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from games.errors import Invalid

_NAME = "Idempotency-Key"
HEADER = OpenApiParameter(_NAME, location="header", description="Makes a retry harmless.")


def key(request: Request) -> str:
    sent = request.headers.get(_NAME, "").strip()
    if len(sent) > 255 or not sent.isprintable():
        detail = gettext("An Idempotency-Key is at most 255 printable characters.")
        raise Invalid.field(_NAME, detail)
    return sent
