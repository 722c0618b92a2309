from django.urls import include, path

from games.pages import (
    dashboard,
    integrations,
    lobby,
    match,
    players,
    ratings,
    settings,
    web_app,
    webhooks,
)
from games.pages.tournaments import directing, showing

urlpatterns = [
    path("", dashboard.home, name="home"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("leaderboards/", ratings.leaderboards, name="leaderboards"),
    path("tournaments/", showing.tournaments, name="tournaments"),
    path("tournaments/new/", directing.new_tournament, name="new_tournament"),
    path("tournaments/new/length/", directing.length, name="tournament_length"),
    path("tournaments/<str:tournament_id>/", showing.tournament, name="tournament"),
    path("tournaments/<str:tournament_id>/qr.svg", showing.qr_code, name="tournament_qr_code"),
    path("tournaments/<str:tournament_id>/direct/", directing.desk, name="desk"),
    path("tournaments/<str:tournament_id>/invite/", directing.invite, name="invite_club"),
    path(
        "tournaments/<str:tournament_id>/correct/<str:match_id>/", directing.correct, name="correct"
    ),
    path("tournaments/<str:tournament_id>/", include("games.pages.in_person.urls")),
    path("clubs/", include("games.pages.clubs.urls")),
    path("series/", include("games.pages.series.urls")),
    path("leagues/", include("games.pages.leagues.urls")),
    path("inbox/", dashboard.inbox, name="inbox"),
    path("players/", players.find_players, name="players"),
    path("players/<str:username>/", players.player, name="player"),
    path("accounts/", settings.account, name="profile"),
    path("accounts/notices/", settings.notices, name="notice_settings"),
    path("accounts/people/", settings.people, name="people"),
    path("accounts/tokens/", integrations.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", integrations.revoke_token, name="revoke_token"),
    path("accounts/bots/", integrations.bots, name="bots"),
    path("accounts/apps/", integrations.apps, name="apps"),
    path("accounts/webhooks/", webhooks.own_webhooks, name="webhooks"),
    path("accounts/data/", settings.my_data, name="my_data"),
    path("unsubscribe/<str:token>/", settings.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker, name="service_worker"),
    path("matches/", dashboard.dashboard, name="dashboard"),
    path("matches/next/", dashboard.next_match, name="next_match"),
    path("matches/<str:match_id>/", match.match, name="match"),
    path("matches/<str:match_id>/review/", match.review, name="review"),
    path("matches/<str:match_id>/qr.svg", match.qr_code, name="qr_code"),
]
