"""What lets the site be installed as an app."""

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import FileResponse, HttpRequest, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control

from games.serializers.wording import all_game_labels
from venue.identity import identity


@cache_control(max_age=600)
def manifest(request: HttpRequest) -> JsonResponse:
    own = identity()
    icons = [
        {
            "src": source,
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size, source in ((192, own.icon_192_url), (512, own.icon_512_url))
    ]
    described = {
        "id": "/",
        "name": settings.SITE_NAME,
        "description": own.welcome_line or gettext("Play %(games)s") % {"games": all_game_labels()},
        "start_url": reverse("dashboard"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f3e4c9",
        "theme_color": "#cdeaf7",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> FileResponse:
    """Served from the root, since a worker controls only the folder that it comes from."""
    path = str(finders.find("js/service-worker.js"))
    return FileResponse(open(path, "rb"), content_type="text/javascript")  # noqa: PTH123
