from django.urls import path

from games.speedy_ants import NAME, api
from games.speedy_ants.daily import api as daily_api
from games.speedy_ants.daily import pages as daily
from games.speedy_ants.pages import guide, new_match, review

app_name = NAME
urlpatterns = [
    path("api/v1/practice", api.PracticeRuns.as_view()),
    path("api/v1/me/race-trend", api.RaceTrend.as_view()),
    path("api/v1/daily-race", daily_api.DailyRace.as_view()),
    path("api/v1/daily-race/board", daily_api.DailyBoard.as_view()),
    path("api/v1/daily-race/runs", daily_api.DailyRuns.as_view()),
    path("api/v1/daily-race/runs/<str:id>", daily_api.OneDailyRun.as_view()),
    path("rules/speedy-ants/", guide.rules, name="rules"),
    path("learn/speedy-ants/", guide.learn, name="learn"),
    path("speedy-ants/", new_match.lobby, name="lobby"),
    path("speedy-ants/new/", new_match.new_match, name="new_match"),
    path("speedy-ants/daily/", daily.day_page, name="daily"),
    path("speedy-ants/daily/<str:run_id>/", daily.run_page, name="daily_run"),
    path("speedy-ants/trend/", review.trend_page, name="trend"),
]
