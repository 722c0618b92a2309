from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from games.actions.staff.log import Order, record
from games.admin.base import ActionsOnly
from games.models import Measure
from games.speedy_ants.models import DailyRun, FairPlayFlag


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


@admin.register(DailyRun)
class DailyRunAdmin(ActionsOnly):
    """Without the rounds, since staff race too."""

    list_display = ["finished_at", "user", "deal", "kind", "total_ms", "evidence", "struck"]
    fields = ["finished_at", "user", "deal", "kind", "typing", "total_ms", "evidence", "struck"]
    list_filter = ["struck", "kind"]
    list_select_related = ["user", "deal"]
    search_fields = ["user__username"]
    ordering = ["-finished_at"]
    actions = ["strike", "put_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyRun]:
        return super().get_queryset(request).exclude(finished_at=None)

    @admin.action(description=gettext_lazy("Take off the boards"), permissions=["act"])
    def strike(self, request: HttpRequest, runs: QuerySet[DailyRun]) -> None:
        self.for_each(request, runs.filter(struck=False), _turn_over)

    @admin.action(description=gettext_lazy("Put back on the boards"), permissions=["act"])
    def put_back(self, request: HttpRequest, runs: QuerySet[DailyRun]) -> None:
        self.for_each(request, runs.filter(struck=True), _turn_over)


@transaction.atomic
def _turn_over(order: Order, run: DailyRun) -> None:
    if DailyRun.objects.filter(pk=run.pk, struck=run.struck).update(struck=not run.struck):
        record(order, Measure.STRIKE, run.user, is_undoing=run.struck)
