from django.urls import path
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from games.api import guests, matches, me, speedy_ants, turns

urlpatterns = [
    path("me", me.Me.as_view()),
    path("guests", guests.Guests.as_view()),
    path("matches", matches.Matches.as_view()),
    path("matches/<str:id>", matches.OneMatch.as_view()),
    path("matches/<str:id>/join", matches.Join.as_view()),
    path("matches/<str:id>/start", matches.Start.as_view()),
    path("matches/<str:id>/rematch", matches.Rematch.as_view()),
    path("matches/<str:id>/resign", matches.Resign.as_view()),
    path("matches/<str:id>/turns", turns.Turns.as_view()),
    path("matches/<str:id>/turns/preview", turns.Preview.as_view()),
    path("matches/<str:id>/states/<int:turn>", turns.PastState.as_view()),
    path("quick-play", speedy_ants.QuickPlay.as_view()),
    path("practice", speedy_ants.Practice.as_view()),
    path(
        "schema", SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2]), name="schema"
    ),
    path("docs", SpectacularSwaggerSplitView.as_view(metadata_class=None), name="api_docs"),
]
