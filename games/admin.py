"""What staff can see at /admin/."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from games.models import FairPlayFlag


@admin.register(FairPlayFlag)
class FairPlayFlagAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["at", "seat__user", "reason", "evidence", "made_unrated", "match"]
    list_filter = ["reason", "made_unrated"]
    list_select_related = ["seat__user", "seat__match"]
    search_fields = ["seat__user__username"]
    ordering = ["-at"]

    def match(self, flag: FairPlayFlag) -> str:
        return format_html('<a href="{}">Replay</a>', flag.seat.match.get_absolute_url())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
