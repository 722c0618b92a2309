from django.urls import path, re_path
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from games.api import chat, guests, matches, me, notices, players, practice, quick_play, turns

_RELATION = "me/relations/(?P<kind>follow|mute|block)"

urlpatterns = [
    path("me", me.Me.as_view()),
    path("me/preferences", me.Preferences.as_view()),
    path("me/vacation", me.MyVacation.as_view()),
    path("me/export", me.Export.as_view()),
    path("me/delete", me.Deletion.as_view()),
    path("me/counts", notices.Counts.as_view()),
    path("me/push", notices.Devices.as_view()),
    path("me/push/<int:id>", notices.OneDevice.as_view()),
    re_path(f"^{_RELATION}$", players.Relations.as_view()),
    re_path(f"^{_RELATION}/(?P<username>[^/]+)$", players.OneRelation.as_view()),
    path("notices", notices.Notices.as_view()),
    path("notices/read", notices.Read.as_view()),
    path("players", players.Players.as_view()),
    path("players/<str:username>", players.OnePlayer.as_view()),
    path("reports", players.Reports.as_view()),
    path("guests", guests.Guests.as_view()),
    path("matches", matches.Matches.as_view()),
    path("matches/<str:id>", matches.OneMatch.as_view()),
    path("matches/<str:id>/join", matches.Join.as_view()),
    path("matches/<str:id>/start", matches.Start.as_view()),
    path("matches/<str:id>/rematch", matches.Rematch.as_view()),
    path("matches/<str:id>/resign", matches.Resign.as_view()),
    path("matches/<str:id>/decline", matches.Decline.as_view()),
    path("matches/<str:id>/invitations/<str:username>", matches.OneInvitation.as_view()),
    path("matches/<str:id>/extra-time", matches.ExtraTime.as_view()),
    path("matches/<str:id>/chat", chat.Chat.as_view()),
    path("matches/<str:id>/note", chat.Note.as_view()),
    path("matches/<str:id>/turns", turns.Turns.as_view()),
    path("matches/<str:id>/turns/preview", turns.Preview.as_view()),
    path("matches/<str:id>/states/<int:turn>", turns.PastState.as_view()),
    path("quick-play", quick_play.QuickPlay.as_view()),
    path("practice", practice.Practice.as_view()),
    path(
        "schema", SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2]), name="schema"
    ),
    path("docs", SpectacularSwaggerSplitView.as_view(metadata_class=None), name="api_docs"),
]
