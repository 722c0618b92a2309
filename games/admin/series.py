from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from games.actions.series.settings import call_off_series
from games.admin.base import WithText, record_closing, unconfirmed
from games.models import Series
from games.queries.series import find_series


@admin.register(Series)
class SeriesAdmin(WithText):
    fields = list_display = ("name", "creator", "game", "repeat", "created_at", "ended_at")
    list_filter = ["game"]
    search_fields = ["name", "=id", "=creator__username"]
    ordering = ["-created_at"]
    actions = ["hide_text", "end"]

    @admin.action(description=gettext_lazy("End"), permissions=["act"])
    def end(self, request: HttpRequest, chosen: QuerySet[Series]) -> HttpResponse | None:
        running = chosen.filter(ended_at=None)
        if asking := unconfirmed(self, request, gettext("End these for good?"), running):
            return asking
        for series in running:
            with transaction.atomic():
                call_off_series(find_series(series.id, lock=True), timezone.now())
                record_closing(request, series)
        return None
