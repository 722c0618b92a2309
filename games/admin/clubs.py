from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.requests import signed_in
from games.actions.clubs.closing import mark_closed, wind_up
from games.actions.staff.rulings import appoint_owner
from games.admin.base import WithText, record_closing, unconfirmed
from games.models import Club
from games.queries.club_access import find_club


@admin.register(Club)
class ClubAdmin(WithText):
    list_display = ("name", "creator", "joining", "private", "created_at", "closed_at")
    fields = (*list_display, "description")
    list_filter = ["private", "joining"]
    search_fields = ["name", "=id", "=creator__username"]
    ordering = ["-created_at"]
    actions = ["hide_text", "appoint_owner", "close"]

    @admin.action(
        description=gettext_lazy("Appoint an owner, if all are suspended"), permissions=["act"]
    )
    def appoint_owner(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        self.for_each(request, chosen.filter(closed_at=None), appoint_owner)

    @admin.action(description=gettext_lazy("Close"), permissions=["act"])
    def close(self, request: HttpRequest, chosen: QuerySet[Club]) -> HttpResponse | None:
        running, now = chosen.filter(closed_at=None), timezone.now()
        if asking := unconfirmed(self, request, gettext("Close these for good?"), running):
            return asking
        for club in running:
            with transaction.atomic():
                record_closing(request, club)
                mark_closed(find_club(club.id, lock=True), now)
            wind_up(club, signed_in(request), now)
        return None
