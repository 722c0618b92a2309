from django.urls import path

from games.pages.clubs import managing, showing

urlpatterns = [
    path("<str:club_id>/", showing.club, name="club"),
    path("<str:club_id>/manage/", managing.manage, name="manage_club"),
]
