from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from games.actions.leagues.terms import close
from games.admin.base import WithText, record_closing, unconfirmed
from games.models import League
from games.queries.leagues import find_league


@admin.register(League)
class LeagueAdmin(WithText):
    fields = list_display = ("name", "director", "game", "created_at", "closed_at")
    list_filter = ["game"]
    search_fields = ["name", "=id", "=director__username"]
    ordering = ["-created_at"]
    actions = ["hide_text", "close_and_unlist"]

    @admin.action(description=gettext_lazy("Close, and take out of lists"), permissions=["act"])
    def close_and_unlist(
        self, request: HttpRequest, chosen: QuerySet[League]
    ) -> HttpResponse | None:
        if asking := unconfirmed(self, request, gettext("Close these for good?"), chosen):
            return asking
        for league_id in chosen.values_list("id", flat=True):
            with transaction.atomic():
                league = find_league(league_id, lock=True)
                league.private = True
                close(league, timezone.now())
                record_closing(request, league)
        return None
