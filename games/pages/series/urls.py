from django.urls import path

from games.pages.series import running, showing

urlpatterns = [
    path("", showing.series_list, name="series_list"),
    path("new/", running.new_series, name="new_series"),
    path("<str:series_id>/", showing.series, name="series"),
    path("<str:series_id>/edit/", running.edit, name="edit_series"),
    path("<str:series_id>/dates/<str:day>/", running.one_date, name="series_date"),
]
