from django.urls import path

from games.pages.leagues import directing, showing

urlpatterns = [
    path("", showing.leagues, name="leagues"),
    path("new/", directing.new_league, name="new_league"),
    path("<str:league_id>/", showing.league, name="league"),
    path("<str:league_id>/direct/", directing.desk, name="league_desk"),
]
