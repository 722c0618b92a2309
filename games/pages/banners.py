"""The banners under every page's header."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from venue.banners import shown_banners


def banner_context(request: HttpRequest) -> dict[str, Any]:
    now = timezone.now()
    return {"banners": shown_banners(now), "banners_at": now}


@never_cache
def banners(request: HttpRequest) -> HttpResponse:
    """For a page that stays open."""
    return render(request, "banners.html")
