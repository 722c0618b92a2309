"""Files that programs look for at the root of any site."""

from datetime import UTC, timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.pages.public.listed import LISTS, general_pages, listed
from games.pages.sharing import share_link
from venue.identity import identity

MOST_OF_A_KIND = 500
# Not matches or profiles: a crawler must read those to unfurl a link, and to see `noindex`.
_CLOSED = ("/accounts/", "/admin/", "/api/", "/oauth/", "/unsubscribe/")


@require_safe
@cache_control(max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    sitemap = share_link(request, reverse("sitemap"))
    return _text("User-agent: *", *(f"Disallow: {path}" for path in _CLOSED), f"Sitemap: {sitemap}")


@require_safe
@cache_control(private=True, max_age=300)  # a shared copy could link to what is now unlisted
def sitemap(request: HttpRequest) -> HttpResponse:
    paths = [reverse(name) for name in general_pages()]
    for route in LISTS:
        newest = listed(route).order_by("-created_at").values_list("pk", "is_personal")
        ids = (pk for pk, is_personal in newest[:MOST_OF_A_KIND] if not is_personal)
        paths += [reverse(route, args=[pk]) for pk in ids]
    context = {"origin": share_link(request, "/").rstrip("/"), "paths": paths}
    xml = render_to_string("venue/sitemap.xml", context)
    return HttpResponse(xml, content_type="application/xml")


@require_safe
def security(request: HttpRequest) -> HttpResponse:
    """RFC 9116, which allows no such file without a contact, and only `https` addresses in it."""
    if not (site := identity()).contact:
        raise Http404
    expiry = timezone.now().astimezone(UTC) + timedelta(days=180)
    lines = [
        f"Contact: {site.contact_url}",
        f"Expires: {expiry:%Y-%m-%d}T00:00:00Z",
        f"Preferred-Languages: {', '.join(code for code, _ in settings.LANGUAGES)}",
    ]
    if settings.SITE_URL.startswith("https:"):
        lines.append(f"Canonical: {settings.SITE_URL}{reverse('security')}")
    return _text(*lines)


def _text(*lines: str) -> HttpResponse:
    return HttpResponse("\n".join([*lines, ""]), content_type="text/plain; charset=utf-8")
