from django.urls import path

from games.pages import guide, lobby, match, new_match

urlpatterns = [
    path("", guide.home, name="home"),
    path("rules/", guide.rules, name="rules"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("matches/new/", new_match.new_match, name="new_match"),
    path("matches/bot/", new_match.play_bot, name="play_bot"),
    path("matches/<str:match_id>/", match.match, name="match"),
]
