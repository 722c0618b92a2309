from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from games.api import (
    chat,
    credentials,
    directing,
    events,
    guests,
    matches,
    me,
    notices,
    players,
    quick_play,
    ratings,
    records,
    reviews,
    tournaments,
    turns,
    webhooks,
)
from games.api.schema.served import CachingGenerator, CachingRenderer
from games.core.registry import GAMES

_GAME = f"(?P<game>{'|'.join(GAMES)})"
_RELATION = "me/relations/(?P<kind>follow|mute|block)"

urlpatterns = [
    # Routes are tried in order, so the busiest come first.
    path("matches/<str:id>/turns", turns.Turns.as_view()),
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
    path("me/tokens", credentials.Tokens.as_view()),
    path("me/tokens/<int:id>", credentials.OneToken.as_view()),
    path("me/bots", credentials.Bots.as_view()),
    path("me/bots/<str:username>", credentials.OneBot.as_view()),
    path("me/bots/<str:username>/token", credentials.BotToken.as_view()),
    path("me/apps", credentials.Apps.as_view()),
    path("me/apps/<str:client_id>", credentials.OneApp.as_view()),
    path("me/authorisations", credentials.Authorisations.as_view()),
    path("me/authorisations/<str:client_id>", credentials.OneAuthorisation.as_view()),
    path("events", events.Events.as_view()),
    path("events/stream", events.Stream.as_view()),
    path("tickets", events.Tickets.as_view()),
    path("webhooks", webhooks.Webhooks.as_view()),
    path("webhooks/<int:id>", webhooks.OneWebhook.as_view()),
    path("webhooks/<int:id>/test", webhooks.Test.as_view()),
    path("webhooks/<int:id>/deliveries", webhooks.Deliveries.as_view()),
    path("notices", notices.Notices.as_view()),
    path("notices/read", notices.Read.as_view()),
    path("players", players.Players.as_view()),
    path("players/<str:username>", players.OnePlayer.as_view()),
    path("players/<str:username>/records", records.PlayerRecords.as_view(), name="records"),
    re_path(f"^players/(?P<username>[^/]+)/ratings/{_GAME}$", ratings.History.as_view()),
    re_path(f"^leaderboards/{_GAME}$", ratings.Leaderboard.as_view()),
    path("reports", players.Reports.as_view()),
    path("guests", guests.Guests.as_view()),
    path("matches", matches.Matches.as_view()),
    path("matches/<str:id>", matches.OneMatch.as_view()),
    path("matches/<str:id>/join", matches.Join.as_view()),
    path("matches/<str:id>/switch", quick_play.Switch.as_view()),
    path("matches/<str:id>/start", matches.Start.as_view()),
    path("matches/<str:id>/rematch", matches.Rematch.as_view()),
    path("matches/<str:id>/resign", matches.Resign.as_view()),
    path("matches/<str:id>/decline", matches.Decline.as_view()),
    path("matches/<str:id>/invitations/<str:username>", matches.OneInvitation.as_view()),
    path("matches/<str:id>/extra-time", matches.ExtraTime.as_view()),
    path("matches/<str:id>/chat", chat.Chat.as_view()),
    path("matches/<str:id>/note", chat.Note.as_view()),
    path("matches/<str:id>/record", records.MatchRecord.as_view()),
    path("matches/<str:id>/review", reviews.MatchReview.as_view()),
    path("matches/<str:id>/states/<int:turn>", turns.PastState.as_view()),
    path("tournaments", tournaments.Tournaments.as_view()),
    path("tournaments/estimate", tournaments.Estimate.as_view()),
    path("tournaments/<str:id>", tournaments.OneTournament.as_view()),
    path("tournaments/<str:id>/join", tournaments.Join.as_view()),
    path("tournaments/<str:id>/check-in", tournaments.CheckIn.as_view()),
    path("tournaments/<str:id>/withdraw", tournaments.Withdraw.as_view()),
    path("tournaments/<str:id>/log", tournaments.Log.as_view()),
    path("tournaments/<str:id>/standings", tournaments.Standings.as_view()),
    path("tournaments/<str:id>/standings.csv", tournaments.StandingsSheet.as_view()),
    path("tournaments/<str:id>/calendar.ics", tournaments.Calendar.as_view()),
    *(
        path(f"tournaments/<str:id>/{end}", view.as_view())
        for end, view in directing.ROUTES.items()
    ),
    path("quick-play", quick_play.QuickPlay.as_view()),
    path(
        "schema",
        SpectacularAPIView.as_view(
            renderer_classes=[CachingRenderer], generator_class=CachingGenerator
        ),
        name="schema",
    ),
    path("docs", SpectacularSwaggerSplitView.as_view(metadata_class=None), name="api_docs"),
]
