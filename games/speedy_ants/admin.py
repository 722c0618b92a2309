from django.contrib import admin
from django.utils.html import format_html
from django.utils.translation import gettext

from games.admin.base import ActionsOnly
from games.speedy_ants.models import FairPlayFlag


@admin.register(FairPlayFlag)
class FairPlayFlagAdmin(ActionsOnly):
    list_display = ["at", "seat__user", "reason", "evidence", "made_unrated", "match"]
    list_filter = ["reason", "made_unrated"]
    list_select_related = ["seat__user", "seat__match"]
    search_fields = ["seat__user__username"]
    ordering = ["-at"]

    def match(self, flag: FairPlayFlag) -> str:
        url = flag.seat.match.get_absolute_url()
        return format_html('<a href="{}">{}</a>', url, gettext("Replay"))
