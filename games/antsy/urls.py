from django.urls import path

from games.antsy import NAME
from games.antsy.api import help as help_api
from games.antsy.api import puzzles as puzzles_api
from games.antsy.api.rulesets import OneRuleset
from games.antsy.pages import bot_match, guide, new_match, puzzles

app_name = NAME
urlpatterns = [
    path("api/v1/matches/<str:id>/turns/preview", help_api.Preview.as_view()),
    path("api/v1/matches/<str:id>/turns/explain", help_api.Explain.as_view()),
    path("api/v1/matches/<str:id>/hint", help_api.Hint.as_view()),
    path("api/v1/lessons/<str:name>/preview", help_api.LessonPreview.as_view()),
    path("api/v1/lessons/<str:name>/explain", help_api.LessonExplain.as_view()),
    path("api/v1/rulesets/<str:name>", OneRuleset.as_view()),
    path("api/v1/puzzles/daily", puzzles_api.Daily.as_view()),
    path("api/v1/puzzles/next", puzzles_api.Next.as_view()),
    path("api/v1/puzzles/<str:id>", puzzles_api.OnePuzzle.as_view()),
    path("api/v1/puzzles/<str:id>/preview", puzzles_api.Preview.as_view()),
    path("api/v1/puzzles/<str:id>/explain", puzzles_api.Explain.as_view()),
    path("api/v1/puzzles/<str:id>/attempts", puzzles_api.Attempts.as_view()),
    path("api/v1/puzzles/<str:id>/give-up", puzzles_api.GiveUp.as_view()),
    path("api/v1/me/puzzles", puzzles_api.MyPuzzles.as_view()),
    path("api/v1/matches/<str:id>/missed-finish", puzzles_api.MissedFinish.as_view()),
    path("puzzles/", puzzles.daily, name="puzzles"),
    path("puzzles/run/", puzzles.run, name="puzzle_run"),
    path("puzzles/<str:puzzle_id>/", puzzles.one, name="puzzle"),
    path("puzzles/<str:puzzle_id>/preview.png", puzzles.picture, name="puzzle_picture"),
    path("rules/", guide.rules, name="rules"),
    path("learn/", guide.learn, name="learn"),
    path("matches/new/", new_match.new_match, name="new_match"),
    path("matches/bot/", bot_match.play_bot, name="play_bot"),
]
