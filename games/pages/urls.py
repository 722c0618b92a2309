from django.urls import path

from games.pages import guide, lobby, match, new_match, new_race

urlpatterns = [
    path("", guide.home, name="home"),
    path("rules/", guide.rules, name="rules"),
    path("rules/speedy-ants/", guide.race_rules, name="race_rules"),
    path("speedy-ants/", new_race.ways_in, name="speedy_ants"),
    path("speedy-ants/new/", new_race.new_race, name="new_race"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("matches/new/", new_match.new_match, name="new_match"),
    path("matches/bot/", new_match.play_bot, name="play_bot"),
    path("matches/<str:match_id>/", match.match, name="match"),
    path("matches/<str:match_id>/qr.svg", match.qr_code, name="qr_code"),
]
