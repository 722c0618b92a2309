from django.urls import path

from games.antsy import NAME
from games.antsy.api import help as help_api
from games.antsy.api.rulesets import OneRuleset
from games.antsy.pages import bot_match, guide, new_match

app_name = NAME
urlpatterns = [
    path("api/v1/matches/<str:id>/turns/preview", help_api.Preview.as_view()),
    path("api/v1/matches/<str:id>/turns/explain", help_api.Explain.as_view()),
    path("api/v1/matches/<str:id>/hint", help_api.Hint.as_view()),
    path("api/v1/lessons/<str:name>/preview", help_api.LessonPreview.as_view()),
    path("api/v1/lessons/<str:name>/explain", help_api.LessonExplain.as_view()),
    path("api/v1/rulesets/<str:name>", OneRuleset.as_view()),
    path("rules/", guide.rules, name="rules"),
    path("learn/", guide.learn, name="learn"),
    path("matches/new/", new_match.new_match, name="new_match"),
    path("matches/bot/", bot_match.play_bot, name="play_bot"),
]
