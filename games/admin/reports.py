from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext, gettext_lazy

from accounts.requests import signed_in
from games.actions.staff.hiding import hide
from games.actions.staff.log import Order
from games.actions.staff.restraining import suspend
from games.actions.staff.rulings import close_report
from games.admin.base import ActionsOnly
from games.admin.case import Case
from games.errors import Invalid
from games.models import Measure, Report
from games.queries.cases import reported_row
from games.queries.texts import texts_in


@admin.register(Report)
class ReportAdmin(ActionsOnly):
    list_display = ("about", "outcome", "reason", "said", "reporter", "at")
    list_filter = ["outcome", "reason"]
    list_select_related = ["subject", "reporter"]
    search_fields = ["=subject__username", "=reporter__username"]
    ordering = ["-id"]
    actions = ["dismiss", "hide_text", "suspend_subject"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """Staff do not judge reports on themselves, or learn who made them."""
        reports, user = Report.objects.all(), signed_in(request)
        own = Q(subject=user) | Q(subject__owner=user)
        return reports if user.is_superuser else reports.exclude(own)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report = self.get_object(request, object_id)
        if report is None or not self.has_view_permission(request):
            return super().change_view(request, object_id, *args, **kwargs)  # which refuses
        case = Case(request, report.subject, report)
        return case.answer(self, may_act=self.has_act_permission(request))

    @admin.display(description=gettext_lazy("About"))
    def about(self, report: Report) -> str:
        kind = gettext("Chat") if report.message_id else report.get_topic_display()
        return f"{report.subject} ({kind})" if kind else str(report.subject)

    @admin.display(description=gettext_lazy("Text"))
    def said(self, report: Report) -> str:
        return Truncator(report.quote or report.text).chars(80)

    @admin.action(description=gettext_lazy("Dismiss"), permissions=["act"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.for_each(request, reports, lambda order, _: close_report(order, Measure.DISMISS))

    @admin.action(description=gettext_lazy("Uphold: hide the text"), permissions=["act"])
    def hide_text(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        def work(order: Order, report: Report) -> None:
            if not (texts := texts_in(reported_row(report))):
                raise Invalid(gettext("It is about no text. Open it to choose what to do."))
            showing = [text for text in texts if not text.is_hidden]
            for text in showing:
                hide(order, text)
            if not showing:
                close_report(order, Measure.UPHOLD)

        self.for_each(request, reports, work)

    @admin.action(description=gettext_lazy("Uphold: suspend the player"), permissions=["act"])
    def suspend_subject(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        def work(order: Order, report: Report) -> None:
            report.subject.refresh_from_db()
            if report.subject.is_active:
                suspend(order, report.subject)
            else:
                close_report(order, Measure.UPHOLD)

        self.for_each(request, reports, work)
