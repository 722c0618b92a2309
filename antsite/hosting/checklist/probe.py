"""Tells the checklist how its own request looked on arrival. Others get 404."""

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

PATH = "proxyz"
_SALT, _GOOD_SECONDS = "antsite.checklist", 600


def signed_path() -> str:
    return f"/{PATH}?key={signing.dumps('', salt=_SALT)}"


@never_cache
def proxyz(request: HttpRequest) -> HttpResponse:
    try:
        signing.loads(request.GET.get("key", ""), salt=_SALT, max_age=_GOOD_SECONDS)
    except signing.BadSignature:
        raise Http404 from None
    return JsonResponse(
        {
            "host": request.get_host(),
            "is_secure": request.is_secure(),
            "client": request.META.get("REMOTE_ADDR", ""),
            "for": request.headers.get("X-Forwarded-For", "").replace(",", " ").split(),
            "proto": request.headers.get("X-Forwarded-Proto", ""),
        }
    )
