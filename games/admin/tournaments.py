from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from games.actions.tournaments.chores import work_off
from games.actions.tournaments.directing import call_off
from games.admin.base import WithText, record_closing, unconfirmed
from games.models import Tournament
from games.queries.tournaments import load_tournament


@admin.register(Tournament)
class TournamentAdmin(WithText):
    fields = list_display = ("name", "director", "game", "format", "status", "created_at")
    list_filter = ["game", "status"]
    search_fields = ["name", "=id", "=director__username"]
    ordering = ["-created_at"]
    actions = ["hide_text", "cancel"]

    @admin.action(description=gettext_lazy("Cancel"), permissions=["act"])
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> HttpResponse | None:
        running = chosen.filter(ended_at=None)
        if asking := unconfirmed(self, request, gettext("Cancel these for good?"), running):
            return asking
        for tournament in running:
            by_staff = gettext("Done by the site's staff.")
            with transaction.atomic():
                if not (locked := load_tournament(tournament.id, lock=True)).is_over:
                    call_off(locked, timezone.now(), by_staff)
                    record_closing(request, locked)
            work_off(tournament.id, timezone.now())
        return None
