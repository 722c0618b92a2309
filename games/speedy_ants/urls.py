from django.urls import path

from games.speedy_ants import NAME, api
from games.speedy_ants.pages import guide, new_match, review

app_name = NAME
urlpatterns = [
    path("api/v1/practice", api.PracticeRuns.as_view()),
    path("api/v1/me/race-trend", api.RaceTrend.as_view()),
    path("rules/speedy-ants/", guide.rules, name="rules"),
    path("learn/speedy-ants/", guide.learn, name="learn"),
    path("speedy-ants/", new_match.lobby, name="lobby"),
    path("speedy-ants/new/", new_match.new_match, name="new_match"),
    path("speedy-ants/trend/", review.trend_page, name="trend"),
]
