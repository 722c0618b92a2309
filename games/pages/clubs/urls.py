from django.urls import path

from games.pages import webhooks
from games.pages.clubs import managing, showing

urlpatterns = [
    path("", showing.clubs, name="clubs"),
    path("new/", managing.new_club, name="new_club"),
    path("<str:club_id>/", showing.club, name="club"),
    path("<str:club_id>/members/", showing.members, name="club_members"),
    path("<str:club_id>/announcements/", showing.announcements, name="club_announcements"),
    path("<str:club_id>/manage/", managing.manage, name="manage_club"),
    path("<str:club_id>/invite/", managing.invite, name="invite_members"),
    path("<str:club_id>/webhooks/", webhooks.club_webhooks, name="club_webhooks"),
    path("<str:club_id>/qr.svg", managing.qr_code, name="club_qr_code"),
]
