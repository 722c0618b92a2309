from django.urls import path, re_path
from django.views.generic import RedirectView

from games.pages.public import crawlers, legal, pictures
from venue.models import LegalKind

urlpatterns = [
    *(path(f"{kind.value}/", legal.page, {"kind": kind}, name=kind.value) for kind in LegalKind),
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path(".well-known/security.txt", crawlers.security, name="security"),
    path("security.txt", RedirectView.as_view(pattern_name="security")),
    re_path(r"^(?P<name>logo|icon_192|icon_512)\.png$", pictures.logo, name="logo"),
    path("previews/<str:game>.png", pictures.of_game, name="game_picture"),
    path("matches/<str:match_id>/preview.png", pictures.of_match, name="match_picture"),
]
